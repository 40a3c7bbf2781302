package audio

import (
	"fmt"
	"slices"

	"github.com/pion/opus"
)

// An Opus packet leans on all that came before it, and the library's state cannot be stored. So that
// a block's samples do not depend on what was read before, the sound is cut into fixed groups. Each
// group is decoded by a fresh decoder, which starts a fixed pre-roll earlier.
//
// A pre-roll must be all CELT, which soon forgets its past. After 400 ms, music and speech are within 1
// of an unbroken decoding, and the worst case found, a loud sawtooth at 48 Hz, within 22. After 240 ms
// music is 13 off, and after the 80 ms of RFC 7845 some 2,600.
//
// SILK does not forget: on a held note its pitch filter can blow a rounding error up to full scale. So
// a stretch of SILK is never cut, and a jump into it decodes it from its start.
//
// Longer groups would cost less in all, but more in the tick that jumps into one.
const (
	leastOpusGroup = opusRate * 800 / 1000
	opusPreRoll    = opusRate * 400 / 1000
)

// findGroups fills groups and preRolls.
func (s *opusStream) findGroups() {
	s.groups, s.preRolls = []int{0}, []int{0}
	celtFrom := 0 // the block since which all is CELT
	for block := range len(s.starts) - 1 {
		start := s.starts[block]
		if start-s.starts[s.groups[len(s.groups)-1]] >= leastOpusGroup && start-s.starts[celtFrom] >= opusPreRoll {
			s.groups = append(s.groups, block)
			s.preRolls = append(s.preRolls, stretchAt(s.starts, start-opusPreRoll))
		}
		for _, packet := range s.packetsOf(block) {
			if !isAllCELT(packet.data, s.coders) {
				celtFrom = block + 1
			}
		}
	}
}

// newDecoder runs the next group's pre-roll beside the present group, so no read has all of it to do.
func (s *opusStream) newDecoder() decoder {
	runs := [2]opusRun{{stream: s}, {stream: s}} // for even groups and odd ones
	return func(block int, dst []Sample) error {
		group := stretchAt(s.groups, block)
		if next := group + 1; next < len(s.groups) && block >= s.preRolls[next] {
			_ = runs[next%2].decode(next, block, nil) // the present group tells of damage
		}
		return runs[group%2].decode(group, block, dst)
	}
}

// opusRun decodes one group, from its pre-roll on.
type opusRun struct {
	stream *opusStream
	group  int
	next   int         // the block that the coders expect
	coders []opusCoder // nil when they are to start afresh
}

func (r *opusRun) decode(group, block int, dst []Sample) error {
	if group != r.group || block < r.next {
		r.group, r.next, r.coders = group, r.stream.preRolls[group], nil
	}
	for r.next < block {
		_ = r.decodeNext(nil) // damage is told when its own block is read
	}
	return r.decodeNext(dst)
}

// decodeNext only moves on if dst is nil.
func (r *opusRun) decodeNext(dst []Sample) error {
	packets := r.stream.packetsOf(r.next)
	r.next++
	for _, packet := range packets {
		if err := packet.page.check(); err != nil {
			r.coders = nil
			return err
		}
		if err := r.decodePacket(packet.data); err != nil {
			r.coders = nil
			return fmt.Errorf("offset %#x: %w", packet.page.offset, err)
		}
		if samples := opusPacketSamples(packet.data); dst != nil {
			r.mixDown(dst[:samples])
			dst = dst[samples:]
		}
	}
	return nil
}

func (r *opusRun) decodePacket(packet []byte) (err error) {
	defer containPanic(&err)
	for i := len(r.coders); i < r.stream.coders; i++ {
		width := r.stream.width(i)
		library, err := opus.NewDecoderWithOutput(opusRate, width)
		if err != nil {
			return err
		}
		r.coders = append(r.coders, opusCoder{library: &library, width: width})
	}
	samples := opusPacketSamples(packet)
	for i := range r.coders {
		frames, rest, err := splitOpusPacket(packet, i == len(r.coders)-1)
		if err != nil || opusPacketSamples(packet) != samples || r.coders[i].decode(packet[0], frames) != nil {
			return errOpusPacket
		}
		packet = rest
	}
	return nil
}

// mixDown makes samples of the latest packet's values.
func (r *opusRun) mixDown(dst []Sample) {
	s := r.stream
	values := make([]int16, len(s.sources))
	for i := range dst {
		for channel, source := range s.sources {
			if source != silentSource {
				coder, side := s.find(int(source))
				c := &r.coders[coder]
				values[channel] = fromFloat(float64(c.values[i*c.width+side]) * s.gain)
			}
		}
		dst[i] = s.speakers.mixDown(values)
	}
}

// opusCoder decodes one part of each packet.
type opusCoder struct {
	library *opus.Decoder
	width   int
	values  []float32 // of the latest packet, interleaved
	single  []byte    // a packet of one frame
}

// decode hands the frames over one by one, since the library knows no packets of several parts.
func (c *opusCoder) decode(kind byte, frames [][]byte) error {
	size := opusFrameSamples(kind) * c.width
	c.values = slices.Grow(c.values[:0], size*len(frames))[:size*len(frames)]
	for i, frame := range frames {
		values := c.values[i*size:][:size]
		if isLeftOut(frame) {
			c.conceal(values)
			continue
		}
		c.single = append(append(c.single[:0], kind&^framingBits), frame...)
		if _, err := c.library.DecodeToFloat32(c.single, values); err != nil {
			return err
		}
	}
	return nil
}

// conceal fills a frame that is left out. The library would decode one of SILK as if it held sound.
func (c *opusCoder) conceal(values []float32) {
	guessed := make([]int16, len(values))
	_ = c.library.DecodePLC(guessed) // it leaves silence for a length that it cannot guess
	for i, value := range guessed {
		values[i] = float32(value) / (1 << 15)
	}
}
