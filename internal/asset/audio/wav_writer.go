package audio

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
)

// SampleSize is the bytes that AppendPCM makes of a sample.
const SampleSize = 4

// AppendPCM adds samples to b as pairs of signed 16-bit little-endian values.
func AppendPCM(b []byte, samples []Sample) []byte {
	for _, s := range samples {
		b = le.AppendUint16(le.AppendUint16(b, uint16(s[0])), uint16(s[1]))
	}
	return b
}

// unknownSize stands for both sizes of a WAVE file until they are known.
const unknownSize = math.MaxUint32

// WAVWriter streams sound into a WAVE file.
type WAVWriter struct {
	file     io.Writer
	buffered *bufio.Writer
	rate     uint32
	pcm      []byte
	size     int64 // of the samples so far
}

// NewWAVWriter starts a file at the beginning of file.
func NewWAVWriter(file io.Writer, rate uint32) (*WAVWriter, error) {
	w := &WAVWriter{file: file, buffered: bufio.NewWriterSize(file, 64<<10), rate: rate}
	return w, w.writeHeader(w.buffered, unknownSize, unknownSize)
}

type wavHeader struct {
	RIFF       [4]byte
	RIFFSize   uint32
	WAVEFormat [8]byte
	FormatSize uint32
	Format     wavFormat
	Data       [4]byte
	DataSize   uint32
}

// wavOverhead is the part of the header that the RIFF size counts.
var wavOverhead = int64(binary.Size(wavHeader{}) - chunkHeaderSize)

func (w *WAVWriter) writeHeader(to io.Writer, riffSize, dataSize uint32) error {
	format := wavFormat{
		Encoding: wavInteger, Channels: 2, Bits: 16,
		Rate: w.rate, ByteRate: w.rate * SampleSize, BlockAlign: SampleSize,
	}
	return binary.Write(to, le, wavHeader{
		[4]byte([]byte("RIFF")), riffSize,
		[8]byte([]byte("WAVEfmt ")), uint32(binary.Size(format)), format,
		[4]byte([]byte("data")), dataSize,
	})
}

// Write adds samples to the file.
func (w *WAVWriter) Write(samples []Sample) error {
	w.pcm = AppendPCM(w.pcm[:0], samples)
	w.size += int64(len(w.pcm))
	if w.size+wavOverhead >= unknownSize {
		return errors.New("the sound is past the limit of a WAVE file, which is 4 GiB")
	}
	_, err := w.buffered.Write(w.pcm)
	return err
}

// Close completes the file, and leaves the underlying writer open. If that
// cannot seek, as a pipe cannot, the header goes on saying "size unknown".
func (w *WAVWriter) Close() error {
	if err := w.buffered.Flush(); err != nil {
		return err
	}
	if !rewound(w.file) {
		return nil
	}
	return w.writeHeader(w.file, uint32(w.size+wavOverhead), uint32(w.size))
}

func rewound(w io.Writer) bool {
	seeker, ok := w.(io.Seeker)
	if !ok {
		return false
	}
	_, err := seeker.Seek(0, io.SeekStart)
	return err == nil
}
