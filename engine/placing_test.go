package engine_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

// lettered is a small world whose one picture has a letter for each texel:
//
//	abcd
//	efgh
//	ijk.
type lettered struct {
	*ecs.World
	engine *engine.Engine
	t      *testing.T
}

func newLettered(t *testing.T, c engine.Config) lettered {
	e, err := engine.New(c)
	require.NoError(t, err)
	m := image.NewNRGBA(image.Rect(0, 0, 4, 3))
	for i := range 11 {
		m.SetNRGBA(i%4, i/4, color.NRGBA{R: uint8(20 + 20*i), G: uint8(i * i), A: 255})
	}
	require.NoError(t, e.World().SetImage(1, m, components.NoColorkey))
	return lettered{e.World(), e, t}
}

func small(t *testing.T) lettered { return newLettered(t, engine.Config{Size: image.Pt(6, 4)}) }

func letters(x, y, w, h int32) components.Surface {
	return components.Surface{Slot: 1, Source: components.Rect{X: x, Y: y, W: w, H: h}}
}

func posed(scale, degrees float32) components.Pose {
	return components.Pose{
		Scale:    components.Vector{X: scale, Y: scale, Z: 1},
		Rotation: components.Rotation{Axis: components.Vector{Z: 1}, Degrees: degrees},
	}
}

// shows steps, and compares the rows of the frame. A mixed colour is spelt with ?.
func (l lettered) shows(want string) {
	l.t.Helper()
	stepTimes(l.t, l.engine, 1)
	frame, got := l.engine.Frame(), ""
	for y := range frame.Rect.Dy() {
		for x := range frame.Rect.Dx() {
			c := frame.RGBAAt(x, y)
			switch i := int(c.R)/20 - 1; {
			case c.R == 0:
				got += "."
			case c.R%20 == 0 && int(c.G) == i*i:
				got += string(rune('a' + i))
			default:
				got += "?"
			}
		}
		got += " "
	}
	assert.Equal(l.t, want, strings.TrimSpace(got))
}

func TestAPivotIsPlacedAndTurnedAbout(t *testing.T) {
	w := small(t)
	w.Draw(1, letters(0, 0, 4, 2), 3, 2)
	w.Pivot.Set(1, components.Pivot{X: 0.5, Y: 0.5})
	w.shows("...... .abcd. .efgh. ......")
	w.Pose.Set(1, posed(1, 90))
	w.shows("..ea.. ..fb.. ..gc.. ..hd..")
	assert.Equal(t, image.Rect(2, 0, 4, 4), w.Bounds(1))
}

func TestAFlipStaysInItsRectangleAndOnWholePixels(t *testing.T) {
	w := small(t)
	w.Draw(1, letters(0, 0, 3, 2), 0.7, 1.2)
	w.Flip.Set(1, components.Flip{X: true})
	w.shows("...... .cba.. .gfe.. ......")
	w.Flip.Set(1, components.Flip{Y: true})
	w.shows("...... .efg.. .abc.. ......")
	w.Draw(1, letters(2, 0, 4, 1), 0, 0) // of which half is beyond the picture
	w.Flip.Set(1, components.Flip{X: true})
	w.shows("..dc.. ...... ...... ......")
}

func TestChildrenFollowTheirParents(t *testing.T) {
	w := small(t)
	w.Transform.Set(9, components.Transform{X: 1})
	w.Pivot.Set(9, components.Pivot{})
	w.Draw(1, letters(0, 0, 2, 1), 1, 0)
	w.Draw(2, letters(0, 1, 1, 1), 0, 1)
	w.Parent.Set(1, components.Parent{Handle: 9})
	w.Parent.Set(2, components.Parent{Handle: 1})
	w.shows("..ab.. ..e... ...... ......")
	w.Transform.Set(9, components.Transform{X: 3})
	w.Pose.Set(9, posed(1, 90))
	w.shows("...... .ea... ..b... ......")

	w.Fade.Set(9, components.Fade{Timing: components.Timing{Duration: 100}, To: 0x80ffffff})
	require.NoError(t, w.engine.Run())
	assert.EqualValues(t, 100*128/255, w.engine.Frame().RGBAAt(1, 1).R, "an unseen parent's channels run")

	w.Parent.Set(9, components.Parent{Handle: 2})
	w.shows("...... ...... ...... ......")
	w.Erase(9)
	w.shows("...... ...... ...... ......")
}

