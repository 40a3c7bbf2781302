package savefile

import (
	"image"

	"example.com/maid/internal/asset/picture"
)

// MaxThumbnailPixels keeps a thumbnail within MaxSize.
const MaxThumbnailPixels = MaxSize / 4

// ReadThumbnail decodes a SAVE##.STH.
func ReadThumbnail(file []byte) (*image.NRGBA, error) {
	if size, err := picture.Measure(file); err == nil && size.X*size.Y > MaxThumbnailPixels {
		return nil, errTooLarge
	}
	return picture.Decode(file)
}

// bmpHeader is a BMP's file header of 14 bytes, and its info header of 40.
type bmpHeader struct {
	Signature     [2]byte
	Size          uint32
	_             uint32
	PixelsOffset  uint32
	InfoSize      uint32
	Width, Height int32
	Planes, Depth uint16
	_             uint32 // not compressed
	PixelsSize    uint32
	_             [4]uint32
}

// WriteThumbnail returns a SAVE##.STH, which is a BMP of 24 bits.
func WriteThumbnail(thumbnail *image.NRGBA) []byte {
	const fileHeaderSize, infoSize = 14, 40
	bounds := thumbnail.Rect
	stride := (3*bounds.Dx() + wordSize - 1) / wordSize * wordSize
	pixelsSize := uint32(stride * bounds.Dy())
	file := put(nil, bmpHeader{
		Signature:    [2]byte{'B', 'M'},
		Size:         infoSize + pixelsSize, // the original leaves out the file header
		PixelsOffset: fileHeaderSize + infoSize,
		InfoSize:     infoSize,
		Width:        int32(bounds.Dx()),
		Height:       int32(bounds.Dy()),
		Planes:       1,
		Depth:        24,
		PixelsSize:   pixelsSize,
	})
	for y := bounds.Max.Y - 1; y >= bounds.Min.Y; y-- {
		end := len(file) + stride
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			c := thumbnail.NRGBAAt(x, y)
			file = append(file, c.B, c.G, c.R)
		}
		file = padded(file, end)
	}
	return file
}
