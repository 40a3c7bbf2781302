package mp2

import (
	"encoding/binary"
	"math/bits"
)

// fraction is the number of bits of fraction in subband samples and cosines.
const fraction = 24

// frameDecoder turns a frame of Layer I or II into subband samples. A frame says how
// many levels each subband of each channel has, then how loud it is, then its samples.
type frameDecoder struct {
	slots [36][2][subbands]int32 // by time and channel; Layer I fills the first 12

	header Header
	bits   bitReader
	levels [subbands][2]int      // 0 if it is silent
	scales [subbands][2][3]int64 // for each 12 slots
}

// decode fills the slots. A frame that is missing or makes no sense gives silence.
func (d *frameDecoder) decode(h Header, frame []byte) {
	*d = frameDecoder{header: h, bits: bitReader{frame, 8 * headerSize}}
	if h.hasCRC {
		d.bits.at += 16
	}
	switch h.layer {
	case 1:
		d.readLayer1()
	case 2:
		d.readLayer2()
	}
	if d.bits.at > 8*len(frame) {
		clear(d.slots[:])
	}
	if h.channels == 1 {
		for i := range d.slots {
			d.slots[i][1] = d.slots[i][0]
		}
	}
}

func (d *frameDecoder) readLayer1() {
	d.readLevels(layer1Choices)
	for band, channel := range d.sounding {
		d.scales[band][channel][0] = d.readScale()
	}
	for slot := range 12 {
		code := 0
		for band, channel := range d.sounding {
			if !d.isShared(band, channel) {
				code = d.bits.read(bits.Len(uint(d.levels[band][channel])))
			}
			d.set(slot, band, channel, code)
		}
	}
}

// newScales says, for each of a subband's four patterns, which thirds of the frame
// have a scale of their own. The others keep the one before.
var newScales = [4][3]bool{
	{true, true, true}, {true, false, true}, {true, false, false}, {true, true, false},
}

func (d *frameDecoder) readLayer2() {
	d.readLevels(layer2Choices(d.header))
	var patterns [subbands][2]int
	for band, channel := range d.sounding {
		patterns[band][channel] = d.bits.read(2)
	}
	for band, channel := range d.sounding {
		var scale int64
		for third, isNew := range newScales[patterns[band][channel]] {
			if isNew {
				scale = d.readScale()
			}
			d.scales[band][channel][third] = scale
		}
	}
	for slot := 0; slot < len(d.slots); slot += 3 {
		var codes [3]int
		for band, channel := range d.sounding {
			if !d.isShared(band, channel) {
				codes = d.readThree(d.levels[band][channel])
			}
			for i, code := range codes {
				d.set(slot+i, band, channel, code)
			}
		}
	}
}

// readThree reads three samples. With few levels they are the digits of one number.
func (d *frameDecoder) readThree(levels int) [3]int {
	if levels == 3 || levels == 5 || levels == 9 {
		number := d.bits.read(bits.Len(uint(levels * levels * levels)))
		return [3]int{number % levels, number / levels % levels, number / levels / levels}
	}
	size := bits.Len(uint(levels))
	return [3]int{d.bits.read(size), d.bits.read(size), d.bits.read(size)}
}

// isShared reports whether a channel uses the first one's levels and samples.
func (d *frameDecoder) isShared(band, channel int) bool {
	return channel > 0 && band >= d.header.sharedFrom
}

// sounding yields the subbands and channels that are not silent, in the frame's order.
func (d *frameDecoder) sounding(yield func(band, channel int) bool) {
	for band := range d.levels {
		for channel, levels := range d.levels[band] {
			if levels > 0 && !yield(band, channel) {
				return
			}
		}
	}
}

func (d *frameDecoder) readLevels(table []levelChoice) {
	band := 0
	for _, choice := range table {
		for ; band < choice.endBand; band++ {
			levels := 0
			for channel := range d.header.channels {
				if !d.isShared(band, channel) {
					levels = choice.levels[d.bits.read(bits.Len(uint(len(choice.levels)-1)))]
				}
				d.levels[band][channel] = levels
			}
		}
	}
}

// readScale returns 2 for the number 0, and half as much for every three more.
func (d *frameDecoder) readScale() int64 {
	n := d.bits.read(6)
	return [3]int64{33554432, 26632170, 21137968}[n%3] >> (n / 3)
}

// set stores a sample. The levels lie evenly around 0, within the subband's scale.
func (d *frameDecoder) set(slot, band, channel, code int) {
	levels, scale := d.levels[band][channel], d.scales[band][channel][slot/12]
	d.slots[slot][channel][band] = int32(int64(2*code+1-levels) * scale / int64(levels))
}

// bitReader reads a frame, high bit first. Past its end come zeros.
type bitReader struct {
	data []byte
	at   int // in bits
}

// read returns a number of up to 24 bits.
func (r *bitReader) read(n int) int {
	var next [4]byte
	copy(next[:], r.data[min(r.at/8, len(r.data)):])
	value := binary.BigEndian.Uint32(next[:]) << (r.at % 8) >> (32 - n)
	r.at += n
	return int(value)
}

// levelChoice is the numbers of levels from which the subbands up to endBand pick.
type levelChoice struct {
	endBand int
	levels  []int
}

// The choices, from annex B of ISO/IEC 11172-3 and, for half rates, of 13818-3.
var (
	layer1Choices = []levelChoice{
		{32, []int{0, 3, 7, 15, 31, 63, 127, 255, 511, 1023, 2047, 4095, 8191, 16383, 32767, 65535}},
	}
	highBitRateChoices = []levelChoice{
		{3, layer1Choices[0].levels},
		{11, []int{0, 3, 5, 7, 9, 15, 31, 63, 127, 255, 511, 1023, 2047, 4095, 8191, 65535}},
		{23, []int{0, 3, 5, 7, 9, 15, 31, 65535}},
		{27, []int{0, 3, 5, 65535}},
		{30, []int{0, 3, 5, 65535}},
	}
	lowBitRateChoices = []levelChoice{
		{2, []int{0, 3, 5, 9, 15, 31, 63, 127, 255, 511, 1023, 2047, 4095, 8191, 16383, 32767}},
		{8, []int{0, 3, 5, 9, 15, 31, 63, 127}},
		{12, []int{0, 3, 5, 9, 15, 31, 63, 127}},
	}
	halfRateChoices = []levelChoice{
		{4, []int{0, 3, 5, 7, 9, 15, 31, 63, 127, 255, 511, 1023, 2047, 4095, 8191, 16383}},
		{11, []int{0, 3, 5, 9, 15, 31, 63, 127}},
		{30, []int{0, 3, 5, 9}},
	}
)

func layer2Choices(h Header) []levelChoice {
	switch kilobits := h.kilobits / h.channels; {
	case h.isHalfRate():
		return halfRateChoices
	case kilobits < 56 && h.Rate == 32000:
		return lowBitRateChoices
	case kilobits < 56:
		return lowBitRateChoices[:2]
	case kilobits < 96 || h.Rate == 48000:
		return highBitRateChoices[:4]
	default:
		return highBitRateChoices
	}
}