func TestAClipCutsAnObjectAndItsChildren(t *testing.T) {
	w := small(t)
	w.Draw(1, letters(0, 0, 4, 3), 0, 0)
	w.Clip.Set(1, components.Clip{X: 1, Y: 1, W: 4, H: math.MaxInt32})
	w.Draw(2, letters(0, 0, 4, 1), 2, 3)
	w.Parent.Set(2, components.Parent{Handle: 1})
	w.Flip.Set(2, components.Flip{X: true})
	w.shows("...... .fgh.. .jk... ..dcb.")
	w.Clip.Set(2, components.Clip{W: 3, H: 9})
	w.shows("...... .fgh.. .jk... ..d...")
}

func TestTheCameraFollowsItsFocus(t *testing.T) {
	w := small(t)
	w.Draw(1, letters(0, 0, 2, 1), 100, 100)
	w.Draw(2, letters(0, 1, 1, 1), 99, 99)
	w.Draw(3, letters(2, 2, 1, 1), 5, 0)
	w.Fixed.Set(3, components.Fixed{})
	w.Focus.Set(1, components.Focus{})
	w.shows(".....k ..e... ...ab. ......")
	assert.Equal(t, components.Transform{X: 99, Y: 99}, w.Unproject(image.Pt(2, 1)))
	w.Transform.Set(1, components.Transform{X: 101.2, Y: 100})
	w.shows(".....k .e.... ...ab. ......")
	w.Focus.Set(1, components.Focus{Bounds: components.Rect{X: 99, Y: 99, W: 50, H: 50}})
	w.shows("e....k ..ab.. ...... ......")

	w.Transform.Set(1, components.Transform{X: 100, Y: 100})
	w.Focus.Set(1, components.Focus{Zoom: 2})
	w.Sampling.Set(1, components.SamplingNearest)
	w.Sampling.Set(2, components.SamplingClamped)
	w.shows(".ee..k .ee... ...aab ...aab")
	w.Erase(1)
	w.shows(".....k ...... ...... ......")
}

func TestATileMapDrawsItsTilesAtItsDepth(t *testing.T) {
	w := small(t)
	m := components.TileMap{Columns: 3, Tiles: []components.Tile{1, 0, 4, 99, 2, 3}}
	w.Draw(5, letters(0, 0, 2, 1), 0, 1)
	w.TileMap.Set(5, m)
	w.Draw(4, letters(0, 2, 2, 1), 1, 1)
	w.Draw(6, letters(2, 2, 1, 1), 5, 2)
	w.shows("...... abj.gh ..cdek ......")
	m.Set(0, 0, 0)
	w.Swap(5, 6)
	w.shows("...... .ij.gh ..cdef ......")
	assert.Equal(t, []components.Handle{4}, slices.Collect(w.Overlapping(image.Rect(0, 0, 4, 2))))
	w.Erase(6)
	w.shows("...... .ij... .....k ......")
}

func TestAPanelThatOnlyChangesItsDepthIsDrawnAgain(t *testing.T) {
	w := small(t)
	w.Draw(1, letters(0, 0, 1, 1), 0, 0)
	w.Panel.Set(1, components.Panel{W: 2, H: 1})
	w.Draw(5, letters(1, 0, 1, 1), 0, 0)
	for h := range components.Handle(20) { // so that one gap in the ranks is left as it is
		w.Transform.Set(-1-h, components.Transform{})
	}
	w.shows("ba.... ...... ...... ......")
	w.Swap(1, 9)
	w.shows("aa.... ...... ...... ......")
}

