package main

// #cgo pkg-config: pixman-1 sdl2
// #cgo CFLAGS: -O2
// #include <stdlib.h>
// #include "peers.h"
import "C"

import (
	"image"
	"image/color"
	"unsafe"

	"example.com/maid/bench/baseline"
	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/tool/measure"
)

// nativeScene is draw lists in C's memory, which is never freed.
type nativeScene struct {
	scene  *C.scene
	canvas []C.uint32_t
}

func allocate[T any](n int) []T {
	return unsafe.Slice((*T)(C.calloc(C.size_t(n+1), C.size_t(unsafe.Sizeof(*new(T))))), n+1)
}

func argb(c color.NRGBA) C.uint32_t {
	return C.uint32_t(c.A)<<24 | C.uint32_t(c.R)<<16 | C.uint32_t(c.G)<<8 | C.uint32_t(c.B)
}

func newNativeScene(size image.Point, lists [][]baseline.Sprite) nativeScene {
	indexes := map[*image.NRGBA]C.int16_t{nil: C.FILL}
	nativeLists := allocate[C.list](len(lists))
	for i, list := range lists {
		sprites, warps := allocate[C.sprite](len(list)), allocate[C.warp](len(list))
		for k, s := range list {
			if _, known := indexes[s.Picture]; !known {
				indexes[s.Picture] = C.int16_t(len(indexes) - 1)
			}
			sprites[k] = nativeSprite(s, indexes[s.Picture])
			if s.Warp != nil {
				sprites[k].warp, warps[k] = C.int32_t(k), inverseOf(s.Warp)
			}
		}
		nativeLists[i] = C.list{sprites: &sprites[0], warps: &warps[0], count: C.int(len(list))}
	}
	delete(indexes, nil)
	pictures := allocate[C.picture](len(indexes))
	for m, i := range indexes {
		pictures[i] = nativePicture(m)
	}
	n := nativeScene{&allocate[C.scene](1)[0], allocate[C.uint32_t](size.X * size.Y)}
	*n.scene = C.scene{
		canvas: &n.canvas[0], w: C.int(size.X), h: C.int(size.Y),
		pictures: &pictures[0], picture_count: C.int(len(indexes)),
		lists: &nativeLists[0], list_count: C.int(len(lists)),
	}
	return n
}

func nativeSprite(s baseline.Sprite, picture C.int16_t) C.sprite {
	native := C.sprite{
		x: C.int16_t(s.Box.Min.X), y: C.int16_t(s.Box.Min.Y), w: C.int16_t(s.Box.Dx()), h: C.int16_t(s.Box.Dy()),
		u: C.int16_t(s.From.X), v: C.int16_t(s.From.Y), picture: picture, fill: argb(s.Fill), warp: -1,
	}
	if s.Adds {
		native.adds = 1
	}
	return native
}

func inverseOf(w *raster.Warp) C.warp {
	d := w.UX*w.VY - w.UY*w.VX
	var nearest C.int
	if w.Sampling == components.SamplingNearest {
		nearest = 1
	}
	return C.warp{nearest: nearest, m: [2][3]C.double{
		{C.double(w.VY / d), C.double(-w.VX / d), C.double((w.Y*w.VX - w.X*w.VY) / d)},
		{C.double(-w.UY / d), C.double(w.UX / d), C.double((w.X*w.UY - w.Y*w.UX) / d)},
	}}
}

func nativePicture(m *image.NRGBA) C.picture {
	w, h := m.Rect.Dx(), m.Rect.Dy()
	texels, premultiplied := allocate[C.uint32_t](w*h), allocate[C.uint32_t](w*h)
	p := C.picture{texels: &texels[0], premultiplied: &premultiplied[0], w: C.int(w), h: C.int(h), opaque: 1, keyed: 1}
	for i := range w * h {
		c := m.NRGBAAt(i%w, i/w)
		times := func(level uint8) uint8 { return uint8(int(level) * int(c.A) / 255) }
		texels[i], premultiplied[i] = argb(c), argb(color.NRGBA{times(c.R), times(c.G), times(c.B), c.A})
		if c.A != 255 {
			p.opaque = 0
		}
		if c.A != 255 && c.A != 0 {
			p.keyed = 0
		}
	}
	return p
}

func (n nativeScene) pixman() []drawer { return []drawer{n.drawer(&C.pixman_peer)} }

// sdl returns SDL2 with and without run-length encoding of translucent pictures.
func (n nativeScene) sdl() []drawer {
	return []drawer{n.drawer(&C.sdl_peer), n.drawer(&C.sdl_rle_peer)}
}

func (n nativeScene) drawer(library *C.peer) drawer {
	session := C.open_session(library, n.scene)
	return func(times []measure.Millis) *image.RGBA {
		clear(n.canvas)
		C.time_frames(session, C.int(len(times)), (*C.double)(&times[0]))
		frame := image.NewRGBA(image.Rect(0, 0, int(n.scene.w), int(n.scene.h)))
		for i := range len(frame.Pix) / 4 {
			c := n.canvas[i]
			copy(frame.Pix[4*i:], []byte{byte(c >> 16), byte(c >> 8), byte(c), 255})
		}
		return frame
	}
}
