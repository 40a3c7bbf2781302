package raster

// probe tests boxes. A box passes if its X0, Y0, ^X1 and ^Y1 are each below the
// probe's 16-bit lane, which is one vector comparison for several boxes.
type probe uint64

func newProbe(x0Below, y0Below, x1Above, y1Above int16) probe {
	lane := func(n int16) probe { return probe(uint16(n)) }
	return lane(x0Below) | lane(y0Below)<<16 | lane(^x1Above)<<32 | lane(^y1Above)<<48
}

// touching passes the boxes that share a pixel with b.
func touching(b Box) probe { return newProbe(b.X1, b.Y1, b.X0, b.Y0) }

// covering passes the boxes that hold all of b.
func covering(b Box) probe { return newProbe(b.X0+1, b.Y0+1, b.X1-1, b.Y1-1) }

// pickGo sets a bit for each box that passes, 64 boxes to each word of hits.
func pickGo(boxes []Box, p probe, hits []uint64) {
	for i := range hits {
		hits[i] = p.word(boxes[64*i:][:64])
	}
}

func (p probe) word(boxes []Box) (hits uint64) {
	x0, y0, x1, y1 := int32(int16(p)), int32(int16(p>>16)), int32(^int16(p>>32)), int32(^int16(p>>48))
	for i, b := range boxes {
		allNegative := (int32(b.X0) - x0) & (int32(b.Y0) - y0) & (x1 - int32(b.X1)) & (y1 - int32(b.Y1))
		hits |= uint64(uint32(allNegative)>>31) << (i & 63)
	}
	return hits
}

// pickBatch is how many commands are picked from at a time. A tile that is soon
// covered never looks at the rest of the list.
const pickBatch = 1024

// pick returns a bit for each of at most pickBatch commands.
func (t *tiler) pick(r run, p probe) []uint64 {
	boxes := r.list.Boxes[r.from:r.to]
	hits := t.hits[:len(boxes)/64]
	t.kernel.pick(boxes, p, hits)
	if rest := boxes[64*len(hits):]; len(rest) > 0 {
		hits = append(hits, p.word(rest))
	}
	return hits
}
