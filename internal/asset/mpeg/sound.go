package mpeg

import "errors"

// warmUpFrames is how many earlier frames reach into a frame's samples: the
// synthesis remembers 512 samples, and the shorter layer has 384 in a frame.
const warmUpFrames = 2

// scanSound counts the sound frames, and notes where they are.
func (m *Movie) scanSound() {
	frames := newSoundReader(&m.sound, soundFormat{})
	count := int64(0)
	for ; ; count++ {
		_, frame := frames.next()
		if frame == nil {
			break
		}
		m.soundFrames.add(count, frames.offset-int64(len(frame)))
	}
	switch {
	case count > 0:
		m.soundFormat = frames.format
		m.SampleRate, m.Samples = frames.format.rate, count*frames.format.samples()
		m.noteDamage(frames.damage)
	case frames.damage != nil:
		m.noteDamage(errors.New("the sound is left out: it is not of MPEG Layer I or II"))
	}
}

// Sound decodes a movie's samples. It is fastest when they are asked for in order.
type Sound struct {
	movie     *Movie
	frames    *soundReader
	next      int64 // the number of the frame that frames gives next, or -1 at first
	decoder   soundDecoder
	synthesis [2]synthesis
	decoded   [1152][2]int16 // the frame before next
}

// NewSound returns a decoder with a position of its own.
func (m *Movie) NewSound() *Sound {
	return &Sound{movie: m, frames: newSoundReader(&m.sound, m.soundFormat), next: -1}
}

// Read fills samples, each left and right, from a position on. Outside the sound is silence.
func (s *Sound) Read(samples [][2]int16, position int64) {
	clear(samples)
	length := s.movie.soundFormat.samples()
	end := min(position+int64(len(samples)), s.movie.Samples)
	for at := max(position, 0); at < end; {
		s.reach(at / length)
		at += int64(copy(samples[at-position:], s.decoded[at%length:length]))
	}
}

// reach makes frame n the decoded one.
func (s *Sound) reach(n int64) {
	first := n - warmUpFrames
	start := s.movie.soundFrames.before(first)
	if n < s.next-1 || start.key > s.next {
		s.frames.seek(start.place)
		s.next = start.key
		s.synthesis = [2]synthesis{}
	}
	for ; s.next <= n; s.next++ {
		header, frame := s.frames.next()
		if s.next >= first {
			s.decode(header, frame)
		}
	}
}

func (s *Sound) decode(h soundHeader, frame []byte) {
	s.decoder.decode(h, frame)
	for slot := range s.movie.soundFormat.samples() / subbands {
		for side := range s.synthesis {
			for i, sample := range s.synthesis[side].next(&s.decoder.slots[slot][side]) {
				s.decoded[int(slot)*subbands+i][side] = sample
			}
		}
	}
}
