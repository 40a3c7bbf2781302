package movie

import (
	"errors"
	"math/bits"

	"example.com/maid/components"
	"example.com/maid/internal/asset/mpeg"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/sound"
)

// State is the movies that play.
type State struct {
	Movies []Movie                `stored:"movies"` // at most one for each slot
	Warned map[program.Asset]bool `stored:"warned"` // the damaged files that a warning has told of
}

// StoredName names it in a snapshot.
func (*State) StoredName() string { return "movies" }

// Time counts thousandths of a tick. So a millisecond is whole too: it is the ticks in a second.
type Time int64

const tick Time = 1000

// Ending says what follows a movie's last frame.
type Ending uint8

// The endings.
const (
	Clear Ending = iota // the surface
	Keep                // the last frame
	Loop
)

// Style says how a movie plays.
type Style struct {
	Ending    Ending     `stored:"ending"`
	Holds     bool       `stored:"holds"` // the script's wait for animations
	Skippable bool       `stored:"skippable"`
	Silent    bool       `stored:"silent"`
	Sound     sound.Kind `stored:"sound"`
}

// Speed is how much of a movie goes by in how much of the clock's time.
type Speed struct {
	Movie Time `stored:"movie"`
	Clock Time `stored:"clock"`
}

// Movie is a file on its way into a slot.
type Movie struct {
	Style `stored:"style"`
	Slot  components.Slot `stored:"slot"`
	File  program.Asset   `stored:"file"`
	Info  mpeg.Info       `stored:"info"` // zero if the file cannot be played
	Mask  Mask            `stored:"mask"` // if it is on, the frames go there and not to the slot

	Length   Time  `stored:"length"`
	Delay    Time  `stored:"delay"` // that is left
	Position Time  `stored:"position"`
	Speed    Speed `stored:"speed"`
	Leftover Time  `stored:"leftover"` // of dividing by Speed.Clock
	Sample   int64 `stored:"sample"`   // the position in the sound, at soundRate
	Shown    int64 `stored:"shown"`    // how many frames there are up to the one in the slot
}

// Check refuses movies that no script could have started.
func (s *State) Check() error {
	var taken [components.Slots]bool
	for i := range s.Movies {
		m := &s.Movies[i]
		if !m.Slot.Valid() || taken[m.Slot] || !m.isValid() {
			return errors.New("a movie's state is damaged")
		}
		taken[m.Slot] = true
	}
	return nil
}

func (m *Movie) isValid() bool {
	const longest = 1 << 46 // leaves room to multiply by a tick, or by a rate of samples
	within := func(t Time) bool { return 0 <= t && t < longest }
	return within(m.Length) && within(m.Delay) && within(m.Position) && within(m.Leftover) &&
		within(m.Speed.Movie) && within(m.Speed.Clock) && m.Speed.Clock > 0 &&
		m.Sound >= sound.KindMaster && m.Sound <= sound.KindMovie && within(Time(m.Sample)) &&
		(m.Length == 0 || m.Info.FrameRate.Seconds > 0) && m.Mask.isValid()
}

// advance lets a tick go by, and reports whether the position has jumped.
func (m *Movie) advance() (jumped bool) {
	waited := min(m.Delay, tick)
	m.Delay -= waited
	progress := (tick-waited)*m.Speed.Movie + m.Leftover
	m.Position += progress / m.Speed.Clock
	m.Leftover = progress % m.Speed.Clock
	if m.Ending == Loop && m.Position >= m.Length && m.Length > 0 {
		m.Position %= m.Length
		return true
	}
	return waited > 0
}

// IsOver reports whether the movie has reached its end.
func (m *Movie) IsOver() bool { return m.Position >= m.Length }

func (m *Movie) isRunning() bool { return m.Delay == 0 && !m.IsOver() }

// frameAt returns the number of the frame to show at a position.
func frameAt(info mpeg.Info, position, second Time) int64 {
	rate := info.FrameRate
	return min(scale(int64(position), rate.Frames, rate.Seconds*int64(second)), info.Frames-1)
}

// lengthOf returns that of the longer of picture and sound, rounded up.
func lengthOf(info mpeg.Info, second Time) Time {
	timeOf := func(count, perSecond int64) Time {
		return (Time(count)*second + Time(perSecond) - 1) / Time(perSecond)
	}
	length := timeOf(info.Frames*info.FrameRate.Seconds, info.FrameRate.Frames)
	if info.SampleRate > 0 {
		length = max(length, timeOf(info.Samples, int64(info.SampleRate)))
	}
	return length
}

// scale returns n * by / over for numbers that are not negative, or the largest that there is.
func scale(n, by, over int64) int64 {
	const largest = 1<<63 - 1
	high, low := bits.Mul64(uint64(n), uint64(by))
	if high >= uint64(over) {
		return largest
	}
	quotient, _ := bits.Div64(high, low, uint64(over))
	return int64(min(quotient, largest))
}
