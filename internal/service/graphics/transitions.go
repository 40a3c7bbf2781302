package graphics

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

// maxTransitions bounds the work of a frame, each being several full pictures.
const maxTransitions = 256

func (s *Service) transitionHandlers() vm.Handlers {
	return vm.Handlers{
		opcode.Crossfade: onSlot(1, func(m *vm.Machine, into components.Slot) error { return s.queueMix(m, into, timing(m, 6), nil) }),
		opcode.PatternTransition: onSlot(1, func(m *vm.Machine, into components.Slot) error {
			pattern := m.Int(6)
			if pattern < 0 || pattern >= patterns {
				m.Warnf("patterns go from 0 to %d; %d is drawn as a crossfade", patterns-1, pattern)
				return s.queueMix(m, into, timing(m, 8), nil)
			}
			blinds := blindsOf(pattern, int(max(m.Int(7), 1)))
			return s.queueMix(m, into, timing(m, 8), &blinds)
		}),
		opcode.LineBlur: onSlot(1, func(m *vm.Machine, into components.Slot) error {
			smear := func(i int) stage.Smear { return stage.Smear{Length: m.Int(i), Degrees: m.Int(i + 1)} }
			return s.queue(m, stage.Transition{Slot: into, Timing: timing(m, 8), Blur: &stage.Blur{From: smear(4), To: smear(6)}})
		}),
		opcode.RadialBlur: onSlot(1, func(m *vm.Machine, into components.Slot) error {
			smear := func(i int) stage.Smear { return stage.Smear{Length: m.Int(i), X: m.Int(i + 1), Y: m.Int(i + 2)} }
			blur := &stage.Blur{Radial: true, From: smear(4), To: smear(7)}
			return s.queue(m, stage.Transition{Slot: into, Timing: timing(m, 10), Blur: blur})
		}),
		opcode.ClearTransitions: vm.Always(func(*vm.Machine) { s.dropTransitions(func(components.Handle) bool { return true }) }),
		opcode.EraseTransitions: vm.Always(func(m *vm.Machine) {
			m.Charge(int64(len(s.stage.Transitions)))
			s.dropTransitions(atLeastOne(m, 0).Contains)
		}),
	}
}

// The first pattern of each kind. The next three open from the other sides.
const (
	wipes = iota * int32(stage.Sides)
	blinds
	staggeredBlinds
	patterns
)

func blindsOf(pattern int32, strip int) stage.Blinds {
	b := stage.Blinds{From: stage.Side(pattern) % stage.Sides, Staggered: pattern >= staggeredBlinds}
	if pattern >= blinds {
		b.Strip = strip
	}
	return b
}

func (s *Service) queueMix(m *vm.Machine, into components.Slot, t components.Timing, b *stage.Blinds) error {
	return s.queue(m, stage.Transition{Timing: t, Slot: into, New: handleRange(m, 4), Blinds: b})
}

// queue reads the key and the old range, which all transitions have in the same places.
func (s *Service) queue(m *vm.Machine, queued stage.Transition) error {
	st, into := s.stage, queued.Slot
	queued.Key, queued.Old = handle(m, 0), handleRange(m, 2)
	m.Charge(surfaceSteps)
	switch at, found := slices.BinarySearchFunc(st.Transitions, queued.Key, func(t stage.Transition, key components.Handle) int {
		return cmp.Compare(t.Key, key)
	}); {
	case found:
		st.Transitions[at] = queued
	case len(st.Transitions) == maxTransitions:
		return fmt.Errorf("the queue is at its limit of %d transitions", maxTransitions)
	default:
		st.Transitions = slices.Insert(st.Transitions, at, queued)
	}
	kind, size := cmp.Or(s.surfaces.Info(stage.OldSlot).Kind, surface.AlphaTarget), s.surfaces.Size(into)
	if size != (image.Point{}) && s.surfaces.Info(into).Kind == kind {
		return nil
	}
	return s.createSized(m, into, cmp.Or(size, s.world.Config().Size), kind)
}

func (s *Service) dropTransitions(hasKey func(components.Handle) bool) {
	st, before := s.stage, len(s.stage.Transitions)
	st.Transitions = slices.DeleteFunc(st.Transitions, func(t stage.Transition) bool { return hasKey(t.Key) })
	if len(st.Transitions) < before {
		st.Invalidate()
	}
}

var movieHandlers = vm.Handlers{
	opcode.PlayMovie:           skipMovie,
	opcode.PlayMovieFrom:       skipMovie,
	opcode.PlayModalMovie:      skipMovie,
	opcode.MovieMaskTransition: skipMovie,
	opcode.SetMovieRate:        nothing,
	opcode.QueryMovieActive:    vm.Always(func(m *vm.Machine) { m.SetInt(0, 0) }),
	opcode.QueryMovieLength:    vm.Always(func(m *vm.Machine) { m.SetInt(0, -1) }),
}

func skipMovie(m *vm.Machine) error {
	m.WarnOnce("movies are not played; this one ends at once")
	return nil
}
