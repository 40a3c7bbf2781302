package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"slices"

	"golang.org/x/image/webp"
)

func measureWebP(data []byte) (image.Point, error) {
	config, err := webp.DecodeConfig(&strictReader{data})
	if err != nil {
		return image.Point{}, err
	}
	return webpOrientation(data).size(image.Pt(config.Width, config.Height)), nil
}

// webpOrientation allows for the prefix of JPEG's Exif data, which some writers copy.
func webpOrientation(data []byte) orientation {
	exif, _ := webpChunk(data, "EXIF")
	return exifOrientation(bytes.TrimPrefix(exif, []byte(exifPrefix)))
}

// decodeWebP returns the first frame of an animation.
func decodeWebP(data []byte, size image.Point, _ func(string)) (*image.NRGBA, error) {
	var at image.Point
	turn := webpOrientation(data)
	size = turn.size(size) // as it is stored
	if frame, animated := webpChunk(data, "ANMF"); animated {
		var err error
		if data, at, err = stillWebP(frame, size); err != nil {
			return nil, err
		}
	}
	decoded, err := webp.Decode(&strictReader{data})
	if err != nil {
		return nil, err
	}
	return turn.apply(onCanvas(webpPixels(decoded), at, size)), nil
}

// webpChunk returns what the file has of its first chunk with a tag.
func webpChunk(data []byte, tag string) (content []byte, found bool) {
	const fileHeader, chunkHeader = 12, 8
	for rest := data[fileHeader:]; len(rest) >= chunkHeader; {
		size := int64(binary.LittleEndian.Uint32(rest[4:]))
		if string(rest[:4]) == tag {
			return rest[chunkHeader:min(chunkHeader+size, int64(len(rest)))], true
		}
		rest = rest[min(chunkHeader+size+size%2, int64(len(rest))):]
	}
	return nil, false
}

// stillWebP makes a file of one frame, since the decoder knows no animations.
// It also returns the frame's place.
func stillWebP(frame []byte, canvas image.Point) (file []byte, at image.Point, err error) {
	const frameHeader, hasAlpha = 16, 0x10
	if len(frame) < frameHeader {
		return nil, at, errCutShort
	}
	field := func(i int) int { return int(binary.LittleEndian.Uint32(frame[3*i:]) & 0xffffff) }
	at = image.Pt(2*field(0), 2*field(1))
	last := at.Add(image.Pt(field(2), field(3)))
	if !last.In(image.Rectangle{Max: canvas}) {
		return nil, at, errors.New("its first frame lies outside the picture")
	}
	flags := make([]byte, 4)
	if bytes.HasPrefix(frame[frameHeader:], []byte("ALPH")) {
		flags[0] = hasAlpha
	}
	sides := frame[6:12]
	body := slices.Concat([]byte("WEBPVP8X\x0a\x00\x00\x00"), flags, sides, frame[frameHeader:])
	return append(appendWords([]byte("RIFF"), len(body)), body...), at, nil
}

func webpPixels(decoded image.Image) *image.NRGBA {
	switch lossy := decoded.(type) {
	case *image.YCbCr:
		return fromStudioRange(lossy)
	case *image.NYCbCrA:
		img := fromStudioRange(&lossy.YCbCr)
		for y := range img.Rect.Dy() {
			pixels := row(img, y)
			for x := range img.Rect.Dx() {
				pixels[4*x+3] = lossy.A[lossy.AOffset(x, y)]
			}
		}
		return img
	}
	return adopt(decoded)
}

// fromStudioRange converts the planes of a lossy WebP, in which black is 16 and white 235.
// Package image would take them for JPEG's, and wash the colours out. It would also give
// each chroma sample a square of 2x2 pixels, which makes steps in a coloured edge. Here a
// pixel mixes the four nearest samples, and gets the bytes that libwebp gives it.
func fromStudioRange(planes *image.YCbCr) *image.NRGBA {
	img := image.NewNRGBA(planes.Rect)
	size := img.Rect.Size()
	for y := range size.Y {
		pixels, lumas := row(img, y), planes.Y[y*planes.YStride:]
		near, far := y/2*planes.CStride, secondNearest(y, size.Y)*planes.CStride
		for x := range size.X {
			own, beside := x/2, secondNearest(x, size.X)
			mix := func(c []byte) int {
				return (9*int(c[near+own]) + 3*int(c[near+beside]) + 3*int(c[far+own]) + int(c[far+beside]) + 8) >> 4
			}
			*(*pixel)(pixels[4*x:]) = studioPixel(int(lumas[x]), mix(planes.Cb), mix(planes.Cr))
		}
	}
	return img
}

// secondNearest returns the chroma sample that is next to a pixel's own, in a row or column of pixels.
func secondNearest(pixel, pixels int) int {
	return min(max(pixel/2-1+pixel%2*2, 0), (pixels-1)/2)
}

// studioPixel applies BT.601 with libwebp's rounding: the coefficients have 14 bits of
// fraction, and each product is cut to 6.
func studioPixel(y, blue, red int) pixel {
	level := func(scaled int) byte { return byte(min(max(scaled>>6, 0), 255)) }
	luma := 19077 * y >> 8
	return pixel{
		level(luma + 26149*red>>8 - 14234),
		level(luma - 6419*blue>>8 - 13320*red>>8 + 8708),
		level(luma + 33050*blue>>8 - 17685),
		255,
	}
}
