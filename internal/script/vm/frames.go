package vm

import (
	"slices"

	"example.com/maid/internal/script/opcode"
)

var scriptOperations = operations{
	opcode.CallScript:       func(m *Machine) { m.callScript(m.load(m.Resource(0))) },
	opcode.Exit:             (*Machine).leave,
	opcode.PreloadScript:    (*Machine).preload,
	opcode.CallPreloaded:    (*Machine).callPreloaded,
	opcode.RunAppendScripts: (*Machine).runAppendScripts,
	opcode.Restart:          (*Machine).restart,
	opcode.Quit:             func(m *Machine) { m.ended, m.quit, m.stopped = true, true, true },
	opcode.IsFirstRun:       func(m *Machine) { m.SetInt(0, truth(!m.restarted)) },
}

// What calls and restarts count toward the step limit.
const (
	scriptCallSteps = 16
	loadSteps       = 20_000
	restartSteps    = 20_000
)

// frame is one activation of a script.
type frame struct {
	script     *script
	next       position
	returns    []position
	locals     banks
	registered Registered
	page       int32 // the index of the last instruction that started a page, or -1
	packsRun   int   // by RunAppendScripts
}

// load returns a script, or nil after a fault.
func (m *Machine) load(r Resource) *script {
	if s := m.byResource[r]; s != nil || m.fault != nil {
		return s
	}
	p, err := m.host.Script(r)
	if err != nil {
		m.Fail(err)
		return nil
	}
	m.Charge(loadSteps)
	m.byResource[r] = m.link(p)
	m.byResource[r].resource = r
	return m.byResource[r]
}

// prepare readies the frame at *f, making it if need be, for a fresh run of s.
func (m *Machine) prepare(f **frame, s *script) {
	if *f == nil {
		*f = new(frame)
	}
	m.reset(&(*f).locals)
	(*f).script, (*f).registered = s, Registered{}
}

// enter starts a frame's script.
func (m *Machine) enter(f *frame) {
	m.Charge(scriptCallSteps)
	if grow(m, &f.locals.ints, f.script.localInts) && grow(m, &m.globals.ints, f.script.globalInts) && m.fault == nil {
		f.next, f.returns, f.page = position{}, f.returns[:0], -1
		m.frames, m.top = append(m.frames, f), f
	}
}

func (m *Machine) mayNest() bool {
	if len(m.frames) == MaxFrames {
		m.failf("script calls are nested past the limit of %d; is this endless recursion?", MaxFrames)
	}
	return m.fault == nil
}

func (m *Machine) callScript(s *script) {
	if m.mayNest() {
		f := &m.spare[len(m.frames)]
		m.prepare(f, s)
		m.enter(*f)
	}
}

// leave ends the running script.
func (m *Machine) leave() {
	m.frames = m.frames[:len(m.frames)-1]
	switch {
	case len(m.frames) > 0:
		m.top = m.frames[len(m.frames)-1]
	case len(m.roots) > 1:
		m.startNextRoot()
	case len(m.roots) == 1:
		m.EndBoot()
	default:
		m.ended, m.stopped = true, true
	}
}

func (m *Machine) startNextRoot() {
	root := m.link(m.roots[0])
	m.roots = m.roots[1:]
	m.callScript(root)
}

// preloadSlot returns the slot that operand i names, or nil after a fault.
func (m *Machine) preloadSlot(i int) **frame {
	switch n := m.Int(i); {
	case n < 0 || n >= MaxFrames:
		m.failOperand(i, "is %d: expected 0 to %d", n, MaxFrames-1)
	case slices.Contains(m.frames, m.preloaded[n]):
		m.failOperand(i, "is %d, whose script is still running", n)
	default:
		return &m.preloaded[n]
	}
	return nil
}

func (m *Machine) preload() {
	if slot, s := m.preloadSlot(1), m.load(m.Resource(0)); m.fault == nil {
		m.Charge(scriptCallSteps)
		m.prepare(slot, s)
	}
}

func (m *Machine) callPreloaded() {
	switch slot := m.preloadSlot(0); {
	case slot == nil:
	case *slot == nil || (*slot).script == nil:
		m.failOperand(0, "is %d, where no script was preloaded", m.Int(0))
	case m.mayNest():
		m.enter(*slot)
	}
}

func (m *Machine) runAppendScripts() {
	f := m.top
	if !m.resumed {
		f.packsRun = 0
	}
	m.Charge(scriptCallSteps)
	if packs := m.host.Packs(); f.packsRun < len(packs) {
		if s := m.load(Resource{ID: int32(packs[f.packsRun] << 24)}); s != nil {
			f.packsRun++
			m.again()
			m.callScript(s)
		}
	}
}

// restart starts a game's first script afresh. A scene script is its own first script.
func (m *Machine) restart() {
	root := m.link(m.entry)
	if !m.entry.Scene {
		root = m.load(Resource{})
	}
	if m.Charge(restartSteps); m.fault != nil {
		return
	}
	m.reset(&m.globals)
	for _, f := range m.preloaded {
		if f != nil {
			f.script = nil
		}
	}
	for id := range collections {
		m.queues[id].reset()
		m.stacks[id] = m.stacks[id][:0]
	}
	m.forgetCases()
	m.schedule.reset()
	m.beat = beat{}
	m.frames, m.roots, m.restarted = m.frames[:0], nil, true
	m.host.Restart()
	m.callScript(root)
}

// CallScript runs another script once the handler returns, as call-script does.
func (m *Machine) CallScript(r Resource) { m.callScript(m.load(r)) }

// Message tells which page the running script started last: the script, the
// page's number among the script's or -1 before the first, and how many it has.
func (m *Machine) Message() (script Resource, index int32, count int) {
	s := m.top.script
	at, found := slices.BinarySearch(s.pages, m.top.page)
	if !found {
		at = -1
	}
	return s.resource, int32(at), len(s.pages)
}
