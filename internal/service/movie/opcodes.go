package movie

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/world/surface"
)

// What movies count toward the step limit. Opening one reads all of its file,
// and a pixel costs a step.
const (
	lookUpSteps  = 8
	openSteps    = 100_000
	bytesPerStep = 8
	objectSteps  = 16
)

// Handlers returns the service's opcodes.
func (s *Service) Handlers() vm.Handlers {
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.PlayMovie) {
			s.play(m, op.PlayMovieFrom{Movie: o.Movie, Slot: o.Slot, Flags: o.Flags, Delay: o.Delay})
		}),
		vm.Do(s.play), vm.On(s.playModal), vm.On(s.playMask),
		vm.Do(func(m *vm.Machine, o op.SetMovieRate) {
			if movie := s.lookUp(m, o.Slot); movie != nil {
				s.SetSpeed(movie, Speed{Movie: Time(max(o.Percent, 0)), Clock: 100})
			}
		}),
		vm.Do(func(m *vm.Machine, o op.QueryMovieActive) {
			movie := s.lookUp(m, o.Slot)
			o.Playing.SetBool(movie != nil && !movie.isOver())
		}),
		vm.Do(func(m *vm.Machine, o op.QueryMovieLength) {
			switch movie := s.lookUp(m, o.Slot); {
			case movie == nil:
				o.MS.SetInt(-1)
			case movie.Length == 0:
				o.MS.SetInt(0)
			default:
				o.MS.SetInt(int32(min(movie.Info.Milliseconds(), math.MaxInt32)))
			}
		}),
	)
}

func (s *Service) lookUp(m *vm.Machine, slot components.Slot) *Movie {
	m.Charge(lookUpSteps + int64(len(s.state.Movies)))
	return s.In(slot)
}

// The bits of a script's flags.
const (
	loops       = 1 << 0
	keeps       = 1 << 1
	holds       = 1 << 2
	silent      = 1 << 16
	asMusic     = 1 << 17
	asEffect    = 1 << 18
	asVoice     = 1 << 19
	maskedFlags = keeps | holds
)

func (s *Service) styleOf(flags int32) (style Style) {
	switch {
	case flags&loops != 0:
		style.Ending = Loop
	case flags&keeps != 0:
		style.Ending = Keep
	}
	style.Holds = flags&(holds|loops) == holds
	style.Skippable = style.Holds
	switch {
	case flags&silent != 0:
		style.Silent = true
	case flags&asMusic != 0:
		style.Sound = sound.KindMusic
	case flags&asEffect != 0:
		style.Sound = sound.KindEffect
	case flags&asVoice != 0:
		style.Sound = sound.KindVoice
	default:
		style.Sound, style.Silent = usualKind(s.Files.Setting("DEPENDMOVIESOUND"))
	}
	return style
}

func usualKind(setting string) (kind sound.Kind, silent bool) {
	if setting == "" {
		return sound.KindMusic, false
	}
	n, _ := strconv.Atoi(strings.TrimSpace(setting))
	if n < int(sound.KindMusic) || n > int(sound.KindMovie) {
		return sound.KindMusic, true
	}
	return sound.Kind(n), false
}

// start opens a movie for a script. It returns none if the script may not go on, or has no such slot.
func (s *Service) start(m *vm.Machine, slot components.Slot, file vm.Resource, flags int32) *Movie {
	m.Charge(openSteps)
	if stream, err := s.Files.Stream(file); err == nil {
		m.Charge(stream.Size() / bytesPerStep)
	}
	if err := surface.CheckSlot(slot); err != nil {
		m.Warnf("%v, so the movie is not played", err)
	}
	if m.Err() != nil || !slot.Valid() {
		return nil
	}
	movie, err := s.Open(slot, file, s.styleOf(flags))
	pastLimit := errors.Is(err, errTooMany) || errors.As(err, new(*surface.BudgetError))
	switch {
	case err == nil:
		m.Charge(int64(movie.Info.Size.X * movie.Info.Size.Y))
	case m.Program().Scene || pastLimit:
		m.Fail(err)
		return nil
	default:
		m.Warnf("%v", err)
	}
	return movie
}

func (s *Service) play(m *vm.Machine, o op.PlayMovieFrom) {
	if movie := s.start(m, o.Slot, o.Movie, o.Flags); movie != nil {
		s.Cue(movie, o.Delay, o.Start)
	}
}

func (s *Service) playModal(m *vm.Machine, o op.PlayModalMovie) error {
	if !m.Resumed() {
		s.start(m, o.Slot, o.Movie, o.Flags)
	}
	err := s.offerSkip()
	if movie := s.In(o.Slot); movie != nil && !movie.isOver() {
		s.blocking = true
		m.Repeat()
	}
	return err
}

func (s *Service) playMask(m *vm.Machine, o op.MovieMaskTransition) error {
	if o.Slot.Valid() { // also for a movie that cannot be played, whose last mask still shows
		if err := s.needSurface(o.Slot); err != nil {
			return err
		}
	}
	movie := s.start(m, o.Slot, o.Movie, maskedFlags)
	if movie == nil {
		return nil
	}
	movie.Skippable = false
	pay := func(objects, pixels int64) bool {
		m.Charge(objects*objectSteps + pixels)
		return m.Err() == nil
	}
	if err := s.MaskObjects(movie, o.Old, o.Area, o.Mode == 1, pay); err != nil {
		return err
	}
	return s.Stretch(movie, o.Timing)
}
