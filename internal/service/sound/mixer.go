package sound

import (
	"fmt"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/asset/audio"
	"example.com/maid/internal/script/program"
)

// Mixer adds sounds up, a stretch at a time: Start, Add for each, and Finish.
// All that it keeps from one stretch to the next is a cache.
type Mixer struct {
	// The readers that this stretch has used, and those of the last that it has not.
	used, spare map[origin][]reader

	sum     [][2]int32 // may be louder than a Sample can be
	decoded []Sample
	mixed   []Sample
}

// origin is a file among some clips.
type origin struct {
	clips *Library
	file  program.Asset
}

// reader decodes one sound.
type reader struct {
	*audio.Reader
	failure error // if the file can no longer be opened
	next    int64 // the position at which it goes on without seeking
}

// NewMixer returns a mixer with no readers.
func NewMixer() *Mixer {
	return &Mixer{
		used:  map[origin][]reader{},
		spare: map[origin][]reader{},
	}
}

// Start begins a stretch of silence.
func (m *Mixer) Start(length int) {
	m.sum = resize(m.sum, length)
	clear(m.sum)
	for file, readers := range m.used {
		m.spare[file] = append(m.spare[file][:0], readers...)
		m.used[file] = readers[:0]
		if len(readers) == 0 {
			delete(m.used, file)
			delete(m.spare, file)
		}
	}
}

func resize[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

// Add adds a sound from its position on, if it is moving. What cannot be decoded
// is silent, and an error in every stretch that it falls into.
func (m *Mixer) Add(clips *Library, s *Sound, gain Gain) error {
	if !s.Moving() {
		return nil
	}
	r := m.readerFor(origin{clips, s.Clip.File}, s)
	if r.failure != nil {
		return r.failure
	}
	m.decoded = resize(m.decoded, m.lengthOf(s))
	var damage error
	if s.Loop && s.ByTags {
		damage = r.ReadTaggedLoop(m.decoded, s.Position, Rate)
	} else {
		damage = r.Read(m.decoded, s.Position, Rate, s.Loop)
	}
	m.add(m.decoded, s, gain)
	if damage != nil {
		return fmt.Errorf("%s: %w", clips.files.Name(s.Clip.File), damage)
	}
	return nil
}

// lengthOf returns how much of the stretch a sound fills.
func (m *Mixer) lengthOf(s *Sound) int {
	if s.Loop {
		return len(m.sum)
	}
	return int(max(0, min(int64(len(m.sum)), s.Clip.Length-s.Position)))
}

// AddMade is Add for a sound that a program has made.
func (m *Mixer) AddMade(samples components.Samples, s *Sound, gain Gain) {
	if s.Moving() {
		m.decoded = resize(m.decoded, m.lengthOf(s))
		for i := range m.decoded {
			m.decoded[i] = samples.At(int((s.Position + int64(i)) % s.Clip.Length))
		}
		m.add(m.decoded, s, gain)
	}
}

// AddSamples adds sound that has no clip, such as a movie's.
func (m *Mixer) AddSamples(samples []Sample, gain Gain) {
	m.add(samples[:min(len(samples), len(m.sum))], &Sound{Level: FullLevel}, gain)
}

func (m *Mixer) add(samples []Sample, s *Sound, gain Gain) {
	left, right := s.Pan.gains()
	for i, sample := range samples {
		now := gain.at(s.levelAt(i))
		m.sum[i][0] += now.times(left).apply(sample[0])
		m.sum[i][1] += now.times(right).apply(sample[1])
	}
}

// readerFor prefers the reader that stopped where the sound is, and then any of its file.
func (m *Mixer) readerFor(file origin, s *Sound) (r reader) {
	if spare := m.spare[file]; len(spare) > 0 {
		i := max(0, slices.IndexFunc(spare, func(r reader) bool { return r.next == s.Position }))
		r = spare[i]
		m.spare[file] = slices.Delete(spare, i, i+1)
	} else {
		r = file.newReader()
	}
	r.next = s.Position + int64(len(m.sum))
	m.used[file] = append(m.used[file], r)
	return r
}

func (o origin) newReader() reader {
	f, err := o.clips.open(o.file)
	if err != nil {
		return reader{failure: err}
	}
	return reader{Reader: f.clip.NewReader()}
}

// Finish returns the stretch, which is good until the next call.
func (m *Mixer) Finish() []Sample {
	m.mixed = resize(m.mixed, len(m.sum))
	for i, sum := range m.sum {
		m.mixed[i] = Sample{audio.Saturate(sum[0]), audio.Saturate(sum[1])}
	}
	return m.mixed
}
