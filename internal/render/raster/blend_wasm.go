//go:build go1.27 && goexperiment.simd && wasm && !noasm

package raster

// Each loop here is the twin of the one in plain Go with the same first word. A call costs more
// than a vector's arithmetic, so all that they call must stay small enough to be inlined.

// byOctets makes a kernel's loop out of one over the octets of a row.
//
// The last octet may reach past the piece, into an image's slack at most, and those pixels are
// then put back. WebAssembly has one thread, so no other tile's worker can write them meanwhile.
//
//go:noinline // or Go copies the closure, and inlines nothing into the copy
func byOctets(blendRow func(j *blendJob, dst, src []octet, color pixel)) func(*blendJob) {
	return func(j *blendJob) {
		for i := range j.pieces {
			p := &j.pieces[i]
			dst, src := j.rows(p)
			size, color := 4*p.width(), pixelOf(p.Color)
			count := (size + blockBytes - 1) / blockBytes
			for range p.height() {
				after := &octetsAt(j.dst, dst+size, 1)[0]
				first, second := after.get(0), after.get(1)
				blendRow(j, octetsAt(j.dst, dst, count), octetsAt(j.src, src, count), color)
				after.set(0, first)
				after.set(1, second)
				dst += j.dstStride
				src += j.srcStride
			}
		}
	}
}

func copyOctets(_ *blendJob, dst, src []octet, _ pixel) {
	const long = 16 // enough to pay for a call of the browser's own copy, which has wider vectors
	if len(dst) >= long {
		copy(dst, src)
		return
	}
	src = src[:len(dst)]
	for i := range dst {
		dst[i].set(0, src[i].get(0))
		dst[i].set(1, src[i].get(1))
	}
}

func solidOctets(j *blendJob, dst, _ []octet, color pixel) {
	solid := inEachPixel(color | j.sealed)
	for i := range dst {
		dst[i].set(0, solid)
		dst[i].set(1, solid)
	}
}

func keyedOctets(_ *blendJob, dst, src []octet, _ pixel) {
	blend := func(s, d vector) vector { return s.BitSelect(d, fromInt32s(asInt32s(s).ShiftAllRight(31))) }
	src = src[:len(dst)]
	for i := range dst {
		d, s := &dst[i], &src[i]
		d.set(0, blend(s.get(0), d.get(0)))
		d.set(1, blend(s.get(1), d.get(1)))
	}
}

// over returns d*rest plus the even and the odd products, divided. These hold the rounding.
func over(even, odd, d, rest, low vector) vector {
	return joinQuotients(d.And(low).Mul(rest).Add(even), d.ShiftAllRight(8).Mul(rest).Add(odd), low)
}

func alphaOctets(j *blendJob, dst, src []octet, _ pixel) {
	k, low, sealed, order := inEachLane(uint16(j.rounding)), inEachLane(255), inEachPixel(j.sealed), alphaOrder.get()
	blend := func(s, d vector) vector {
		a := shuffle(s, order)
		return over(s.And(low).Mul(a).Add(k), s.ShiftAllRight(8).Mul(a).Add(k), d, a.Xor(low), low).Or(sealed)
	}
	src = src[:len(dst)]
	for i := range dst {
		switch d, s := &dst[i], &src[i]; {
		case s.isClear():
		case s.isOpaque():
			d.set(0, s.get(0))
			d.set(1, s.get(1))
		default:
			d.set(0, blend(s.get(0), d.get(0)))
			d.set(1, blend(s.get(1), d.get(1)))
		}
	}
}

// tintVectors returns a colour's even and odd bytes.
func tintVectors(color pixel) (even, odd vector) {
	return inEachPixel(color & 0x00ff_00ff), inEachPixel(color >> 8 & 0x00ff_00ff)
}

// tinted returns the even and the odd bytes of four texels times a colour. k is the rounding.
func tinted(t, evenTint, oddTint, k, low vector) (even, odd vector) {
	return quotients(t.And(low).Mul(evenTint).Add(k)).ShiftAllRight(8),
		quotients(t.ShiftAllRight(8).Mul(oddTint).Add(k)).ShiftAllRight(8)
}

// tintedAlphaOrder is alphaOrder for the odd bytes alone.
var tintedAlphaOrder = quad{0x8002, 0x8002, 0x8006, 0x8006, 0x800a, 0x800a, 0x800e, 0x800e}

func tintedOctets(j *blendJob, dst, src []octet, color pixel) {
	k, low, sealed := inEachLane(uint16(j.rounding)), inEachLane(255), inEachPixel(j.sealed)
	evenTint, oddTint := tintVectors(color)
	order := tintedAlphaOrder.get()
	tint := func(t vector) (even, odd vector) { return tinted(t, evenTint, oddTint, k, low) }
	blend := func(even, odd, d vector) vector {
		a := shuffle(odd, order)
		return over(even.Mul(a).Add(k), odd.Mul(a).Add(k), d, a.Xor(low), low).Or(sealed)
	}
	src = src[:len(dst)]
	for i := range dst {
		if d, s := &dst[i], &src[i]; !s.isClear() {
			even, odd := tint(s.get(0))
			d.set(0, blend(even, odd, d.get(0)))
			even, odd = tint(s.get(1))
			d.set(1, blend(even, odd, d.get(1)))
		}
	}
}

