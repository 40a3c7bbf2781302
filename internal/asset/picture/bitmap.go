package picture

import (
	"encoding/binary"
	"image"
)

// pixel is red, green, blue and straight alpha.
type pixel = [4]byte

// row returns the pixels of an image's row y, counted from its top.
func row(img *image.NRGBA, y int) []byte {
	return img.Pix[y*img.Stride:][:4*img.Rect.Dx()]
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

// storedRow returns the part of rows that holds row y, counted from the top.
func (b bitmap) storedRow(rows []byte, y int) []byte {
	if !b.topDown {
		y = b.size.Y - 1 - y
	}
	return rows[y*b.stride():][:b.stride()]
}

// unpack returns the bitmap's colours as an opaque image.
func (b bitmap) unpack(rows []byte) *image.NRGBA {
	img := image.NewNRGBA(image.Rectangle{Max: b.size})
	for y := range b.size.Y {
		if b.depth <= 8 {
			b.colors.unpack(row(img, y), b.storedRow(rows, y), b.depth)
		} else {
			unpackBGR(row(img, y), b.storedRow(rows, y), b.depth/8)
		}
	}
	return img
}

func unpackBGR(dst, src []byte, step int) {
	for from, to := 0, 0; to < len(dst); from, to = from+step, to+4 {
		bgr := src[from : from+3 : from+3]
		binary.LittleEndian.PutUint32(dst[to:to+4:to+4], uint32(bgr[2])|uint32(bgr[1])<<8|uint32(bgr[0])<<16|0xff<<24)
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
