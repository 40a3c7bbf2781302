// Package picture reads PNG, BMP, AGF, JPEG, GIF and WebP images as straight 8-bit
// RGBA, and writes the first three. A file's content tells its format; its name
// never does. No decoder uses floats, so all processors get the same bytes.
package picture

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"example.com/maid/internal/asset/foreign"
)

// MaxSide is the most pixels that an image may be wide or high.
const MaxSide = 16384

// MaxFileSize is room for the largest image at four bytes a pixel, and its headers.
const MaxFileSize = 4*MaxSide*MaxSide + 1<<20

// Format is an image file format.
type Format struct {
	name    string
	tags    []string // a file starts with one of these, in which ? is any byte
	measure func(data []byte) (image.Point, error)
	decode  func(data []byte, size image.Point, warn func(string)) (*image.NRGBA, error)
	encode  func(w io.Writer, img *image.NRGBA) error
}

// The formats that can be written.
var (
	PNG = &Format{"PNG", []string{"\x89PNG"}, measurePNG, decodePNG, encodePNG}
	BMP = &Format{"BMP", []string{"BM"}, measureBMP, decodeBMP, encodeBMP}
	AGF = &Format{"AGF", []string{"ACGF", "\x00\x00\x00\x00"}, measureAGF, decodeAGF, encodeAGF}

	writable = []*Format{PNG, BMP, AGF}
)

var formats = []*Format{
	PNG, BMP, AGF,
	{"JPEG", []string{"\xff\xd8\xff"}, measureJPEG, decodeJPEG, nil},
	{"GIF", []string{"GIF87a", "GIF89a"}, measureGIF, decodeGIF, nil},
	{"WebP", []string{"RIFF????WEBP"}, measureWebP, decodeWebP, nil},
}

var errCutShort = errors.New("the file is cut short")

func (f *Format) String() string { return f.name }

// Encode writes an image so that Decode gives back exactly its pixels.
func (f *Format) Encode(w io.Writer, img *image.NRGBA) error { return f.encode(w, img) }

// Named returns the format to write for a name or a file ending, in any letter
// case, or nil.
func Named(name string) *Format {
	for _, f := range writable {
		if strings.EqualFold(strings.TrimPrefix(name, "."), f.name) {
			return f
		}
	}
	return nil
}

// detect tells a file's format from its first bytes.
func detect(data []byte) (*Format, error) {
	for _, f := range formats {
		for _, tag := range f.tags {
			if startsWith(data, tag) {
				return f, nil
			}
		}
	}
	return nil, foreign.Refuse(data, foreign.Picture)
}

func startsWith(data []byte, tag string) bool {
	return len(data) >= len(tag) && slices.EqualFunc(data[:len(tag)], []byte(tag),
		func(got, want byte) bool { return got == want || want == '?' })
}

func tooShortFor(data []byte, size image.Point) error {
	return fmt.Errorf("cut short: %d bytes cannot hold the %dx%d pixels that the header claims",
		len(data), size.X, size.Y)
}

// Measure returns an image's size from its header alone. Both sides are between
// 1 and MaxSide.
func Measure(data []byte) (image.Point, error) {
	_, size, err := identify(data)
	return size, err
}

// Decode returns the pixels of an image file. They share no memory with data.
func Decode(data []byte) (*image.NRGBA, error) {
	return DecodeAndWarn(data, func(string) {})
}

// DecodeAndWarn is Decode that also tells of damage that it could work around.
func DecodeAndWarn(data []byte, warn func(string)) (*image.NRGBA, error) {
	format, size, err := identify(data)
	if err != nil {
		return nil, err
	}
	img, err := format.decode(data, size, warn)
	if err != nil {
		return nil, format.explain(err, data)
	}
	return img, nil
}

func identify(data []byte) (*Format, image.Point, error) {
	format, err := detect(data)
	if err != nil {
		return nil, image.Point{}, err
	}
	size, err := format.measure(data)
	switch {
	case err != nil:
	case size.X < 1 || size.Y < 1:
		err = fmt.Errorf("the header claims %dx%d pixels", size.X, size.Y)
	case size.X > MaxSide || size.Y > MaxSide:
		err = fmt.Errorf("the header claims %dx%d pixels, past the limit of %d a side",
			size.X, size.Y, MaxSide)
	default:
		return format, size, nil
	}
	return nil, image.Point{}, format.explain(err, data)
}

func (f *Format) explain(err error, data []byte) error {
	if errors.Is(err, foreign.ErrUnsupported) {
		return err
	}
	if errors.Is(err, errCutShort) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = fmt.Errorf("offset %#x: %w", len(data), errCutShort)
	}
	return fmt.Errorf("bad %s image: %w", f, err)
}

// strictReader makes reading past the end an error, where a decoder would
// otherwise take it for the end of the image.
type strictReader struct{ rest []byte }

func (r *strictReader) Read(p []byte) (int, error) {
	if len(r.rest) == 0 {
		return 0, errCutShort
	}
	n := copy(p, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}
