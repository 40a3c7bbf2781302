package raster

import "math/bits"

// cullJob lays some commands that touch a tile over its coverage, from front to
// back, in cells up to 32 pixels wide. A box around what shows of each cell goes
// in front of the pieces so far, with the command's bit as its number. It stops
// at the first command that shows no slot or White, or is too large in the tile.
type cullJob struct {
	boxes  []Box
	paints []Paint
	hits   uint64 // a bit for each of them that is left to do
	grid   grid
	// mostlyHidden is a hint that few commands will show.
	mostlyHidden bool

	coverage
	tile   Box
	images *Sources
	white  *Image
	room   []piece // that is left; pieces are taken from its end
	rest   piece   //nolint:unused // The assembly keeps here what is left of a command.
}

// The largest command that a kernel culls, and the most pieces that a job makes.
const (
	maxCulledWidth  = 4 * cellSide
	maxCulledHeight = 64
	maxCulledPieces = 64 * maxCulledWidth / cellSide
)

func (b Box) isCullable() bool { return b.width() <= maxCulledWidth && b.height() <= maxCulledHeight }

// keep puts a piece behind those so far.
func (j *cullJob) keep(p *piece) {
	last := len(j.room) - 1
	j.room[last] = *p
	j.room = j.room[:last]
}

func cullGo(j *cullJob) {
	for j.hits != 0 {
		i := bits.Len64(j.hits) - 1
		p := piece{Box: j.boxes[i], Paint: j.paints[i], command: int32(i)}
		p.clip(j.tile)
		if p.Source > White || !p.isCullable() {
			return
		}
		j.hits &^= 1 << i
		for x := p.X0; x < p.X1; x += cellSide {
			cell := p
			cell.clip(Box{x, p.Y0, x + cellSide, p.Y1})
			if columns, rows := j.lay(&cell); rows != 0 {
				cell.clip(Box{
					X0: x + int16(bits.TrailingZeros32(columns)), Y0: p.Y0 + int16(bits.TrailingZeros64(rows)),
					X1: x + int16(bits.Len32(columns)), Y1: p.Y0 + int16(bits.Len64(rows)),
				})
				j.keep(&cell)
			}
		}
	}
}

// lay closes the pixels that a cell's opaque texels hide. It returns a bit for
// each column and each row in which a texel showed through.
func (j *cullJob) lay(p *piece) (columns uint32, rows uint64) {
	m := j.white
	if p.Source != White {
		m = j.images[p.Source]
	}
	s := &m.stencils[j.grid]
	first, skip := int(p.U/cellSide)*s.stride+int(p.V), p.U&(cellSide-1)
	texels := func(table []uint32, y int) uint32 {
		return uint32((uint64(table[first+y]) | uint64(table[first+s.stride+y])<<32) >> skip)
	}
	word, bit := j.find(int(p.X0), int(p.Y0))
	left, right := j.open[word:][:p.height()], j.open[word+j.stride:][:p.height()]
	within, hiding := uint32(1<<p.width()-1), p.hides()
	for y := range left {
		both := uint64(left[y]) | uint64(right[y])<<32
		open := uint32(both>>bit) & within
		if open == 0 || open&texels(s.shows, y) == 0 {
			continue
		}
		columns |= open & texels(s.shows, y)
		rows |= 1 << y
		if hiding {
			both &^= uint64(open&texels(s.hides, y)) << bit
			left[y], right[y] = uint32(both), uint32(both>>32)
		}
	}
	return columns, rows
}
