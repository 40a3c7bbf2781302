package systems

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
)

func newTextWorld(t *testing.T, rules components.Rules) *ecs.World {
	w := newWorld(t, ecs.Config{Size: image.Pt(200, 150), Rules: rules, Workers: 2})
	world.Behind(w).Stage.ClearFrames, world.Behind(w).Stage.Auto = true, true
	return w
}

func numberedLines(first, count int) string {
	var log strings.Builder
	for n := range count {
		fmt.Fprintln(&log, "line", first+n)
	}
	return log.String()
}

// drawWhole gives an object all of a text as an ordinary picture.
func drawWhole(t *testing.T, w *ecs.World, h components.Handle, text components.Text) {
	laidOut, err := world.Behind(w).LayOut(text)
	require.NoError(t, err)
	size := laidOut.Size()
	m := image.NewNRGBA(image.Rectangle{Max: size}.Inset(-1))
	laidOut.Paint(m)
	m.Rect = m.Rect.Sub(m.Rect.Min)
	slot := empty + components.Slot(h)
	require.NoError(t, w.SetImage(slot, m, components.NoColorkey))
	source := components.Rect{X: 1, Y: 1, W: int32(size.X), H: int32(size.Y)}
	w.Surface.Set(h, components.Surface{Slot: slot, Source: source})
}

func stirLabels(w *ecs.World, r *rand.Rand, count int, setText func(components.Handle, components.Text)) {
	h, pose := components.Handle(r.IntN(count)), components.NeutralPose()
	switch r.IntN(12) {
	case 0:
		setText(h, components.Text{String: numberedLines(r.IntN(99), 50), Outline: r.Int32N(2)})
	case 1:
		setText(h, components.Text{String: strings.Repeat(fmt.Sprint(r.IntN(999), " "), 40)})
	case 2:
		for n := range components.Handle(20) {
			setText(h/20*20+n, components.Text{String: fmt.Sprint(r.Int()), Size: 30})
		}
	case 3:
		pose.Scale.Y = []float32{0.5, 1, 2}[r.IntN(3)]
		w.Pose.Set(h, pose)
	case 4:
		w.Flip.Set(h, components.Flip{Y: true})
	case 5:
		w.Panel.Set(h, components.Panel{W: 90, H: 60, Left: 8, Top: 8})
	case 6, 7:
		for _, b := range w.Batches() {
			for i := range w.Transform.Write(b) {
				w.Transform.Write(b)[i].X += float32(r.IntN(99) - 49)
			}
		}
	default:
		pose.Translation = components.Vector{X: -float32(r.IntN(1400)) / 2, Y: -float32(r.IntN(1400))}
		w.SetCamera(components.Camera{Range: components.Range{Count: int32(count)}, Pose: pose})
	}
}

func TestLabelsLookLikePicturesThatArePaintedWhole(t *testing.T) {
	const count = 300
	for seed := range seeds(3) {
		w, twin := newTextWorld(t, components.Rules(seed/2)), newTextWorld(t, components.Rules(seed/2))
		setters := map[*ecs.World]func(components.Handle, components.Text){
			w:    w.Text.Set,
			twin: func(h components.Handle, text components.Text) { drawWhole(t, twin, h, text) },
		}
		systems, twins := []ecs.System{new(Text), new(Resolve), new(Raster)}, []ecs.System{new(Resolve), new(Raster)}
		for w, setText := range setters {
			for h := range components.Handle(count) {
				w.Transform.Set(h, components.Transform{X: float32(h % 10 * 90), Y: float32(h / 10 * 40)})
				setText(h, components.Text{String: fmt.Sprint("No. ", h)})
			}
		}
		for frame := range uint64(150) {
			for w, setText := range setters {
				stirLabels(w, rand.New(rand.NewPCG(seed, frame)), count, setText)
			}
			tick(t, w, 0, systems...)
			tick(t, twin, 0, twins...)
			require.True(t, bytes.Equal(Frame(twin).Pix, Frame(w).Pix), "seed %d, frame %d", seed, frame)
			at := image.Pt(int(frame*7%900), int(frame*13%900))
			want, _ := twin.Pick(at)
			got, _ := w.Pick(at)
			require.Equal(t, want, got, "seed %d, frame %d", seed, frame)
		}
	}
}

