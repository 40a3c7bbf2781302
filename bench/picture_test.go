package bench

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

// frameOf returns an opaque picture of 1280x720.
func frameOf(level func(x, y, channel int) int) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, 1280, 720))
	for i := range m.Pix {
		m.Pix[i] = 255
		if i%4 != 3 {
			m.Pix[i] = byte(level(i%m.Stride/4, i/m.Stride, i%4))
		}
	}
	return m
}

// BenchmarkPNG writes three kinds of frame with maid's writer and with the standard one.
func BenchmarkPNG(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	frames := []struct {
		name    string
		picture *image.RGBA
	}{
		{"grainy", frameOf(func(x, y, c int) int { return (x+c*y)/12 + random.IntN(4) + random.IntN(4) })},
		{"flat", frameOf(func(x, y, c int) int { return (x/150*7 + y/90*3) * (c + 5) })},
		{"noise", frameOf(func(int, int, int) int { return random.IntN(256) })},
	}
	for _, frame := range frames {
		run := func(name string, write func(io.Writer, image.Image) error) {
			b.Run(frame.name+"/"+name, func(b *testing.B) {
				var file bytes.Buffer
				for b.Loop() {
					file.Reset()
					require.NoError(b, write(&file, frame.picture))
				}
				b.ReportMetric(float64(file.Len()), "file-bytes")
			})
		}
		run("maid", engine.WritePNG)
		run("standard", png.Encode)
	}
}

// BenchmarkSetImage sets a translucent picture of 800x600, as image/draw gives it.
func BenchmarkSetImage(b *testing.B) {
	w, err := ecs.NewWorld(ecs.Config{})
	require.NoError(b, err)
	m := image.NewRGBA(image.Rect(0, 0, 800, 600))
	copy(m.Pix, bytes.Repeat([]byte{10, 60, 110, 128}, 800*600))
	b.ReportAllocs()
	for b.Loop() {
		require.NoError(b, w.SetImage(1, m, components.NoColorkey))
	}
}
