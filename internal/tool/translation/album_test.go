package translation

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestThePartsOfAPageMakeItWhole(t *testing.T) {
	const width, height = 157, 90
	copyOf := func(m *image.RGBA) *image.RGBA {
		copied := image.NewRGBA(image.Rectangle{Max: m.Rect.Size()})
		draw.Draw(copied, copied.Rect, m, m.Rect.Min, draw.Src)
		return copied
	}
	files := map[string]*image.RGBA{}
	a := album{prefix: "a", mostWhole: 2, save: func(name string, m *image.RGBA) error {
		files[name] = copyOf(m)
		return nil
	}}
	random, frame, parts := rand.New(rand.NewPCG(1, 2)), image.NewRGBA(image.Rect(0, 0, width, height)), 0
	for range 300 {
		corner := image.Pt(random.IntN(width), random.IntN(height))
		spot := image.Rect(0, 0, random.IntN(30), random.IntN(30)).Add(corner)
		draw.Draw(frame, spot, image.NewUniform(color.Gray{uint8(random.Int())}), corner, draw.Src)
		page, err := a.add(frame)
		require.NoError(t, err)
		shown := files[page.File]
		if page.Under != "" {
			var left, top float64
			_, err := fmt.Sscanf(string(page.Style), "left:%f%%;top:%f%%", &left, &top)
			require.NoError(t, err)
			at := image.Pt(int(math.Round(left*width/100)), int(math.Round(top*height/100)))
			shown = copyOf(files[page.Under])
			draw.Draw(shown, files[page.File].Rect.Add(at), files[page.File], image.Point{}, draw.Src)
			parts++
		}
		require.Equal(t, frame.Pix, shown.Pix)
	}
	require.Greater(t, parts, 100)
}
