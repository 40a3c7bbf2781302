package audio

import (
	"errors"
	"fmt"
)

// adpcm is an encoding whose blocks start with a header for each channel, and
// go on with 4 bits for each further value.
type adpcm struct {
	headerSize   int // bytes for each channel
	headerValues int
	groupSize    int // the codes come in groups of so many bytes for each channel
	// decode fills one channel's places in the block's interleaved values.
	decode func(block []byte, channel, channels int, values []int16) error
}

var adpcms = map[uint16]adpcm{
	wavMSADPCM:  {headerSize: msHeaderSize, headerValues: 2, groupSize: 1, decode: decodeMS},
	wavIMAADPCM: {headerSize: imaHeaderSize, headerValues: 1, groupSize: imaGroupSize, decode: decodeIMA},
}

// samplesIn returns how many samples a block of some size holds.
func (a adpcm) samplesIn(size, channels int) int64 {
	codeBytes := size/channels - a.headerSize
	if codeBytes < 0 {
		return 0
	}
	return int64(a.headerValues + codeBytes/a.groupSize*a.groupSize*2)
}

func (w *wavFile) adpcmClip() (*File, error) {
	a := adpcms[w.Encoding]
	channels, size := int(w.Channels), int(w.BlockAlign)
	perBlock := a.samplesIn(size, channels)
	switch {
	case w.Bits != 4:
		return nil, unsupported(fmt.Sprintf("a WAVE sound in %d-bit ADPCM", w.Bits), "wav")
	case perBlock == 0:
		return nil, fmt.Errorf("a block align of %d is too small for %d channels of ADPCM", size, channels)
	case len(w.data)/size > maxBlocks:
		return nil, errTooLong
	}
	c := &File{rate: int64(w.Rate)}
	c.length = int64(len(w.data)/size)*perBlock + a.samplesIn(len(w.data)%size, channels)
	c.bounds = evenBounds(0, c.length, perBlock)
	c.newDecoder = func() decoder {
		buffer := make([]int16, int(perBlock)*channels)
		return func(block int, dst []Sample) error {
			values := buffer[:len(dst)*channels]
			for channel := range channels {
				if err := a.decode(w.data[block*size:], channel, channels, values); err != nil {
					return err
				}
			}
			for i := range dst {
				dst[i] = w.speakers.mixDown(values[i*channels:][:channels])
			}
			return nil
		}
	}
	return c, nil
}

var errADPCMHeader = errors.New("the header of an ADPCM block is damaged")

func signedWord(b []byte) int { return int(int16(le.Uint16(b))) }

const msHeaderSize = 7

var (
	msPredictors = [...][2]int{{256, 0}, {512, -256}, {0, 0}, {192, 64}, {240, 0}, {460, -208}, {392, -232}}
	msStepScales = [...]int{230, 230, 230, 230, 307, 409, 512, 614, 768} // by a code's magnitude
)

// decodeMS reads Microsoft's ADPCM, whose header has each field for all channels in turn.
func decodeMS(block []byte, channel, channels int, values []int16) error {
	const leastStep, greatestStep = 16, 1 << 21
	if int(block[channel]) >= len(msPredictors) {
		return errADPCMHeader
	}
	weights := msPredictors[block[channel]]
	field := func(n int) int { return signedWord(block[channels+2*(n*channels+channel):]) }
	step, last, earlier := field(0), field(1), field(2)
	values[channel], values[channels+channel] = int16(earlier), int16(last)

	codes, values := block[msHeaderSize*channels:], values[2*channels:]
	for i := channel; i < len(values); i += channels {
		code := int(int8(codes[i/2]<<(i%2*4)) >> 4) // the high half comes first
		values[i] = Saturate((last*weights[0]+earlier*weights[1])/256 + code*step)
		earlier, last = last, int(values[i])
		step = max(leastStep, min(greatestStep, step*msStepScales[max(code, -code)]>>8))
	}
	return nil
}

const imaHeaderSize, imaGroupSize = 4, 4

var (
	imaSteps = [...]int{
		7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66,
		73, 80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408,
		449, 494, 544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066,
		2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630,
		9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
	}
	imaStepMoves = [...]int{-1, -1, -1, -1, 2, 4, 6, 8} // by a code's magnitude
)

// decodeIMA reads IMA's ADPCM, whose channels take turns by groups of 8 codes.
func decodeIMA(block []byte, channel, channels int, values []int16) error {
	header := block[imaHeaderSize*channel:]
	last, step := signedWord(header), int(header[2])
	if step >= len(imaSteps) {
		return errADPCMHeader
	}
	values[channel] = int16(last)

	codes, values := block[imaHeaderSize*channels:], values[channels:]
	for i := range len(values) / channels {
		group := codes[(i/8*channels+channel)*imaGroupSize:]
		code := int(le.Uint32(group) >> (i % 8 * 4))
		magnitude := code & 7
		value := Saturate(last + negateIf(code&8 != 0, (2*magnitude+1)*imaSteps[step]>>3))
		values[i*channels+channel], last = value, int(value)
		step = max(0, min(len(imaSteps)-1, step+imaStepMoves[magnitude]))
	}
	return nil
}
