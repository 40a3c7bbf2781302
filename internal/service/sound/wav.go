package sound

import (
	"encoding/binary"
	"fmt"
	"math"
)

var le = binary.LittleEndian

const (
	riffHeaderSize  = 12
	chunkHeaderSize = 8

	// unknownSize stands for both sizes in a file that was written to a pipe.
	unknownSize = math.MaxUint32
)

// wavFormat is the start of a WAVE file's "fmt " chunk.
type wavFormat struct {
	Encoding, Channels uint16
	Rate, ByteRate     uint32
	FrameSize, Bits    uint16
}

const (
	wavInteger    = 1
	wavFloat      = 3
	wavExtensible = 0xfffe // the true encoding is further on in the chunk
	wavSubtypeAt  = 24
)

type sampleType struct{ encoding, bits uint16 }

var sampleReaders = map[sampleType]func([]byte) int16{
	{wavInteger, 8}:  func(b []byte) int16 { return (int16(b[0]) - 128) << 8 },
	{wavInteger, 16}: func(b []byte) int16 { return int16(le.Uint16(b)) },
	{wavInteger, 24}: func(b []byte) int16 { return int16(le.Uint16(b[1:])) },
	{wavInteger, 32}: func(b []byte) int16 { return int16(le.Uint16(b[2:])) },
	{wavFloat, 32}:   func(b []byte) int16 { return fromFloat(float64(math.Float32frombits(le.Uint32(b)))) },
	{wavFloat, 64}:   func(b []byte) int16 { return fromFloat(math.Float64frombits(le.Uint64(b))) },
}

// findChunk returns the content of the first chunk with a name, and its offset.
// Games leave all sorts of bytes behind the chunks that matter, so it looks no
// further than it must.
func findChunk(file []byte, name string) ([]byte, int, error) {
	for at := riffHeaderSize; at+chunkHeaderSize <= len(file); {
		found, size, rest := string(file[at:at+4]), int64(le.Uint32(file[at+4:])), file[at+chunkHeaderSize:]
		if size == unknownSize && le.Uint32(file[4:]) == unknownSize {
			size = int64(len(rest))
		}
		if size > int64(len(rest)) {
			return nil, 0, fmt.Errorf("offset %#x: cut short: the %q chunk claims %d bytes, but %d are left", at, found, size, len(rest))
		}
		if found == name {
			return rest[:size], at, nil
		}
		at += chunkHeaderSize + int(size+size%2)
	}
	return nil, 0, fmt.Errorf("offset %#x: cut short: the file ends with no %q chunk", len(file), name)
}

func readWAVFormat(file []byte) (format wavFormat, err error) {
	if len(file) >= riffHeaderSize && string(file[8:12]) != "WAVE" {
		return format, fmt.Errorf("offset 0x8: the file holds %+q, not WAVE", file[8:12])
	}
	chunk, at, err := findChunk(file, "fmt ")
	if err != nil {
		return format, err
	}
	if _, err := binary.Decode(chunk, le, &format); err != nil {
		return format, fmt.Errorf("offset %#x: %d bytes are too few to describe the samples", at, len(chunk))
	}
	if format.Encoding == wavExtensible && len(chunk) >= wavSubtypeAt+2 {
		format.Encoding = le.Uint16(chunk[wavSubtypeAt:])
	}
	if sampleReaders[sampleType{format.Encoding, format.Bits}] == nil {
		return format, fmt.Errorf("offset %#x: the samples are not plain PCM, but encoding %#x at %d bits", at, format.Encoding, format.Bits)
	}
	if format.Channels == 0 {
		return format, fmt.Errorf("offset %#x: the header claims no channels", at)
	}
	return format, nil
}

func parseWAV(file []byte) (*clip, error) {
	format, err := readWAVFormat(file)
	if err != nil {
		return nil, err
	}
	data, _, err := findChunk(file, "data")
	if err != nil {
		return nil, err
	}
	read, sampleSize := sampleReaders[sampleType{format.Encoding, format.Bits}], int(format.Bits/8)
	rewind := func() (decoder, error) {
		rest, samples := data, make([]int16, format.Channels)
		return func(dst []Frame) error {
			for i := range dst {
				for channel := range samples {
					samples[channel], rest = read(rest), rest[sampleSize:]
				}
				dst[i] = toStereo(samples)
			}
			return nil
		}, nil
	}
	return &clip{rate: int64(format.Rate), frames: int64(len(data) / (sampleSize * int(format.Channels))), rewind: rewind}, nil
}
