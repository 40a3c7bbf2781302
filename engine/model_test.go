package engine_test

import (
	"flag"
	"fmt"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/internal/testkit/naive"
	"example.com/maid/internal/world"
)

var games = flag.Int("games", 100, "how many random games to check against the model; one in 25 has crowds")

func TestRandomGamesMatchTheModel(t *testing.T) {
	for seed := range uint64(*games) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { newTrial(t, seed).play() })
	}
}

// trial does the same random things to an engine and to a plain model.
type trial struct {
	*rand.Rand
	t      *testing.T
	engine *engine.Engine
	world  *ecs.World
	model  plainWorld

	crowded bool
	cinema  bool                // movies may play
	spread  uint32              // of positions, in quarters of a pixel
	known   []components.Handle // that have been used, the latest last
	budget  int                 // the actions that are left in this tick
	holding bool                // a loop over Batches runs

	// What waits for the outermost Each to end.
	loops         int
	queue         []func()
	waits, erased map[components.Handle]bool
	swaps         bool
}

var trialCanvas = image.Pt(24, 20)

func newTrial(t *testing.T, seed uint64) *trial {
	r := &trial{
		Rand: rand.New(rand.NewPCG(seed, 1)), t: t, crowded: seed%25 == 0, cinema: seed%4 == 3 && seed%25 != 0,
		spread: 100, known: []components.Handle{0},
		model: plainWorld{objects: map[components.Handle]*plainObject{}, spawned: map[components.Handle]bool{}},
		waits: map[components.Handle]bool{}, erased: map[components.Handle]bool{},
	}
	r.model.sheet = naive.Noise(r.Rand, image.Pt(16, 16), [][]int{nil, {255}, {0, 255}}[r.IntN(3)]...)
	r.startEngine()
	require.NoError(t, r.world.SetImage(1, r.model.sheet.NRGBA(), components.NoColorkey))
	return r
}

func (r *trial) startEngine() {
	r.engine = newEngine(engine.Config{Size: trialCanvas, Workers: []int{1, 2, 7}[r.IntN(3)], Files: films})
	r.world = r.engine.World()
	r.engine.AddSystem("act", always(func(*ecs.World) {
		r.actFor(r.IntN(12))
		r.stopMovies()
	}))
}

func (r *trial) fail(format string, args ...any) {
	r.t.Helper()
	r.t.Fatalf("tick %d: %s", r.engine.Ticks(), fmt.Sprintf(format, args...))
}

func (r *trial) oneIn(n int) bool  { return r.IntN(n) == 0 }
func (r *trial) column() anyColumn { return modelColumns[r.IntN(len(modelColumns))] }

// handleFor favours the latest handles, so that actions meet. The object may be missing.
func (r *trial) handleFor(n uint32) components.Handle {
	among := len(r.known)
	if n%2 == 0 {
		among = min(among, 10)
	}
	return r.known[len(r.known)-1-int(n>>8)%among]
}

func (r *trial) play() {
	r.spawn(8)
	if r.crowded {
		r.spread = 500
		r.spawn(world.Room(0) + 100) // more than a log holds
		r.spawn(300)
	}
	var saved *engine.Snapshot
	var savedModel plainWorld
	for range 24 {
		if r.oneIn(4) {
			r.actFor(3) // between ticks
		}
		var err error
		switch {
		case r.oneIn(8):
			saved, err = r.engine.Snapshot()
			require.NoError(r.t, err)
			savedModel = r.model.copy()
		case saved != nil && r.oneIn(6):
			r.restore(saved)
			r.model = savedModel.copy()
			r.check()
		}
		require.NoError(r.t, r.engine.Step())
		r.model.settleShapes()
		r.model.showMovies()
		r.model.animate()
		r.check()
		if err := r.model.draw(trialCanvas).Check(r.engine.Frame().Pix); err != nil {
			r.fail("%v", err)
		}
	}
}

func (r *trial) restore(s *engine.Snapshot) {
	if r.oneIn(3) {
		r.startEngine()
	}
	if r.oneIn(2) {
		require.NoError(r.t, r.engine.Restore(s))
		return
	}
	file, err := s.MarshalBinary()
	require.NoError(r.t, err)
	require.NoError(r.t, restoreBytes(r.engine, file))
}

func (r *trial) check() {
	handles := r.model.handles()
	if got := slices.Collect(r.world.All()); !slices.Equal(handles, got) || r.world.Len() != len(handles) {
		r.fail("the handles are %v, not %v", got, handles)
	}
	for _, h := range handles {
		r.checkOne(h)
	}
	r.checkEnded()
}

func (r *trial) checkOne(h components.Handle) {
	if want := r.model.objects[h] != nil && !r.erased[h]; r.world.Has(h) != want {
		r.fail("Has(%d) is not %v", h, want)
	}
	for _, c := range modelColumns {
		c.check(r, h)
	}
}