// fadedOctets is tintedOctets for a white colour and an opaque target, where only alpha needs tinting.
func fadedOctets(j *blendJob, dst, src []octet, color pixel) {
	k, low, sealed := inEachLane(uint16(j.rounding)), inEachLane(255), inEachPixel(opaqueBlack)
	fade, order := inEachLane(uint16(color.alpha())), alphaOrder.get()
	blend := func(s, d vector) vector {
		a := quotients(shuffle(s, order).Mul(fade).Add(k)).ShiftAllRight(8)
		return over(s.And(low).Mul(a).Add(k), s.ShiftAllRight(8).Mul(a).Add(k), d, a.Xor(low), low).Or(sealed)
	}
	src = src[:len(dst)]
	for i := range dst {
		if d, s := &dst[i], &src[i]; !s.isClear() {
			d.set(0, blend(s.get(0), d.get(0)))
			d.set(1, blend(s.get(1), d.get(1)))
		}
	}
}

func fillOctets(j *blendJob, dst, _ []octet, color pixel) {
	k, low, sealed := inEachLane(uint16(j.rounding)), inEachLane(255), inEachPixel(j.sealed)
	even, odd := tintVectors(color)
	a := inEachLane(uint16(color.alpha()))
	even, odd, rest := even.Mul(a).Add(k), odd.Mul(a).Add(k), a.Xor(low)
	for i := range dst {
		d := &dst[i]
		d.set(0, over(even, odd, d.get(0), rest, low).Or(sealed))
		d.set(1, over(even, odd, d.get(1), rest, low).Or(sealed))
	}
}

func addOctets(j *blendJob, dst, src []octet, color pixel) {
	k, low, order := inEachLane(uint16(j.rounding)), inEachLane(255), tintedAlphaOrder.get()
	evenTint, oddTint := tintVectors(color)
	tint := func(t vector) (even, odd vector) { return tinted(t, evenTint, oddTint, k, low) }
	light := func(even, odd vector) vector {
		a := shuffle(odd, order)
		return joinQuotients(even.Mul(a).Add(k), odd.Mul(a).Add(k), low)
	}
	src = src[:len(dst)]
	for i := range dst {
		if d, s := &dst[i], &src[i]; !s.isClear() {
			d.set(0, addSaturated(d.get(0), light(tint(s.get(0)))))
			d.set(1, addSaturated(d.get(1), light(tint(s.get(1)))))
		}
	}
}

// times returns four pixels whose even and odd bytes are multiplied by factors. k is the rounding.
func times(d, even, odd, k, low vector) vector {
	return joinQuotients(d.And(low).Mul(even).Add(k), d.ShiftAllRight(8).Mul(odd).Add(k), low)
}

// greenAlphaOrder is tintedAlphaOrder with 0 in the lanes of alpha, whose factor is then 255.
var greenAlphaOrder = quad{0x8002, 0x8080, 0x8006, 0x8080, 0x800a, 0x8080, 0x800e, 0x8080}

func multiplyOctets(j *blendJob, dst, src []octet, color pixel) {
	k, low := inEachLane(uint16(j.rounding)), inEachLane(255)
	evenOrder, oddOrder := tintedAlphaOrder.get(), greenAlphaOrder.get()
	evenTint, oddTint := tintVectors(color)
	tint := func(t vector) (even, odd vector) { return tinted(t, evenTint, oddTint, k, low) }
	factors := func(s, a vector) vector { return quotients(s.Xor(low).Mul(a).Add(k)).ShiftAllRight(8).Xor(low) }
	blend := func(even, odd, d vector) vector {
		return times(d, factors(even, shuffle(odd, evenOrder)), factors(odd, shuffle(odd, oddOrder)), k, low)
	}
	src = src[:len(dst)]
	for i := range dst {
		if d, s := &dst[i], &src[i]; !s.isClear() {
			even, odd := tint(s.get(0))
			d.set(0, blend(even, odd, d.get(0)))
			even, odd = tint(s.get(1))
			d.set(1, blend(even, odd, d.get(1)))
		}
	}
}

func productOctets(j *blendJob, dst, src []octet, _ pixel) {
	k, low := inEachLane(uint16(j.rounding)), inEachLane(255)
	blend := func(s, d vector) vector { return times(d, s.And(low), s.ShiftAllRight(8), k, low) }
	src = src[:len(dst)]
	for i := range dst {
		d, s := &dst[i], &src[i]
		d.set(0, blend(s.get(0), d.get(0)))
		d.set(1, blend(s.get(1), d.get(1)))
	}
}

func sumOctets(_ *blendJob, dst, src []octet, _ pixel) {
	src = src[:len(dst)]
	for i := range dst {
		d, s := &dst[i], &src[i]
		d.set(0, addSaturated(d.get(0), s.get(0)))
		d.set(1, addSaturated(d.get(1), s.get(1)))
	}
}

func differenceOctets(j *blendJob, dst, src []octet, _ pixel) {
	sealed := inEachPixel(j.sealed)
	src = src[:len(dst)]
	for i := range dst {
		d, s := &dst[i], &src[i]
		d.set(0, subtractSaturated(d.get(0), s.get(0)).Or(sealed))
		d.set(1, subtractSaturated(d.get(1), s.get(1)).Or(sealed))
	}
}