func TestAHugeTileMapIsDrawnNearAndFar(t *testing.T) {
	const side = 4096
	w, m := small(t), components.NewTileMap(side, side)
	m.Set(4000, 4000, 6)
	w.Draw(1, letters(0, 0, 1, 1), 0, 0)
	w.TileMap.Set(1, m)
	w.Transform.Set(2, components.Transform{X: 4000, Y: 4000})
	w.Focus.Set(2, components.Focus{Zoom: 2})
	w.shows("...... ...... ...ff. ...ff.")

	for i := range m.Tiles {
		m.Tiles[i] = 2
	}
	w.Focus.Set(2, components.Focus{Zoom: 1.0 / 1024, Bounds: components.Rect{W: side, H: side}})
	w.shows(".bbbb. .bbbb. .bbbb. .bbbb.")
}

func TestAPanelKeepsItsCorners(t *testing.T) {
	w := small(t)
	w.Draw(1, letters(0, 0, 3, 3), 0, 0)
	w.Panel.Set(1, components.Panel{W: 5, H: 4, Left: 1, Top: 1, Right: 1, Bottom: 1})
	w.shows("abbbc. efffg. efffg. ijjjk.")
	w.Panel.Set(1, components.Panel{W: 2, H: 2, Left: 1, Top: 1, Right: 1, Bottom: 1})
	w.shows("ac.... ik.... ...... ......")
	w.Panel.Set(1, components.Panel{W: 2, H: -1, Left: math.MaxInt32, Top: -5, Right: math.MaxInt32})
	w.shows("...... ...... ...... ......")
}

func TestPickingGoesByTexelsAndOverlappingByRectangles(t *testing.T) {
	w := small(t)
	w.Draw(1, letters(0, 0, 4, 2), 2, 2)
	w.Draw(2, letters(0, 0, 4, 3), 0, 0)
	for at, want := range map[image.Point]components.Handle{{2, 2}: 2, {3, 2}: 1, {5, 0}: 0, {5, 3}: 1} {
		got, found := w.Pick(at)
		assert.Equal(t, want, got, at)
		assert.Equal(t, want != 0, found, at)
	}
	assert.Equal(t, []components.Handle{2, 1}, slices.Collect(w.Overlapping(image.Rect(3, 2, 4, 3))))
	assert.Empty(t, slices.Collect(w.Overlapping(image.Rect(4, 0, 9, 2))))

	w.Draw(3, letters(0, 0, 3, 3), -100, -100)
	w.Pivot.Set(3, components.Pivot{X: 0.5, Y: 0.5})
	w.Pose.Set(3, posed(10, 45))
	corner := w.Bounds(3).Min
	assert.Empty(t, slices.Collect(w.Overlapping(image.Rectangle{corner, corner.Add(image.Pt(8, 8))})))

	for _, b := range w.Batches() {
		for _, h := range b.Handles() {
			for hit := range w.Overlapping(w.Bounds(h)) {
				w.Erase(hit)
			}
		}
	}
	assert.Zero(t, w.Len())
}

// rearrange makes a change of any kind to how objects are placed, by the time alone.
func rearrange(w *ecs.World) {
	random := rand.New(rand.NewPCG(uint64(w.Now()), 1))
	handle := func() components.Handle { return components.Handle(random.IntN(12)) }
	for h := range w.Fade.Ended() {
		w.Color.Remove(h)
	}
	for range 4 {
		h, n := handle(), int32(random.IntN(20))
		timing := components.Timing{Duration: 5 * n}
		changes := []func(){
			func() { w.Draw(h, letters(0, 0, 1+n%4, 1+n%3), float32(n), float32(random.IntN(40))/2) },
			func() { w.Draw(h, letters(0, 0, 2, 2), float32(n), float32(n%7)) },
			func() { w.Erase(h) },
			func() { w.Swap(h, handle()) },
			func() { w.Clone(h, handle()) },
			func() { w.Pivot.Set(h, components.Pivot{X: 0.5, Y: 1}) },
			func() { w.Flip.Set(h, components.Flip{X: n%2 == 0, Y: n%3 == 0}) },
			func() { w.Parent.Set(h, components.Parent{Handle: handle()}) },
			func() { w.Clip.Set(h, components.Clip{X: n / 4, W: 15, H: 15}) },
			func() { w.Focus.Set(h, components.Focus{Zoom: float32(n % 3)}) },
			func() { w.Fixed.Set(h, components.Fixed{}) },
			func() { w.Sampling.Set(h, components.Sampling(n%4)) },
			func() { w.Panel.Set(h, components.Panel{W: n, H: 9, Left: 1, Bottom: 1}) },
			func() { w.TileMap.Set(h, components.TileMap{Columns: 2, Tiles: []components.Tile{1, 2, 0, 1}}) },
			func() { m, _ := w.TileMap.Get(h); m.Set(0, 1, components.Tile(n%3)) },
			func() { w.Easing.Set(h, components.Easing{Color: components.Curve(n), Scale: components.EaseOutBack}) },
			func() { w.Fade.Start(h, components.Fade{Timing: timing, To: 0x40ffffff}) },
			func() { w.ScaleTo.Start(h, components.ScaleTo{Timing: timing, To: components.Vector{X: 2, Y: 3}}) },
		}
		changes[random.IntN(len(changes))]()
	}
}

