package systems

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/place"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/zorder"
)

// stirrer makes random changes, most often ones that keep a crowd a crowd.
type stirrer struct {
	*rand.Rand
	w *ecs.World
}

func (r stirrer) place() float32 {
	places := []float32{float32(r.IntN(900) - 50), float32(r.IntN(99)) / 2, 700 * r.Float32()}
	return places[r.IntN(len(places))]
}

func (r stirrer) stir() {
	w, h := r.w, components.Handle(r.IntN(4000))
	switch r.IntN(38) {
	case 0:
		w.EraseRange(components.Range{First: h, Count: int32(r.IntN(50))})
	case 1:
		source := components.Rect{X: int32(r.IntN(3) - 1)}
		w.Draw(h, components.Surface{Slot: components.Slot(r.IntN(4)), Source: source}, r.place(), r.place())
	case 2:
		awkward := []float32{-16384, -16385, 16383, 16384, 1e9, float32(math.NaN())}
		w.Transform.Set(h, components.Transform{X: awkward[r.IntN(len(awkward))]})
	case 3:
		w.Color.Set(h, components.Color{ARGB: components.ARGB(r.Uint32() >> r.IntN(12))})
	case 4:
		w.Pose.Set(h, components.Pose{
			Anchor:      components.Vector{X: r.place()},
			Scale:       components.Vector{X: 1, Y: float32(1 + r.IntN(2))},
			Translation: components.Vector{Y: r.place()},
		})
	case 5:
		camera := components.Camera{Pose: components.NeutralPose()}
		camera.Range = components.Range{First: h * components.Handle(r.IntN(2)), Count: int32(r.IntN(4) * 2000)}
		camera.Pose.Anchor.X = r.place()
		camera.Pose.Scale.X = []float32{1, 1, 1, 1.25, -0.5}[r.IntN(5)]
		camera.Pose.Rotation = components.Rotation{Axis: components.Vector{Z: 1}, Degrees: float32(r.IntN(6) / 5 * 30)}
		w.SetCamera(camera)
	case 6, 7:
		r.addCrowd(h)
	case 8:
		for _, b := range w.Batches()[:r.IntN(len(w.Batches())+1)] {
			w.Transform.Write(b)[0].X += 3000 * float32(r.IntN(7)-3)
		}
	case 9:
		w.Swap(h, components.Handle(r.IntN(5000)))
	case 10:
		w.Parent.Set(h, components.Parent{Handle: h + components.Handle(r.IntN(9))})
	case 11:
		w.Fixed.Set(h, components.Fixed{})
	case 12:
		for h := range w.Handles(components.Range{First: h, Count: 300}) {
			w.Pivot.Set(h, components.Pivot{X: 0.5, Y: float32(r.IntN(3)) / 2})
		}
	case 13:
		for child := range w.Handles(components.Range{First: h + 1, Count: 400}) {
			w.Parent.Set(child, components.Parent{Handle: h / 500 * 500})
		}
	case 14:
		w.Flip.Set(h, components.Flip{X: r.IntN(2) == 0})
	case 15:
		w.Transform.Set(h/500*500, components.Transform{X: r.place(), Y: r.place() / 9})
	case 16:
		w.Color.Set(h/500*500, components.Color{ARGB: components.ARGB(r.Uint32())})
	case 17:
		w.Erase(h / 500 * 500)
	case 18:
		for h := range w.Handles(components.Range{First: h, Count: 300}) {
			w.Flip.Set(h, components.Flip{X: r.IntN(2) == 0, Y: r.IntN(2) == 0})
		}
	case 19:
		for child := range w.Handles(components.Range{First: h + 9, Count: 300}) {
			w.Parent.Set(child, components.Parent{Handle: h/500*500 + child%9})
		}
	case 20:
		level := components.NewTileMap(30, 1+r.IntN(30))
		for i := range level.Tiles {
			level.Tiles[i] = components.Tile(r.IntN(3))
		}
		w.Draw(h/500*500+1, components.Surface{Slot: sheet, Source: components.Rect{W: 9, H: 9}}, r.place(), r.place())
		w.TileMap.Set(h/500*500+1, level)
	case 21:
		w.Panel.Set(h/250*250+2, components.Panel{W: int32(r.IntN(90)), H: 20, Left: 1, Top: int32(r.IntN(2))})
	case 22, 23:
		for h := range components.Handle(8) {
			level, _ := w.TileMap.Get(500*h + 1)
			level.Set(r.IntN(30), r.IntN(4), components.Tile(r.IntN(3)))
		}
	case 24:
		w.Transform.Set(h/500*500+h%3, components.Transform{X: r.place(), Y: r.place()})
	case 25:
		for h := range w.Handles(components.Range{First: h, Count: 700}) {
			w.SortByY.Set(h, components.SortByY{})
		}
	case 26:
		w.Depth.Set(h/500*500+h%3, components.Depth(r.place()))
	case 27:
		w.Depth.Remove(h/500*500 + h%3)
		w.SortByY.Remove(h/500*500 + h%2)
	case 28:
		ecs.Each(w, func(_ components.Handle, depth *components.Depth) { *depth = -*depth })
	default:
		camera := w.Camera()
		camera.Pose.Translation.X = r.place() - float32(r.IntN(3)*900)
		w.SetCamera(camera)
	}
}

