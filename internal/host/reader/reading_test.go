package reader_test

import (
	"cmp"
	"image"
	"image/draw"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/host/playback"
	"example.com/maid/internal/host/reader"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/testkit/scenetest"
)

const (
	f2, f3, f4    components.Key = 0x3c, 0x3d, 0x3e
	enter, escape                = components.KeyEnter, components.KeyEscape
	up, down                     = components.KeyArrowUp, components.KeyArrowDown
	left, right                  = components.KeyArrowLeft, components.KeyArrowRight
)

var phone = reader.Window{Size: image.Pt(780, 1440), Scale: 2, IsTouched: true, IsPage: true}

// reading is a story in a window.
type reading struct {
	*playback.Driver
	t     *testing.T
	notes []string
	shown *image.RGBA // what a host that copies only the changes has of the reader's frames
}

func storyOf(t *testing.T, lines string, files scenetest.Files) *source.Source {
	script := "maid 2\nscreen 640 360\nset-message-glyph-delay 0\n" + strings.ReplaceAll(lines, ";", "\n")
	folder := fstest.MapFS{"tale.maid": {Data: []byte(script)}}
	for name, data := range files {
		folder[name] = &fstest.MapFile{Data: data}
	}
	src, err := source.OpenFS(folder, "tale.maid", source.Options{})
	require.NoError(t, err)
	return src
}

func read(t *testing.T, lines string) *reading { return readIn(t, storyOf(t, lines, nil), "") }

func readIn(t *testing.T, src *source.Source, folder string) *reading {
	o := runner.Options{Attended: true, Keep: runner.Keep{Home: cmp.Or(folder, t.TempDir())}}
	run, err := runner.Start(t.Context(), src, runner.Config{Workers: 1}, o)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, run.Close()) })
	r := &reading{t: t}
	r.Driver = playback.New(run, playback.Config{Note: func(note string) { r.notes = append(r.notes, note) }})
	return r.send()
}

func (r *reading) in(w reader.Window) *reading {
	r.Reader().SetWindow(w)
	return r.send()
}

func (r *reading) update(events ...components.Event) {
	require.NoError(r.t, r.Update(events))
	frame := r.TakeReaderFrame()
	if r.shown == nil || r.shown.Rect != frame.Pixels.Rect {
		r.shown = image.NewRGBA(frame.Pixels.Rect)
	}
	draw.Draw(r.shown, frame.Changed, frame.Pixels, frame.Changed.Min, draw.Src)
}

func (r *reading) wait(updates int) *reading {
	for range updates {
		r.update()
	}
	return r
}

func (r *reading) send(events ...components.Event) *reading {
	r.update(events...)
	return r.wait(3)
}

func (r *reading) tap(keys ...components.Key) *reading {
	for _, key := range keys {
		r.send(components.Tap(key)...)
	}
	return r
}

func (r *reading) pad(buttons ...components.Button) *reading {
	for _, b := range buttons {
		b += components.ButtonJoystick
		r.send(components.Event{Kind: components.ButtonDown, Button: b}, components.Event{Kind: components.ButtonUp, Button: b})
	}
	return r
}

func (r *reading) lean(tilt int16) *reading {
	return r.send(components.Event{Kind: components.AxisMove, Axis: 1, Tilt: tilt}, components.Event{Kind: components.AxisMove, Axis: 1})
}

func (r *reading) clickAt(at image.Point) *reading {
	return r.send(components.Click(int32(at.X), int32(at.Y))...)
}

// click presses the buttons whose names start so, each the first in the alphabet.
func (r *reading) click(names ...string) *reading {
	for _, name := range names {
		buttons := r.Reader().Buttons()
		all := slices.Sorted(maps.Keys(buttons))
		at := slices.IndexFunc(all, func(n string) bool { return strings.HasPrefix(n, name) })
		require.GreaterOrEqual(r.t, at, 0, "%q is not among %q", name, all)
		r.clickAt(buttons[all[at]].Min.Add(buttons[all[at]].Size().Div(2)))
	}
	return r
}

func (r *reading) drag(from, to image.Point) *reading {
	const steps = 8
	r.update(components.Click(int32(from.X), int32(from.Y))[:2]...)
	for i := 1; i <= steps; i++ {
		at := from.Add(to.Sub(from).Mul(i).Div(steps))
		r.update(components.Click(int32(at.X), int32(at.Y))[0])
	}
	return r.wait(20).send(components.Event{Kind: components.ButtonUp})
}

func (r *reading) wheel(notches int32) *reading {
	return r.send(components.Event{Kind: components.WheelTurn, Wheel: 120 * notches})
}

func (r *reading) page() string { return markup.Plain(r.Runner().Script().Story.Telling().Text) }

func (r *reading) heading() string {
	first, _, _ := strings.Cut(r.Reader().Spoken().Text, "\n")
	return first
}

// replays checks that the recording leads to the frame on show.
func (r *reading) replays(src *source.Source) {
	replay, err := runner.New(src, runner.Config{Workers: 1})
	require.NoError(r.t, err)
	require.NoError(r.t, replay.Replay(r.Runner().Recording()))
	require.NoError(r.t, replay.Seek(r.t.Context(), r.Runner().Ticks(), nil))
	assert.Equal(r.t, r.Runner().Hash(), replay.Hash())
}
