package engine_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

func TestACrossfadeMixesTwoLayersOverWhatIsBehind(t *testing.T) {
	e, w := engineWithTiles(t, engine.Config{Size: image.Pt(4, 1), FPS: 10})
	spawnBox(w, -1, image.Rect(0, 0, 4, 1), 0xff0000ff)
	spawnBox(w, backLayer, image.Rect(0, 0, 2, 1), 0xffff0000)
	spawnBox(w, midLayer, image.Rect(1, 0, 3, 1), 0xff00ff00)
	w.SetHidden(midLayer.Range(), true)
	stepTimes(t, e, 1)
	before := slices.Clone(e.Frame().Pix)
	h, err := w.StartTransition(frontLayer, ecs.Transition{
		Timing: components.Timing{Duration: 200}, Old: backLayer.Range(), New: midLayer.Range(),
	})
	require.NoError(t, err)
	stepTimes(t, e, 1)
	assert.Equal(t, before, e.Frame().Pix)
	stepTimes(t, e, 1)
	assert.InDeltaSlice(t, []byte{127, 0, 127, 255, 127, 127, 0, 255, 0, 127, 127, 255, 0, 0, 255, 255}, e.Frame().Pix, 1)
	require.NoError(t, e.Run())
	for range 2 {
		assert.Equal(t, []byte{0, 0, 255, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255}, e.Frame().Pix)
		stepTimes(t, e, 1)
	}
	assert.False(t, w.Has(h))
	assert.Less(t, len(bytesOf(t, e)), 4<<10)
}

func TestAWipeRunsInAPauseAndOutlivesAScriptsReset(t *testing.T) {
	e := openScript("screen 8 1\nerase-all\nclear-gfx-command-queue\n", engine.Config{FPS: 10})
	w := e.World()
	spawnBox(w, midLayer, image.Rect(0, 0, 8, 1), components.White)
	h, err := w.StartTransition(frontLayer, ecs.Transition{
		Timing: components.Timing{Duration: 400}, New: midLayer.Range(), From: ecs.SideRight,
	})
	require.NoError(t, err)
	w.Unpaused.Set(h, components.Unpaused{})
	w.SetSpeed(0)
	stepTimes(t, e, 2)
	assert.Equal(t, 2, litPixels(e))
	assert.EqualValues(t, 255, e.Frame().RGBAAt(7, 0).R)
	w.Erase(h)
	stepTimes(t, e, 1)
	assert.Equal(t, 8, litPixels(e))
}

func TestHiddenLayersStayOutOfATransitionAndOffTheCamera(t *testing.T) {
	e, w := engineWithTiles(t, engine.Config{Size: image.Pt(8, 8)})
	for _, scene := range []components.Layer{2, 0} {
		spawnBox(w, scene, image.Rect(0, 0, 2, 2), components.White)
		spawnBox(w, scene+1, image.Rect(0, 0, 8, 8), components.White)
		w.SetHidden((scene + 1).Range(), true)
		w.Spawn(scene, components.Focus{}, components.Transform{X: 4 + float32(scene)/2, Y: 4})
	}
	h, err := w.StartTransition(5, ecs.Transition{
		Timing: components.Timing{Duration: 50}, Old: components.Layer(2).Through(3), New: components.Layer(0).Through(1),
	})
	require.NoError(t, err)
	for h = w.Restack(h, 6); w.Has(h) && e.Ticks() < 9; {
		assert.LessOrEqual(t, litPixels(e), 2)
		stepTimes(t, e, 1)
	}
	assert.False(t, w.Has(h))
	assert.Equal(t, 4, litPixels(e), "the camera follows the new scene's focus")
}

func TestTransitionsHaveLimits(t *testing.T) {
	_, w := engineWithTiles(t, engine.Config{})
	_, err := w.StartTransition(midLayer, ecs.Transition{Old: backLayer.Through(frontLayer)})
	assert.ErrorContains(t, err, "layer 1 cannot show")
	for range 16 {
		_, err = w.StartTransition(midLayer, ecs.Transition{})
		require.NoError(t, err)
	}
	_, err = w.StartTransition(midLayer, ecs.Transition{})
	assert.ErrorContains(t, err, "16 transitions")
}

