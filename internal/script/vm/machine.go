// Package vm runs scripts. It computes and steers by itself, and hands every
// other opcode to its [Environment]; it knows nothing of files, formats or pictures.
//
// [Machine.Run] runs one tick. A handler (see [On]) gets its operands by name,
// and may make the script wait ([Machine.Yield], [Machine.Repeat]) or call back
// into it ([Machine.Call]). Between ticks, all of a run is in its [State].
package vm

import (
	"cmp"

	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// Limits of a run.
const (
	DefaultMaxSteps  = 200_000_000 // instructions in one tick
	DefaultMaxMemory = 2 << 30     // bytes in all variables, queues and stacks
	MaxDepth         = program.MaxDepth
	MaxCalls         = program.MaxCalls
)

// Asset names a file, by id or by name.
type Asset = program.Asset

// Environment is all that a machine knows of the world outside.
type Environment interface {
	// Handler returns an opcode's handler, or nil if it is not implemented.
	// It is asked once for each opcode that the machine does not run itself.
	Handler(opcode.Code) Handler
	// Script loads a script.
	Script(Asset) (*program.Program, error)
	// Packs returns the numbers of the game's append packs, ascending.
	Packs() []int
	// Now returns the time of this tick.
	Now() components.Millis
	// FastForward reports whether waits are being skipped.
	FastForward() bool
	// Pressed reports whether a key or button went down in this tick.
	Pressed() bool
	// Restart resets text, input callbacks and objects, as the game starts afresh.
	Restart()
	// Warn reports a fault that does not end the run.
	Warn(message string)
}

// Config adjusts a run.
type Config struct {
	State             *State             // where to keep the run; nil if it is never saved
	Seed              uint32             // the random generator's first state, taken as it is
	MaxSteps          int64              // 0: DefaultMaxSteps
	MaxMemory         int64              // 0: DefaultMaxMemory
	SkipUnimplemented bool               // warn once for each such opcode and go on
	GameVersion       string             // "": 1.00
	Boot              []*program.Program // run first, in order, on the same globals
	Globals           []program.Global   // set as the entry starts
}

// Machine runs the scripts of one [State].
type Machine struct {
	state    *State
	env      Environment
	config   Config
	bootEnds []string
	roots    []*script // the boot scripts, then the entry

	// What follows from the state. DropCaches finds it anew.
	scripts         catalog
	top             *activation // nil while no script runs
	globals, locals *banks
	memory          int64 // bytes that may still be taken
	err             error // that ended the run

	// The running tick and instruction.
	steps         int64 // that are left
	skippedSleeps int
	stopped       bool
	current       *script
	operands      []program.Operand
	resumed       bool
	fault         error

	// What only saves time.
	dispatch [opcode.Limit]operation
	compiled map[Asset]*script
	lastThen *script
	scratch  scratch
}

// New returns a machine that is about to run entry.
func New(entry *program.Program, env Environment, config Config) *Machine {
	config.MaxSteps = cmp.Or(config.MaxSteps, DefaultMaxSteps)
	config.MaxMemory = cmp.Or(config.MaxMemory, DefaultMaxMemory)
	m := &Machine{env: env, config: config, compiled: map[Asset]*script{}}
	m.state = cmp.Or(config.State, new(State))
	for _, p := range config.Boot {
		m.roots = append(m.roots, compile(p))
	}
	m.roots = append(m.roots, compile(entry))
	*m.state = m.firstState()
	m.DropCaches()
	return m
}

func (m *Machine) firstState() State {
	s := State{roots: len(m.roots), random: m.config.Seed, running: instruction{script: 1}}
	for _, root := range m.roots {
		s.addScript(origin{}, root.program)
	}
	return s
}

// Run runs one tick: until the script blocks or ends. After an error it does
// nothing, and returns that error again.
func (m *Machine) Run() error {
	if m.Ended() || m.isAsleep() {
		return m.err
	}
	m.steps, m.skippedSleeps = m.config.MaxSteps, 0
	m.stopped = m.fault != nil
	m.state.sleep = sleep{}
	m.state.schedule.waiting = false
	if m.top == nil {
		m.startNextRoot()
	}
	for !m.stopped {
		m.runQuick()
		m.runGeneral()
	}
	if m.fault != nil {
		m.end(m.ErrorHere(m.fault))
	}
	return m.err
}

// runGeneral runs the next instruction through its handler.
func (m *Machine) runGeneral() {
	top := m.top
	index := top.next.index
	m.current, m.resumed = m.scripts.get(top.script), top.next.again
	m.state.running = instruction{top.script, index}
	top.next = position{index: index + 1}

	if w := m.current.watch; w != nil && w.marks[index] {
		w.hear(int(index))
	}

	p := m.current.program
	if int(index) == len(p.Instructions) {
		m.leave()
		return
	}
	code := p.Instructions[index].Code
	operation := &m.dispatch[code]
	if operation.run == nil {
		*operation = m.findOperation(code)
	}
	if !m.pay(operation.steps) {
		return
	}
	m.operands = p.Operands(int(index))
	if m.Booting() && m.endsBoot() {
		m.EndBoot()
		return
	}
	if code == opcode.Page {
		top.page = index
	}
	if err := operation.run(m); err != nil {
		m.Fail(err)
	}
}

// Program returns the script that the running instruction belongs to.
func (m *Machine) Program() *program.Program { return m.current.program }

// Code returns the running instruction's opcode.
func (m *Machine) Code() opcode.Code { return m.Program().Instructions[m.state.running.index].Code }

// Yield ends the tick. The script goes on in the next one.
func (m *Machine) Yield() { m.stopped = true }

// Charge counts work toward the tick's limit, a step being a few nanoseconds.
// Before long work, charge for it and check [Machine.Err].
func (m *Machine) Charge(steps int64) {
	if steps > m.steps {
		m.runOutOfSteps()
		return
	}
	m.steps -= steps
}

// pay is Charge, and reports whether the instruction may go on.
func (m *Machine) pay(steps int64) bool {
	m.Charge(steps)
	return m.fault == nil
}

func (m *Machine) runOutOfSteps() {
	m.steps = 0
	m.Fail(stepLimitError(m.config.MaxSteps))
}
