// Package progress finds a saved story's place and variables in scripts that have been edited since.
//
// A save holds a hash of each statement of its running scripts. Those are aligned with the
// present statements, much as diff aligns lines, and all else follows from that alignment.
package progress

import (
	"errors"

	"example.com/maid/internal/script/program"
)

// Saved describes where a story is, in terms of its text. It never changes.
type Saved struct {
	ID      string   `cbor:"id"`      // of the story line
	Outer   int      `cbor:"outer"`   // running scripts before these, which have no outline
	Scripts []Script `cbor:"scripts"` // the outermost first

	// IsRetold says that the place was found by telling the story again, with a notice if that is in doubt.
	IsRetold bool   `cbor:"-"`
	Notice   Notice `cbor:"-"`
}

// Script is a running script.
type Script struct {
	Name      string                `cbor:"name"` // portable
	Digest    program.OutlineDigest `cbor:"digest"`
	Labels    map[int32]int32       `cbor:"labels"`
	Variables []program.Variable    `cbor:"variables"`
	Steps     []Step                `cbor:"steps"` // its running calls, and then the statement that it is at
}

// Step is a statement that is under way.
type Step struct {
	Statement int32  `cbor:"statement"`
	Text      string `cbor:"text"`
	Shown     string `cbor:"shown"`
	Proc      string `cbor:"proc"`
}

// Describe returns a script that is at some statements.
func Describe(p *program.Program, statements []int32) Script {
	o := p.Outline
	s := Script{Name: p.Portable(), Digest: o.Digest(), Labels: o.Labels, Variables: o.Variables}
	for _, at := range statements {
		statement := &o.Statements[at]
		s.Steps = append(s.Steps, Step{at, statement.Text, statement.Shown, statement.Proc})
	}
	return s
}

var errDamaged = errors.New("its place in the story is damaged")

// Check refuses what no run could have saved.
func (s *Saved) Check() error {
	if s.Outer < 0 || s.Outer+len(s.Scripts) > program.MaxDepth {
		return errDamaged
	}
	for i := range s.Scripts {
		if !s.Scripts[i].isValid() {
			return errDamaged
		}
	}
	return nil
}

func (s *Script) isValid() bool {
	d, n := &s.Digest, len(s.Digest.Words)
	has := func(statement int32) bool { return statement >= 0 && int(statement) < n }
	valid := n >= 2 && len(d.Shapes) == n && len(d.Kinds) == n && len(d.Backs) == n &&
		len(d.Heads) == n && len(d.Targets) == n && len(d.Parents) == n &&
		d.Kinds[0] == program.Top && len(s.Steps) > 0 && len(s.Steps) <= program.MaxCalls+1
	for i, back := range d.Backs {
		valid = valid && back >= 0 && int(back) <= i && has(d.Heads[i]) && has(d.Targets[i]) &&
			d.Parents[i] >= 0 && int(d.Parents[i]) < max(i, 1) && d.Heads[0] == 0
	}
	for _, step := range s.Steps {
		valid = valid && has(step.Statement)
	}
	for _, label := range s.Labels {
		valid = valid && has(label)
	}
	for _, v := range s.Variables {
		valid = valid && has(v.Statement) && v.Kind < program.Kinds &&
			v.Cell >= 0 && v.Count >= 0 && v.Count <= program.MaxCells-v.Cell
	}
	return valid
}
