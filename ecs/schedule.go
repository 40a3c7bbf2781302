package ecs

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/maid/internal/stopwatch"
	"example.com/maid/internal/world"
)

// System is one step of a tick.
type System interface {
	Update(w *World) error
}

// SystemFunc makes a function a [System].
type SystemFunc func(w *World) error

// Update calls f.
func (f SystemFunc) Update(w *World) error { return f(w) }

// Timing is how long a system took in the last tick.
type Timing struct {
	Name string
	Took time.Duration
}

// Schedule runs systems in order. The zero value is empty.
type Schedule struct {
	systems []System
	timings []Timing
}

// Add puts a system last.
func (s *Schedule) Add(name string, system System) {
	s.systems, s.timings = append(s.systems, system), append(s.timings, Timing{Name: name})
}

// AddBefore puts a system just before the one that is named next.
func (s *Schedule) AddBefore(next, name string, system System) error {
	at := slices.IndexFunc(s.timings, func(t Timing) bool { return t.Name == next })
	if at < 0 {
		return fmt.Errorf("the schedule has no system named %q", next)
	}
	s.systems, s.timings = slices.Insert(s.systems, at, system), slices.Insert(s.timings, at, Timing{Name: name})
	return nil
}

// Tick runs each system once, and stops at the first error. It adds the system's name to an error
// that does not already say where it arose.
func (s *Schedule) Tick(w *World) error {
	w.core.BetweenSystems()
	watch, began := stopwatch.Start(), time.Duration(0)
	for i, system := range s.systems {
		if err := w.run(system); err != nil {
			return blame(s.timings[i].Name, err)
		}
		ended := watch.Elapsed()
		s.timings[i].Took = ended - began
		began = ended
	}
	return nil
}

func (w *World) run(system System) error {
	defer w.core.BetweenSystems()
	defer w.core.AbandonLoops()
	if err := system.Update(w); err != nil {
		return err
	}
	return w.Err()
}

func blame(system string, err error) error {
	if placed, ok := errors.AsType[world.PlacedError](err); ok {
		return placed.Err
	}
	return fmt.Errorf("system %s: %w", system, err)
}

// Timings returns how long each system took in the last tick. The next tick overwrites the slice.
func (s *Schedule) Timings() []Timing { return s.timings }
