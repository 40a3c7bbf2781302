package picture

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"example.com/maid/internal/asset/lzss"
)

// An AGF file is a header, a section that describes a Windows bitmap, a section
// of its rows and, if its type says so, a header and a section for its alpha.
const (
	agfTypeAt     = 4
	agfHeaderSize = 12

	agfOpaque    = 1
	agfWithAlpha = 2

	// Offsets in the first section: a BMP file header and two bytes come first.
	agfInfoAt    = bmpInfoAt + 2
	agfPaletteAt = agfInfoAt + infoSize

	alphaTag        = "ACIF"
	alphaHeaderSize = 24
)

// readAGFHeader returns the bitmap's layout and the offset of its rows' section.
func readAGFHeader(data []byte) (b bitmap, rowsAt int, err error) {
	if len(data) < agfHeaderSize {
		return bitmap{}, 0, errCutShort
	}
	if kind := u32(data[agfTypeAt:]); kind != agfOpaque && kind != agfWithAlpha {
		return bitmap{}, 0, fmt.Errorf("offset %#x: the type is %d, not 1 or 2", agfTypeAt, kind)
	}
	section, err := lzss.SectionAt(data, agfHeaderSize)
	if err != nil {
		return bitmap{}, 0, err
	}
	info, err := section.Head(agfPaletteAt + 4*len(palette{}))
	if err != nil {
		return bitmap{}, 0, err
	}
	if len(info) < agfInfoAt+infoCompression {
		return bitmap{}, 0, fmt.Errorf("offset %#x: %d bytes are too few to describe a bitmap",
			section.Offset, len(info))
	}
	b = readBitmap(info[agfInfoAt:])
	if !slices.Contains([]int{1, 4, 8, 24, 32}, b.depth) {
		return bitmap{}, 0, fmt.Errorf("offset %#x: the depth is %d bits, not 1, 4, 8, 24 or 32",
			section.Offset, b.depth)
	}
	b.colors = newPalette()
	for i, at := 0, agfPaletteAt; at+4 <= len(info); i, at = i+1, at+4 {
		b.colors[i] = pixel{info[at+2], info[at+1], info[at], 0xff}
	}
	return b, section.End(), nil
}

func measureAGF(data []byte) (image.Point, error) {
	b, _, err := readAGFHeader(data)
	return b.size, err
}

func decodeAGF(data []byte, _ image.Point, warn func(string)) (*image.NRGBA, error) {
	b, rowsAt, err := readAGFHeader(data)
	if err != nil {
		return nil, err
	}
	section, err := lzss.SectionAt(data, rowsAt)
	if err != nil {
		return nil, err
	}
	if section.Size < int64(b.length()) {
		return nil, fmt.Errorf("offset %#x: %dx%d pixels need %d bytes, but their section holds %d",
			rowsAt, b.size.X, b.size.Y, b.length(), section.Size)
	}
	rows, err := section.Open(b.length())
	if err != nil {
		return nil, err
	}
	// The plane is needed first, but damage is told in the order of the file.
	var plane []byte
	var warning string
	var planeErr error
	if u32(data[agfTypeAt:]) == agfWithAlpha && startsAlpha(data[section.End():]) {
		plane, warning, planeErr = readAlphaPlane(data, section.End()+alphaHeaderSize, b.size)
	}
	img, err := unpackAGF(b, rows, plane)
	if err = cmp.Or(err, planeErr); err != nil {
		return nil, err
	}
	if warning != "" {
		warn(warning)
	}
	return img, nil
}

// unpackAGF converts each row as soon as it is expanded, while the processor's cache still has it.
func unpackAGF(b bitmap, rows *lzss.Reader, plane []byte) (*image.NRGBA, error) {
	img, alphas := newImage(b.size), opaqueRow(b.size.X)
	for i := range b.size.Y {
		stored, err := rows.Next(b.stride())
		if err != nil {
			return nil, err
		}
		y := b.flipped(i)
		if plane != nil {
			alphas = plane[y*b.size.X:][:b.size.X]
		}
		b.unpackRow(row(img, y), stored, alphas)
	}
	return img, nil
}

// startsAlpha reports whether the alpha header, or a stump of it, comes next.
func startsAlpha(rest []byte) bool {
	return len(rest) > 0 && strings.HasPrefix(alphaTag, string(rest[:min(len(rest), len(alphaTag))]))
}

// readAlphaPlane returns one byte a pixel, top row first and unpadded, or a warning
// if the plane does not fit the image.
func readAlphaPlane(data []byte, offset int, size image.Point) (plane []byte, warning string, err error) {
	section, err := lzss.SectionAt(data, offset)
	if err != nil {
		return nil, "", err
	}
	if section.Size != int64(size.X*size.Y) {
		const misfit = "offset %#x: an alpha plane of %d bytes does not fit %dx%d pixels, so the image is opaque"
		return nil, fmt.Sprintf(misfit, offset, section.Size, size.X, size.Y), nil
	}
	plane, err = section.Head(size.X * size.Y)
	return plane, "", err
}

// encodeAGF writes 24 bits a pixel, and an alpha plane unless the image is opaque.
func encodeAGF(w io.Writer, img *image.NRGBA) error {
	b := bitmap{size: img.Rect.Size(), depth: 24}
	kind := agfWithAlpha
	if img.Opaque() {
		kind = agfOpaque
	}
	info := b.infoHeader(bmpPlain)
	file := appendWords([]byte("ACGF"), kind, 0)
	file = lzss.AppendSection(file, slices.Concat(b.fileHeader(info), []byte{0, 0}, info))
	file = lzss.AppendSection(file, b.pack(img))
	if kind == agfWithAlpha {
		plane := alphaPlane(img)
		file = appendWords(append(file, alphaTag...), kind, 0, len(plane), b.size.X, b.size.Y)
		file = lzss.AppendSection(file, plane)
	}
	_, err := w.Write(file)
	return err
}

func alphaPlane(img *image.NRGBA) []byte {
	plane := make([]byte, 0, img.Rect.Dx()*img.Rect.Dy())
	for y := range img.Rect.Dy() {
		for p := range slices.Chunk(row(img, y), 4) {
			plane = append(plane, p[3])
		}
	}
	return plane
}
