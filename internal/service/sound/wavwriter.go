package sound

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
)

// FrameSize is the bytes that AppendPCM makes of a frame.
const FrameSize = 4

// AppendPCM adds frames to b as signed 16-bit little-endian samples.
func AppendPCM(b []byte, frames []Frame) []byte {
	for _, f := range frames {
		b = le.AppendUint16(le.AppendUint16(b, uint16(f[0])), uint16(f[1]))
	}
	return b
}

// WAVWriter streams the mix into a WAVE file.
type WAVWriter struct {
	file     io.Writer
	buffered *bufio.Writer
	pcm      []byte
	size     int64 // of the samples so far
}

// NewWAVWriter starts a file at the beginning of w.
func NewWAVWriter(w io.Writer) (*WAVWriter, error) {
	buffered := bufio.NewWriterSize(w, 64<<10)
	return &WAVWriter{file: w, buffered: buffered}, writeWAVHeader(buffered, unknownSize, unknownSize)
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

func writeWAVHeader(w io.Writer, riffSize, dataSize uint32) error {
	format := wavFormat{Encoding: wavInteger, Channels: 2, Rate: Rate, ByteRate: Rate * FrameSize, FrameSize: FrameSize, Bits: 16}
	return binary.Write(w, le, wavHeader{
		[4]byte([]byte("RIFF")), riffSize,
		[8]byte([]byte("WAVEfmt ")), uint32(binary.Size(format)), format,
		[4]byte([]byte("data")), dataSize,
	})
}

// Write adds frames to the file.
func (w *WAVWriter) Write(frames []Frame) error {
	w.pcm = AppendPCM(w.pcm[:0], frames)
	if w.size += int64(len(w.pcm)); w.size+wavOverhead >= unknownSize {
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
	return writeWAVHeader(w.file, uint32(w.size+wavOverhead), uint32(w.size))
}

func rewound(w io.Writer) bool {
	seeker, ok := w.(io.Seeker)
	if !ok {
		return false
	}
	_, err := seeker.Seek(0, io.SeekStart)
	return err == nil
}
