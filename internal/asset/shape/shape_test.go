package shape

import (
	"crypto/sha256"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
)

func randomShape(random *rand.Rand) components.Shape {
	length := func() float32 { return float32(random.IntN(160)) / 8 }
	points := make([]components.Vector, 2+random.IntN(4))
	for i := range points {
		points[i] = components.Vector{X: length() - 6, Y: length() - 6}
	}
	s := []components.Shape{
		components.Rectangle(length(), length()).Rounded(length() / 3), components.Circle(length() / 2),
		components.Polygon(points...), components.Polyline(length()/4, points...),
	}[random.IntN(4)]
	if random.IntN(3) == 0 {
		s = s.Stroked(length() / 5)
	}
	return s
}

// holds is the obvious test of whether a point is in a shape.
func holds(s components.Shape, x, y float64) bool {
	if s.Kind == components.ShapeCircle {
		d := math.Hypot(x, y)
		return d < float64(s.Radius) && (!s.Hollow || d > float64(s.Radius-s.Stroke))
	}
	if s.Kind == components.ShapeRectangle {
		within := func(inset float32) bool {
			halfW, halfH := float64(s.W/2-inset), float64(s.H/2-inset)
			r := float64(max(min(s.Radius, s.W/2, s.H/2)-inset, 0))
			dx, dy := math.Abs(x-float64(s.W)/2), math.Abs(y-float64(s.H)/2)
			return dx < halfW && dy < halfH && math.Hypot(max(dx-halfW+r, 0), max(dy-halfH+r, 0)) <= r
		}
		return within(0) && (!s.Hollow || !within(s.Stroke))
	}
	points := s.Points()
	if s.Kind == components.ShapePolygon {
		points = append(points, points[0])
	}
	winding, nearest := 0, math.Inf(1)
	for i, to := range points[1:] {
		fromX, fromY := float64(points[i].X), float64(points[i].Y)
		dx, dy := float64(to.X)-fromX, float64(to.Y)-fromY
		along := min(max(((x-fromX)*dx+(y-fromY)*dy)/max(dx*dx+dy*dy, 1e-9), 0), 1)
		nearest = min(nearest, math.Hypot(x-fromX-along*dx, y-fromY-along*dy))
		if (fromY <= y) != (fromY+dy <= y) && x < fromX+(y-fromY)/dy*dx {
			winding += int(math.Copysign(1, dy))
		}
	}
	if s.Hollow || s.Kind == components.ShapePolyline {
		return nearest < float64(s.Stroke)/2
	}
	return winding != 0
}

func paint(s components.Shape, part image.Rectangle) *image.NRGBA {
	m := image.NewNRGBA(part)
	new(Painter).Paint(m, &s, Plain(image.Point{}))
	return m
}

func TestEachTexelHasTheShareThatItsShapeCovers(t *testing.T) {
	const samples = 16
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		s := randomShape(random)
		require.NoError(t, Check(&s))
		bounds := Bounds(&s)
		m := paint(s, bounds.Inset(-2))
		for i := range len(m.Pix) / 4 {
			at, inside := m.Rect.Min.Add(image.Pt(i%m.Rect.Dx(), i/m.Rect.Dx())), 0
			for n := range samples * samples {
				if holds(s, float64(at.X)+(float64(n%samples)+0.5)/samples, float64(at.Y)+(float64(n/samples)+0.5)/samples) {
					inside++
				}
			}
			require.InDelta(t, 255*inside/(samples*samples), m.Pix[4*i+3], 20, "%+v %v at %v", s, s.Points(), at)
			require.True(t, at.In(bounds) || m.Pix[4*i+3] == 0, "%+v reaches %v", s, at)
		}
	}
}

func TestAPartIsPaintedAsTheWholeIsAndAlikeOnEveryProcessor(t *testing.T) {
	random, sum := rand.New(rand.NewPCG(3, 4)), sha256.New()
	for range 200 {
		s := randomShape(random).Softened(float32(random.IntN(3) * random.IntN(5)))
		whole := paint(s, image.Rect(-16, -16, 32, 32))
		part := paint(s, image.Rect(-random.IntN(9), -random.IntN(9), 1+random.IntN(20), 1+random.IntN(20)))
		for y := part.Rect.Min.Y; y < part.Rect.Max.Y; y++ {
			at := whole.PixOffset(part.Rect.Min.X, y)
			require.Equal(t, whole.Pix[at:][:part.Stride], part.Pix[part.PixOffset(part.Rect.Min.X, y):][:part.Stride], "%+v", s)
		}
		sum.Write(whole.Pix)
	}
	assert.Equal(t, "6881172b419e968e", fmt.Sprintf("%x", sum.Sum(nil)[:8]))
}

func TestASoftEdgeFadesEvenlyInward(t *testing.T) {
	m := paint(components.Circle(40).Softened(40), image.Rect(0, 0, 42, 1))
	assert.GreaterOrEqual(t, m.Pix[3], uint8(254))
	assert.InDelta(t, 128, m.Pix[4*20+3], 8)
	for x := 1; x < 42; x++ {
		assert.LessOrEqual(t, m.Pix[4*x+3], m.Pix[4*x-1])
	}
	assert.Zero(t, m.Pix[4*40+3])
}

func TestWhatCannotBePaintedIsRefused(t *testing.T) {
	for want, s := range map[string]components.Shape{
		"its radius, NaN":   components.Circle(float32(math.NaN())),
		"its point 1":       components.Line(0, 0, 1e9, 0, 1),
		"its 5000 points":   components.Polygon(make([]components.Vector, 5000)...),
		"there is no kind ": {Kind: 9},
	} {
		assert.ErrorContains(t, Check(&s), want)
	}
}
