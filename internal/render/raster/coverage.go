package raster

// cellSide is the bits in a word of a stencil or a coverage.
const cellSide = 32

// coverage has a bit for each pixel of a tile that nothing opaque hides yet. It
// is laid out as a stencil is. A closed margin all round spares a cell that
// overhangs the tile from being clipped.
type coverage struct {
	open   []uint32
	stride int
	corner struct{ x, y int } // the pixel of the first word's bit 0
	closed int                // so many words from the start are known to be 0
}

// coverageWords counts one spare column on the left and two on the right. The
// rows below each column serve as those above the next.
func coverageWords(w, h int) int { return ((w+31)/32 + 4) * (h + maxCulledHeight + stencilSlack) }

func (c *coverage) reset(tile Box) {
	w, h := tile.width(), tile.height()
	c.open, c.stride = c.open[:coverageWords(w, h)], h+maxCulledHeight+stencilSlack
	c.closed = 0
	c.corner.x, c.corner.y = int(tile.X0)-cellSide, int(tile.Y0)-maxCulledHeight
	clear(c.open)
	for x := 0; x < w; x += 32 {
		column := c.open[(1+x/32)*c.stride+maxCulledHeight:][:h]
		copy(column, allOnes)
		if w-x < 32 {
			for y := range column {
				column[y] = 1<<(w-x) - 1
			}
		}
	}
}

// find returns the word and the bit of a pixel.
func (c *coverage) find(x, y int) (word int, bit uint) {
	return (x-c.corner.x)>>5*c.stride + y - c.corner.y, uint(x-c.corner.x) & 31
}

// from returns the bits of the 64 pixels from one of the tile's on.
func (c *coverage) from(x, y int) uint64 {
	word, bit := c.find(x, y)
	near := uint64(c.open[word]) | uint64(c.open[word+c.stride])<<32
	return near>>bit | uint64(c.open[word+2*c.stride])<<32<<(32-bit)
}

// close hides the pixels of some blocks that came out opaque.
func (c *coverage) close(blocks []block) {
	left, right := c.open[:len(c.open)-c.stride], c.open[c.stride:]
	for i := range blocks {
		b := &blocks[i]
		word, bit := c.find(int(b.x), int(b.y))
		pixels := uint64(b.hides) << bit
		left[word] &^= uint32(pixels)
		right[word] &^= uint32(pixels >> 32)
	}
}

func (c *coverage) full() bool {
	closed := c.closed
	for _, word := range c.open[closed:] {
		if word != 0 {
			break
		}
		closed++
	}
	c.closed = closed
	return closed == len(c.open)
}
