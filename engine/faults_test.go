package engine_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/fstest"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/systems"
)

// The tests in this file use the API in awkward ways, all of which must hold.

// whiteBox shows a white picture of 20x20.
var whiteBox = components.Surface{Slot: 1, Source: components.Rect{W: 20, H: 20}}

func boxWorld(t *testing.T, c engine.Config) (*engine.Engine, *ecs.World) {
	e, err := engine.New(c)
	require.NoError(t, err)
	white := image.NewGray(image.Rect(0, 0, 20, 20))
	copy(white.Pix, slices.Repeat([]byte{255}, 400))
	require.NoError(t, e.World().SetImage(whiteBox.Slot, white, components.NoColorkey))
	return e, e.World()
}

func drawBoxes(w *ecs.World, count components.Handle) {
	for h := range count {
		w.Draw(h, whiteBox, 0, 0)
	}
}

func stepTimes(t *testing.T, e *engine.Engine, ticks int) {
	for range ticks {
		require.NoError(t, e.Step())
	}
}

func always(run func(*ecs.World)) ecs.System {
	return ecs.SystemFunc(func(w *ecs.World) error {
		run(w)
		return nil
	})
}

func TestComponentsMayHoldPointers(t *testing.T) {
	type name struct {
		text  string
		parts [1][]int
		next  *int
	}
	const count = 20_000
	_, w := boxWorld(t, engine.Config{})
	names := ecs.ColumnOf[name](w)
	for n := range count {
		names.Set(components.Handle(n), name{"name " + strconv.Itoa(n), [1][]int{{n}}, new(n)})
	}
	var collections atomic.Int32
	go func() {
		for t.Context().Err() == nil {
			runtime.GC()
			collections.Add(1)
		}
	}()
	for collections.Load() < 40 {
		for h := range components.Handle(count) {
			w.Pose.Set(h, components.NeutralPose())
			w.Pose.Remove(h)
			if h%16 == 0 {
				w.Clone(h, -1)
				w.Erase(h)
				w.Swap(-1, h)
			}
		}
	}
	for n := range count {
		got, _ := names.Get(components.Handle(n))
		require.Equal(t, name{"name " + strconv.Itoa(n), [1][]int{{n}}, new(n)}, got)
	}
}

func TestWhatChangesNothingIsNotBlendedAgain(t *testing.T) {
	type counter int
	for name, idle := range map[string]func(*ecs.World){
		"nothing":           func(*ecs.World) {},
		"arche":             func(w *ecs.World) { w.Arche() },
		"reading":           func(w *ecs.World) { w.Transform.Read(w.Batches()[0]) },
		"an unused slice":   func(w *ecs.World) { w.Transform.Write(w.Batches()[0]) },
		"an equal value":    func(w *ecs.World) { w.Draw(4, whiteBox, 0, 0) },
		"the same camera":   func(w *ecs.World) { w.SetCamera(w.Camera()) },
		"its own component": func(w *ecs.World) { ecs.ColumnOf[counter](w).Set(4, counter(w.Now())) },
		"an unseen object": func(w *ecs.World) {
			w.Transform.Set(-components.Handle(w.Now()), components.Transform{})
		},
		"an unseen picture": func(w *ecs.World) { _ = w.SetImage(9, image.NewGray(image.Rect(0, 0, 1, 1)), -1) },
	} {
		e, w := boxWorld(t, engine.Config{Rules: new(components.AGERules)})
		w.Draw(4, whiteBox, 0, 0)
		w.Color.Set(4, components.Color{ARGB: 0x60ffffff})
		e.AddSystem("idle", always(idle))
		stepTimes(t, e, 5)
		assert.EqualValues(t, 96, e.Frame().RGBAAt(1, 1).R, name)
	}
}

func TestWritesShowInTheirOwnFrame(t *testing.T) {
	for name, write := range map[string]func(*ecs.World){
		"through Write": func(w *ecs.World) { w.Transform.Write(w.Batches()[0])[0].X = 300 },
		"through arche": func(w *ecs.World) {
			w.Color.Set(5, components.Color{})
			entity, _ := w.Entity(4)
			id := arche.ComponentID[components.Transform](w.Arche())
			(*components.Transform)(w.Arche().Get(entity, id)).X = 300
		},
	} {
		for _, rules := range []components.Rules{components.SceneRules, components.AGERules} {
			e, w := boxWorld(t, engine.Config{Rules: &rules})
			w.Draw(4, whiteBox, 0, 0)
			stepTimes(t, e, 2)
			e.AddSystem("write", always(write))
			stepTimes(t, e, 1)
			assert.EqualValues(t, 255, e.Frame().RGBAAt(301, 1).R, "%s, %v rules", name, rules)
		}
	}
}