func paintedBytes(w *ecs.World) (sum int) {
	for _, page := range world.Behind(w).Surfaces.Images()[raster.FirstPage:] {
		if page != nil {
			sum += len(page.Pix)
		}
	}
	return sum
}

func TestOnlyWhatIsSeenOfTextsIsKept(t *testing.T) {
	const lines, pitch = 2000, 30
	w, last := newTextWorld(t, components.SceneRules), newTextWorld(t, components.SceneRules)
	systems := []ecs.System{new(Text), new(Resolve), new(Raster)}
	w.Text.Set(0, components.Text{String: numberedLines(0, lines)})
	for h := components.Handle(1); h < lines-5; h++ {
		w.Text.Set(h, components.Text{String: fmt.Sprint("Unit ", h)})
		w.Transform.Set(h, components.Transform{X: 100, Y: float32(h-1) * pitch})
	}
	camera := components.Camera{Range: components.Range{Count: lines}, Pose: components.NeutralPose()}
	for line := 0; line < lines; line += 5 {
		camera.Pose.Translation.Y = float32(-line * pitch)
		w.SetCamera(camera)
		tick(t, w, 0, systems...)
		require.Less(t, paintedBytes(w), 12<<20)
	}
	assert.Equal(t, lines*pitch, w.Bounds(0).Dy())
	last.Text.Set(0, components.Text{String: numberedLines(lines-5, 5)})
	tick(t, last, 0, systems...)
	assert.True(t, bytes.Equal(Frame(last).Pix, Frame(w).Pix))
}

func TestAnObjectThatBorrowsALabelFollowsItsText(t *testing.T) {
	w, systems := newTextWorld(t, components.SceneRules), []ecs.System{new(Text), new(Resolve), new(Raster)}
	w.Text.Set(1, components.Text{String: "a", Width: 50})
	tick(t, w, 0, systems...)
	shown, _ := w.Surface.Get(1)
	w.Draw(2, shown, 0, 75)
	tick(t, w, 0, systems...)
	for _, s := range []string{"a", "b"} {
		w.Text.Edit(1).String = s
		tick(t, w, 0, systems...)
		pixels := Frame(w).Pix
		assert.True(t, bytes.Equal(pixels[:len(pixels)/2], pixels[len(pixels)/2:]), s)
	}
}

func TestAPanelFollowsTheTextThatItShowsWithoutAScan(t *testing.T) {
	w, resolve := newTextWorld(t, components.SceneRules), new(Resolve)
	systems := []ecs.System{new(Text), resolve, new(Raster)}
	w.Text.Set(1, components.Text{String: "a", Width: 50})
	tick(t, w, 0, systems...)
	shown, _ := w.Surface.Get(1)
	w.Draw(2, shown, 0, 50)
	w.Text.Set(3, components.Text{String: "a", Width: 50})
	w.Transform.Set(3, components.Transform{Y: 100})
	for _, h := range []components.Handle{2, 3} {
		w.Panel.Set(h, components.Panel{W: shown.Source.W, H: shown.Source.H, Left: 4, Top: 4})
	}
	tick(t, w, 0, systems...)
	for _, s := range []string{"b", "c"} {
		w.Text.Edit(1).String, w.Text.Edit(3).String = s, s
		tick(t, w, 0, systems...)
		assert.Equal(t, scanNothing, resolve.list.scan)
		pixels := Frame(w).Pix
		third := len(pixels) / 3
		assert.True(t, bytes.Equal(pixels[:third], pixels[third:2*third]), "borrowed %s", s)
		assert.True(t, bytes.Equal(pixels[:third], pixels[2*third:]), "own %s", s)
	}
	w.Erase(1)
	tick(t, w, 0, systems...)
	pixels := Frame(w).Pix
	assert.True(t, bytes.Equal(pixels[:len(pixels)/3], pixels[len(pixels)/3:][:len(pixels)/3]), "erased")
}
