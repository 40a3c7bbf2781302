package picture

import (
	"bytes"
	"encoding/binary"
	"image"
)

// orientation is what turns a camera's stored picture upright: first the flips,
// and then a swap of rows and columns.
type orientation struct{ flipX, flipY, transpose bool }

// orientations are the values of Exif's tag.
var orientations = map[uint16]orientation{
	2: {flipX: true},
	3: {flipX: true, flipY: true},
	4: {flipY: true},
	5: {transpose: true},
	6: {flipY: true, transpose: true},
	7: {flipX: true, flipY: true, transpose: true},
	8: {flipX: true, transpose: true},
}

const exifPrefix = "Exif\x00\x00"

// exifOrientation reads the tag from the first directory of Exif data. As in
// browsers, damaged data leaves the picture as it is stored.
func exifOrientation(exif []byte) orientation {
	const headerSize, entrySize, valueAt, orientationTag = 8, 12, 8, 0x112
	if len(exif) < headerSize {
		return orientation{}
	}
	var order binary.ByteOrder = binary.BigEndian
	if bytes.HasPrefix(exif, []byte("II")) {
		order = binary.LittleEndian
	}
	directory := exif[min(order.Uint32(exif[4:]), uint32(len(exif)-2)):]
	entries := directory[2:]
	for range min(int(order.Uint16(directory)), len(entries)/entrySize) {
		if order.Uint16(entries) == orientationTag {
			return orientations[order.Uint16(entries[valueAt:])]
		}
		entries = entries[entrySize:]
	}
	return orientation{}
}

// size returns the upright size of a picture.
func (o orientation) size(stored image.Point) image.Point {
	if o.transpose {
		return image.Pt(stored.Y, stored.X)
	}
	return stored
}

// apply returns the upright picture.
func (o orientation) apply(stored *image.NRGBA) *image.NRGBA {
	if o == (orientation{}) {
		return stored
	}
	size := stored.Rect.Size()
	upright := image.NewNRGBA(image.Rectangle{Max: o.size(size)})
	for y := range size.Y {
		for x := range size.X {
			to := image.Pt(x, y)
			if o.flipX {
				to.X = size.X - 1 - x
			}
			if o.flipY {
				to.Y = size.Y - 1 - y
			}
			if o.transpose {
				to.X, to.Y = to.Y, to.X
			}
			upright.SetNRGBA(to.X, to.Y, stored.NRGBAAt(x, y))
		}
	}
	return upright
}
