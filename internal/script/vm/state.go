package vm

import (
	"errors"
	"fmt"
	"slices"

	"example.com/maid/internal/script/program"
)

// State is all that a run keeps from one tick to the next, as plain data. It
// names its scripts but does not hold them.
//
// To restore one, ask [Machine.Verify] whether it fits, copy it over the
// machine's own, and call [Machine.DropCaches].
type State struct {
	scripts []loadedScript `stored:"scripts"` // in order of loading; a scriptID counts them from 1
	roots   int            `stored:"roots"`   // the first scripts are the boot scripts and the entry
	started int            `stored:"started"` // of the roots

	stack     []activation `stored:"stack"`     // the running scripts, the root first
	returns   []position   `stored:"returns"`   // of their subroutines, the oldest first
	preloaded []activation `stored:"preloaded"` // none, or one for each slot
	running   instruction  `stored:"running"`   // between ticks, the one that ran last

	savedDepth int        `stored:"savedDepth"` // how many of the running scripts a save keeps; 0 for all
	resumption resumption `stored:"resumption"`

	scopes     [scopes]banks           `stored:"scopes"`
	queues     [collections]queue      `stored:"queues"`
	stacks     [collections][]int32    `stored:"stacks"`
	cases      map[string]int32        `stored:"cases"` // the code offsets of a switch, by key
	diagnostic []byte                  `stored:"diagnostic"`
	random     uint32                  `stored:"random"`
	look       map[string]lookVariable `stored:"look"`
	library    library                 `stored:"library"`

	sleep    sleep    `stored:"sleep"`
	schedule schedule `stored:"schedule"`
	beat     beat     `stored:"beat"`

	restarted bool     `stored:"restarted"`
	ending    ending   `stored:"ending"`
	warnings  warnings `stored:"warnings"`
}

// StoredName names it in a snapshot.
func (*State) StoredName() string { return "script" }

// instruction is one of a script's, or the place just past its last.
type instruction struct {
	script scriptID `stored:"script"`
	index  int32    `stored:"index"`
}

// Check refuses a state that no run could have left. What depends on the
// scripts themselves is left to [Machine.Verify].
func (s *State) Check() error {
	err := errors.Join(s.checkScripts(), s.checkStack(), s.checkResumption(), s.checkPointers(), s.checkLists(),
		s.checkLook())
	if err != nil {
		return fmt.Errorf("the script's state is damaged: %w", err)
	}
	return nil
}

func (s *State) checkScripts() error {
	if s.roots < 1 || s.roots > len(s.scripts) || s.started < 0 || s.started > s.roots {
		return errors.New("the count of first scripts is wrong")
	}
	for earlier, loaded := range s.scripts {
		if loaded.origin.from < 0 || int(loaded.origin.from) > earlier {
			return errors.New("a script was loaded by a later one")
		}
	}
	if !s.holds(s.running) {
		return errors.New("the last instruction is in no script")
	}
	return nil
}

func (s *State) hasScript(id scriptID) bool { return id >= 1 && int(id) <= len(s.scripts) }

func (s *State) holds(in instruction) bool {
	return s.hasScript(in.script) && in.index >= 0 && in.index <= s.scripts[in.script-1].length
}

func (s *State) checkStack() error {
	goesOn := s.ending.halt == ""
	if len(s.stack) > MaxDepth || goesOn && len(s.stack) == 0 && s.started == s.roots {
		return fmt.Errorf("%d scripts are running", len(s.stack))
	}
	if len(s.preloaded) != 0 && len(s.preloaded) != MaxDepth {
		return errors.New("the count of preloaded scripts is wrong")
	}
	for slot, a := range s.preloaded {
		if a.script != 0 && (!s.hasScript(a.script) || a.scope != preloadedScope(slot) || !a.registered.valid()) {
			return errors.New("a preloaded script is out of place")
		}
	}

	returns := s.returns
	for depth, a := range slices.Backward(s.stack) {
		slot, isPreloaded := a.scope.slot()
		hasOwnScope := a.scope == calledScope(depth) || isPreloaded && slot < len(s.preloaded)
		if !hasOwnScope || a.firstReturn < 0 || a.firstReturn > len(returns) || !a.registered.valid() {
			return errors.New("a running script is out of place")
		}
		for _, next := range append([]position{a.next}, returns[a.firstReturn:]...) {
			if !s.holds(instruction{a.script, next.index}) {
				return errors.New("a running script goes on outside its code")
			}
		}
		if a.packsRun < 0 || slices.ContainsFunc(s.stack[:depth], a.sharesScope) {
			return errors.New("a running script is out of place")
		}
		returns = returns[:a.firstReturn]
	}
	return nil
}

func (a activation) sharesScope(b activation) bool { return a.scope == b.scope }

func (s *State) checkPointers() error {
	for i := range s.scopes {
		for _, bank := range s.scopes[i].pointers {
			if slices.ContainsFunc(bank, func(p address) bool { return !p.valid() }) {
				return errors.New("a pointer is outside its bank")
			}
		}
	}
	return nil
}

func (s *State) checkLists() error {
	for id, q := range s.queues {
		if q.head < 0 || q.head > len(q.values) || max(len(q.values), len(s.stacks[id])) > program.MaxCells {
			return errors.New("a queue or stack is out of bounds")
		}
	}
	if s.schedule.cursor < 0 || len(s.schedule.entries) > program.MaxCells {
		return errors.New("the schedule is out of bounds")
	}
	return nil
}
