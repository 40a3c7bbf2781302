package place

import (
	"image"
	"math"

	"example.com/maid/components"
)

// Grid is the geometry of a map's cells, in the map's own pixels. Halves of odd sides
// are rounded down, so that each cell lies on whole pixels.
type Grid struct {
	components.Grid
	Cells image.Point // the columns and rows

	// The corners of a cell's outline are this far in from those of its box.
	inset image.Point
	step  image.Point // from one column to the next, and from one row to the next
}

// Point is a place that need not be a whole pixel.
type Point struct{ X, Y float64 }

// NewGrid returns the geometry of some columns and rows. The cell's sides must be above 0.
func NewGrid(of components.Grid, cells image.Point) Grid {
	g := Grid{Grid: of, Cells: cells, step: image.Pt(int(of.W), int(of.H))}
	switch of.Kind {
	case components.GridIsometric:
	case components.GridStaggeredRows:
		g.inset.Y, g.step.Y, g.inset.X, g.step.X = stagger(g.step.Y, g.step.X, int(of.Side))
		g.W, g.H = int32(g.step.X), int32(g.step.Y+g.inset.Y)
	case components.GridStaggeredColumns:
		g.inset.X, g.step.X, g.inset.Y, g.step.Y = stagger(g.step.X, g.step.Y, int(of.Side))
		g.W, g.H = int32(g.step.X+g.inset.X), int32(g.step.Y)
	default:
		g.Kind = components.GridOrthogonal
	}
	return g
}

// stagger measures a cell across the lines that interlock, and along them.
func stagger(across, along, side int) (insetAcross, stepAcross, insetAlong, stepAlong int) {
	side = min(max(side, 0), across)
	insetAcross, insetAlong = (across-side)/2, max(along/2, 1)
	return insetAcross, max(insetAcross+side, 1), insetAlong, 2 * insetAlong
}

func (g *Grid) isShifted(line int) bool { return (line&1 == 0) == g.Even }

// Corner returns the top-left corner of the box around a cell.
func (g *Grid) Corner(cell image.Point) Point {
	column, row, w, h := float64(cell.X), float64(cell.Y), float64(g.step.X), float64(g.step.Y)
	at := Point{float64(column * w), float64(row * h)}
	switch {
	case g.Kind == components.GridIsometric:
		at.X = math.Floor(float64((column-row+float64(g.Cells.Y-1))*w) / 2)
		at.Y = math.Floor(float64((column+row)*h) / 2)
	case g.Kind == components.GridStaggeredRows && g.isShifted(cell.Y):
		at.X += float64(g.inset.X)
	case g.Kind == components.GridStaggeredColumns && g.isShifted(cell.X):
		at.Y += float64(g.inset.Y)
	}
	return at
}

// Size returns the sides of the box around all cells.
func (g *Grid) Size() (w, h float64) {
	columns, rows := float64(g.Cells.X), float64(g.Cells.Y)
	switch {
	case columns <= 0 || rows <= 0:
		return 0, 0
	case g.Kind == components.GridIsometric:
		return math.Ceil(float64((columns+rows)*float64(g.W)) / 2), math.Ceil(float64((columns+rows)*float64(g.H)) / 2)
	}
	inset := g.inset
	if g.Kind == components.GridStaggeredRows && rows == 1 && !g.Even {
		inset.X = 0
	} else if g.Kind == components.GridStaggeredColumns && columns == 1 && !g.Even {
		inset.Y = 0
	}
	return float64(columns*float64(g.step.X)) + float64(inset.X), float64(rows*float64(g.step.Y)) + float64(inset.Y)
}

// Outline returns the corners of a cell, clockwise. A cell that has four repeats two of them.
func (g *Grid) Outline(cell image.Point) [6]Point {
	w, h, x, y := float64(g.W), float64(g.H), float64(g.inset.X), float64(g.inset.Y)
	if g.Kind == components.GridIsometric {
		x, y = w/2, h/2
	}
	outline := [6]Point{{x, 0}, {w - x, 0}, {w, y}, {w - x, h}, {x, h}, {0, y}}
	switch g.Kind {
	case components.GridOrthogonal:
		outline = [6]Point{{0, 0}, {w, 0}, {w, 0}, {w, h}, {0, h}, {0, h}}
	case components.GridStaggeredRows:
		outline = [6]Point{{x, 0}, {w, y}, {w, h - y}, {x, h}, {0, h - y}, {0, y}}
	}
	corner := g.Corner(cell)
	for i, p := range outline {
		outline[i] = Point{corner.X + p.X, corner.Y + p.Y}
	}
	return outline
}