func batchOrder(w *ecs.World) (handles []components.Handle) {
	for _, b := range w.Batches() {
		handles = append(handles, b.Handles()...)
	}
	return handles
}

func TestEqualRunsGiveOneOrderOfBatches(t *testing.T) {
	var orders [][]components.Handle
	for _, workers := range []int{1, 2, 2, 5} {
		e, w := boxWorld(t, engine.Config{Workers: workers, Size: image.Pt(4, 4)})
		drawBoxes(w, 20_000)
		for h := range w.All() {
			w.ScaleTo.Set(h, components.ScaleTo{Timing: components.Timing{Duration: 50}})
		}
		require.NoError(t, e.Run())
		orders = append(orders, batchOrder(w))
	}
	assert.Len(t, slices.CompactFunc(orders, slices.Equal), 1)
}

func TestAScriptThatIsLoadedLaterRunsLikeAnyOther(t *testing.T) {
	files := fstest.MapFS{"nap.maid": {Data: []byte("text 0 \"z\"\nrandom $x 99\ntext 0 $x\nsleep 500")}}
	config := engine.Config{FPS: 30, Seed: new(uint32(7))}
	opened, err := engine.OpenFS(files, "nap.maid", config)
	require.NoError(t, err)
	require.NoError(t, opened.Run())

	loaded, err := engine.New(config)
	require.NoError(t, err)
	require.NoError(t, new(systems.Opcodes).Load(loaded.World(), files, "nap.maid"))
	require.NoError(t, loaded.Run())
	assert.Greater(t, loaded.Ticks(), 15)
	assert.Equal(t, opened.Ticks(), loaded.Ticks())
	assert.Equal(t, opened.Hash(), loaded.Hash())
}

func TestAChannelThatIsSetAfterAnimateShowsTheStoredValue(t *testing.T) {
	timing, loop := components.Timing{Duration: 600}, components.Loop{Period: 600}
	for name, set := range map[string]func(*ecs.World){
		"fade":       func(w *ecs.World) { w.Fade.Set(4, components.Fade{Timing: timing, To: 0xff0000ff}) },
		"scale":      func(w *ecs.World) { w.ScaleTo.Set(4, components.ScaleTo{Timing: timing}) },
		"translate":  func(w *ecs.World) { w.TranslateTo.Set(4, components.TranslateTo{Timing: timing}) },
		"loop color": func(w *ecs.World) { w.LoopColor.Set(4, components.LoopColor{Loop: loop}) },
		"loop scale": func(w *ecs.World) { w.LoopScale.Set(4, components.LoopScale{Loop: loop}) },
		"camera": func(w *ecs.World) {
			w.SetCamera(components.Camera{
				Range: components.Range{Count: 9}, Pose: components.NeutralPose(),
				ScaleTo: components.ScaleTo{Timing: timing},
			})
		},
	} {
		e, w := boxWorld(t, engine.Config{})
		w.Draw(4, whiteBox, 0, 0)
		shifted := components.NeutralPose()
		shifted.Translation.X = 100
		w.Pose.Set(4, shifted)
		stepTimes(t, e, 1)
		still := e.Hash()
		require.NoError(t, e.Schedule().AddBefore(engine.Resolve, "late", always(func(w *ecs.World) {
			if e.Ticks() == 1 {
				set(w)
			}
		})))
		stepTimes(t, e, 1)
		assert.Equal(t, still, e.Hash(), name)
		stepTimes(t, e, 10)
		assert.NotEqual(t, still, e.Hash(), name)
	}
}

func TestAClockWithoutAChannelHoldsNothingUp(t *testing.T) {
	e, w := boxWorld(t, engine.Config{})
	w.Draw(4, whiteBox, 0, 0)
	w.Anim.Set(4, components.Anim{})
	require.NoError(t, e.Run())
	assert.Equal(t, 1, e.Ticks())
}

func TestAHandleCannotBeOverwritten(t *testing.T) {
	e, w := boxWorld(t, engine.Config{})
	w.Draw(4, whiteBox, 0, 0)
	handles := ecs.ColumnOf[components.Handle](w)
	handles.Set(4, 9)
	handles.Write(w.Batches()[0])[0] = 9
	assert.Equal(t, []components.Handle{4}, batchOrder(w))
	w.Erase(4)
	stepTimes(t, e, 1)
	assert.Zero(t, w.Len())
	assert.Equal(t, color.RGBA{A: 255}, e.Frame().RGBAAt(1, 1))
}

