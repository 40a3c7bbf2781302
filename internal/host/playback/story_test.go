package playback

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/testkit/scenetest"
)

const (
	tale = `maid 2;screen 320 240;set-message-glyph-delay 0;` +
		`say "A" "one";say "two";choice;option "x";option "y";end;say "end"`
	f2, f3, f4 = 0x3c, 0x3d, 0x3e
)

// reading is a story in a window.
type reading struct {
	*Driver
	t *testing.T
}

func read(t *testing.T, script, folder string) reading {
	o := runner.Options{Attended: true, Keep: runner.Keep{Home: folder}}
	r := scenetest.StartWith(t, scenetest.Source(t, script), runner.Config{}, o).Runner
	t.Cleanup(func() { assert.NoError(t, r.Close()) })
	return reading{New(r, Config{}), t}.send()
}

func (r reading) send(events ...components.Event) reading {
	for range 4 {
		require.NoError(r.t, r.Update(events))
		require.NotNil(r.t, r.TakeReaderFrame().Pixels)
		events = nil
	}
	return r
}

func (r reading) tap(keys ...components.Key) reading {
	for _, key := range keys {
		r.send(components.Tap(key)...)
	}
	return r
}

func (r reading) last() string {
	passages := story.Passages(r.Runner().Script().History)
	return passages[len(passages)-1].Text
}

func TestAReaderSavesAndLoadsInAnotherRun(t *testing.T) {
	folder := t.TempDir()
	first := read(t, tale, folder).tap(components.KeyEnter, f2, components.KeyArrowRight, components.KeyEnter)
	require.FileExists(t, filepath.Join(folder, "story2.slot"))
	want := first.Runner().Hash()

	second := read(t, tale, folder).tap(f3, components.KeyArrowRight, components.KeyEnter)
	assert.Equal(t, want, second.Runner().Hash())
	assert.Equal(t, "end", second.tap(components.KeyEnter, components.KeyArrowDown, components.KeyEnter).last())

	replay := scenetest.Start(t, tale, nil, runner.Config{})
	require.NoError(t, replay.Replay(second.Runner().Recording()))
	require.NoError(t, replay.Seek(t.Context(), second.Runner().Ticks(), nil))
	assert.Equal(t, second.Runner().Hash(), replay.Hash(), "the recording leads through the load")
}

func TestASlotThatDoesNotFitLeavesTheRunAlone(t *testing.T) {
	folder := t.TempDir()
	read(t, tale, folder).tap(f2, components.KeyEnter)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "story2.slot"), []byte("junk"), 0o666))
	other := read(t, `maid 2;screen 320 240;set-message-glyph-delay 0;say "1";say "2"`, folder).tap(components.KeyEnter, f3, components.KeyEnter)
	assert.Contains(t, other.overlay.message, "not loaded")
	other.overlay.message = ""
	assert.Equal(t, "2", other.tap(components.KeyArrowRight, components.KeyEnter).last())
	assert.Contains(t, other.overlay.message, "story2.slot")
}

func TestASlotOfVersion1Loads(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS("testdata/slots1")))
	r := read(t, tale, folder).tap(f3, components.KeyEnter)
	assert.Empty(t, r.overlay.message)
	assert.Equal(t, "two", r.last())
}

func TestAPageThatStandsStillAllocatesNothing(t *testing.T) {
	// At this rate the next snapshot for rewinding, which does allocate, is 500 ticks away.
	o := runner.Options{Attended: true, Keep: runner.Keep{Home: t.TempDir()}}
	run, err := runner.Start(t.Context(), scenetest.Source(t, tale), runner.Config{FPS: runner.MaxFPS}, o)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, run.Close()) })
	r := reading{New(run, Config{}), t}.send()
	standStill := func() {
		for range 50 {
			if r.Update(nil) != nil || !r.TakeReaderFrame().Changed.Empty() {
				t.Fail()
			}
		}
	}
	assert.Zero(t, testing.AllocsPerRun(1, standStill), "on a page")
	for _, key := range []components.Key{f2, f3, f4} {
		r.tap(key)
		assert.Zero(t, testing.AllocsPerRun(1, standStill), "on the screen of key %#x", key)
	}
	r.tap(components.KeyEscape, components.KeyEnter, components.KeyEnter)
	require.Equal(t, int32(2), run.Script().Story.State().Options())
	assert.Zero(t, testing.AllocsPerRun(1, standStill), "at a choice")
}
