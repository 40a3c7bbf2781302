package ecs

import (
	"fmt"
	"slices"
	"time"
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

// Tick runs each system once, and stops at the first error. After a system that
// recorded no change and did not call [World.Vouch], it takes every object to
// have changed.
func (s *Schedule) Tick(w *World) error {
	if w.exposed {
		w.journal.TouchAll()
	}
	w.journal.Vouched()
	origin, began := time.Now(), time.Duration(0)
	for i, system := range s.systems {
		if err := system.Update(w); err != nil {
			return err
		}
		if w.err != nil {
			return w.err
		}
		if !w.journal.Vouched() {
			w.journal.TouchAll()
			w.journal.Vouched()
		}
		ended := time.Since(origin)
		s.timings[i].Took, began = ended-began, ended
	}
	return nil
}

// Timings returns each system's time in the last tick. The slice is the
// schedule's own.
func (s *Schedule) Timings() []Timing { return s.timings }

// Vouch tells the schedule that the running system has changed nothing behind
// the world's back in this tick. A system that is often idle calls it to keep
// still frames free.
func (w *World) Vouch() { w.journal.Vouch() }