func rearranging(t *testing.T, rules components.Rules) *engine.Engine {
	w := newLettered(t, engine.Config{Size: image.Pt(24, 20), Rules: &rules, Workers: 1})
	w.engine.AddSystem("rearrange", always(rearrange))
	return w.engine
}

func TestOverlappingFindsEachUprightObjectAtItsCorners(t *testing.T) {
	for _, rules := range []components.Rules{components.SceneRules, components.AGERules} {
		e := rearranging(t, rules)
		w := e.World()
		for tick := range 300 {
			stepTimes(t, e, 1)
			for h := range components.Handle(12) {
				box := w.Bounds(h)
				if box.Empty() || w.TileMap.Has(h) || w.Panel.Has(h) {
					continue
				}
				for _, at := range []image.Point{box.Min, box.Max.Sub(image.Pt(1, 1))} {
					found := slices.Collect(w.Overlapping(image.Rectangle{at, at.Add(image.Pt(1, 1))}))
					require.Contains(t, found, h, "tick %d", tick)
				}
			}
		}
	}
}

// A restored engine also draws in full what the whole one draws by its changes.
func TestPlacingSurvivesBeingCut(t *testing.T) {
	for _, rules := range []components.Rules{components.SceneRules, components.AGERules} {
		whole, cut, frames := rearranging(t, rules), rearranging(t, rules), map[string]bool{}
		for tick := range 150 {
			fresh := rearranging(t, rules)
			require.NoError(t, restoreBytes(fresh, bytesOf(t, cut)))
			cut = fresh
			stepTimes(t, whole, 1)
			stepTimes(t, cut, 1)
			require.Equal(t, whole.Hash(), cut.Hash(), "tick %d", tick)
			frames[whole.Hash()] = true
		}
		assert.Greater(t, len(frames), 40)
	}
}

func TestPlacingAndPickingAllocateNothing(t *testing.T) {
	w := small(t)
	for h := range components.Handle(4) {
		w.Draw(h, letters(0, 0, 3, 3), 0, 0)
	}
	w.TileMap.Set(0, components.TileMap{Columns: 1, Tiles: []components.Tile{1, 1}})
	w.Panel.Set(1, components.Panel{W: 5, H: 5, Left: 1})
	w.Parent.Set(2, components.Parent{Handle: 3})
	w.Focus.Set(3, components.Focus{Zoom: 2})
	found := 0
	w.engine.AddSystem("play", always(func(w *ecs.World) {
		w.Transform.Set(3, components.Transform{X: float32(w.Now() % 2)})
		w.Pick(image.Pt(3, 2))
		for range w.Overlapping(w.Bounds(2)) {
			found++
		}
		for range w.Fade.Ended() {
			found++
		}
	}))
	stepTimes(t, w.engine, 5)
	assert.Zero(t, testing.AllocsPerRun(20, func() { _ = w.engine.Step() }))
	assert.Positive(t, found)
}
