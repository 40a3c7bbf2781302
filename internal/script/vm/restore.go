package vm

import (
	"errors"
	"fmt"

	"example.com/maid/internal/script/program"
)

// Verify reports whether a state that has passed [State.Check] belongs to this
// machine's scripts. It loads those that the state names, and changes no state.
func (m *Machine) Verify(s *State) error {
	_, err := m.link(s)
	return err
}

// DropCaches makes the machine go by its state again, after that was overwritten.
// A state that [Machine.Verify] refuses ends the run with the same error.
func (m *Machine) DropCaches() {
	s := m.state
	scripts, err := m.link(s)
	if err != nil {
		*s = m.firstState()
		m.end(err)
		scripts, _ = m.link(s)
	}
	m.relink(scripts)
}

func (m *Machine) relink(scripts catalog) {
	s := m.state
	m.scripts = scripts
	m.current = scripts.get(s.running.script)
	m.globals = &s.scopes[globalScope]
	m.findTop()
	m.memory = m.config.MaxMemory - s.bytes()
	m.scratch = scratch{}
	m.fault = nil
	m.err = s.ending.asError(m.err)
}

// link finds the scripts of a state.
func (m *Machine) link(s *State) (c catalog, err error) {
	if s.roots != len(m.roots) {
		return c, errors.New("only one of the two runs starts with the game's set-up (--boot)")
	}
	for i, loaded := range s.scripts {
		if i < len(m.roots) {
			c.addRoot(m.roots[i])
		} else if err := m.reload(&c, loaded); err != nil {
			return c, fmt.Errorf("the run had loaded %s: %w", program.Printable(loaded.name), err)
		}
		if found := c.byID[i].program; !loaded.is(found) {
			return c, differs(loaded.name, found)
		}
	}
	for _, a := range s.stack {
		running := c.get(a.script)
		globals, locals := s.scopes[globalScope].ints, s.scopes[a.scope].ints
		if len(globals) < int(running.globalInts) || len(locals) < int(running.localInts) {
			return c, fmt.Errorf("the variables of %s are missing", program.Printable(running.program.Name))
		}
	}
	return c, nil
}

// reload adds a called script to a catalog, reading it only if need be.
func (m *Machine) reload(c *catalog, loaded loadedScript) (err error) {
	resource := c.resourceOf(loaded.origin)
	found := m.compiled[resource]
	if found == nil || !loaded.is(found.program) {
		if found, err = m.read(resource); err != nil {
			return err
		}
	}
	c.add(resource, found)
	return nil
}

func differs(was string, is *program.Program) error {
	if was == is.Portable() {
		return fmt.Errorf("the script %s has changed since", program.Printable(is.Name))
	}
	return fmt.Errorf("it is from another script: %s, not %s", program.Printable(was), program.Printable(is.Name))
}
