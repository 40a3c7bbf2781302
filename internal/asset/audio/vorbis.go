package audio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"sync"

	"github.com/jfreymuth/vorbis"
)

// A Vorbis stream starts with three headers: identity, comments and set-up.
const (
	vorbisHeaders = 3
	identityTag   = "\x01vorbis"
	commentsTag   = "\x03vorbis"
	setupTag      = "\x05vorbis"

	identitySize   = 30
	channelsAt     = 11
	rateAt         = 12
	windowSizesAt  = 28
	smallestWindow = 64
	largestWindow  = 8192
)

// vorbisStream is a stream's packets. Each overlaps the one before it, so block
// i is what packet i+1 completes.
type vorbisStream struct {
	identity []byte
	setup    *vorbisSetup
	windows  [2]int64 // the samples that a short packet spans, and a long one
	packets  []oggPacket
}

func parseVorbis(packets []oggPacket, setups *vorbisSetups) (*File, error) {
	if len(packets[0].data) < identitySize {
		return nil, errOggHeaders
	}
	if err := packets[2].page.check(); err != nil {
		return nil, err
	}
	s := &vorbisStream{identity: packets[0].data}
	c := &File{rate: int64(le.Uint32(s.identity[rateAt:])), newDecoder: s.newDecoder}
	if err := cmp.Or(checkRate(c.rate), s.readWindows()); err != nil {
		return nil, err
	}
	var err error
	if s.setup, err = setups.read(s.identity, packets[2].data); err != nil {
		return nil, err
	}
	for _, packet := range packets[vorbisHeaders:] {
		if isSound := packet.data[0]&1 == 0; isSound {
			s.packets = append(s.packets, packet)
		}
	}
	bounds := s.measure()
	c.trim(bounds, heardSpan(s.packets, bounds))
	return c, nil
}

func (s *vorbisStream) readWindows() error {
	short, long := int64(1)<<(s.identity[windowSizesAt]&0xf), int64(1)<<(s.identity[windowSizesAt]>>4)
	if short < smallestWindow || long < short || long > largestWindow {
		return fmt.Errorf("the header claims windows of %d and %d samples", short, long)
	}
	s.windows = [2]int64{short, long}
	return nil
}

// window returns the samples that a packet spans.
func (s *vorbisStream) window(packet []byte) int64 {
	isLong := s.setup.isLongMode
	mode := int(packet[0]>>1) & (1<<bits.Len(uint(len(isLong)-1)) - 1)
	if mode < len(isLong) && isLong[mode] {
		return s.windows[1]
	}
	return s.windows[0]
}

// measure returns how many samples there are up to the end of each packet.
func (s *vorbisStream) measure() (ends []int64) {
	var total int64
	for i, packet := range s.packets {
		if i > 0 {
			total += (s.window(s.packets[i-1].data) + s.window(packet.data)) / 4
		}
		ends = append(ends, total)
	}
	return ends
}

func (s *vorbisStream) newDecoder() decoder {
	channels := int(s.identity[channelsAt])
	speakers := vorbisSpeakers[channels]
	values := make([]int16, channels)
	buffer := make([]float32, int(s.windows[1])/2*channels)
	var (
		library *vorbis.Decoder
		next    = -1 // the block whose first packet the library holds
	)
	decodePacket := func(packet oggPacket) ([]float32, error) {
		if err := packet.page.check(); err != nil {
			return nil, err
		}
		return library.DecodeInto(packet.data, buffer)
	}
	return func(block int, dst []Sample) (err error) {
		if library == nil {
			if library, err = openVorbis(s.identity, s.setup.header); err != nil {
				return err
			}
		}
		follows := block == next
		next = -1
		if !follows {
			library.Clear()
			if _, err := decodePacket(s.packets[block]); err != nil {
				return err
			}
		}
		decoded, err := decodePacket(s.packets[block+1])
		if err != nil {
			return err
		}
		for i := range min(len(dst), len(decoded)/channels) {
			for channel := range values {
				values[channel] = fromFloat(float64(decoded[i*channels+channel]))
			}
			dst[i] = speakers.mixDown(values)
		}
		next = block + 1
		return nil
	}
}

// openVorbis hands the library the two headers that it needs.
func openVorbis(identity, setup []byte) (_ *vorbis.Decoder, err error) {
	defer containPanic(&err)
	var library vorbis.Decoder
	for _, header := range [][]byte{identity, setup} {
		if err := library.ReadHeader(header); err != nil {
			return nil, err
		}
	}
	return &library, nil
}

// vorbisSetups reads the set-up headers of one file, which mostly are all alike.
type vorbisSetups struct {
	known  map[string]*vorbisSetup
	values int64 // in all their codebooks
}

func (s *vorbisSetups) read(identity, header []byte) (*vorbisSetup, error) {
	key := string(identity) + string(header)
	if setup := s.known[key]; setup != nil {
		return setup, nil
	}
	setup := checkedSetups.get(key)
	if left := maxCodebookValues - s.values; setup == nil || setup.values > left {
		var err error
		if setup, err = checkSetup(identity, header, left); err != nil {
			return nil, err
		}
		checkedSetups.put(key, setup)
	}
	s.known[key] = setup
	s.values += setup.values
	return setup, nil
}

func checkSetup(identity, header []byte, maxValues int64) (*vorbisSetup, error) {
	if identity[channelsAt] == 0 {
		return nil, errNoChannels
	}
	if !bytes.HasPrefix(header, []byte(setupTag)) {
		return nil, errors.New("the set-up header is missing")
	}
	setup, err := mendSetup(header, int(identity[channelsAt]), maxValues)
	if err == nil {
		_, err = openVorbis(identity, setup.header)
	}
	return setup, err
}

// checkedSetups are the latest that were found sound, in any file. A game's thousands of voices come
// from one encoder, and checking a header takes most of the time that opening one does.
var checkedSetups setupCache

type setupCache struct {
	mutex sync.Mutex
	known map[string]*vorbisSetup
	bytes int
}

func (c *setupCache) get(key string) *vorbisSetup {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.known[key]
}

func (c *setupCache) put(key string, setup *vorbisSetup) {
	const maxBytes = 1 << 20
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.known == nil || c.bytes > maxBytes {
		c.known, c.bytes = map[string]*vorbisSetup{}, 0
	}
	c.known[key] = setup
	c.bytes += len(key) + len(setup.header)
}
