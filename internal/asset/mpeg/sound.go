package mpeg

import (
	"fmt"
	"io"

	"example.com/maid/internal/asset/audio"
	"example.com/maid/internal/asset/foreign"
	"example.com/maid/internal/asset/mp2"
)

// scanSound counts a part's sound frames, and notes where they are.
func (m *Movie) scanSound(p *part) {
	p.sound.end = p.video.end
	if p.video.isBare {
		return
	}
	frames := newSoundReader(&p.sound, mp2.Format{})
	count := int64(0)
	for ; ; count++ {
		_, frame := frames.next()
		if frame == nil {
			break
		}
		p.soundFrames.add(count, frames.offset-int64(len(frame)))
	}
	switch {
	case count > 0:
		p.soundFormat, p.samples = frames.format, count*frames.format.Samples()
		m.noteDamage(frames.damage)
	case frames.damage != nil && startsAsMP3(&p.sound):
		m.noteDamage(foreignSound("MP3"))
	case frames.damage != nil:
		m.noteDamage(foreignSound("not of MPEG Layer I or II"))
	case p.sound.hasPrivateSound:
		m.noteDamage(foreignSound("AC-3, DTS or PCM"))
	}
}

func startsAsMP3(t *track) bool {
	head := make([]byte, 2)
	_, _ = io.ReadFull(newTrackReader(t), head) // zeros are no MP3
	const syncAndLayer, layer3 = 0xe6, 0xe2
	return head[0] == 0xff && head[1]&syncAndLayer == layer3
}

func foreignSound(format string) error {
	return fmt.Errorf("the sound is left out, since it is %s; %s", format, foreign.Advice(foreign.Movie, "mpg"))
}

// partSound decodes a part's samples. It is fastest when they are asked for in order.
type partSound struct {
	part    *part
	frames  *soundReader
	next    int64 // the number of the frame that frames gives next, or -1 at first
	decoder mp2.Decoder
	decoded [mp2.MaxSamples]audio.Sample // the frame before next
}

// newPartSound returns a reader that gives a part's sound at any rate.
func newPartSound(p *part) *audio.Reader {
	s := &partSound{part: p, frames: newSoundReader(&p.sound, p.soundFormat), next: -1}
	return audio.FromFunc(int64(p.soundFormat.Rate), p.samples, s.read).NewReader()
}

// read fills samples that lie within the sound.
func (s *partSound) read(samples []audio.Sample, position int64) error {
	length := s.part.soundFormat.Samples()
	for at := position; at < position+int64(len(samples)); {
		s.reach(at / length)
		at += int64(copy(samples[at-position:], s.decoded[at%length:length]))
	}
	return nil
}

// reach makes frame n the decoded one.
func (s *partSound) reach(n int64) {
	first := n - mp2.WarmUpFrames
	start := s.part.soundFrames.before(first)
	if n < s.next-1 || start.key > s.next {
		s.frames.seek(start.place)
		s.next = start.key
		s.decoder = mp2.Decoder{}
	}
	for ; s.next <= n; s.next++ {
		header, frame := s.frames.next()
		if s.next >= first {
			s.decoder.Decode(header, frame, s.decoded[:s.part.soundFormat.Samples()])
		}
	}
}
