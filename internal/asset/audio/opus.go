package audio

import (
	"bytes"
	"errors"
	"fmt"
	"math"
)

// An Ogg Opus stream (RFC 7845) starts with two headers: identity and comments.
const (
	opusHeaders     = 2
	opusIdentityTag = "OpusHead"
	opusCommentsTag = "OpusTags"

	opusVersionAt  = 8
	opusChannelsAt = 9
	opusPreSkipAt  = 10
	opusGainAt     = 16
	opusFamilyAt   = 18
	opusLayoutAt   = 19 // the counts of coders and of pairs, and then each channel's source

	opusRate        = 48_000 // whatever the header says of the encoder's input
	maxOpusChannels = 8
)

// leastOpusBlock keeps a loop of a few tiny packets within the blocks that a Reader holds.
const leastOpusBlock = opusRate / 50

// opusStream is a stream's packets, gathered into blocks.
type opusStream struct {
	opusLayout
	gain    float64
	packets []oggPacket
	firsts  []int   // each block's first packet, and then the count of packets
	starts  []int64 // each block's first sample, with the padding counted, and then the end

	groups   []int // each group's first block
	preRolls []int // the block at which each group's decoder starts
}

func (s *opusStream) packetsOf(block int) []oggPacket {
	return s.packets[s.firsts[block]:s.firsts[block+1]]
}

// opusLayout says how channels are coded. A packet has a part for each coder. The first coders
// give a pair of sources each, and the others give one.
type opusLayout struct {
	coders, pairs int
	sources       []byte // of each channel
	speakers      speakers
}

// silentSource is the source of a channel that is not coded.
const silentSource = 255

func parseOpus(packets []oggPacket) (*File, error) {
	identity := packets[0].data
	if len(identity) < opusLayoutAt || !bytes.HasPrefix(packets[1].data, []byte(opusCommentsTag)) {
		return nil, errors.New("a header is cut short or missing")
	}
	if version := identity[opusVersionAt]; version >= 16 { // the low four bits are for harmless changes
		return nil, unsupported(fmt.Sprintf("an Ogg Opus sound of version %d", version), "opus")
	}
	layout, err := readOpusLayout(identity)
	if err != nil {
		return nil, err
	}
	decibels := float64(signedWord(identity[opusGainAt:])) / 256
	s := &opusStream{opusLayout: layout, gain: math.Pow(10, decibels/20), packets: packets[opusHeaders:]}

	ends := make([]int64, len(s.packets))
	var total int64
	for i, packet := range s.packets {
		if i == 0 || total-s.starts[len(s.starts)-1] >= leastOpusBlock {
			s.firsts, s.starts = append(s.firsts, i), append(s.starts, total)
		}
		total += int64(opusPacketSamples(packet.data))
		ends[i] = total
	}
	s.firsts, s.starts = append(s.firsts, len(s.packets)), append(s.starts, total)
	s.findGroups()

	heard := heardSpan(s.packets, ends)
	heard.start += int64(le.Uint16(identity[opusPreSkipAt:]))
	c := &File{rate: opusRate, newDecoder: s.newDecoder}
	c.trim(s.starts, heard)
	return c, nil
}

func readOpusLayout(identity []byte) (l opusLayout, err error) {
	const plain, surround, ambisonic, projected = 0, 1, 2, 3 // any other family names no speakers
	channels, family := int(identity[opusChannelsAt]), identity[opusFamilyAt]
	table := identity[opusLayoutAt:]
	switch {
	case channels == 0:
		return l, errNoChannels
	case family == plain && channels <= 2:
		return opusLayout{coders: 1, pairs: channels - 1, sources: []byte{0, 1}[:channels]}, nil
	case family == ambisonic, family == projected:
		return l, unsupported("an ambisonic Ogg Opus sound", "opus")
	case channels > maxOpusChannels:
		return l, unsupported(fmt.Sprintf("an Ogg Opus sound of %d channels", channels), "opus")
	case family == plain, len(table) < 2+channels:
		return l, fmt.Errorf("the header claims %d channels, but does not say how they are coded", channels)
	}
	l = opusLayout{coders: int(table[0]), pairs: int(table[1]), sources: table[2:][:channels]}
	if family == surround {
		l.speakers = vorbisSpeakers[channels]
	}
	if l.coders == 0 || l.coders > maxOpusChannels || l.pairs > l.coders {
		return l, fmt.Errorf("the header claims %d coded streams, %d of them in stereo", l.coders, l.pairs)
	}
	for channel, source := range l.sources {
		if source != silentSource && int(source) >= l.coders+l.pairs {
			return l, fmt.Errorf("the header takes channel %d from a stream that is not there", channel)
		}
	}
	return l, nil
}

// width returns how many sources a coder gives.
func (l opusLayout) width(coder int) int {
	if coder < l.pairs {
		return 2
	}
	return 1
}

// find returns the coder that gives a source, and which of its sources that is.
func (l opusLayout) find(source int) (coder, side int) {
	if source < 2*l.pairs {
		return source / 2, source % 2
	}
	return source - l.pairs, 0
}
