package raster

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/render/pool"
	"example.com/maid/internal/testkit/naive"
)

var noTextures = [2]components.Slot{NoTexture, NoTexture}

// randomPolygon often has vertices on pixels' centres and corners, where edges tie.
func randomPolygon(random *rand.Rand, size image.Point) Polygon {
	color := func() components.ARGB {
		return components.ARGB(random.Uint32()) | oneOf[components.ARGB](random, 0, 0xff000000, components.White)
	}
	p := Polygon{
		Vertices: make([]Vertex, oneOf(random, 2, 3, 4, 4, 4, 7)), Fan: random.IntN(2) == 0, Textures: noTextures,
		Color: components.Color{ARGB: color(), Mode: oneOf[components.Mode](random, 0, 0, 1, 2, 3, 4)},
	}
	grid, flat := oneOf(random, 1, 2, 2, subpixels), random.IntN(2) == 0
	place := func(side int) float32 { return float32(random.IntN(2*side*grid)-side*grid/2) / float32(grid) }
	for i := range p.Vertices {
		v := Vertex{place(size.X), place(size.Y), 2*random.Float32() - 0.5, 2*random.Float32() - 0.5, color()}
		if flat && i > 0 {
			v.Color = p.Vertices[0].Color
		}
		p.Vertices[i] = v
	}
	if v := p.Vertices; len(v) == 4 && random.IntN(3) > 0 { // a rectangle, or a bow tie of its corners
		v[1].X, v[1].Y, v[2].X, v[2].Y = v[3].X, v[0].Y, v[0].X, v[3].Y
		a, b := random.IntN(4), random.IntN(4)
		v[a], v[b] = v[b], v[a]
	}
	return p
}

func (c *composite) addPolygon() {
	random, pictures := c.random, c.pictures
	p := randomPolygon(random, c.want.Size)
	var textures []*naive.Picture
	for stage := range p.Textures {
		if slot := random.IntN(3 * len(pictures)); slot < len(pictures) {
			p.Textures[stage], textures = components.Slot(slot), append(textures, pictures[slot])
		}
	}
	var vertices []naive.Vertex
	for _, v := range p.Vertices {
		vertices = append(vertices, naive.Vertex{
			X: float64(v.X), Y: float64(v.Y), U: float64(v.U), V: float64(v.V), Color: naiveColor(v.Color),
		})
	}
	c.Parts = append(c.Parts, Part{Polygon: p})
	c.want.DrawPolygon(vertices, p.Fan, textures, c.naiveInk(p.Color.ARGB, p.Color.Mode))
}

func whiteStrip(color components.Color, corners ...[2]float32) Polygon {
	p := Polygon{Color: color, Textures: noTextures}
	for _, c := range corners {
		p.Vertices = append(p.Vertices, Vertex{X: c[0], Y: c[1], Color: components.White})
	}
	return p
}

func TestAStripCoversEachPixelOnce(t *testing.T) {
	corners := [][2]float32{{0, 0}, {4, 0}, {0, 2}, {4, 2}}
	for _, corners := range [][][2]float32{corners, append(corners, corners[3])} { // as a fill, and as triangles
		p := whiteStrip(components.Color{ARGB: 0xff010101, Mode: components.ModeAdd}, corners...)
		target := NewImage(6, 3)
		New(pool.New(1)).Draw(Pass{Target: target, Parts: []Part{{Polygon: p}}, Rounding: RoundNearest})
		var reds []byte
		for i := 0; i < len(target.Pix); i += 4 {
			reds = append(reds, target.Pix[i])
		}
		assert.Equal(t, []byte{1, 1, 1, 1, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0}, reds)
	}
}

func TestAnOpaqueRectangleCoversItsTarget(t *testing.T) {
	r := New(pool.New(1))
	for color, covers := range map[components.ARGB]bool{0xff102030: true, 0xfe102030: false} {
		p := whiteStrip(components.Color{ARGB: color}, [][2]float32{{0, 0}, {1e30, 0}, {0, 3}, {1e30, 3}}...)
		assert.Equal(t, covers, r.Covers(Pass{Target: NewImage(6, 3), Parts: []Part{{Polygon: p}, {}}}))
	}
}

func TestAnyFloatsDrawAlikeInAnyTiles(t *testing.T) {
	awkward := []float32{float32(math.NaN()), float32(math.Inf(1)), -math.MaxFloat32, 1e-40, 1 << 21, -1e6, 1 << 31}
	random, r := rand.New(rand.NewPCG(3, 3)), New(pool.New(2))
	sources := &Sources{
		imageOf(naive.Noise(random, image.Pt(MaxSide, 2))), imageOf(naive.Noise(random, image.Pt(1, 1))),
	}
	for range 1000 {
		p := randomPolygon(random, image.Pt(30, 9))
		p.Textures = [2]components.Slot{components.Slot(random.IntN(4) - 1), components.Slot(random.IntN(4) - 1)}
		for range 4 {
			v := &p.Vertices[random.IntN(len(p.Vertices))]
			*oneOf(random, &v.X, &v.Y, &v.U, &v.V) = oneOf(random, awkward...)
		}
		pass := Pass{
			Target: NewImage(30, 9), Parts: []Part{{Polygon: p}}, Sources: sources, Rounding: RoundDown, Clear: true,
		}
		r.Options = Options{Kernel: goKernel}
		r.Draw(pass)
		want := bytes.Clone(pass.Target.Pix)
		r.Options = Options{Kernel: oneOf(random, kernels...), Tile: image.Pt(7, 2), Occlusion: OcclusionOn}
		r.Draw(pass)
		require.Equal(t, want, pass.Target.Pix, "%+v", p)
	}
}
