package graphics

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

func (s *Service) transitionHandlers() vm.Handlers {
	return vm.Join(
		vm.On(func(m *vm.Machine, o op.Crossfade) error {
			return s.queue(m, stage.Transition{Key: o.Key, Slot: o.Slot, Timing: o.Timing, Old: o.Old, New: o.New})
		}),
		vm.On(s.queuePattern),
		vm.On(func(m *vm.Machine, o op.LineBlur) error {
			return s.queue(m, stage.Transition{
				Kind: stage.LineBlur, Key: o.Key, Slot: o.Slot, Timing: o.Timing, Old: o.Range,
				From: stage.Smear{Length: o.FromLength, Degrees: o.FromDegrees},
				To:   stage.Smear{Length: o.ToLength, Degrees: o.ToDegrees},
			})
		}),
		vm.On(func(m *vm.Machine, o op.RadialBlur) error {
			return s.queue(m, stage.Transition{
				Kind: stage.RadialBlur, Key: o.Key, Slot: o.Slot, Timing: o.Timing, Old: o.Range,
				From: stage.Smear{Length: o.FromLength, X: o.FromX, Y: o.FromY},
				To:   stage.Smear{Length: o.ToLength, X: o.ToX, Y: o.ToY},
			})
		}),
		vm.Do(func(*vm.Machine, op.ClearTransitions) {
			s.dropTransitions(func(components.Handle) bool { return true })
		}),
		vm.Do(func(m *vm.Machine, o op.EraseTransitions) {
			m.Charge(int64(len(s.stage.Transitions)))
			s.dropTransitions(atLeastOne(o.Range).Contains)
		}),
	)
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

func (s *Service) queuePattern(m *vm.Machine, o op.PatternTransition) error {
	t := stage.Transition{Key: o.Key, Slot: o.Slot, Timing: o.Timing, Old: o.Old, New: o.New}
	if o.Pattern < 0 || o.Pattern >= patterns {
		m.Warnf("patterns go from 0 to %d; %d is drawn as a crossfade", patterns-1, o.Pattern)
	} else {
		t.Kind, t.Blinds = stage.OpenBlinds, blindsOf(o.Pattern, int(max(o.Thickness, 1)))
	}
	return s.queue(m, t)
}

// queue adds a transition in place of any with its key, and makes its slot a target.
func (s *Service) queue(m *vm.Machine, t stage.Transition) error {
	m.Charge(surfaceSteps)
	queued := s.stage.Transitions
	at, found := slices.BinarySearchFunc(queued, t.Key, func(other stage.Transition, key components.Handle) int {
		return cmp.Compare(other.Key, key)
	})
	switch {
	case found:
		queued[at] = t
	case len(queued) == stage.MaxTransitions:
		return fmt.Errorf("the queue is at its limit of %d transitions", stage.MaxTransitions)
	default:
		s.stage.Transitions = slices.Insert(queued, at, t)
	}
	kind := cmp.Or(s.surfaces.Info(stage.OldSlot).Kind, surface.AlphaTarget)
	if !s.isEmpty(t.Slot) && s.surfaces.Info(t.Slot).Kind == kind {
		return nil
	}
	return s.createSized(m, t.Slot, cmp.Or(s.surfaces.Size(t.Slot), s.world.Config.Size), kind)
}

func (s *Service) dropTransitions(hasKey func(components.Handle) bool) {
	before := len(s.stage.Transitions)
	s.stage.Transitions = slices.DeleteFunc(s.stage.Transitions, func(t stage.Transition) bool { return hasKey(t.Key) })
	if len(s.stage.Transitions) < before {
		s.stage.Note(stage.ChangedEverywhere)
	}
}
