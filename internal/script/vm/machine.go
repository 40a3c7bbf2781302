// Package vm runs programs. It computes and steers by itself, and hands every
// other opcode to its [Host]; it knows nothing of files, formats or pictures.
//
// [Machine.Run] runs one tick. A [Handler] reads and writes its operands through
// the machine, and may make the script wait ([Machine.Yield], [Machine.Block],
// [Machine.Repeat]) or call back into it ([Machine.Call]).
package vm

import (
	"cmp"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// Limits of a run.
const (
	DefaultMaxSteps  = 200_000_000 // instructions in one tick
	DefaultMaxMemory = 2 << 30     // bytes in all variables, queues and stacks
	MaxFrames        = 40          // scripts that call one another
	MaxCalls         = 256         // subroutine calls within one script
)

// Resource names a file, by id or by name.
type Resource = program.Resource

// Host is all that a machine knows of the world outside.
type Host interface {
	// Handler returns an opcode's handler, or nil if it is not implemented.
	// It is asked once for each opcode that the machine does not run itself.
	Handler(opcode.Code) Handler
	// Script loads a script. It is asked once for each resource.
	Script(Resource) (*program.Program, error)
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
	Seed              uint32             // the random generator's first state, taken as it is; maid's usual one is 1
	MaxSteps          int64              // 0: DefaultMaxSteps
	MaxMemory         int64              // 0: DefaultMaxMemory
	SkipUnimplemented bool               // warn once for each such opcode and go on
	GameVersion       string             // "": 1.00
	Boot              []*program.Program // run first, in order, on the same globals
}

// Machine is the state of one run.
type Machine struct {
	host     Host
	config   Config
	handlers [opcode.Limit]Handler

	entry      *program.Program
	roots      []*program.Program // those that are still to start
	bootEnds   []string
	scripts    []*script // in order of their sites
	byProgram  map[*program.Program]*script
	byResource map[Resource]*script

	frames    []*frame // the running scripts, the root first
	top       *frame
	spare     [MaxFrames]*frame // kept for their memory, one for each depth
	preloaded [MaxFrames]*frame

	globals    banks
	queues     [collections]queue
	stacks     [collections][]int32
	cases      cases
	schedule   schedule
	beat       beat
	library    library
	diagnostic []byte
	random     uint32
	restarted  bool

	// The running instruction.
	at       int32 // its index
	current  *script
	operands []program.Operand
	resumed  bool

	steps   int64 // left in this tick
	memory  int64 // bytes that may still be taken
	stopped bool  // this tick is over
	until   func() bool
	sleep   sleep
	fault   error // of the running instruction
	err     error // fault with its place
	ended   bool
	quit    bool

	warnings warnings
	scratch  scratch
	// general keeps instructions off the fast path, for tests that compare the two.
	general bool
}

// New returns a machine that is about to run p.
func New(p *program.Program, host Host, config Config) *Machine {
	config.MaxSteps = cmp.Or(config.MaxSteps, DefaultMaxSteps)
	config.MaxMemory = cmp.Or(config.MaxMemory, DefaultMaxMemory)
	m := &Machine{
		host: host, config: config, entry: p,
		roots:      append(slices.Clone(config.Boot), p),
		byProgram:  map[*program.Program]*script{},
		byResource: map[Resource]*script{},
		random:     config.Seed,
		memory:     config.MaxMemory,
	}
	m.sleep.over = m.sleepIsOver
	m.current = m.link(m.roots[0])
	return m
}

// Run runs one tick: until the script blocks or ends. After an error, which is
// a [*program.Error], it does nothing and returns that error again.
func (m *Machine) Run() error {
	if m.ended {
		return m.err
	}
	m.steps, m.stopped, m.sleep.skipped = m.config.MaxSteps, false, 0
	if m.until != nil && !m.until() && m.fault == nil {
		return nil
	}
	m.until, m.schedule.waiting = nil, false
	if m.top == nil {
		m.startNextRoot()
	}
	for !m.stopped {
		m.runPlain()
		m.runGeneral()
	}
	if m.fault != nil {
		m.ended, m.err = true, m.locate(m.fault)
	}
	return m.err
}

// runGeneral runs the next instruction through its handler.
func (m *Machine) runGeneral() {
	f := m.top
	m.current, m.at, m.resumed = f.script, f.next.index, f.next.again
	f.next = position{index: m.at + 1}
	p := f.script.program
	if int(m.at) == len(p.Instructions) {
		m.leave()
		return
	}
	if m.Charge(1); m.fault != nil {
		return
	}
	m.operands = p.Operands(int(m.at))
	if m.Booting() && m.endsBoot() {
		m.EndBoot()
		return
	}
	code := p.Instructions[m.at].Code
	if code == opcode.Page {
		f.page = m.at
	}
	handler := m.handlers[code]
	if handler == nil {
		handler = m.findHandler(code)
		m.handlers[code] = handler
	}
	if err := handler(m); err != nil {
		m.Fail(err)
	}
}

// Ended reports whether the run is over, by its end or by an error.
func (m *Machine) Ended() bool { return m.ended }

// Quit reports whether the script asked to close the whole program.
func (m *Machine) Quit() bool { return m.quit }

// Halt returns why the run ended, or "" while it goes on.
func (m *Machine) Halt() Halt {
	if !m.ended {
		return ""
	}
	return HaltOf(m.err)
}

// Program returns the script that the running instruction belongs to.
func (m *Machine) Program() *program.Program { return m.current.program }

// Code returns the running instruction's opcode.
func (m *Machine) Code() opcode.Code { return m.current.program.Instructions[m.at].Code }

// Yield ends the tick. The script goes on in the next one.
func (m *Machine) Yield() { m.stopped = true }

// Block ends the tick. The script goes on in the first later tick in which
// done returns true. To avoid allocating, pass a func that was made once.
func (m *Machine) Block(done func() bool) { m.stopped, m.until = true, done }

// Charge counts work toward the tick's limit, a step being a few nanoseconds.
// Before long work, charge for it and check [Machine.Err].
func (m *Machine) Charge(steps int64) {
	if steps > m.steps {
		m.steps = 0
		m.Fail(stepLimitError(m.config.MaxSteps))
		return
	}
	m.steps -= steps
}

// Err returns the fault of the running instruction so far, such as a bad
// operand. Run reports it whether or not the handler does.
func (m *Machine) Err() error { return m.fault }

// Site identifies an instruction among all that a machine has loaded. It is never 0.
type Site = uint32

// Site returns the running instruction's site. Between ticks, it is that of
// the instruction that ended the last one.
func (m *Machine) Site() Site { return m.current.firstSite + Site(m.at) }

// PlaceOf returns where a site's instruction stands, or the zero Place for 0.
func (m *Machine) PlaceOf(site Site) program.Place {
	for _, s := range slices.Backward(m.scripts) {
		if site >= s.firstSite {
			return s.program.Place(int(site - s.firstSite))
		}
	}
	return program.Place{}
}
