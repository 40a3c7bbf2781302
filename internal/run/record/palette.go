package record

import (
	"image"
	"slices"
)

const (
	transparent = 0   // the palette's entry for pixels with alpha 0
	paletteSize = 256 // with that entry
	cellBits    = 6   // of each channel; colours that agree in them count as one
)

type rgb [3]int32

func rgbAt(pixels []byte, i int) rgb {
	p := pixels[i : i+3 : i+3]
	return rgb{int32(p[0]), int32(p[1]), int32(p[2])}
}

func (c rgb) minus(d rgb) rgb { return rgb{c[0] - d[0], c[1] - d[1], c[2] - d[2]} }

func (c rgb) cellKey() int32 {
	const drop = 8 - cellBits
	return c[0]>>drop<<(2*cellBits) | c[1]>>drop<<cellBits | c[2]>>drop
}

// quantizer reduces pictures to a palette. It keeps its buffers between them.
type quantizer struct {
	palette []rgb
	indices []byte
	exact   map[rgb]byte

	cells  []cell
	cellOf []int32 // by key: one more than the place in cells, or 0
	boxes  []box
}

// A cell gathers the pixels of nearly one colour.
type cell struct {
	key    int32
	pixels int64
	sum    [3]int64
	mean   rgb
	// Its pixels are dithered between these two entries of the palette.
	near, far byte
}

// reduce returns a palette and an index into it for each pixel, both valid
// until the next call. A picture with few enough colours loses nothing.
func (q *quantizer) reduce(picture *image.RGBA) ([]rgb, []byte) {
	pixels := len(picture.Pix) / 4
	q.indices = slices.Grow(q.indices[:0], pixels)[:pixels]
	if !q.indexExactly(picture.Pix) {
		q.countCells(picture.Pix)
		q.choosePalette()
		q.pairCells()
		q.dither(picture)
	}
	return q.palette, q.indices
}

// indexExactly gives each colour an entry, unless there are too many.
func (q *quantizer) indexExactly(pixels []byte) bool {
	if q.exact == nil {
		q.exact = map[rgb]byte{}
	}
	clear(q.exact)
	q.palette = append(q.palette[:0], rgb{})
	previous, index := rgb{-1}, byte(0)
	for i := range q.indices {
		if pixels[4*i+3] == 0 {
			q.indices[i] = transparent
			continue
		}
		if c := rgbAt(pixels, 4*i); c != previous {
			var known bool
			if index, known = q.exact[c]; !known {
				if len(q.palette) == paletteSize {
					return false
				}
				index = byte(len(q.palette))
				q.exact[c] = index
				q.palette = append(q.palette, c)
			}
			previous = c
		}
		q.indices[i] = index
	}
	return true
}

func (q *quantizer) countCells(pixels []byte) {
	if q.cellOf == nil {
		q.cellOf = make([]int32, 1<<(3*cellBits))
	}
	for _, c := range q.cells {
		q.cellOf[c.key] = 0
	}
	q.cells = q.cells[:0]
	for i := 0; i < len(pixels); i += 4 {
		if pixels[i+3] == 0 {
			continue
		}
		color := rgbAt(pixels, i)
		key := color.cellKey()
		if q.cellOf[key] == 0 {
			q.cells = append(q.cells, cell{key: key})
			q.cellOf[key] = int32(len(q.cells))
		}
		c := &q.cells[q.cellOf[key]-1]
		c.pixels++
		c.sum[0] += int64(color[0])
		c.sum[1] += int64(color[1])
		c.sum[2] += int64(color[2])
	}
	for i := range q.cells {
		c := &q.cells[i]
		c.mean = meanOf(c.sum, c.pixels)
	}
}

func meanOf(sum [3]int64, pixels int64) (mean rgb) {
	for channel, total := range sum {
		mean[channel] = int32((total + pixels/2) / pixels)
	}
	return mean
}

// A box is a group of cells that share one entry of the palette.
type box struct {
	cells  []cell
	mean   rgb
	widest int   // the channel in which its pixels differ most
	spread int64 // their squared error in that channel
}

