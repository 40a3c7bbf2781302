package record

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math"
	"slices"
)

// hundredths is GIF's unit of time.
type hundredths int

const (
	shortestDelay hundredths = 2 // browsers stretch a shorter one to 10
	longestDelay  hundredths = math.MaxUint16
)

// gifWriter streams an animated GIF, which image/gif cannot do. Each picture
// holds only the pixels that changed, with a palette of its own.
type gifWriter struct {
	out    io.Writer
	config Config
	frames int
	lanes  *lanes[*gifTask]

	shown image.RGBA // what the pictures sent to the lanes add up to
	// A picture waits for the next, which gives its delay. The one before it
	// waits too, in case the run ends too soon for the last to be shown.
	earlier, latest timedPicture
}

type timedPicture struct {
	image.RGBA
	start hundredths
}

func newGIF(w io.Writer, config Config) Sink {
	g := &gifWriter{out: w, config: config}
	g.lanes = newLanes(config.Size, func() *gifTask { return &gifTask{out: w} })
	return g
}

// startOf gives the time of a frame. Above 50 frames a second, several share
// one, and the last of them is shown. An even grid moves more smoothly than
// the nearest hundredth would.
func (g *gifWriter) startOf(frame int) hundredths {
	if g.config.FPS > 50 {
		return shortestDelay * hundredths((frame*50+25)/g.config.FPS) // the step that holds its middle
	}
	return hundredths(divideRounding(frame*100, g.config.FPS))
}

func divideRounding(n, d int) int { return (2*n + d) / (2 * d) }

func (g *gifWriter) Add(frame Frame) error {
	start := g.startOf(g.frames)
	g.frames++
	switch {
	case g.frames == 1:
		if _, err := g.out.Write(gifHeader(g.config.Size)); err != nil {
			return err
		}
	case frame.Repeats:
		return nil
	case start > g.latest.start:
		if err := g.send(&g.earlier, g.latest.start); err != nil {
			return err
		}
		g.earlier, g.latest = g.latest, g.earlier
	}
	g.latest.start = start
	copyPicture(&g.latest.RGBA, frame.Picture, frame.Picture.Rect)
	return nil
}

func (g *gifWriter) Commit() error {
	if g.frames == 0 {
		return errors.New("a GIF needs at least one frame")
	}
	end := max(shortestDelay, hundredths(divideRounding(g.frames*100, g.config.FPS)))
	g.latest.start = min(g.latest.start, end-shortestDelay)
	if g.latest.start-g.earlier.start < shortestDelay {
		g.latest.start = g.earlier.start
	}
	if err := g.send(&g.earlier, g.latest.start); err != nil {
		return err
	}
	if err := g.send(&g.latest, end); err != nil {
		return err
	}
	if err := g.lanes.flush(); err != nil {
		return err
	}
	_, err := g.out.Write([]byte{gifTrailer})
	return err
}

func (g *gifWriter) Discard() {}

// send encodes a picture that lasts until end, if that leaves it any time.
func (g *gifWriter) send(picture *timedPicture, end hundredths) error {
	for left := end - picture.start; left > 0; {
		delay := left
		if delay > longestDelay {
			delay = longestDelay - shortestDelay
		}
		left -= delay
		err := g.lanes.start(func(t *gifTask) {
			t.delay = delay
			t.take(&picture.RGBA, &g.shown)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// The bytes that start GIF's blocks.
const (
	gifExtension = 0x21
	gifImage     = 0x2c
	gifTrailer   = 0x3b
)

func gifHeader(size image.Point) []byte {
	header := appendWords([]byte("GIF89a"), size.X, size.Y)
	header = append(header, 0x70, 0, 0) // 8 bits a channel, no global palette
	header = append(header, gifExtension, 0xff, 11)
	return append(header, "NETSCAPE2.0\x03\x01\x00\x00\x00"...) // loop for ever
}

func appendWords(b []byte, words ...int) []byte {
	for _, word := range words {
		b = binary.LittleEndian.AppendUint16(b, uint16(word))
	}
	return b
}

type gifTask struct {
	out   io.Writer
	delay hundredths
	patch image.RGBA // the area that changed, with alpha 0 where a pixel did not

	quantizer  quantizer
	compressor lzw.Writer
	compressed bytes.Buffer
	encoded    []byte
}

// take makes the patch that turns shown into picture, and applies it.
func (t *gifTask) take(picture, shown *image.RGBA) {
	if shown.Pix == nil {
		*shown = *image.NewRGBA(picture.Rect) // alpha 0 differs from every pixel
	}
	area := changedArea(picture, shown)
	copyPicture(&t.patch, picture, area)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		patch, old := row(&t.patch, y), shown.Pix[shown.PixOffset(area.Min.X, y):]
		for x := 0; x < len(patch); x += 4 {
			if pixel := [4]byte(patch[x:]); pixel == [4]byte(old[x:]) {
				patch[x+3] = 0
			} else {
				*(*[4]byte)(old[x:]) = pixel
			}
		}
	}
}

// changedArea returns the bounds of the pixels that differ, or else one pixel,
// since GIF has no empty picture.
func changedArea(a, b *image.RGBA) image.Rectangle {
	var area image.Rectangle
	for y := a.Rect.Min.Y; y < a.Rect.Max.Y; y++ {
		rowA, rowB := row(a, y), row(b, y)
		if bytes.Equal(rowA, rowB) {
			continue
		}
		first, last := 0, len(rowA)-1
		for rowA[first] == rowB[first] {
			first++
		}
		for rowA[last] == rowB[last] {
			last--
		}
		area = area.Union(image.Rect(first/4, y, last/4+1, y+1))
	}
	if area.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return area
}

func (t *gifTask) encode() {
	palette, indices := t.quantizer.reduce(&t.patch)
	bits := 2 // the least that GIF's compression takes
	for 1<<bits < len(palette) {
		bits++
	}

	const keepWithTransparency, localPalette = 1<<2 | 1, 0x80
	b := append(t.encoded[:0], gifExtension, 0xf9, 4, keepWithTransparency)
	b = append(appendWords(b, int(t.delay)), transparent, 0, gifImage)
	area := t.patch.Rect
	b = append(appendWords(b, area.Min.X, area.Min.Y, area.Dx(), area.Dy()), localPalette|byte(bits-1))
	for _, c := range palette {
		b = append(b, byte(c[0]), byte(c[1]), byte(c[2]))
	}
	b = append(b, make([]byte, 3*(1<<bits-len(palette)))...)

	// Neither call can fail: the indices fit in bits, and the output is memory.
	t.compressed.Reset()
	t.compressor.Reset(&t.compressed, lzw.LSB, bits)
	_, _ = t.compressor.Write(indices)
	_ = t.compressor.Close()
	b = append(b, byte(bits))
	for block := range slices.Chunk(t.compressed.Bytes(), 255) {
		b = append(append(b, byte(len(block))), block...)
	}
	t.encoded = append(b, 0)
}

func (t *gifTask) deliver() error {
	_, err := t.out.Write(t.encoded)
	return err
}
