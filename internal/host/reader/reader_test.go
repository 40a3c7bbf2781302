package reader

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gomono"

	"example.com/maid/components"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/testkit/scenetest"
)

const tale = `maid 2;set-message-glyph-delay 0;screen 640 480;for $i in 0..300;say "A" "page {$i}";end`

// reading is a reader whose story moves only when a test steps it.
type reading struct {
	*Reader
	t     *testing.T
	story *runner.Runner
}

func (r *reading) Runner() *runner.Runner { return r.story }
func (r *reading) RollBack()              {}
func (r *reading) Load(runner.SaveSlot)   {}

func (r *reading) Save(slot runner.SaveSlot) {
	r.story.Save(slot, func(err error) { require.NoError(r.t, err) })
}

func read(t *testing.T, script string, files scenetest.Files) *reading {
	r := &reading{t: t, story: scenetest.Start(t, script, files, runner.Config{}).Runner}
	r.Reader = New(r)
	require.NoError(t, r.story.Step(nil))
	return r
}

func (r *reading) send(events ...components.Event) Frame {
	r.Take(events)
	frame, err := r.TakeFrame()
	require.NoError(r.t, err)
	return frame
}

func (r *reading) tap(key components.Key) Frame { return r.send(components.Tap(key)...) }

func moveTo(at image.Point) components.Event {
	return components.Event{Kind: components.PointerMove, X: int32(at.X), Y: int32(at.Y)}
}

func TestCopyingWhatChangedGivesTheFrameOfANewLayer(t *testing.T) {
	r := read(t, tale, nil)
	hash, objects := r.story.Hash(), r.story.World().Len()
	shown := image.NewRGBA(r.story.Frame().Rect)
	keys := []components.Key{
		saveKey, components.KeyEnter, saveKey, components.KeyEnter, components.KeyArrowDown, loadKey,
		historyKey, components.KeyArrowUp, components.KeyArrowDown, components.KeyEscape, loadKey, loadKey,
	}
	for i, key := range keys {
		for _, events := range [][]components.Event{components.Tap(key), {moveTo(image.Pt(639-30*i, 5))}} {
			frame := r.send(events...)
			draw.Draw(shown, frame.Changed, frame.Pixels, frame.Changed.Min, draw.Src)
			fresh := *r.Reader
			fresh.layer = nil
			want, err := fresh.TakeFrame()
			require.NoError(t, err)
			covered := image.NewRGBA(shown.Rect)
			draw.Draw(covered, want.Covers, want.Pixels, want.Covers.Min, draw.Src)
			require.True(t, slices.Equal(covered.Pix, shown.Pix), "after key %d", i)
		}
	}
	assert.Equal(t, hash, r.story.Hash())
	assert.Equal(t, objects, r.story.World().Len())
}

func TestOnlyWhatIsLitChanges(t *testing.T) {
	r := read(t, tale, nil)
	assert.Equal(t, color.RGBA{R: 13, G: 17, B: 30, A: 170}, r.send().Pixels.At(639, 0), "premultiplied")
	assert.Empty(t, r.send().Changed)

	const tile = 64
	changed := r.send(moveTo(image.Pt(639, 0))).Changed
	assert.False(t, changed.Empty())
	assert.True(t, changed.In(r.barAreas()[len(bar)-1].Inset(-tile)), changed)
	r.tap(saveKey)
	changed = r.tap(components.KeyArrowRight).Changed
	assert.True(t, changed.In(r.slotArea(1).Union(r.slotArea(2)).Inset(-tile)), changed)
}

func TestALongHistoryHasObjectsOnlyForItsPage(t *testing.T) {
	r := read(t, tale, nil)
	for r.story.Pages() < 200 {
		require.NoError(t, r.story.Step(components.Tap(components.KeyEnter)))
	}
	r.tap(historyKey)
	for range 10 {
		frame := r.tap(components.KeyPageUp)
		assert.Less(t, r.layer.Len(), 30)
		above := r.page().Min.Y - 1
		for x := range r.canvas.X {
			require.Equal(t, frame.Pixels.At(0, above), frame.Pixels.At(x, above), "the text is clipped")
		}
	}
	foot, _ := r.layer.Text.Get(passages)
	assert.Equal(t, "page 169", foot.String)
}

func TestASlotShowsItsPicture(t *testing.T) {
	r := read(t, `maid 2;screen 640 480;draw 1 99 0 0 640 480 0 0;color 1 0 255 #ff0000;say "one"`, nil)
	r.Save(2)
	frame := r.tap(loadKey)
	area := r.slotArea(2)
	assert.Equal(t, color.RGBA{R: 255, A: 255}, frame.Pixels.At(area.Min.X+area.Dx()/2, area.Min.Y+area.Dy()/3))
}

func TestTheTextIsInTheFontOfTheBox(t *testing.T) {
	plain := read(t, `maid 2;say "one"`, nil)
	r := read(t, `maid 2;$box.font = "mono.ttf";say "one"`, scenetest.Files{"mono.ttf": gomono.TTF})
	assert.False(t, slices.Equal(plain.send().Pixels.Pix, r.send().Pixels.Pix))

	r.layer.useFont("gone.ttf")
	assert.Empty(t, r.layer.font)
}

func TestAnotherRunIsDrawnAnew(t *testing.T) {
	r := read(t, tale, nil)
	r.tap(saveKey)
	for _, size := range []image.Point{{640, 480}, {1, 1}, {30, 7}, {9, 300}, {2000, 20}} {
		r.story = read(t, fmt.Sprintf(`maid 2;screen %d %d;say "A" "one"`, size.X, size.Y), nil).story
		assert.Equal(t, image.Rectangle{Max: size}, r.send().Changed)
		r.Save(1)
		for _, key := range []components.Key{historyKey, components.KeyEscape, saveKey} {
			assert.Equal(t, size, r.tap(key).Pixels.Rect.Size())
		}
	}
	r.story = read(t, `maid 2`, nil).story
	assert.Zero(t, r.send())
}
