package mpeg

import (
	"sort"

	"example.com/maid/internal/asset/audio"
)

// moment is a time in a movie, in units of which a frame has a whole number at every rate.
type moment int64

const second moment = 120_000

func (r Rate) period() moment { return second * moment(r.Seconds) / moment(r.Frames) }

func divideUp[T ~int64](n, by T) T { return (n + by - 1) / by }

// layOut gives each clip and each part's sound its time, and fills in the movie's Info.
// A part lasts as long as it would alone, so picture and sound start each part together.
func (m *Movie) layOut() {
	m.Size, m.FrameRate = m.clips[0].size, m.clips[0].rate
	for _, c := range m.clips {
		if c.rate.period() < m.FrameRate.period() {
			m.FrameRate = c.rate
		}
		if c.size.X*c.size.Y > m.Largest.X*m.Largest.Y {
			m.Largest = c.size
		}
	}
	for _, p := range m.parts {
		m.SampleRate = max(m.SampleRate, p.soundFormat.Rate)
	}
	period, rate := m.FrameRate.period(), int64(m.SampleRate)
	var start moment
	for _, p := range m.parts {
		end := start + max(-p.soundDelay(), 0)
		for _, c := range p.clips {
			c.start = end
			end += moment(c.frames) * c.rate.period()
		}
		m.Frames = int64(divideUp(end, period))
		p.soundStart = int64(start+max(p.soundDelay(), 0)) * rate / int64(second)
		if p.samples > 0 {
			m.Samples = p.soundStart + divideUp(p.samples*rate, int64(p.soundFormat.Rate))
			end = max(end, moment(divideUp(m.Samples*int64(second), rate)))
		}
		start = divideUp(end, period) * period
	}
}

// soundDelay returns how much later than its picture a part's sound starts, by their time stamps.
// A small gap is the encoders' own delay, and a huge one is a wrong stamp.
func (p *part) soundDelay() moment {
	const least, most = second / 10, 600 * second
	picture, sound := p.video.firstStamp, p.sound.firstStamp
	delay := moment(sound.time-picture.time) * second / stampsPerSecond
	if gap := max(delay, -delay); p.samples == 0 || !picture.known || !sound.known || gap < least || gap > most {
		return 0
	}
	return delay
}

// Video decodes a movie's frames. It is fastest when they are asked for in order.
type Video struct {
	movie   *Movie
	decoder *clipDecoder // of the last frame's clip
	scaler  *scaler      // if that clip's size is not the movie's
}

// NewVideo returns a decoder with a position of its own.
func (m *Movie) NewVideo() *Video { return &Video{movie: m} }

// Frame returns frame n, counting from 0, or the nearest that there is. It has
// the movie's size, and lasts until the next call.
func (v *Video) Frame(n int64) *Frame {
	m := v.movie
	now := moment(min(max(n, 0), m.Frames-1)) * m.FrameRate.period()
	later := sort.Search(len(m.clips), func(i int) bool { return m.clips[i].start > now })
	c := m.clips[max(later-1, 0)]
	if v.decoder == nil || v.decoder.clip != c {
		v.decoder, v.scaler = newClipDecoder(c), nil
		if c.size != m.Size {
			v.scaler = newScaler(c.size, m.Size)
		}
	}
	frame := v.decoder.frame(min(int64(max(now-c.start, 0)/c.rate.period()), c.frames-1))
	if v.scaler != nil {
		return v.scaler.scale(frame)
	}
	return frame
}

// Sound decodes a movie's samples. It is fastest when they are asked for in order.
type Sound struct {
	movie  *Movie
	part   *part // that was read last
	reader *audio.Reader
}

// NewSound returns a decoder with a position of its own.
func (m *Movie) NewSound() *Sound { return &Sound{movie: m} }

// Read fills samples, each left and right, from a position on. Outside the sound is silence.
func (s *Sound) Read(samples [][2]int16, position int64) {
	clear(samples)
	parts, end := s.movie.parts, position+int64(len(samples))
	later := sort.Search(len(parts), func(i int) bool { return parts[i].soundStart > position })
	for _, p := range parts[max(later-1, 0):] {
		if p.soundStart >= end {
			break
		}
		if p.samples == 0 {
			continue
		}
		if s.part != p {
			s.part, s.reader = p, newPartSound(p)
		}
		from := max(position, p.soundStart)
		_ = s.reader.Read(samples[from-position:], from-p.soundStart, int64(s.movie.SampleRate), false) // it never fails
	}
}
