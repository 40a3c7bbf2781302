package story

import (
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/asset/text"
)

// pacing is how far the text in the box has appeared.
type pacing struct {
	shown   int               `stored:"shown"`   // of the steps
	steps   int               `stored:"steps"`   // in which it appears
	seen    int               `stored:"seen"`    // steps that the reader has advanced past
	pauses  []pause           `stored:"pauses"`  // that are still to be passed
	waited  int               `stored:"waited"`  // how many {w} have been passed
	halted  bool              `stored:"halted"`  // at the first of them
	haltEnd components.Millis `stored:"haltEnd"` // if so
}

// pause is a {w MS} or a {w}.
type pause struct {
	step   int               `stored:"step"`
	length components.Millis `stored:"length"`
	waits  bool              `stored:"waits"` // for the reader
}

// pacingOf leaves out a {w} at the end of a box that waits there anyway.
func pacingOf(label *text.Label, waitsAtEnd bool) pacing {
	p := pacing{steps: label.Steps()}
	for _, w := range label.Pauses() {
		if !w.UntilAdvance || w.Step < p.steps || !waitsAtEnd {
			p.pauses = append(p.pauses, pause{w.Step, w.Length, w.UntilAdvance})
		}
	}
	return p
}

// nextWait returns the index of the next {w}, or -1.
func (p *pacing) nextWait() int {
	return slices.IndexFunc(p.pauses, func(w pause) bool { return w.waits })
}

// passWait goes past the next {w}, and reports whether there was one.
func (p *pacing) passWait() bool {
	at := p.nextWait()
	if at >= 0 {
		step := p.pauses[at].step
		*p = pacing{shown: step, steps: p.steps, seen: step, waited: p.waited + 1, pauses: p.pauses[at+1:]}
	}
	return at >= 0
}

// pace counts the steps that are due, and reports whether it has come to a {w} or to the end.
func (s *Service) pace() (arrived bool) {
	d, p, now := s.Dialogue, &s.state.page.pacing, s.World.Now()
	for ; ; p.pauses, p.halted = p.pauses[1:], false {
		next := pause{step: p.steps, waits: true}
		if len(p.pauses) > 0 {
			next = p.pauses[0]
		}
		if s.state.page.isPrompt {
			p.shown = next.step
		} else {
			p.shown = d.Due(p.shown, next.step)
		}
		if p.shown < next.step || next.waits {
			return p.shown >= next.step
		}
		if !p.halted {
			p.halted, p.haltEnd = true, now+next.length
		}
		if now < p.haltEnd && !d.IsRushed() {
			return false
		}
	}
}