// addCrowd draws some hundred cells of an atlas near each other.
func (r stirrer) addCrowd(first components.Handle) {
	left, cells, swings := float32(r.IntN(3)*900), 1+r.IntN(2)*7, r.IntN(8) == 0
	for h := first; h < first+600; h++ {
		cell := components.Rect{X: int32(r.IntN(cells)), W: int32(1 + r.IntN(cells)), H: 3}
		r.w.Draw(h, components.Surface{Slot: sheet, Source: cell}, left+r.place(), r.place())
		if swings {
			r.w.LoopTranslate.Set(h, components.LoopTranslate{
				Loop: components.Loop{Period: 100}, To: components.Vector{X: r.place(), Y: -r.place()},
			})
		}
	}
}

// slowCommands resolves each object by the general path alone.
func slowCommands(w *ecs.World) (commands []raster.Command) {
	l := &drawList{core: world.Behind(w), Scene: place.SceneOf(world.Behind(w))}
	l.mirrors = true
	l.Resize(1)
	l.AllowWarps()
	var all []place.Stacked
	for h := range w.All() {
		var c place.Columns
		b, _ := l.core.BatchOf(h)
		l.Read(b, &c)
		all = append(all, place.Stacked{Handle: h, Order: l.OrderOf(&c, 0, new(place.Family))})
	}
	for _, object := range slices.SortedFunc(slices.Values(all), place.Stacked.Compare) {
		sprite, _ := l.SpriteOf(object.Handle)
		l.EachPiece(&sprite, image.Rectangle{Max: l.core.Config.Size}, func(piece place.Sprite) bool {
			l.Resize(l.ranks + 1)
			l.write(zorder.Rank(l.ranks), &piece)
			l.ranks++
			return true
		})
	}
	return l.appendShown(nil)
}

func TestFastAndPartialResolvingGiveTheGeneralList(t *testing.T) {
	for seed := range seeds(12) {
		w := newWorld(t, ecs.Config{Rules: components.Rules(seed % 4 / 3), Workers: 1 + int(seed%3)})
		random, animate, resolve := stirrer{rand.New(rand.NewPCG(seed, 8)), w}, new(Animate), new(Resolve)
		for frame := range components.Millis(100) {
			for range 1 + random.IntN(2) {
				random.stir()
			}
			tick(t, w, 5*frame, animate, resolve)
			if want, got := slowCommands(w), resolve.list.appendShown(nil); !slices.Equal(want, got) {
				require.Equal(t, want, got, "seed %d, frame %d", seed, frame)
			}
		}
	}
}

func TestAStillMapIsResolvedWhereItIsSeen(t *testing.T) {
	w, resolve := newWorld(t, ecs.Config{Size: image.Pt(40, 40)}), new(Resolve)
	const side = 200
	for h := range components.Handle(side * side) {
		w.Draw(h, components.Surface{Slot: square}, float32(h%side*4), float32(h/side*4))
	}
	camera := components.Camera{Range: components.Range{Count: side * side}, Pose: components.NeutralPose()}
	for range 3 {
		camera.Pose.Translation.Y -= 100
		w.SetCamera(camera)
		tick(t, w, 0, resolve)
	}
	seen := slices.DeleteFunc(resolve.list.bounds, func(b batchBounds) bool { return b.hidden })
	require.NotEmpty(t, seen)
	require.LessOrEqual(t, len(seen), 4, "of %d batches", len(w.Batches()))
}

func TestOnlyPanelsNearTheCanvasAreCutUp(t *testing.T) {
	w, resolve := newWorld(t, ecs.Config{Size: image.Pt(40, 40)}), new(Resolve)
	for h, x := range []float32{-99, -19, 39, 99} {
		w.Draw(components.Handle(h), components.Surface{Slot: square}, x, 0)
		w.Panel.Set(components.Handle(h), components.Panel{W: 20, H: 20})
	}
	tick(t, w, 0, resolve)
	require.Len(t, resolve.list.Boxes[w.Len():], 2)
	require.Len(t, resolve.list.appendShown(nil), 2)
}

func TestObjectsThatComeToAMovingCrowdAreResolved(t *testing.T) {
	w, resolve := newWorld(t, ecs.Config{}), new(Resolve)
	random := stirrer{rand.New(rand.NewPCG(1, 8)), w}
	for frame := range components.Handle(20) {
		random.addCrowd(600 * frame)
		for h := range w.Handles(components.Range{First: 600*frame + 1, Count: 9}) {
			w.Parent.Set(h, components.Parent{Handle: 600 * frame})
		}
		w.EraseRange(components.Range{First: 300*frame + 1, Count: 9})
		for _, b := range w.Batches() {
			w.Transform.Write(b)[0].X++
		}
		tick(t, w, 0, resolve)
		require.True(t, slices.Equal(slowCommands(w), resolve.list.appendShown(nil)), "frame %d", frame)
	}
	require.Less(t, resolve.list.firstNew, resolve.list.ranks, "the scan has resolved them")
}
