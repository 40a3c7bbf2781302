package picture

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"iter"

	"example.com/maid/internal/asset/foreign"
)

func measureJPEG(data []byte) (image.Point, error) {
	config, err := jpeg.DecodeConfig(&strictReader{data})
	return jpegOrientation(data).size(image.Pt(config.Width, config.Height)), nameJPEG(err, data)
}

func decodeJPEG(data []byte, size image.Point, _ func(string)) (*image.NRGBA, error) {
	// Each block of 8x8 pixels takes a bit at least.
	if size.X*size.Y/(8*8)/8 > len(data) {
		return nil, tooShortFor(data, size)
	}
	decoded, err := jpeg.Decode(&strictReader{data})
	if err != nil {
		return nil, nameJPEG(err, data)
	}
	return jpegOrientation(data).apply(Straight(decoded)), nil
}

// nameJPEG turns the decoder's word that it lacks a feature into the name of that kind of JPEG.
func nameJPEG(err error, data []byte) error {
	var lacking jpeg.UnsupportedError
	if !errors.As(err, &lacking) {
		return err
	}
	what := "a JPEG image of an unusual kind (" + string(lacking) + ")"
	for marker, content := range jpegSegments(data) {
		const baseline, progressive, lossless, arithmetic, progressiveArithmetic = 0xc0, 0xc2, 0xc3, 0xc9, 0xca
		switch {
		case marker == arithmetic || marker == progressiveArithmetic:
			return foreign.NeedsCommand("a JPEG image with arithmetic coding", "jpegtran -copy all -outfile out.jpg in.jpg")
		case marker == lossless:
			what = "a lossless JPEG image"
		case marker >= baseline && marker <= progressive && bytes.HasPrefix(content, []byte{12}):
			what = "a 12-bit JPEG image"
		}
	}
	return foreign.Unsupported(what, foreign.Picture, "jpg")
}

func jpegOrientation(data []byte) orientation {
	const exifSegment = 0xe1
	for marker, content := range jpegSegments(data) {
		if exif, isExif := bytes.CutPrefix(content, []byte(exifPrefix)); isExif && marker == exifSegment {
			return exifOrientation(exif)
		}
	}
	return orientation{}
}

// jpegSegments yields the marker and the content of each segment before the pixels.
func jpegSegments(data []byte) iter.Seq2[byte, []byte] {
	const prefix, startOfScan = 0xff, 0xda
	return func(yield func(byte, []byte) bool) {
		for rest := data[2:]; len(rest) >= 4 && rest[0] == prefix && rest[1] != startOfScan; {
			if rest[1] == prefix { // padding
				rest = rest[1:]
				continue
			}
			end := min(max(2+int(rest[2])<<8+int(rest[3]), 4), len(rest))
			if !yield(rest[1], rest[4:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}