// CellAt returns the cell whose outline holds a point. It may lie outside the map.
func (g *Grid) CellAt(p Point) image.Point {
	x, y := p.X/float64(g.step.X), p.Y/float64(g.step.Y)
	switch g.Kind {
	case components.GridIsometric:
		x -= float64(g.Cells.Y) / 2
		return image.Pt(floor(y+x), floor(y-x))
	case components.GridStaggeredRows:
		row, column := g.staggeredAt(p.Y, p.X, g.step.Y, g.inset.Y, g.inset.X)
		return image.Pt(column, row)
	case components.GridStaggeredColumns:
		return image.Pt(g.staggeredAt(p.X, p.Y, g.step.X, g.inset.X, g.inset.Y))
	}
	return image.Pt(floor(x), floor(y))
}

// staggeredAt finds the line that a point is in, and its cell within that.
func (g *Grid) staggeredAt(across, along float64, step, inset, half int) (line, cell int) {
	cellsAlong := func(line int) float64 {
		if g.isShifted(line) {
			return (along - float64(half)) / float64(2*half)
		}
		return along / float64(2*half)
	}
	line = floor(across / float64(step))
	at := cellsAlong(line)
	fromTip := math.Abs(float64(2*(at-math.Floor(at))) - 1)
	if across-float64(float64(line)*float64(step)) < float64(fromTip*float64(inset)) {
		line-- // it is beside the tip, where the line before reaches in
	}
	return line, floor(cellsAlong(line))
}

func floor(x float64) int { return toInt(math.Floor(x)) }

// eachNear yields, from back to front, the cells whose boxes may meet an area.
func (g *Grid) eachNear(a Area, yield func(image.Point) bool) {
	if g.Kind == components.GridIsometric {
		g.eachDiamondNear(a, yield)
		return
	}
	w, h := float64(g.step.X), float64(g.step.Y)
	near := g.existing(image.Rectangle{
		image.Pt(floor((a.X0-float64(g.inset.X))/w), floor((a.Y0-float64(g.inset.Y))/h)),
		image.Pt(floor(a.X1/w)+1, floor(a.Y1/h)+1),
	})
	orthogonal := g.Kind == components.GridOrthogonal
	for cell := range pointsIn(near) {
		if orthogonal && g.RightToLeft {
			cell.X = near.Min.X + near.Max.X - 1 - cell.X
		}
		if orthogonal && g.BottomToTop {
			cell.Y = near.Min.Y + near.Max.Y - 1 - cell.Y
		}
		if g.Kind == components.GridStaggeredColumns {
			cell.X = g.nthColumn(cell.X-near.Min.X, near)
		}
		if !yield(cell) {
			return
		}
	}
}

// nthColumn counts the higher cells of a row first, and then those that are shifted down.
func (g *Grid) nthColumn(n int, of image.Rectangle) int {
	higher, lower := of.Min.X, of.Min.X+1
	if g.isShifted(higher) {
		higher, lower = lower, higher
	}
	if count := (of.Max.X - higher + 1) / 2; n >= count {
		return lower + 2*(n-count)
	}
	return higher + 2*n
}

// eachDiamondNear goes by level lines, along each of which column+row is the same.
func (g *Grid) eachDiamondNear(a Area, yield func(image.Point) bool) {
	halfW, halfH, origin := float64(g.W)/2, float64(g.H)/2, g.Cells.Y-1
	left, right := floor(a.X0/halfW)-1-origin, floor((a.X1+0.5)/halfW)-origin // of column-row
	top, bottom := floor(a.Y0/halfH)-1, floor((a.Y1+0.5)/halfH)
	near := g.existing(image.Rectangle{
		image.Pt((top+left)>>1, (top-right)>>1), image.Pt((bottom+right)>>1+1, (bottom-left)>>1+1),
	})
	for sum := max(top, near.Min.X+near.Min.Y); sum <= min(bottom, near.Max.X+near.Max.Y-2); sum++ {
		last := min((sum+right)>>1, near.Max.X-1, sum-near.Min.Y)
		for column := max((sum+left+1)>>1, near.Min.X, sum-near.Max.Y+1); column <= last; column++ {
			if !yield(image.Pt(column, sum-column)) {
				return
			}
		}
	}
}

// mostRepeated bounds the work on a map that repeats, along each side of a search.
const mostRepeated = 1 << 13

// existing returns those of some cells that the map has.
func (g *Grid) existing(cells image.Rectangle) image.Rectangle {
	along := func(from, to, count int, repeats bool) (int, int) {
		if !repeats {
			return max(from, 0), min(to, count)
		}
		excess := max(to-from-mostRepeated, 0) / 2
		return from + excess, to - excess
	}
	cells.Min.X, cells.Max.X = along(cells.Min.X, cells.Max.X, g.Cells.X, g.RepeatX)
	cells.Min.Y, cells.Max.Y = along(cells.Min.Y, cells.Max.Y, g.Cells.Y, g.RepeatY)
	if cells.Empty() || g.Cells.X <= 0 || g.Cells.Y <= 0 {
		return image.Rectangle{}
	}
	return cells
}

// wrap returns the stored cell that one repeats.
func (g *Grid) wrap(cell image.Point) image.Point {
	if g.RepeatX || g.RepeatY {
		return cell.Mod(image.Rectangle{Max: g.Cells})
	}
	return cell
}
