package main

// #cgo pkg-config: pixman-1 sdl2
// #cgo CFLAGS: -O2
// #include <stdlib.h>
// #include "peers.h"
import "C"

import (
	"image"
	"image/color"
	"slices"
	"unsafe"

	"example.com/maid/bench/baseline"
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
	var pictures []*image.NRGBA
	nativeLists := allocate[C.list](len(lists))
	for i, list := range lists {
		sprites, warps := allocate[C.sprite](len(list)), allocate[C.warp](len(list))
		for k, s := range list {
			if s.Picture != nil && !slices.Contains(pictures, s.Picture) {
				pictures = append(pictures, s.Picture)
			}
			sprites[k] = C.sprite{
				x: C.int16_t(s.Box.Min.X), y: C.int16_t(s.Box.Min.Y), w: C.int16_t(s.Box.Dx()), h: C.int16_t(s.Box.Dy()),
				u: C.int16_t(s.From.X), v: C.int16_t(s.From.Y), picture: C.int16_t(slices.Index(pictures, s.Picture)), color: argb(s.Color), warp: -1,
			}
			if w := s.Warp; w != nil {
				d := w.UX*w.VY - w.UY*w.VX
				sprites[k].warp, warps[k].m = C.int32_t(k), [2][3]C.double{
					{C.double(w.VY / d), C.double(-w.VX / d), C.double((w.Y*w.VX - w.X*w.VY) / d)},
					{C.double(-w.UY / d), C.double(w.UX / d), C.double((w.X*w.UY - w.Y*w.UX) / d)},
				}
			}
		}
		nativeLists[i] = C.list{sprites: &sprites[0], warps: &warps[0], count: C.int(len(list))}
	}
	nativePictures := allocate[C.picture](len(pictures))
	for i, m := range pictures {
		nativePictures[i] = nativePicture(m)
	}
	n := nativeScene{&allocate[C.scene](1)[0], allocate[C.uint32_t](size.X * size.Y)}
	*n.scene = C.scene{
		canvas: &n.canvas[0], w: C.int(size.X), h: C.int(size.Y),
		pictures: &nativePictures[0], picture_count: C.int(len(pictures)), lists: &nativeLists[0], list_count: C.int(len(lists)),
	}
	return n
}

func nativePicture(m *image.NRGBA) C.picture {
	w, h := m.Rect.Dx(), m.Rect.Dy()
	texels := allocate[C.uint32_t](w * h)
	p := C.picture{texels: &texels[0], w: C.int(w), h: C.int(h), opaque: 1, keyed: 1}
	for i := range w * h {
		c := m.NRGBAAt(i%w, i/w)
		if texels[i] = argb(c); c.A != 255 {
			p.opaque = 0
		}
		if c.A != 255 && c.A != 0 {
			p.keyed = 0
		}
	}
	return p
}

func (n nativeScene) pixman() drawer { return n.drawer(&C.pixman_peer) }

// sdl returns SDL2 with and without run-length encoding of translucent pictures.
func (n nativeScene) sdl() []drawer {
	return []drawer{n.drawer(&C.sdl_peer), n.drawer(&C.sdl_rle_peer)}
}

func (n nativeScene) drawer(peer *C.peer) drawer {
	return func(times []measure.Millis) *image.RGBA {
		clear(n.canvas)
		C.time_frames(peer, n.scene, C.int(len(times)), (*C.double)(&times[0]))
		frame := image.NewRGBA(image.Rect(0, 0, int(n.scene.w), int(n.scene.h)))
		for i := range len(frame.Pix) / 4 {
			c := n.canvas[i]
			copy(frame.Pix[4*i:], []byte{byte(c >> 16), byte(c >> 8), byte(c), 255})
		}
		return frame
	}
}