func TestABadConfigIsRefused(t *testing.T) {
	files := fstest.MapFS{"s.maid": {Data: []byte("sleep 1")}}
	for want, c := range map[string]engine.Config{
		"no rule set 3":    {Rules: new(components.Rules(3))},
		"limit on objects": {MaxObjects: -1},
		"bytes of pixels":  {MaxPixelBytes: -1},
		"limit on steps":   {MaxSteps: -1},
		"limit on frames":  {MaxFrames: -1},
		"frames a second":  {FPS: -1},
		"each side":        {Size: image.Pt(0, 5)},
		"would pass":       {Size: image.Pt(12000, 12000), MaxPixelBytes: 4 << 20},
	} {
		_, err := engine.New(c)
		assert.ErrorContains(t, err, want)
		_, err = engine.OpenFS(files, "s.maid", c)
		assert.ErrorContains(t, err, want)
	}
}

func TestAHugeCanvasIsRefusedBeforeItsMemoryIsTaken(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := ecs.NewWorld(ecs.Config{Size: image.Pt(12000, 12000), MaxPixelBytes: 4 << 20})
	assert.ErrorContains(t, err, "limit of 4194304 bytes")
	files := fstest.MapFS{"s.maid": {Data: []byte("screen 12000 12000")}}
	_, err = engine.OpenFS(files, "s.maid", engine.Config{MaxPixelBytes: 4 << 20})
	assert.ErrorContains(t, err, "limit of 4194304 bytes")
	runtime.ReadMemStats(&after)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(100<<20))

	_, err = engine.OpenFS(files, "s.maid", engine.Config{Size: image.Pt(1920, 1080), MaxPixelBytes: 1000})
	assert.NoError(t, err, "an ordinary canvas does not count")
}

func TestAPanicInParallelReachesTheCaller(t *testing.T) {
	e, w := boxWorld(t, engine.Config{Workers: 4, Size: image.Pt(4, 4)})
	drawBoxes(w, 30_000)
	for _, guilty := range []components.Handle{0, 15_000, 29_999} {
		assert.PanicsWithValue(t, "no floor", func() {
			w.Parallel(func(b ecs.Batch) {
				if slices.Contains(b.Handles(), guilty) {
					panic("no floor")
				}
				runtime.Gosched()
			})
		})
	}
	stepTimes(t, e, 1)
}

func TestALoopOverBatchesMayReshapeTheWorld(t *testing.T) {
	for _, count := range []components.Handle{1, 64, 100, 5000} {
		_, w := boxWorld(t, engine.Config{})
		drawBoxes(w, count)
		for _, b := range w.Batches() {
			places := w.Transform.Write(b)
			for i, h := range b.Handles() {
				places[i].X = float32(h)
				w.Color.Set(h, components.Color{})
			}
		}
		require.EqualValues(t, count, w.Len())
		for _, b := range w.Batches() {
			require.NotNil(t, w.Color.Read(b), count)
			for i, h := range b.Handles() {
				require.EqualValues(t, h, w.Transform.Read(b)[i].X)
				w.Erase(h)
			}
		}
		assert.Zero(t, w.Len())
		assert.Empty(t, w.Batches())

		drawBoxes(w, count)
		for h := range w.All() {
			w.Erase(h)
		}
		assert.Zero(t, w.Len())
	}
}

func panicOf(run func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	run()
	return ""
}

func TestMisusingBatchesPanicsClearly(t *testing.T) {
	for _, count := range []components.Handle{100, 5000} {
		_, w := boxWorld(t, engine.Config{Workers: 2})
		drawBoxes(w, count)
		assert.Contains(t, panicOf(func() {
			w.Parallel(func(b ecs.Batch) { w.Erase(b.Handles()[0]) })
		}), "within Parallel")
		assert.EqualValues(t, count, w.Len())

		old := w.Batches()[0]
		w.EraseAll()
		w.Batches()
		assert.Contains(t, panicOf(func() { old.Handles() }), "out of date")
	}
}

func TestAnErrorNamesItsSystemOrItsPlace(t *testing.T) {
	e, _ := boxWorld(t, engine.Config{})
	noFloor := errors.New("no floor")
	e.AddSystem("physics", ecs.SystemFunc(func(*ecs.World) error { return noFloor }))
	assert.EqualError(t, e.Step(), "system physics: no floor")
	assert.ErrorIs(t, e.Step(), noFloor)

	e, err := engine.OpenFS(fstest.MapFS{"s.maid": {Data: []byte("release 1000")}}, "s.maid", engine.Config{})
	require.NoError(t, err)
	assert.Regexp(t, `^s.maid:1:1: `, e.Step())
}
