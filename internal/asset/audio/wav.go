package audio

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
)

const (
	riffHeaderSize  = 12
	chunkHeaderSize = 8

	// leastUnknownSize is below every size that programs write when they cannot
	// know the true one, as into a pipe, and above that of any file that is read.
	leastUnknownSize = 0x7fff_0000
)

// wavFormat is the start of a WAVE file's "fmt " chunk.
type wavFormat struct {
	Encoding, Channels uint16
	Rate, ByteRate     uint32
	BlockAlign, Bits   uint16
}

// The encodings.
const (
	wavInteger    = 0x01
	wavMSADPCM    = 0x02
	wavFloat      = 0x03
	wavALaw       = 0x06
	wavMuLaw      = 0x07
	wavIMAADPCM   = 0x11
	wavMP2        = 0x50
	wavMP3        = 0x55
	wavExtensible = 0xfffe // the speakers and the true encoding are further on in the chunk
)

// otherEncodings names the commonest of those that cannot be played.
var otherEncodings = map[uint16]string{
	0x20: "Yamaha ADPCM", 0x22: "TrueSpeech", 0x31: "GSM", 0x45: "G.726", 0xff: "AAC", 0x161: "WMA",
	0x270: "ATRAC3", 0x28f: "G.722", 0x2000: "AC-3", 0x2001: "DTS",
}

func (f wavFormat) unsupported() error {
	name := cmp.Or(otherEncodings[f.Encoding], fmt.Sprintf("encoding %#x at %d bits", f.Encoding, f.Bits))
	return unsupported("a WAVE sound in "+name, "wav")
}

// wavFile is the two chunks that matter.
type wavFile struct {
	wavFormat
	speakers speakers
	data     []byte
}

// isWAV tells it from the other kinds of RIFF file, such as AVI, unless it is too short for that.
func isWAV(file []byte) bool {
	isRIFF := bytes.HasPrefix(file, []byte("RIFF")) || bytes.HasPrefix(file, []byte("RF64"))
	return isRIFF && (len(file) < riffHeaderSize || string(file[8:riffHeaderSize]) == "WAVE")
}

func parseWAV(file []byte) (*File, error) {
	format, formatAt, err := findChunk(file, "fmt ")
	if err != nil {
		return nil, err
	}
	data, _, loss := findChunk(file, "data")
	w := wavFile{data: data}
	c, err := w.clip(format)
	switch {
	case loss != nil && (len(data) == 0 || err == nil && c.length == 0):
		return nil, loss
	case err != nil:
		return nil, fmt.Errorf("offset %#x: %w", formatAt, err)
	case loss != nil:
		c.loss = endsEarly(loss)
	}
	return c, nil
}

func (w *wavFile) clip(format []byte) (*File, error) {
	if err := cmp.Or(w.readFormat(format), checkRate(int64(w.Rate))); err != nil {
		return nil, err
	}
	switch {
	case w.Encoding == wavMSADPCM, w.Encoding == wavIMAADPCM:
		return w.adpcmClip()
	case w.Encoding == wavMP2 && isMP2(w.data):
		return parseMP2(w.data)
	case w.Encoding == wavMP2, w.Encoding == wavMP3: // the first may hold any layer
		return parseMP3(w.data)
	}
	return w.pcmClip()
}

func (w *wavFile) readFormat(chunk []byte) error {
	if _, err := binary.Decode(chunk, le, &w.wavFormat); err != nil {
		return fmt.Errorf("%d bytes are too few to describe the samples", len(chunk))
	}
	if w.Channels == 0 {
		return errNoChannels
	}
	w.speakers = waveSpeakers[int(w.Channels)]

	const maskAt, subtypeAt = 20, 24
	if w.Encoding == wavExtensible && len(chunk) >= subtypeAt+2 {
		w.Encoding = le.Uint16(chunk[subtypeAt:])
		w.speakers = cmp.Or(speakersOfMask(le.Uint32(chunk[maskAt:])), w.speakers)
	}
	return nil
}

func speakersOfMask(mask uint32) (s speakers) {
	for bit, letter := range "LRC-lrLRclr" {
		if mask>>bit&1 == 1 {
			s += speakers(letter)
		}
	}
	return s
}

// findChunk returns the content of the first chunk with a name, and its offset.
// Games leave all sorts of bytes behind the chunks that matter, so it looks no
// further than it must. If the chunk is cut short, it returns what is left of it
// with the error.
func findChunk(file []byte, name string) ([]byte, int, error) {
	for at := riffHeaderSize; at+chunkHeaderSize <= len(file); {
		found := string(file[at : at+4])
		size := int64(le.Uint32(file[at+4:]))
		rest := file[at+chunkHeaderSize:]
		if found == "data" && (size >= leastUnknownSize || size == 0 && !startsWithChunk(rest)) {
			size = int64(len(rest))
		}
		if size > int64(len(rest)) {
			const message = "offset %#x: cut short: the %q chunk claims %d bytes, but %d are left"
			err := fmt.Errorf(message, at, found, size, len(rest))
			if found != name {
				return nil, 0, err
			}
			return rest, at, err
		}
		if found == name {
			return rest[:size], at, nil
		}
		at += chunkHeaderSize + int(size+size%2)
	}
	return nil, 0, fmt.Errorf("offset %#x: cut short: the file ends with no %q chunk", len(file), name)
}

// startsWithChunk tells what follows an empty sound from samples whose size was never written.
func startsWithChunk(b []byte) bool {
	return len(b) >= chunkHeaderSize &&
		!slices.ContainsFunc(b[:4], func(c byte) bool { return c < ' ' || c > '~' }) &&
		int64(le.Uint32(b[4:])) <= int64(len(b)-chunkHeaderSize)
}
