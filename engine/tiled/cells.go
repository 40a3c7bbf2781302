package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"slices"
	"strconv"
	"unicode"

	"github.com/klauspost/compress/zstd"

	"example.com/maid/components"
)

// chunk is a rectangle of a layer's cells, and the element that holds them.
type chunk struct {
	*element
	image.Rectangle
}

// readCells returns a tile layer's, and the editor's place for the first of them.
func (l *loader) readCells(layer *element) (_ components.TileMap, first image.Point) {
	data := layer.child("data")
	var chunks []chunk
	var all image.Rectangle
	for e := range data.each("chunk") {
		corner := image.Pt(e.whole("x", 0, -farthest, farthest), e.whole("y", 0, -farthest, farthest))
		size := image.Pt(e.needed("width", 1, farthest), e.needed("height", 1, farthest))
		chunks = append(chunks, chunk{e, image.Rectangle{corner, corner.Add(size)}})
		all = all.Union(chunks[len(chunks)-1].Rectangle)
	}
	if chunks == nil && data != nil && (!l.infinite || len(bytes.TrimSpace(data.content)) > 0) {
		all.Max = image.Pt(layer.whole("width", l.grid.Cells.X, 0, farthest), layer.whole("height", l.grid.Cells.Y, 0, farthest))
		chunks = []chunk{{data, all}}
	}
	if !l.checkRoom(layer, all.Size()) {
		return components.TileMap{}, first
	}
	m, read := components.NewTileMap(all.Dx(), all.Dy()), 0
	for _, c := range chunks {
		if read += c.Dx() * c.Dy(); read > len(m.Tiles) {
			c.fail("the layer's chunks overlap")
		}
		if l.fault == nil {
			l.readChunk(c, data, m, all.Min)
		}
	}
	l.cells += len(m.Tiles)
	return m, all.Min
}

func (l *loader) readChunk(c chunk, data *element, into components.TileMap, first image.Point) {
	count, wanted, at := 0, c.Dx()*c.Dy(), c.Min
	put := func(g gid) bool {
		if count++; count > wanted {
			c.fail("the layer's data has more than its %dx%d cells", c.Dx(), c.Dy())
			return false
		}
		into.Tiles[(at.Y-first.Y)*into.Columns+at.X-first.X] = l.number(g, c.element, at)
		if at.X++; at.X == c.Max.X {
			at = image.Pt(c.Min.X, at.Y+1)
		}
		return l.fault == nil
	}
	if data.oneOf("encoding", "csv", "base64") == "csv" {
		c.eachListed(put)
	} else if err := c.eachPacked(data, put); err != nil {
		c.fail("the layer's data is damaged: %w", err)
	}
	if count < wanted {
		c.fail("the layer's data has %d cells, and not %dx%d", count, c.Dx(), c.Dy())
	}
}

func (c chunk) eachListed(yield func(gid) bool) {
	for field := range bytes.FieldsFuncSeq(c.content, func(r rune) bool { return r == ',' || r <= ' ' }) {
		n, err := strconv.ParseUint(string(field), 10, 32)
		if err != nil {
			place := *c.element
			place.line += bytes.Count(c.content[:bytes.Index(c.content, field)], []byte("\n"))
			place.fail("%.40q is no tile", field)
		}
		if err != nil || !yield(gid(n)) {
			return
		}
	}
}

func (c chunk) eachPacked(data *element, yield func(gid) bool) error {
	packed := fromBase64(c.content)
	unpacked, err := io.NopCloser(packed), error(nil)
	switch data.oneOf("compression", "none", "gzip", "zlib", "zstd") {
	case "gzip":
		unpacked, err = gzip.NewReader(packed)
	case "zlib":
		unpacked, err = zlib.NewReader(packed)
	case "zstd":
		var decoder *zstd.Decoder
		decoder, err = zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxFileSize))
		unpacked = decoder.IOReadCloser()
	}
	if err != nil {
		return err
	}
	defer func() { _ = unpacked.Close() }() // reading has told of any damage
	some := make([]byte, min(4*c.Dx()*c.Dy()+4, 1<<16))
	for {
		n, err := fill(unpacked, some)
		for cell := range slices.Chunk(some[:n], 4) {
			if len(cell) < 4 {
				return io.ErrUnexpectedEOF
			}
			if !yield(gid(binary.LittleEndian.Uint32(cell))) {
				return nil
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// fill is [io.ReadFull], but tells the end of the data from a stream that is cut short.
func fill(r io.Reader, buffer []byte) (n int, err error) {
	for more := 0; n < len(buffer) && err == nil; n += more {
		more, err = r.Read(buffer[n:])
	}
	return n, err
}

func fromBase64(text []byte) io.Reader {
	return base64.NewDecoder(base64.StdEncoding, bytes.NewReader(bytes.Join(bytes.FieldsFunc(text, unicode.IsSpace), nil)))
}
