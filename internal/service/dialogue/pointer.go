package dialogue

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world"
)

// Pointer is the resource of a world that holds the pointer's picture, for a
// window to show. Without an Image the pointer is the desktop's own.
type Pointer struct {
	Image *image.NRGBA
	Tip   image.Point
}

const maxPointerSide = 256

func (s *Service) setPointerImage(m *vm.Machine) error {
	file := m.Resource(0)
	if s.config.Read == nil || m.Err() != nil {
		return nil
	}
	pointer, known := s.pointers[file]
	if !known {
		const loadSteps = 100_000
		m.Charge(loadSteps)
		data, err := s.config.Read(file)
		if err == nil {
			if pointer, err = decodePointer(data); err != nil {
				err = fmt.Errorf("%s: %w", file, err)
			}
		}
		if err != nil && s.config.Scene {
			return err
		} else if err != nil {
			m.Warnf("%v", err)
		}
		s.pointers[file] = pointer
	}
	*world.Resource[Pointer](s.world) = pointer
	return nil
}

// decodePointer reads an image, or the first picture of a Windows cursor file.
func decodePointer(data []byte) (p Pointer, err error) {
	if !bytes.HasPrefix(data, []byte("\x00\x00\x02\x00")) {
		p.Image, err = decodeSmall(data)
		return p, err
	}
	var directory struct {
		_            [10]byte
		TipX, TipY   uint16
		Size, Offset uint32
	}
	if _, err := binary.Decode(data, binary.LittleEndian, &directory); err != nil || int(directory.Offset) > len(data) {
		return p, errCursorCut
	}
	p.Tip, data = image.Pt(int(directory.TipX), int(directory.TipY)), data[directory.Offset:]
	if bytes.HasPrefix(data, []byte("\x89PNG")) {
		p.Image, err = decodeSmall(data)
	} else {
		p.Image, err = decodeMasked(data)
	}
	return p, err
}

var errCursorCut = errors.New("the cursor file is cut short")

func decodeSmall(data []byte) (*image.NRGBA, error) {
	if size, err := picture.Measure(data); err == nil && max(size.X, size.Y) > maxPointerSide {
		return nil, fmt.Errorf("a pointer of %dx%d is past the limit of %d pixels a side", size.X, size.Y, maxPointerSide)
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
		return nil, errCursorCut
	}
	if info.Colors == 0 && info.Depth <= 8 {
		info.Colors = 1 << info.Depth
	}
	const fileHeader, heightAt = 14, 22
	pixelsAt := int(info.Size) + 4*int(info.Colors)
	file := slices.Concat(binary.LittleEndian.AppendUint32([]byte("BM\x00\x00\x00\x00\x00\x00\x00\x00"), uint32(fileHeader+pixelsAt)), data)
	binary.LittleEndian.PutUint32(file[heightAt:], info.Height/2)
	img, err := decodeSmall(file)
	if err != nil {
		return nil, err
	}
	w, h := img.Rect.Dx(), img.Rect.Dy()
	stride := func(depth int) int { return (w*depth + 31) / 32 * 4 }
	maskAt := pixelsAt + h*stride(int(info.Depth))
	if maskAt+h*stride(1) > len(data) {
		return nil, errCursorCut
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
