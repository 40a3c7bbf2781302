// Package cursor reads the pictures that scripts give the pointer.
package cursor

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/draw"

	"example.com/maid/internal/asset/picture"
)

// Cursor is a picture, and the pixel of it that points.
type Cursor struct {
	Image *image.NRGBA
	Tip   image.Point
}

const maxSide = 256

var errCutShort = errors.New("the cursor file is cut short")

// Decode reads an image, or the first picture of a Windows cursor file.
func Decode(data []byte) (c Cursor, err error) {
	if !bytes.HasPrefix(data, []byte("\x00\x00\x02\x00")) {
		c.Image, err = decodeSmall(data)
		return c, err
	}
	var directory struct {
		_            [10]byte
		TipX, TipY   uint16
		Size, Offset uint32
	}
	_, err = binary.Decode(data, binary.LittleEndian, &directory)
	if err != nil || int64(directory.Offset) > int64(len(data)) {
		return c, errCutShort
	}
	c.Tip = image.Pt(int(directory.TipX), int(directory.TipY))
	data = data[directory.Offset:]
	if bytes.HasPrefix(data, []byte("\x89PNG")) {
		c.Image, err = decodeSmall(data)
	} else {
		c.Image, err = decodeMasked(data)
	}
	return c, err
}

// New makes a cursor of a copy of a picture. The tip counts from the picture's top left corner.
func New(m image.Image, tip image.Point) (Cursor, error) {
	size := m.Bounds().Size()
	switch {
	case m.Bounds().Empty():
		return Cursor{}, errors.New("the pointer's picture is empty")
	case max(size.X, size.Y) > maxSide:
		return Cursor{}, tooLarge(size)
	}
	c := Cursor{image.NewNRGBA(image.Rectangle{Max: size}), tip}
	draw.Draw(c.Image, c.Image.Rect, m, m.Bounds().Min, draw.Src)
	return c, nil
}

func tooLarge(size image.Point) error {
	return fmt.Errorf("a pointer of %dx%d is past the limit of %d pixels a side", size.X, size.Y, maxSide)
}

func decodeSmall(data []byte) (*image.NRGBA, error) {
	if size, err := picture.Measure(data); err == nil && max(size.X, size.Y) > maxSide {
		return nil, tooLarge(size)
	}
	return picture.Decode(data)
}

// decodeMasked reads a cursor's bitmap: a BMP without its file header, whose
// height also counts the one-bit mask that follows the pixels.
func decodeMasked(data []byte) (*image.NRGBA, error) {
	var info struct {
		Size, Width, Height uint32
		_, Depth            uint16
		_                   [16]byte
		Colors              uint32
	}
	if _, err := binary.Decode(data, binary.LittleEndian, &info); err != nil {
		return nil, errCutShort
	}
	if info.Colors == 0 && info.Depth <= 8 {
		info.Colors = 1 << info.Depth
	}
	pixelsAt := int(info.Size) + 4*int(info.Colors)

	const fileHeaderSize, offsetField, heightField = 14, 10, 22
	file := append(make([]byte, fileHeaderSize), data...)
	copy(file, "BM")
	binary.LittleEndian.PutUint32(file[offsetField:], uint32(fileHeaderSize+pixelsAt))
	binary.LittleEndian.PutUint32(file[heightField:], info.Height/2)
	img, err := decodeSmall(file)
	if err != nil {
		return nil, err
	}

	w, h := img.Rect.Dx(), img.Rect.Dy()
	stride := func(depth int) int { return (w*depth + 31) / 32 * 4 }
	maskAt := pixelsAt + h*stride(int(info.Depth))
	if maskAt+h*stride(1) > len(data) {
		return nil, errCutShort
	}
	for y := range h {
		row := data[maskAt+(h-1-y)*stride(1):]
		for x := range w {
			if row[x/8]&(0x80>>(x%8)) != 0 {
				img.Pix[img.PixOffset(x, y)+3] = 0
			}
		}
	}
	return img, nil
}