func newBox(cells []cell) box {
	var sum, spread [3]int64
	var pixels int64
	for _, c := range cells {
		pixels += c.pixels
		for channel := range sum {
			sum[channel] += c.sum[channel]
		}
	}
	b := box{cells: cells, mean: meanOf(sum, pixels)}
	for _, c := range cells {
		for channel, d := range c.mean.minus(b.mean) {
			spread[channel] += int64(d*d) * c.pixels
		}
	}
	if len(cells) > 1 {
		b.spread = slices.Max(spread[:])
		b.widest = slices.Index(spread[:], b.spread)
	}
	return b
}

// split cuts a box at its mean, across its widest channel.
func (b box) split() (low, high []cell) {
	// A mean that was rounded onto the highest value must not take every cell.
	highest := int32(0)
	for _, c := range b.cells {
		highest = max(highest, c.mean[b.widest])
	}
	cut := min(b.mean[b.widest], highest-1)
	n := 0
	for i, c := range b.cells {
		if c.mean[b.widest] <= cut {
			b.cells[n], b.cells[i] = c, b.cells[n]
			n++
		}
	}
	return b.cells[:n], b.cells[n:]
}

// choosePalette splits the box with the most error until the palette is full.
func (q *quantizer) choosePalette() {
	q.boxes = append(q.boxes[:0], newBox(q.cells))
	for len(q.boxes) < paletteSize-1 {
		worst := &q.boxes[0]
		for i := range q.boxes {
			if q.boxes[i].spread > worst.spread {
				worst = &q.boxes[i]
			}
		}
		if worst.spread == 0 {
			break
		}
		low, high := worst.split()
		if len(low) == 0 || len(high) == 0 {
			worst.spread = 0
			continue
		}
		*worst = newBox(low)
		q.boxes = append(q.boxes, newBox(high))
	}
	q.palette = q.palette[:1]
	for _, b := range q.boxes {
		q.palette = append(q.palette, b.mean)
	}
}

// pairCells finds for each cell the nearest entry, and one on its other side.
func (q *quantizer) pairCells() {
	for i := range q.cells {
		c := &q.cells[i]
		q.cellOf[c.key] = int32(i + 1) // splitting moved them
		c.near = q.nearest(c.mean, transparent)
		beyond := c.mean.minus(q.palette[c.near].minus(c.mean))
		c.far = q.nearest(beyond, c.near)
	}
}

// nearest returns the opaque entry, other than except, that is most like c. It
// returns except if there is no other.
func (q *quantizer) nearest(c rgb, except byte) byte {
	best, least := except, int32(1<<30)
	for i := 1; i < len(q.palette); i++ {
		entry := &q.palette[i]
		r, g, b := entry[0]-c[0], entry[1]-c[1], entry[2]-c[2]
		if distance := r*r + g*g + b*b; distance < least && byte(i) != except {
			best, least = byte(i), distance
		}
	}
	return best
}

// bayer holds thresholds in 32nds. An ordered pattern stays put from frame to
// frame, where diffused error would crawl, and it compresses better.
var bayer = [4][4]int32{{1, 17, 5, 21}, {25, 9, 29, 13}, {7, 23, 3, 19}, {31, 15, 27, 11}}

// dither gives a pixel its cell's far entry as often as it lies toward it.
func (q *quantizer) dither(picture *image.RGBA) {
	indices := q.indices
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		pixels := row(picture, y)
		thresholds := &bayer[y&3]
		for x := range indices[:len(pixels)/4] {
			if pixels[4*x+3] == 0 {
				indices[x] = transparent
				continue
			}
			color := rgbAt(pixels, 4*x)
			c := &q.cells[q.cellOf[color.cellKey()]-1]
			near, far := &q.palette[c.near], &q.palette[c.far]
			r, g, b := far[0]-near[0], far[1]-near[1], far[2]-near[2]
			toward := r*(color[0]-near[0]) + g*(color[1]-near[1]) + b*(color[2]-near[2])
			index := c.near
			if 32*toward > thresholds[(picture.Rect.Min.X+x)&3]*(r*r+g*g+b*b) {
				index = c.far
			}
			indices[x] = index
		}
		indices = indices[len(pixels)/4:]
	}
}
