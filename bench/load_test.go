package bench

import (
	"image/color"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/world/surface"
)

// gameArt is a compressed AGF like one of a game's.
type gameArt struct {
	name string
	file []byte
}

// artOfAGame returns a smooth background, a grainy one, and a sheet of soft-edged discs on black.
func artOfAGame(b *testing.B) []gameArt {
	data, err := os.ReadFile("../internal/tool/demo/assets/dusk.png")
	require.NoError(b, err)
	dusk, err := picture.Decode(data)
	require.NoError(b, err)
	random := rand.New(rand.NewPCG(1, 2))
	smooth := func(x, y int) color.NRGBA { return dusk.NRGBAAt(x%dusk.Rect.Dx(), y%dusk.Rect.Dy()) }
	grainy := func(x, y int) color.NRGBA {
		c := smooth(x, y)
		return color.NRGBA{c.R ^ uint8(random.IntN(8)), c.G ^ uint8(random.IntN(8)), c.B ^ uint8(random.IntN(8)), 255}
	}
	sheet := func(x, y int) color.NRGBA {
		dx, dy := x%208-104, y%256-128
		c, inside := smooth(x, y), 96*96-dx*dx-dy*dy
		if inside <= 0 {
			return color.NRGBA{}
		}
		c.A = uint8(min(inside/3, 255))
		return c
	}
	return []gameArt{
		{"smooth-1280x720", gametest.Picture(picture.AGF, 1280, 720, smooth)},
		{"grainy-1280x720", gametest.Picture(picture.AGF, 1280, 720, grainy)},
		{"sheet-1664x2048", gametest.Picture(picture.AGF, 1664, 2048, sheet)},
	}
}

// BenchmarkLoadAGF times the decoding alone, and the whole way into a slot without and with a colorkey.
func BenchmarkLoadAGF(b *testing.B) {
	for _, art := range artOfAGame(b) {
		b.Run(art.name+"/decode", func(b *testing.B) {
			for b.Loop() {
				_, err := picture.Decode(art.file)
				require.NoError(b, err)
			}
			b.ReportMetric(float64(len(art.file)), "file-bytes")
		})
		load := func(name string, key components.Colorkey) {
			b.Run(art.name+"/"+name, func(b *testing.B) {
				for b.Loop() {
					decoded, err := picture.Decode(art.file)
					require.NoError(b, err)
					surface.Preparer{}.Prepare(decoded, key)
				}
			})
		}
		load("load", components.NoColorkey)
		load("keyed", 0)
	}
}