func TestAViewIsBlurredAsAScriptsIs(t *testing.T) {
	_, w := engineWithTiles(t, engine.Config{})
	spawnBox(w, backLayer, image.Rect(40, 30, 41, 31), components.White)
	for degrees, along := range map[int32]image.Point{0: {X: 1}, 90: {Y: 1}} {
		view := ecs.View{Backdrop: 0xff000000, Blur: ecs.Blur{Length: 2, Degrees: degrees}}
		require.NoError(t, w.DrawInto(drawnSlot, backLayer.Range(), view))
		for step, want := range []uint8{51, 51, 51, 0} {
			at := image.Pt(40, 30).Add(along.Mul(step))
			assert.Equal(t, want, pictureIn(w, drawnSlot).NRGBAAt(at.X, at.Y).R, at)
		}
	}
	view := ecs.View{Backdrop: 0xff000000, Blur: ecs.Blur{Length: 9, Radial: true, Centre: image.Pt(90, 30)}}
	require.NoError(t, w.DrawInto(drawnSlot, backLayer.Range(), view))
	assert.Positive(t, pictureIn(w, drawnSlot).NRGBAAt(42, 30).R)
	assert.Equal(t, color.NRGBA{A: 255}, pictureIn(w, drawnSlot).NRGBAAt(40, 33))
}

func TestAMoviePlaysAsAScriptsDoes(t *testing.T) {
	c := engine.Config{Size: openFilm().Size, Sound: true, Files: films}
	data := readFrom(t, films, film)
	script := []byte("draw 1 1 0 0 0 0 0 0\nplay-movie-to-surface \"a.mpg\" 1 6 0\nwait\n")
	scripted, err := engine.OpenFS(fstest.MapFS{"a.maid": {Data: script}, "a.mpg": {Data: data}}, "a.maid", c)
	require.NoError(t, err)
	e := newEngine(c)
	h := e.World().Spawn(0, components.Surface{Slot: 1}, components.Movie{File: film})
	for !e.Done() {
		stepTimes(t, e, 1)
		stepTimes(t, scripted, 1)
		require.Equal(t, scripted.Hash(), e.Hash(), e.Ticks())
		require.Equal(t, scripted.Sound(), e.Sound(), e.Ticks())
	}
	assert.Equal(t, 63, e.Ticks())
	assert.False(t, e.World().Movie.Has(h))
	assert.Equal(t, filmFrame(29).Pix, e.Frame().Pix)

	e.World().Movie.Set(h, components.Movie{File: film, Loop: true, Position: 1520 * time.Millisecond})
	stepTimes(t, e, 1)
	assert.Equal(t, filmFrame(15).Pix, e.Frame().Pix)
	assert.True(t, e.Done())
}

func TestADamagedPictureOfAMovieWarnsOnce(t *testing.T) {
	data := readFrom(t, films, film)
	copy(data[300:], make([]byte, 4))
	var warnings []string
	e := newEngine(engine.Config{
		Files: fstest.MapFS{"a.mpg": {Data: data}},
		Warn:  func(message string) { warnings = append(warnings, message) },
	})
	e.World().Spawn(0, components.Surface{Slot: 1}, components.Movie{File: "a.mpg"})
	stepTimes(t, e, 20)
	assert.Equal(t, []string{"a.mpg plays as far as it can: a picture is damaged"}, warnings)
}

func TestAMovieThatCannotPlayFailsTheTick(t *testing.T) {
	for want, values := range map[string][]any{
		"has no Surface": {components.Movie{File: film}},
		"gone.mpg":       {components.Surface{}, components.Movie{File: "gone.mpg"}},
		"slots go from":  {components.Surface{Slot: -4}, components.Movie{File: film}},
	} {
		e := newEngine(engine.Config{Files: films})
		e.World().Spawn(0, values...)
		assert.ErrorContains(t, e.Step(), want)
	}
}

