package picture

import (
	"bytes"
	"image"
	"image/jpeg"
)

func measureJPEG(data []byte) (image.Point, error) {
	config, err := jpeg.DecodeConfig(&strictReader{data})
	return jpegOrientation(data).size(image.Pt(config.Width, config.Height)), err
}

func decodeJPEG(data []byte, size image.Point, _ func(string)) (*image.NRGBA, error) {
	// Each block of 8x8 pixels takes a bit at least.
	if size.X*size.Y/(8*8)/8 > len(data) {
		return nil, tooShortFor(data, size)
	}
	decoded, err := jpeg.Decode(&strictReader{data})
	if err != nil {
		return nil, err
	}
	return jpegOrientation(data).apply(Straight(decoded)), nil
}

// jpegOrientation looks through the segments before the pixels for Exif data.
func jpegOrientation(data []byte) orientation {
	const marker, exifSegment, startOfScan = 0xff, 0xe1, 0xda
	rest := data[2:]
	for len(rest) >= 4 && rest[0] == marker && rest[1] != startOfScan {
		if rest[1] == marker { // padding
			rest = rest[1:]
			continue
		}
		end := min(max(2+int(rest[2])<<8+int(rest[3]), 4), len(rest))
		exif, isExif := bytes.CutPrefix(rest[4:end], []byte(exifPrefix))
		if isExif && rest[1] == exifSegment {
			return exifOrientation(exif)
		}
		rest = rest[end:]
	}
	return orientation{}
}
