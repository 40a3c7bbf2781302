package picture

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/jsummers/gobmp"
)

const (
	bmpRowsOffsetAt = 10
	bmpInfoAt       = 14
	os2InfoSize     = 12 // the oldest info header, whose sides are 16 bits

	// The compressions that keep rows of a fixed length.
	bmpPlain     = 0
	bmpBitFields = 3
)

func readBMPHeader(data []byte) (b bitmap, compression uint32, err error) {
	info := data[min(bmpInfoAt, len(data)):]
	if len(info) < infoCompression+4 {
		return bitmap{}, 0, errCutShort
	}
	switch size := u32(info); {
	case size == os2InfoSize:
		return bitmap{size: image.Pt(int(u16(info[4:])), int(u16(info[6:]))), depth: int(u16(info[10:]))}, bmpPlain, nil
	case size <= infoCompression:
		return readBitmap(info), bmpPlain, nil
	}
	return readBitmap(info), u32(info[infoCompression:]), nil
}

func measureBMP(data []byte) (image.Point, error) {
	b, _, err := readBMPHeader(data)
	return b.size, err
}

func decodeBMP(data []byte, _ image.Point, _ func(string)) (*image.NRGBA, error) {
	b, compression, err := readBMPHeader(data)
	if err != nil {
		return nil, err
	}
	if _, err := gobmp.DecodeConfig(&strictReader{data}); err != nil {
		return nil, err
	}
	rowsAt := min(int64(u32(data[bmpRowsOffsetAt:])), int64(len(data)))
	rows := data[rowsAt:]
	fixed := compression == bmpPlain || compression == bmpBitFields
	if !fixed && !runsMayFill(rows, b.size) {
		return nil, errCutShort
	}
	if fixed && len(rows) < b.length() {
		return nil, fmt.Errorf("offset %#x: cut short: %dx%d pixels need %d bytes, but %d are left",
			rowsAt, b.size.X, b.size.Y, b.length(), len(rows))
	}
	if compression == bmpPlain && b.depth >= 24 {
		img := b.unpack(rows)
		if b.depth == 32 {
			applyFourthByte(img, b, rows)
		}
		return img, nil
	}
	decoded, err := gobmp.Decode(&strictReader{data})
	if err != nil {
		return nil, err
	}
	return adopt(decoded), nil
}

// runsMayFill reports whether run-length data is long enough for an image, or
// may end it early with the mark for that.
func runsMayFill(runs []byte, size image.Point) bool {
	const longestRun, endMark = 255, "\x00\x01"
	return len(runs)/2*longestRun >= size.X*size.Y || bytes.Contains(runs, []byte(endMark))
}

// applyFourthByte reads the byte that BMP calls unused as alpha, as the
// community's converters write it. Paint programs leave it 0 in every pixel of
// an opaque picture, so that case stays opaque.
func applyFourthByte(img *image.NRGBA, b bitmap, rows []byte) {
	if fourthBytesAreZero(rows[:b.length()]) {
		return
	}
	for y := range b.size.Y {
		dst, src := row(img, y), b.storedRow(rows, y)
		for i := 3; i < len(dst); i += 4 {
			dst[i] = src[i]
		}
	}
}

func fourthBytesAreZero(pixels []byte) bool {
	for i := 3; i < len(pixels); i += 4 {
		if pixels[i] != 0 {
			return false
		}
	}
	return true
}

// encodeBMP writes what the community's converters read: 24 bits, or 32 with
// alpha in the fourth byte. A wholly transparent image would come back opaque
// that way, so it gets a header that names its alpha.
func encodeBMP(w io.Writer, img *image.NRGBA) error {
	b := bitmap{size: img.Rect.Size(), depth: 24}
	if !img.Opaque() {
		b.depth = 32
	}
	rows := b.pack(img)
	info := b.infoHeader(bmpPlain)
	if b.depth == 32 && fourthBytesAreZero(rows) {
		const red, green, blue, alpha, sRGB = 0xff << 16, 0xff << 8, 0xff, -1 << 24, 0x73524742
		version4 := [17]int{red, green, blue, alpha, sRGB}
		info = b.infoHeader(bmpBitFields, version4[:]...)
	}
	_, err := w.Write(slices.Concat(b.fileHeader(info), info, rows))
	return err
}
