package mpeg

import "math/bits"

// soundFraction is the number of bits of fraction in subband samples and cosines.
const soundFraction = 24

// soundDecoder turns a frame of Layer I or II into subband samples. A frame says how
// many levels each subband of each channel has, then how loud it is, then its samples.
type soundDecoder struct {
	slots [36][2][subbands]int32 // by time and channel; Layer I fills the first 12

	header soundHeader
	bits   bitReader
	levels [subbands][2]int      // 0 if it is silent
	scales [subbands][2][3]int64 // for each 12 slots
}

// decode fills the slots. A frame that is missing or makes no sense gives silence.
func (d *soundDecoder) decode(h soundHeader, frame []byte) {
	*d = soundDecoder{header: h, bits: d.bits}
	d.bits.reset(frame)
	d.bits.skip(8 * soundHeaderSize)
	if h.hasCRC {
		d.bits.skip(16)
	}
	switch h.layer {
	case 1:
		d.readLayer1()
	case 2:
		d.readLayer2()
	}
	if d.bits.overrun() {
		clear(d.slots[:])
	}
	if h.channels == 1 {
		for i := range d.slots {
			d.slots[i][1] = d.slots[i][0]
		}
	}
}

func (d *soundDecoder) readLayer1() {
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

func (d *soundDecoder) readLayer2() {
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
func (d *soundDecoder) readThree(levels int) [3]int {
	if levels == 3 || levels == 5 || levels == 9 {
		number := d.bits.read(bits.Len(uint(levels * levels * levels)))
		return [3]int{number % levels, number / levels % levels, number / levels / levels}
	}
	size := bits.Len(uint(levels))
	return [3]int{d.bits.read(size), d.bits.read(size), d.bits.read(size)}
}

// isShared reports whether a channel uses the first one's levels and samples.
func (d *soundDecoder) isShared(band, channel int) bool {
	return channel > 0 && band >= d.header.sharedFrom
}

// sounding yields the subbands and channels that are not silent, in the frame's order.
func (d *soundDecoder) sounding(yield func(band, channel int) bool) {
	for band := range d.levels {
		for channel, levels := range d.levels[band] {
			if levels > 0 && !yield(band, channel) {
				return
			}
		}
	}
}

func (d *soundDecoder) readLevels(table []levelChoice) {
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
func (d *soundDecoder) readScale() int64 {
	n := d.bits.read(6)
	return [3]int64{33554432, 26632170, 21137968}[n%3] >> (n / 3)
}

// set stores a sample. The levels lie evenly around 0, within the subband's scale.
func (d *soundDecoder) set(slot, band, channel, code int) {
	levels, scale := d.levels[band][channel], d.scales[band][channel][slot/12]
	d.slots[slot][channel][band] = int32(int64(2*code+1-levels) * scale / int64(levels))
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

func layer2Choices(h soundHeader) []levelChoice {
	switch kilobits := h.kilobits / h.channels; {
	case h.isHalfRate():
		return halfRateChoices
	case kilobits < 56 && h.rate == 32000:
		return lowBitRateChoices
	case kilobits < 56:
		return lowBitRateChoices[:2]
	case kilobits < 96 || h.rate == 48000:
		return highBitRateChoices[:4]
	default:
		return highBitRateChoices
	}
}
