package picture

import (
	"bytes"
	"encoding/binary"
	"image"
)

// pixel is red, green, blue and straight alpha.
type pixel = [4]byte

// row returns the pixels of an image's row y, counted from its top.
func row(img *image.NRGBA, y int) []byte {
	return img.Pix[y*img.Stride:][:4*img.Rect.Dx()]
}

// newImage returns a clear image with spare capacity, of a row and some pixels. The rasterizer reads that
// far past the end, and so can draw from the image without a copy.
func newImage(size image.Point) *image.NRGBA {
	const sparePixels = 16
	length := 4 * size.X * size.Y
	pix := make([]byte, length, length+4*(size.X+sparePixels))
	return &image.NRGBA{Pix: pix, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
}

// palette has a colour for every index; those that a file leaves out are black.
type palette [256]pixel

func newPalette() *palette {
	p := new(palette)
	for i := range p {
		p[i][3] = 0xff
	}
	return p
}

// unpack fills dst from indexes of depth bits each, the leftmost highest.
func (p *palette) unpack(dst, indexes []byte, depth int) {
	if depth == 8 {
		for x, index := range indexes[:len(dst)/4] {
			*(*pixel)(dst[4*x:]) = p[index]
		}
		return
	}
	for x := range len(dst) / 4 {
		bit := x * depth
		*(*pixel)(dst[4*x:]) = p[indexes[bit/8]<<(bit%8)>>(8-depth)]
	}
}

// bitmap is the layout of a Windows bitmap's pixels, which BMP and AGF share.
type bitmap struct {
	size    image.Point
	depth   int // bits a pixel
	topDown bool
	colors  *palette // for depths up to 8
}

// Offsets in a Windows bitmap's info header.
const (
	infoWidth       = 4
	infoHeight      = 8
	infoDepth       = 14
	infoCompression = 16
	infoSize        = 40
)

// readBitmap needs the first infoCompression bytes of an info header.
func readBitmap(info []byte) bitmap {
	width, height := int(int32(u32(info[infoWidth:]))), int(int32(u32(info[infoHeight:])))
	return bitmap{size: image.Pt(width, max(height, -height)), depth: int(u16(info[infoDepth:])), topDown: height < 0}
}

func (b bitmap) stride() int { return (b.size.X*b.depth + 31) / 32 * 4 }

// length returns the bytes that all rows take.
func (b bitmap) length() int { return b.stride() * b.size.Y }

// flipped turns a row's number from the top into that in the file, and back.
func (b bitmap) flipped(y int) int {
	if b.topDown {
		return y
	}
	return b.size.Y - 1 - y
}

// storedRow returns the part of rows that holds row y, counted from the top.
func (b bitmap) storedRow(rows []byte, y int) []byte {
	return rows[b.flipped(y)*b.stride():][:b.stride()]
}

// unpack returns the bitmap's colours as an opaque image.
func (b bitmap) unpack(rows []byte) *image.NRGBA {
	img, alphas := newImage(b.size), opaqueRow(b.size.X)
	for y := range b.size.Y {
		b.unpackRow(row(img, y), b.storedRow(rows, y), alphas)
	}
	return img
}

func opaqueRow(width int) []byte { return bytes.Repeat([]byte{0xff}, width) }

// unpackRow fills dst from a stored row and an alpha for each pixel.
func (b bitmap) unpackRow(dst, stored, alphas []byte) {
	switch b.depth {
	case 24:
		unpack24(dst, stored, alphas)
	case 32:
		for x, alpha := range alphas {
			putWithAlpha(dst[4*x:], binary.BigEndian.Uint32(stored[4*x:]), alpha)
		}
	case 8:
		for x, index := range stored[:len(alphas)] {
			binary.LittleEndian.PutUint32(dst[4*x:], u32(b.colors[index][:])&0xffffff|uint32(alphas[x])<<24)
		}
	default:
		b.colors.unpack(dst, stored, b.depth)
		for x, alpha := range alphas {
			dst[4*x+3] = alpha
		}
	}
}

// putWithAlpha stores a pixel whose blue, green and red are the high bytes of a word.
func putWithAlpha(dst []byte, bgr uint32, alpha byte) {
	binary.LittleEndian.PutUint32(dst, bgr>>8|uint32(alpha)<<24)
}

// unpack24 takes eight pixels at a time, which share their checks of bounds.
func unpack24(dst, src, alphas []byte) {
	be, x := binary.BigEndian, 0
	for ; x+8 < len(alphas); x += 8 {
		to, from, a := (*[32]byte)(dst[4*x:]), (*[25]byte)(src[3*x:]), (*[8]byte)(alphas[x:])
		putWithAlpha(to[0:], be.Uint32(from[0:]), a[0])
		putWithAlpha(to[4:], be.Uint32(from[3:]), a[1])
		putWithAlpha(to[8:], be.Uint32(from[6:]), a[2])
		putWithAlpha(to[12:], be.Uint32(from[9:]), a[3])
		putWithAlpha(to[16:], be.Uint32(from[12:]), a[4])
		putWithAlpha(to[20:], be.Uint32(from[15:]), a[5])
		putWithAlpha(to[24:], be.Uint32(from[18:]), a[6])
		putWithAlpha(to[28:], be.Uint32(from[21:]), a[7])
	}
	for ; x < len(alphas); x++ {
		*(*pixel)(dst[4*x:]) = pixel{src[3*x+2], src[3*x+1], src[3*x], alphas[x]}
	}
}

// pack returns an image's rows at a depth of 24 bits, or of 32 with alpha.
func (b bitmap) pack(img *image.NRGBA) []byte {
	rows, step := make([]byte, b.length()), b.depth/8
	for y := range b.size.Y {
		src, dst := row(img, y), b.storedRow(rows, y)
		for x := range b.size.X {
			p := pixel(src[4*x:])
			copy(dst[x*step:][:step], []byte{p[2], p[1], p[0], p[3]})
		}
	}
	return rows
}

// infoHeader describes bottom-up rows. Further fields make it a later version.
func (b bitmap) infoHeader(compression int, further ...int) []byte {
	const onePlane, pixelsPerMetre = 1, 2835
	header := appendWords(nil, infoSize+4*len(further), b.size.X, b.size.Y, onePlane|b.depth<<16,
		compression, b.length(), pixelsPerMetre, pixelsPerMetre, 0, 0)
	return appendWords(header, further...)
}

// fileHeader starts a file in which the rows follow an info header.
func (b bitmap) fileHeader(info []byte) []byte {
	rowsAt := bmpInfoAt + len(info)
	return appendWords([]byte("BM"), rowsAt+b.length(), 0, rowsAt)
}

func u16(b []byte) uint16 { return binary.LittleEndian.Uint16(b) }
func u32(b []byte) uint32 { return binary.LittleEndian.Uint32(b) }

func appendWords(b []byte, words ...int) []byte {
	for _, word := range words {
		b = binary.LittleEndian.AppendUint32(b, uint32(word))
	}
	return b
}
