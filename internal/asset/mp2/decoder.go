// Package mp2 decodes MPEG sound of Layers I and II (ISO/IEC 11172-3), as MP2 files and
// MPEG-1 movies have it. All arithmetic is in integers, so every processor gives the same bytes.
package mp2

// WarmUpFrames is how many earlier frames reach into a frame's samples: the
// synthesis remembers 512 samples, and the shorter layer has 384 in a frame.
const WarmUpFrames = 2

// MaxSamples is the length of the longer layer's frames.
const MaxSamples = 1152

const subbands = 32

// Decoder turns frames into samples. The zero value starts from silence.
type Decoder struct {
	frame     frameDecoder
	synthesis [2]synthesis
}

// Decode fills dst, which has the length of the sound's frames, with the next one's left and right
// values. A frame that is missing or makes no sense counts as silence.
func (d *Decoder) Decode(h Header, frame []byte, dst [][2]int16) {
	d.frame.decode(h, frame)
	for slot := range len(dst) / subbands {
		for side := range d.synthesis {
			for i, sample := range d.synthesis[side].next(&d.frame.slots[slot][side]) {
				dst[slot*subbands+i][side] = sample
			}
		}
	}
}
