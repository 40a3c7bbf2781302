package interpreter

import (
	"math"

	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/movie"
	"example.com/maid/internal/service/sound"
)

func (in *Interpreter) movieHandlers() vm.Handlers {
	movies := in.movies
	return vm.Join(
		vm.On(func(m *vm.Machine, o op.PlayMovie) error {
			return in.playMovie(m, op.PlayMovieFrom{Movie: o.Movie, Slot: o.Slot, Flags: o.Flags, Delay: o.Delay})
		}),
		vm.On(in.playMovie),
		vm.On(in.playModalMovie),
		vm.On(func(m *vm.Machine, o op.MovieMaskTransition) error {
			return movies.PlayMask(callerOf(m), movie.Transition{
				File: o.Movie, Slot: o.Slot, Objects: o.Old, Area: o.Area, Way: o.Mode == 1, Timing: o.Timing,
			})
		}),
		vm.Do(func(m *vm.Machine, o op.SetMovieRate) {
			if found := movies.Find(callerOf(m), o.Slot); found != nil {
				movies.SetSpeed(found, movie.Speed{Movie: movie.Time(max(o.Percent, 0)), Clock: 100})
			}
		}),
		vm.Do(func(m *vm.Machine, o op.QueryMovieActive) {
			found := movies.Find(callerOf(m), o.Slot)
			o.Playing.SetBool(found != nil && !found.IsOver())
		}),
		vm.Do(func(m *vm.Machine, o op.QueryMovieLength) {
			switch found := movies.Find(callerOf(m), o.Slot); {
			case found == nil:
				o.MS.SetInt(-1)
			case found.Length == 0:
				o.MS.SetInt(0)
			default:
				o.MS.SetInt(int32(min(found.Info.Milliseconds(), math.MaxInt32)))
			}
		}),
	)
}

func (in *Interpreter) playMovie(m *vm.Machine, o op.PlayMovieFrom) error {
	started, err := in.movies.Play(callerOf(m), o.Slot, o.Movie, in.movieStyle(o.Flags))
	if started != nil {
		in.movies.Cue(started, o.Delay, o.Start)
	}
	return err
}

func (in *Interpreter) playModalMovie(m *vm.Machine, o op.PlayModalMovie) error {
	if !m.Resumed() {
		if _, err := in.movies.Play(callerOf(m), o.Slot, o.Movie, in.movieStyle(o.Flags)); err != nil {
			return err
		}
	}
	playing, err := in.movies.Wait(o.Slot)
	if playing {
		m.Repeat()
	}
	return err
}

func (in *Interpreter) movieStyle(flags int32) (style movie.Style) {
	const (
		loops    = 1 << 0
		keeps    = 1 << 1
		holds    = 1 << 2
		silent   = 1 << 16
		asMusic  = 1 << 17
		asEffect = 1 << 18
		asVoice  = 1 << 19
	)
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
		style = in.movies.UsualStyle()
	}
	switch {
	case flags&loops != 0:
		style.Ending = movie.Loop
	case flags&keeps != 0:
		style.Ending = movie.Keep
	}
	style.Holds = flags&(holds|loops) == holds
	style.Skippable = style.Holds
	return style
}