// playEverything uses each of the game layer's features, by the world's state alone.
func playEverything(w *ecs.World) error {
	state := ecs.Resource[struct{ Tick int }](w)
	random := rand.New(rand.NewPCG(uint64(state.Tick), 9))
	switch state.Tick++; state.Tick {
	case 1:
		spawnAssorted(w, backLayer, random)
		spawnAssorted(w, midLayer, random)
		w.SetHidden(midLayer.Range(), true)
		palette := []components.TileLook{
			{Slot: grass.Slot, Source: grass.Source, First: 1, Frames: 2, Duration: 40},
			{Slot: stone.Slot, Source: stone.Source, Degrees: 90, Duration: 70},
		}
		grid := components.Grid{Kind: components.GridIsometric, W: 16, H: 8, RepeatX: true}
		w.Spawn(-1, components.Surface{}, components.Parallax{X: 0.5, Y: 0.25},
			components.TileMap{Columns: 2, Tiles: []components.Tile{1, 2, 0, 1}, Grid: grid, Palette: palette})
		w.Spawn(frontLayer, components.Surface{Slot: 5}, components.Movie{File: film, Loop: true}, posed(0.3, 0), components.Fixed{})
		w.Spawn(frontLayer, components.Sound{Samples: components.NewSamples([][2]int16{{900, 1}, {-900, 2}, {3, 4}}), Loop: true})
		w.Spawn(frontLayer, components.Surface{Slot: drawnSlot}, components.Fixed{}, components.Transform{X: 70})
		spawnBusy(w, components.Unpaused{}, components.Depth(99))
	case 6:
		_, err := w.StartTransition(5, ecs.Transition{Timing: components.Timing{Duration: 120}, Old: backLayer.Range(), New: midLayer.Range()})
		return err
	case 18, 22:
		w.SetSpeed(1 - w.Speed())
	}
	ring := w.Spawn(3, components.Circle(3+9*random.Float32()).Stroked(2), components.Transform{X: 90 * random.Float32(), Y: 30})
	for h := range w.Touching(ring, 3) {
		w.EraseTree(h)
	}
	return w.DrawInto(drawnSlot, backLayer.Range(), ecs.View{Size: image.Pt(24, 16), Blur: ecs.Blur{Length: 1}})
}

func TestTheGameLayerSurvivesBeingCut(t *testing.T) {
	for _, rules := range []components.Rules{components.SceneRules, components.AGERules} {
		start := func(workers int) *engine.Engine {
			e, _ := engineWithTiles(t, engine.Config{Rules: &rules, Workers: workers, Sound: true, Files: films})
			e.AddSystem("play", ecs.SystemFunc(playEverything))
			return e
		}
		whole, cut, seen := start(1), start(1), map[string]bool{}
		for tick := range 26 {
			fresh := start(1 + tick%3)
			require.NoError(t, restoreBytes(fresh, bytesOf(t, cut)))
			cut = fresh
			stepTimes(t, whole, 1)
			stepTimes(t, cut, 1)
			require.Equal(t, whole.Hash(), cut.Hash(), "tick %d", tick)
			require.Equal(t, whole.Sound(), cut.Sound(), "tick %d", tick)
			seen[cut.Hash()] = true
		}
		assert.Greater(t, len(seen), 20)
		assert.True(t, slices.Equal(bytesOf(t, whole), bytesOf(t, cut)), "equal runs give equal files")
	}
}

func TestATransitionBeginsAndEndsWithTheFramesAroundIt(t *testing.T) {
	const field, cave components.Layer = 0, 3
	for _, curtain := range []components.Layer{-5, 2, 9} {
		for _, from := range []ecs.Side{0, ecs.SideLeft} {
			e, w := engineWithTiles(t, engine.Config{Size: image.Pt(8, 2), FPS: 10})
			spawnBox(w, -1, image.Rect(0, 0, 7, 2), 0xff6080a0)
			spawnBox(w, field, image.Rect(0, 0, 3, 2), 0xffc04020)
			spawnBox(w, cave, image.Rect(2, 0, 5, 2), 0xc020c040)
			for layer, mode := range map[components.Layer]components.Mode{
				field: components.ModeAdd, 1: components.ModeSubtract, cave: components.ModeMultiply,
				4: components.ModeMultiply, 10: components.ModeAdd,
			} {
				w.Color.Edit(spawnBox(w, layer, image.Rect(1, 0, 8, 1), 0xff504030)).Mode = mode
			}
			button := spawnBox(w, 5, image.Rect(0, 1, 1, 2), components.White)
			w.SetHidden(cave.Range(), true)
			stepTimes(t, e, 1)
			before := slices.Clone(e.Frame().Pix)

			h, err := w.StartTransition(curtain, ecs.Transition{
				Timing: components.Timing{Duration: 200}, Old: field.Range(), New: cave.Range(), From: from,
			})
			require.NoError(t, err)
			stepTimes(t, e, 1)
			assert.Equal(t, before, e.Frame().Pix, "in layer %d", curtain)
			picked, _ := w.Pick(image.Pt(0, 1))
			assert.Equal(t, button, picked)

			stepTimes(t, e, 2)
			last := slices.Clone(e.Frame().Pix)
			stepTimes(t, e, 1)
			require.False(t, w.Has(h))
			assert.Equal(t, last, e.Frame().Pix, "in layer %d", curtain)
			assert.NotEqual(t, before, last)
		}
	}
}

