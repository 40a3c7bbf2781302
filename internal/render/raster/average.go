package raster

// averager is the part of a worker's tools that samples shrunken pictures. It has
// the kernel filter each of a pixel's taps, and takes their mean.
type averager struct {
	taps    taps
	edition uint64 // of the picture

	means   *means
	missing [maxBlocks]block

	tapBlocks [maxBlocks + 1]block
	tapTexels [maxBlocks * blockBytes]byte
	totals    [maxBlocks * blockPixels]total
}

// total weighs each colour by its alpha, so that clear texels tint nothing.
// Either word has two sums of 32 bits.
type total struct{ redAndBlue, greenAndAlpha uint64 }

func (s *total) add(texel pixel) {
	t, a := uint64(texel), uint64(texel.alpha())
	s.redAndBlue += (t&0xff | t&0xff0000<<16) * a
	s.greenAndAlpha += (t>>8&0xff | 1<<32) * a
}

func (s total) mean(count uint32) pixel {
	alphas := uint32(s.greenAndAlpha >> 32)
	if alphas == 0 {
		return 0
	}
	level := func(sum uint64) pixel { return pixel((uint32(sum) + alphas/2) / alphas) }
	alpha := pixel((alphas + count/2) / count)
	return level(s.redAndBlue) | level(s.greenAndAlpha)<<8 | level(s.redAndBlue>>32)<<16 | alpha<<24
}

// average does what a kernel's sample does, for a warp with several taps.
func (t *tiler) average(blocks []block, dst []byte) {
	a, j := &t.averager, &t.sampleJob
	if a.means == nil {
		a.means = new(means)
	}
	key := meanKey{
		edition: a.edition, corner: len(j.src), w: j.w, h: j.h,
		uPerX: t.u.perX, uPerY: t.u.perY, vPerX: t.v.perX, vPerY: t.v.perY,
		across: uint8(a.taps.across), down: uint8(a.taps.down),
	}
	missing := a.missing[:0]
	for i := range blocks {
		key.aimAt(&blocks[i])
		if known := a.means.find(&key); known != nil {
			copy(dst[blocks[i].at:], known[:])
		} else {
			missing = append(missing, blocks[i])
		}
	}
	if len(missing) > 0 {
		t.averageAnew(missing, dst)
	}
	for i := range missing {
		key.aimAt(&missing[i])
		a.means.add(&key, dst[missing[i].at:])
	}
	for i := range blocks {
		_, hides := alphaBits(pixelsOf(dst[blocks[i].at:][:blockBytes]))
		blocks[i].hides = uint8(hides)
	}
}

func (t *tiler) averageAnew(blocks []block, dst []byte) {
	a := &t.averager
	totals := a.totals[:len(blocks)*blockPixels]
	clear(totals)
	// A tap lies in the middle of its share of the pixel.
	offset := func(perPixel fixed, tap, taps int) fixed { return perPixel / fixed(2*taps) * fixed(2*tap+1-taps) }
	for y := range a.taps.down {
		for x := range a.taps.across {
			du := offset(t.u.perX, x, a.taps.across) + offset(t.u.perY, y, a.taps.down)
			dv := offset(t.v.perX, x, a.taps.across) + offset(t.v.perY, y, a.taps.down)
			for i, b := range blocks {
				a.tapBlocks[i] = block{u: b.u + du, v: b.v + dv, at: int32(i * blockBytes), lanes: b.lanes}
			}
			t.sampleOnce(a.tapBlocks[:len(blocks)], a.tapTexels[:])
			for i, texel := range pixelsOf(a.tapTexels[:])[:len(totals)] {
				totals[i].add(texel.get())
			}
		}
	}
	for i := range blocks {
		texels := pixelsOf(dst[blocks[i].at:][:blockBytes])
		for lane := range texels {
			texels[lane].set(totals[i*blockPixels+lane].mean(uint32(a.taps.count())))
		}
	}
}
