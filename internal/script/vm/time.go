package vm

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/program"
)

var timeHandlers = Join(
	Do(func(m *Machine, o opSleep) { m.Sleep(o.MS) }),
	Do(func(m *Machine, o opGetTime) { o.MS.SetInt(int32(m.env.Now())) }),
	Do(func(m *Machine, _ opBeginTimedCalls) { m.emptySchedule() }),
	Do(appendTimedCalls),
	Do(runTimedCalls),
	Do(registerCatchUp),
	Do(runCatchUp),
)

// maxSkippedSleeps is how many sleeps fast-forward passes in one tick. A menu
// that polls and sleeps would otherwise never see the key come up.
const maxSkippedSleeps = 100

// sleep is the time for which the script pauses, if any.
type sleep struct {
	since  components.Millis `stored:"since"`
	length components.Millis `stored:"length"`
}

// Sleep ends the tick and holds the script for some time. It reports false if fast-forward has skipped that.
func (m *Machine) Sleep(length components.Millis) bool {
	if m.env.FastForward() && m.skippedSleeps < maxSkippedSleeps {
		m.skippedSleeps++
		return false
	}
	m.state.sleep = sleep{since: m.env.Now(), length: length}
	m.Yield()
	return true
}

func (m *Machine) isAsleep() bool {
	s := m.state.sleep
	return m.env.Now()-s.since < s.length && !m.env.FastForward()
}

// schedule is the list of timed calls.
type schedule struct {
	entries []timedCall       `stored:"entries"`
	cursor  int               `stored:"cursor"`
	start   components.Millis `stored:"start"`
	waiting bool              `stored:"waiting"`
}

type timedCall struct {
	due    int64    `stored:"due"` // ms after the start
	onTime Callback `stored:"onTime"`
	late   Callback `stored:"late"`
}

func (m *Machine) emptySchedule() {
	empty(m, &m.state.schedule.entries)
	m.state.schedule.cursor = 0
}

// InTimedWait reports whether the script is waiting for a timed call. Such a
// tick draws nothing by itself.
func (m *Machine) InTimedWait() bool { return m.state.schedule.waiting }

func appendTimedCalls(m *Machine, o opAppendTimedCalls) {
	s := &m.state.schedule
	first, count := len(s.entries), max(o.Count, 0)
	if int(count) > program.MaxCells-first {
		m.failf("the schedule would pass its limit of %d entries", program.MaxCells)
		return
	}
	entry := timedCall{onTime: o.Callback, late: o.Late}
	if first > 0 {
		entry.due = s.entries[first-1].due
	}
	if grow(m, &s.entries, int32(first)+count) {
		for i := first; i < len(s.entries); i++ {
			entry.due += int64(o.Interval)
			s.entries[i] = entry
		}
	}
}

func runTimedCalls(m *Machine, o opRunTimedCalls) {
	s := &m.state.schedule
	if s.cursor == 0 && !m.resumed {
		s.start = m.env.Now()
	}
	if s.cursor >= len(s.entries)-1 {
		return
	}
	entry, following := s.entries[s.cursor], s.entries[s.cursor+1]
	switch elapsed := int64(m.env.Now() - s.start); {
	case o.Abort.IsSet() && m.env.Pressed():
		m.Jump(o.Abort)
	case elapsed < entry.due:
		s.waiting = true
		m.Repeat()
	case elapsed > following.due:
		s.cursor++
		m.CallAndRepeat(entry.late)
	default:
		s.cursor++
		m.CallAndRepeat(entry.onTime)
	}
}

// beat is the one pair of callbacks that keeps a steady pace.
type beat struct {
	interval components.Millis `stored:"interval"`
	since    components.Millis `stored:"since"`
	onTime   Callback          `stored:"onTime"`
	catchUp  Callback          `stored:"catchUp"`
}

const maxMissedBeats = 128

func registerCatchUp(m *Machine, o opRegisterCatchUp) {
	m.state.beat = beat{interval: o.Interval, since: m.env.Now(), onTime: o.OnTime, catchUp: o.CatchUp}
}

func runCatchUp(m *Machine, _ opRunCatchUp) {
	b := &m.state.beat
	due := (m.env.Now() - b.since) / max(b.interval, 1)
	if due == 0 && !m.env.FastForward() {
		return
	}
	b.since = m.env.Now()
	m.Call(b.onTime) // which runs last
	for range min(max(due, 1)-1, maxMissedBeats) {
		m.Call(b.catchUp)
	}
}
