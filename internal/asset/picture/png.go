package picture

import (
	"errors"
	"image"
	"image/png"
	"io"
)

// Offsets in a PNG file, whose first chunk is always its header.
const (
	pngDepthAt     = 24
	pngColorTypeAt = 25
)

// maxInflation bounds how many bytes one deflated byte yields.
const maxInflation = 1032

// pngChannels gives the samples in a pixel of each colour type.
var pngChannels = map[byte]int64{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}

func measurePNG(data []byte) (image.Point, error) {
	config, err := png.DecodeConfig(&strictReader{data})
	return image.Pt(config.Width, config.Height), err
}

func decodePNG(data []byte, size image.Point, _ func(string)) (*image.NRGBA, error) {
	bits := int64(size.X) * int64(size.Y) * int64(data[pngDepthAt]) * pngChannels[data[pngColorTypeAt]]
	if bits/8 > int64(len(data))*maxInflation {
		return nil, tooShortFor(data, size)
	}
	file := &strictReader{data}
	decoded, err := png.Decode(file)
	if len(file.rest) == 0 && errors.Is(err, png.FormatError("not enough pixel data")) {
		return nil, errCutShort
	}
	if err != nil {
		return nil, err
	}
	return adopt(decoded), nil
}

func encodePNG(w io.Writer, img *image.NRGBA) error { return png.Encode(w, img) }
