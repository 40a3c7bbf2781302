package vm

import "slices"

var scriptHandlers = Join(
	Do(func(m *Machine, o opCallScript) { m.CallScript(o.Script) }),
	Do(func(m *Machine, _ opExit) { m.leave() }),
	Do(preload),
	Do(callPreloaded),
	Do(runAppendScripts),
	Do(restart),
	Do(quit),
	Do(func(m *Machine, o opIsFirstRun) { o.Result.SetBool(!m.state.restarted) }),
)

// What calls and restarts count toward the step limit.
const (
	scriptCallSteps = 16
	restartSteps    = 20_000
)

// activation is one run of a script, from its start to its exit.
type activation struct {
	script      scriptID   `stored:"script"`
	scope       scope      `stored:"scope"` // of its locals
	next        position   `stored:"next"`
	firstReturn int        `stored:"firstReturn"` // in State.returns, of its subroutines
	page        int32      `stored:"page"`        // the index of the last instruction that started a page, or -1
	packsRun    int        `stored:"packsRun"`    // by run-mounted-append-autoruns
	registered  Registered `stored:"registered"`
}

// findTop follows a change of the stack.
func (m *Machine) findTop() {
	m.top = nil
	if depth := len(m.state.stack); depth > 0 {
		m.top = &m.state.stack[depth-1]
		m.locals = &m.state.scopes[m.top.scope]
	}
}

// CallScript runs another script once the handler returns, as call-script does.
func (m *Machine) CallScript(r Asset) { m.callScript(m.load(r)) }

func (m *Machine) callScript(id scriptID) {
	if m.mayNest() {
		locals := calledScope(len(m.state.stack))
		m.reset(locals)
		m.enter(id, locals)
	}
}

func (m *Machine) mayNest() bool {
	if len(m.state.stack) == MaxDepth {
		m.failf("script calls are nested past the limit of %d; is this endless recursion?", MaxDepth)
	}
	return m.fault == nil
}

// enter starts a script on the locals of a scope, as they are.
func (m *Machine) enter(id scriptID, locals scope) {
	s, entered := m.state, m.scripts.get(id)
	m.Charge(scriptCallSteps)
	grow(m, &s.scopes[locals].ints, entered.localInts)
	grow(m, &m.globals.ints, entered.globalInts)
	if m.fault != nil {
		return
	}
	s.stack = append(s.stack, activation{})
	top := &s.stack[len(s.stack)-1]
	top.script, top.scope = id, locals
	top.firstReturn, top.page = len(s.returns), -1
	m.findTop()
}

// pop takes the running script off the stack. A preloaded one goes back to its slot.
func (m *Machine) pop() {
	s := m.state
	if slot, isPreloaded := m.top.scope.slot(); isPreloaded {
		s.preloaded[slot] = *m.top
	}
	s.returns = s.returns[:m.top.firstReturn]
	if s.savedDepth == len(s.stack) {
		s.savedDepth = 0
	}
	s.stack = s.stack[:len(s.stack)-1]
	m.findTop()
}

func (m *Machine) popAll() {
	for m.top != nil {
		m.pop()
	}
}

// leave ends the running script.
func (m *Machine) leave() {
	m.pop()
	if len(m.state.resumption.stops) > 0 {
		m.leaveResuming()
		return
	}
	if m.top != nil {
		return
	}
	switch m.rootsLeft() {
	case 0:
		m.end(nil)
	case 1:
		m.EndBoot()
	default:
		m.startNextRoot()
	}
}

func (m *Machine) rootsLeft() int { return m.state.roots - m.state.started }

func (m *Machine) startNextRoot() {
	if m.state.started++; m.rootsLeft() == 0 {
		if err := m.Preset(m.config.Globals); err != nil {
			m.Fail(err)
		}
	}
	m.callScript(scriptID(m.state.started))
}

// idleSlot returns the slot that an operand names, which must not be running.
func (m *Machine) idleSlot(o Operand) (slot int, ok bool) {
	slot = int(o.Int())
	isRunning := func(a activation) bool { return a.scope == preloadedScope(slot) }
	switch {
	case slot < 0 || slot >= MaxDepth:
		o.failf("is %d: expected 0 to %d", slot, MaxDepth-1)
	case slices.ContainsFunc(m.state.stack, isRunning):
		o.failf("is %d, whose script is still running", slot)
	case len(m.state.preloaded) == 0:
		m.state.preloaded = make([]activation, MaxDepth)
	}
	return slot, m.fault == nil
}

func preload(m *Machine, o opPreloadScript) {
	slot, _ := m.idleSlot(o.Frame)
	id := m.load(o.Script)
	if m.pay(scriptCallSteps) {
		m.reset(preloadedScope(slot))
		m.state.preloaded[slot] = activation{script: id, scope: preloadedScope(slot)}
	}
}

func callPreloaded(m *Machine, o opCallPreloaded) {
	slot, ok := m.idleSlot(o.Frame)
	if !ok {
		return
	}
	waiting := &m.state.preloaded[slot]
	if waiting.script == 0 {
		o.Frame.failf("is %d, where no script was preloaded", slot)
	}
	if m.mayNest() {
		m.enter(waiting.script, waiting.scope)
	}
	if m.fault == nil {
		m.top.registered = waiting.registered
		*waiting = activation{}
	}
}

func runAppendScripts(m *Machine, _ opRunAppendScripts) {
	if !m.resumed {
		m.top.packsRun = 0
	}
	m.Charge(scriptCallSteps)
	packs := m.env.Packs()
	if m.top.packsRun >= len(packs) {
		return
	}
	if id := m.load(Asset{ID: int32(packs[m.top.packsRun] << 24)}); id != 0 {
		m.top.packsRun++
		m.again()
		m.callScript(id)
	}
}

// restart starts a game's first script afresh. A scene script is its own first script.
func restart(m *Machine, _ opRestart) {
	s := m.state
	first := scriptID(s.roots)
	if !m.scripts.get(first).program.Scene {
		first = m.load(Asset{})
	}
	if !m.pay(restartSteps) {
		return
	}
	m.popAll()
	clear(s.preloaded)
	m.reset(globalScope)
	m.reset(lookScope)
	s.look = nil
	for id := range collections {
		m.emptyQueue(id)
		empty(m, &s.stacks[id])
	}
	m.forgetCases()
	m.emptySchedule()
	s.beat, s.resumption = beat{}, resumption{}
	s.started, s.restarted = s.roots, true
	m.env.Restart()
	m.callScript(first)
}

func quit(m *Machine, _ opQuit) {
	m.end(nil)
	m.state.ending.quit = true
}
