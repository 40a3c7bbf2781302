// Package sound plays music, effects and voices into one stereo mix.
//
// A playing [Sound] is plain data: a file and a position. A [Mixer] turns any
// number of them into samples, and changes none. The [Service] keeps those of a
// script in its [State], which moves with the tick clock and not with a device,
// so a script gets the same answers in a window as headless, mixed or not.
package sound

import (
	"errors"

	"example.com/maid/internal/asset/audio"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/world/clock"
)

// Rate is the samples in a second of the mix. Positions and lengths count these.
const Rate = 44100

// Sample is one moment of the mix.
type Sample = audio.Sample

// TickLength returns the samples that go by in the clock's running tick.
func TickLength(c *clock.Clock) int {
	fps := int64(c.FPS)
	return int((c.Tick+1)*Rate/fps - c.Tick*Rate/fps)
}

// File is a file that is known to hold sound. The zero value is none.
type File struct {
	File   program.Asset `stored:"file"`
	Length int64         `stored:"length"`
}

// Sound is a clip, and how far and how loudly it plays.
type Sound struct {
	Clip     File  `stored:"clip"`
	Playing  bool  `stored:"playing"`
	Paused   bool  `stored:"paused"`
	Loop     bool  `stored:"loop"`
	ByTags   bool  `stored:"byTags"`   // it loops where its file's tags say, and not from its start
	Position int64 `stored:"position"` // since the start, through all the passes of a loop
	Level    Level `stored:"level"`    // once the fade is over
	Fade     Fade  `stored:"fade"`
	Pan      Pan   `stored:"pan"`
}

// Fade is the way to a sound's level. The zero value is none.
type Fade struct {
	From    Level `stored:"from"`
	Elapsed int64 `stored:"elapsed"`
	Length  int64 `stored:"length"`
}

func (f Fade) running() bool { return f.Elapsed < f.Length }

// Start plays the clip from its beginning.
func (s *Sound) Start(loop bool) {
	s.Playing = s.Clip.Length > 0
	s.Paused = false
	s.Loop = loop
	s.Position = 0
}

// Moving reports whether the sound plays and is not paused.
func (s *Sound) Moving() bool { return s.Playing && !s.Paused }

// Advance lets some samples go by. A fade goes on whether the sound moves or not.
func (s *Sound) Advance(samples int) {
	if s.Moving() {
		s.Position += int64(samples)
		s.Playing = s.Loop || s.Position < s.Clip.Length
	}
	s.Fade.Elapsed += int64(samples)
	if !s.Fade.running() {
		s.Fade = Fade{}
	}
}

// levelAt returns the level so many samples from now.
func (s *Sound) levelAt(ahead int) Level {
	at := s.Fade.Elapsed + int64(ahead)
	if at >= s.Fade.Length {
		return s.Level
	}
	return s.Fade.From + Level(int64(s.Level-s.Fade.From)*at/s.Fade.Length)
}

// maxPosition is twelve years in, and keeps the products of resampling within 63 bits.
const maxPosition = 1 << 44

// Check refuses a sound that cannot be mixed.
func (s *Sound) Check() error {
	if s.Position < 0 || s.Position > maxPosition || s.Clip.Length < 0 || s.Fade.Elapsed < 0 {
		return errors.New("a sound has an impossible position")
	}
	return nil
}