func TestATransitionThatStartsDuringAnotherChangesNoPixelAtFirst(t *testing.T) {
	for name, old := range map[string]components.Range{
		"above it": components.Layer(3).Range(), "after it": midLayer.Range(), "around it": backLayer.Through(3),
	} {
		e, w := engineWithTiles(t, engine.Config{Size: image.Pt(5, 1), FPS: 10})
		for i, c := range []components.ARGB{0xffff0000, 0xff00ff00, 0x80808080, 0xc00000ff, components.White} {
			spawnBox(w, components.Layer(i), image.Rect(i, 0, 5, 1), c)
		}
		next, second := components.Layer(4).Range(), components.Timing{Duration: 1000}
		w.SetHidden(next, true)
		_, err := w.StartTransition(9, ecs.Transition{Timing: second, Old: backLayer.Range(), New: midLayer.Range()})
		require.NoError(t, err)
		stepTimes(t, e, 5)
		w.SetSpeed(0)
		before := slices.Clone(e.Frame().Pix)
		_, err = w.StartTransition(8, ecs.Transition{Timing: second, Old: old, New: next})
		require.NoError(t, err)
		stepTimes(t, e, 1)
		assert.Equal(t, before, e.Frame().Pix, name)
	}
}

func TestAPausedMovieAlwaysShowsItsFrame(t *testing.T) {
	other := image.NewGray(image.Rectangle{Max: openFilm().Size})
	for name, change := range map[string]func(w *ecs.World, h components.Handle){
		"in another slot": func(w *ecs.World, h components.Handle) { w.Surface.Edit(h).Slot = 2 },
		"in a slot that was filled since": func(w *ecs.World, _ components.Handle) {
			require.NoError(t, w.SetImage(1, other, components.NoColorkey))
		},
		"as a copy": func(w *ecs.World, h components.Handle) {
			movie, _ := w.Movie.Get(h)
			w.Spawn(0, movie, components.Surface{Slot: 2})
		},
	} {
		e := newEngine(engine.Config{Size: openFilm().Size, Files: films})
		w := e.World()
		require.NoError(t, w.SetImage(2, other, components.NoColorkey))
		h := w.Spawn(0, components.Surface{Slot: 1}, components.Movie{File: film, Paused: true, Position: 520 * time.Millisecond})
		stepTimes(t, e, 2)
		change(w, h)
		stepTimes(t, e, 1)
		assert.True(t, slices.Equal(filmFrame(15).Pix, e.Frame().Pix), name)
	}
}

func TestATransitionBetweenTheLayersOfAnotherStaysInSight(t *testing.T) {
	const field, hero, knight, cave components.Layer = 0, 1, 2, 3
	e, w := engineWithTiles(t, engine.Config{Size: image.Pt(2, 1), FPS: 10})
	spawnBox(w, field, image.Rect(0, 0, 2, 1), 0xff00ff00)
	spawnBox(w, hero, image.Rect(0, 0, 1, 1), 0xffff0000)
	spawnBox(w, knight, image.Rect(0, 0, 1, 1), 0xffff0000)
	spawnBox(w, cave, image.Rect(0, 0, 2, 1), 0xff0000ff)
	for _, change := range [][2]components.Layer{{field, cave}, {hero, knight}} {
		_, err := w.StartTransition(8, ecs.Transition{
			Timing: components.Timing{Duration: 1000}, Old: change[0].Range(), New: change[1].Range(),
		})
		require.NoError(t, err)
	}
	stepTimes(t, e, 6)
	assert.Equal(t, []byte{255, 0, 0, 255}, e.Frame().Pix[:4])
	assert.InDeltaSlice(t, []byte{0, 128, 128, 255}, e.Frame().Pix[4:], 1)
}

func TestATransitionThatDoesNotShowLeavesOtherLayersAlone(t *testing.T) {
	for name, hide := range map[string]func(*ecs.World, components.Handle){
		"hidden":          func(w *ecs.World, _ components.Handle) { w.SetHidden(components.Layer(8).Range(), true) },
		"with no picture": func(w *ecs.World, h components.Handle) { w.Surface.Remove(h) },
	} {
		e, w := engineWithTiles(t, engine.Config{Size: image.Pt(1, 1), FPS: 10})
		spawnBox(w, -1, image.Rect(0, 0, 1, 1), 0xff808080)
		spawnBox(w, backLayer, image.Rect(0, 0, 1, 1), components.White)
		h, err := w.StartTransition(8, ecs.Transition{Timing: components.Timing{Duration: 1000}, Old: backLayer.Range()})
		require.NoError(t, err)
		stepTimes(t, e, 2)
		hide(w, h)
		stepTimes(t, e, 1)
		assert.Equal(t, []byte{128, 128, 128, 255}, e.Frame().Pix, name)
	}
}