func (r *trial) checkEnded() {
	want := slices.DeleteFunc(r.model.handles(), func(h components.Handle) bool {
		return !r.model.objects[h].ended || r.erased[h]
	})
	if got := slices.Sorted(r.world.Fade.Ended()); !slices.Equal(want, got) {
		r.fail("the fades of %v have ended, not of %v", got, want)
	}
}

// later changes some objects of the model, once no Each runs.
func (r *trial) later(change func(), handles ...components.Handle) {
	if r.loops == 0 {
		change()
		return
	}
	r.queue = append(r.queue, change)
	for _, h := range handles {
		r.waits[h] = true
	}
}

func (r *trial) endLoop() {
	if r.loops--; r.loops > 0 {
		return
	}
	for _, change := range r.queue {
		change()
	}
	r.queue, r.swaps = nil, false
	clear(r.waits)
	clear(r.erased)
}

func (r *trial) actFor(actions int) {
	for r.budget = 3 * actions; actions > 0; actions-- {
		r.actOn(r.handleFor(r.Uint32()))
	}
}

// actOn does one random thing, which may be a loop that does more.
func (r *trial) actOn(h components.Handle) {
	if r.budget--; r.budget < 0 {
		return
	}
	w, other, n := r.world, r.handleFor(r.Uint32()), r.Uint32()
	actions := [...]func(){
		func() { r.spawn(1) },
		func() { r.spawn(1 + r.IntN(3)) },
		func() { r.column().set(r, h, n) },
		func() { r.column().set(r, other, n) },
		func() {
			surfaces.set(r, components.Handle(n%8)-4, n)
			r.known = append(r.known, components.Handle(n%8)-4)
		},
		func() { r.column().remove(r, h) },
		func() { r.column().edit(r, other, n) },
		func() { transforms.edit(r, h, n) },
		func() { w.Erase(other); r.noteErase(other) },
		func() { w.Clone(h, other); r.later(func() { r.model.clone(h, other) }, h, other) },
		func() { w.Swap(h, other); r.noteRenaming(map[components.Handle]components.Handle{h: other, other: h}) },
		func() { r.restack(h) },
		func() { r.pan(image.Pt(int(n%9)-6, int(n%7)-4).Mul(int(r.spread / 100))) },
		func() { r.column().each(r, w, r.model.handles()) },
		func() { r.column().parallel(r) },
		r.loopOverBatches,
		r.checkEnded,
		func() { r.checkTouching(h) },
		func() { r.checkChildren(h) },
	}
	actions[r.IntN(len(actions))]()
	if r.oneIn(2) { // not always, since looking may itself finish what the world has put off
		r.checkOne(h)
		r.checkOne(other)
	}
}

// spawn makes some objects that have the same components.
func (r *trial) spawn(count int) {
	columns := []anyColumn{transforms, surfaces, colors}[:min(3, 1+r.IntN(8))]
	for range r.IntN(4) {
		columns = append(slices.Clip(columns), r.column())
	}
	for layer := components.Layer(r.IntN(3) - 1); count > 0; count-- {
		o := &plainObject{at: new(components.Transform)}
		var values []any
		for _, c := range columns {
			values = append(values, c.give(r, o, r.Uint32()))
		}
		h := r.world.Spawn(layer, values...)
		r.noteNew(h, layer)
		r.later(func() { r.model.objects[h] = o }, h)
	}
}

func (r *trial) noteNew(h components.Handle, layer components.Layer) {
	if r.model.objects[h] != nil || !layer.Range().Contains(h) {
		r.fail("%d is no free handle of layer %d", h, layer)
	}
	r.known = append(r.known, h)
	for passed := h; passed >= layer.Range().First && !r.model.spawned[passed]; passed-- {
		r.model.spawned[passed] = true
	}
}

func (r *trial) noteErase(h components.Handle) {
	if r.loops > 0 {
		r.erased[h] = true
	}
	r.later(func() { delete(r.model.objects, h) }, h)
}

func (r *trial) noteRenaming(to map[components.Handle]components.Handle) {
	r.swaps = r.loops > 0
	r.later(func() { r.model.rename(to) }, slices.Collect(maps.Keys(to))...)
}

func (r *trial) restack(h components.Handle) {
	layer := components.Layer(r.IntN(3) - 1)
	to := r.world.Restack(h, layer)
	r.noteNew(to, layer)
	r.noteRenaming(map[components.Handle]components.Handle{h: to, to: h})
}

func (r *trial) pan(by image.Point) {
	camera := components.Camera{Range: components.Range{Count: math.MaxInt32}, Pose: components.NeutralPose()}
	camera.Pose.Translation = components.Vector{X: float32(by.X), Y: float32(by.Y)}
	r.world.SetCamera(camera)
	r.model.pan = by
}
