package picture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/flate"
)

// bandBytes is about how much of a picture is deflated by itself. It is a constant,
// so that the file does not depend on the number of processors.
const bandBytes = 512 << 10

// WritePNG writes an image with 8 bits a channel: as RGB if it is opaque, and
// otherwise with straight alpha.
func WritePNG(w io.Writer, m image.Image) error {
	size := m.Bounds().Size()
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > math.MaxInt32 {
		return png.FormatError(fmt.Sprintf("invalid image size: %dx%d", size.X, size.Y))
	}
	source, channels := straightOrOpaque(m)
	rows := max(1, bandBytes/(channels*size.X))
	bands := make([]pngBand, (size.Y+rows-1)/rows)
	var taken atomic.Int64
	work := func() {
		e := bandEncoders.Get().(*bandEncoder)
		defer bandEncoders.Put(e)
		for i := int(taken.Add(1)) - 1; i < len(bands); i = int(taken.Add(1)) - 1 {
			bands[i] = e.encode(source, channels, i*size.Y/len(bands), (i+1)*size.Y/len(bands))
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(bands)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	return writeChunks(w, size, channels, bands)
}

// straightOrOpaque returns an image's straight pixels, and how many of their channels are to be stored.
func straightOrOpaque(m image.Image) (straight *image.NRGBA, channels int) {
	if m, ok := m.(*image.RGBA); ok {
		if view := (*image.NRGBA)(m); isOpaque(view) {
			return view, 3
		}
	}
	if straight = adopt(m); isOpaque(straight) {
		return straight, 3
	}
	return straight, 4
}

// isOpaque is the image's own Opaque, on whole words.
func isOpaque(m *image.NRGBA) bool {
	const alphas = 0xff000000_ff000000
	for y := range m.Rect.Dy() {
		all, rest := uint64(alphas), m.Pix[y*m.Stride:][:4*m.Rect.Dx()]
		for ; len(rest) >= 16; rest = rest[16:] {
			all &= binary.LittleEndian.Uint64(rest) & binary.LittleEndian.Uint64(rest[8:])
		}
		for ; len(rest) > 0; rest = rest[4:] {
			all &= uint64(rest[3])<<24 | 0xff<<56
		}
		if all != alphas {
			return false
		}
	}
	return true
}

// pngBand is some rows as deflate blocks that end on a whole byte, so that bands can be joined.
type pngBand struct {
	deflated *bytes.Buffer
	checksum adler // of the filtered rows
}

type bandEncoder struct {
	filtered []byte
	sample   []byte
	writers  map[int]*flate.Writer // by level
}

var (
	bandEncoders = sync.Pool{New: func() any { return &bandEncoder{writers: map[int]*flate.Writer{}} }}
	bandBuffers  = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

func (e *bandEncoder) encode(m *image.NRGBA, channels, from, to int) pngBand {
	e.filtered = filterRows(e.filtered, m, channels, from, to)
	band := pngBand{bandBuffers.Get().(*bytes.Buffer), adlerOf(e.filtered)}
	e.deflate(band.deflated, e.filtered, e.chooseLevel(band.deflated))
	return band
}

// chooseLevel tries a sample of the filtered rows. In a photograph, looking for
// repeats takes most of the time and finds few. In a flat picture a
// thorough search is quick, and makes the file several times smaller.
func (e *bandEncoder) chooseLevel(scratch *bytes.Buffer) int {
	const (
		pieces, pieceBytes = 4, 8 << 10
		flatRatio          = 6
		thorough           = 8 // 9 takes seven times as long
	)
	if len(e.filtered) <= 2*pieces*pieceBytes {
		return thorough
	}
	e.sample = e.sample[:0]
	for i := range pieces {
		middle := (2*i + 1) * len(e.filtered) / (2 * pieces)
		e.sample = append(e.sample, e.filtered[middle-pieceBytes/2:][:pieceBytes]...)
	}
	e.deflate(scratch, e.sample, flate.BestSpeed)
	withRepeats := scratch.Len()
	if withRepeats < len(e.sample)/flatRatio {
		return thorough
	}
	if e.deflate(scratch, e.sample, flate.HuffmanOnly); scratch.Len() < withRepeats+withRepeats/16 {
		return flate.HuffmanOnly
	}
	return flate.BestSpeed
}

// deflate cannot fail, since its levels are valid and it writes to memory.
func (e *bandEncoder) deflate(to *bytes.Buffer, data []byte, level int) {
	to.Reset()
	w := e.writers[level]
	if w == nil {
		w, _ = flate.NewWriter(to, level)
		e.writers[level] = w
	}
	w.Reset(to)
	_, _ = w.Write(data)
	_ = w.Flush()
}

func writeChunks(w io.Writer, size image.Point, channels int, bands []pngBand) error {
	const (
		signature  = "\x89PNG\r\n\x1a\n"
		rgb, rgba  = 2, 6
		zlibHeader = "\x78\x01"
		lastBlock  = "\x03\x00" // which is empty
	)
	header := binary.BigEndian.AppendUint64(nil, uint64(size.X)<<32|uint64(size.Y))
	header = append(header, 8, rgb, 0, 0, 0)
	if channels == 4 {
		header[9] = rgba
	}
	file := chunkWriter{to: w}
	file.write([]byte(signature))
	file.chunk("IHDR", header)
	checksum, before := adlerOf(nil), []byte(zlibHeader)
	for i, band := range bands {
		checksum = checksum.then(band.checksum)
		if i == len(bands)-1 {
			band.deflated.Write(binary.BigEndian.AppendUint32([]byte(lastBlock), checksum.value()))
		}
		file.chunk("IDAT", before, band.deflated.Bytes())
		before = nil
		bandBuffers.Put(band.deflated)
	}
	file.chunk("IEND")
	return file.err
}

// chunkWriter keeps its first error, and writes nothing after it.
type chunkWriter struct {
	to  io.Writer
	err error
}

func (w *chunkWriter) write(data []byte) {
	if w.err == nil && len(data) > 0 {
		_, w.err = w.to.Write(data)
	}
}

func (w *chunkWriter) chunk(name string, parts ...[]byte) {
	length, crc := 0, crc32.ChecksumIEEE([]byte(name))
	for _, part := range parts {
		length, crc = length+len(part), crc32.Update(crc, crc32.IEEETable, part)
	}
	w.write(append(binary.BigEndian.AppendUint32(nil, uint32(length)), name...))
	for _, part := range parts {
		w.write(part)
	}
	w.write(binary.BigEndian.AppendUint32(nil, crc))
}
