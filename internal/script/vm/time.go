package vm

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

var timeOperations = operations{
	opcode.Sleep:            (*Machine).startSleep,
	opcode.GetTime:          func(m *Machine) { m.SetInt(0, int32(m.host.Now())) },
	opcode.BeginTimedCalls:  func(m *Machine) { m.schedule.reset() },
	opcode.AppendTimedCalls: (*Machine).appendTimedCalls,
	opcode.RunTimedCalls:    (*Machine).runTimedCalls,
}

// maxSkippedSleeps is how many sleeps fast-forward passes in one tick. A menu
// that polls and sleeps would otherwise never see the key come up.
const maxSkippedSleeps = 100

type sleep struct {
	since, length components.Millis
	skipped       int
	over          func() bool // sleepIsOver, bound once
}

func (m *Machine) startSleep() {
	m.sleep.since, m.sleep.length = m.host.Now(), components.Millis(max(m.Int(0), 0))
	if m.host.FastForward() && m.sleep.skipped < maxSkippedSleeps {
		m.sleep.skipped++
		return
	}
	m.Block(m.sleep.over)
}

func (m *Machine) sleepIsOver() bool {
	return m.host.Now()-m.sleep.since >= m.sleep.length || m.host.FastForward()
}

// schedule is the list of timed calls.
type schedule struct {
	entries []timedCall
	cursor  int
	start   components.Millis
	waiting bool
}

type timedCall struct {
	due          int64 // ms after the start
	onTime, late Callback
}

func (s *schedule) reset() { s.entries, s.cursor = s.entries[:0], 0 }

// InTimedWait reports whether the script is waiting for a timed call. Such a
// tick draws nothing by itself.
func (m *Machine) InTimedWait() bool { return m.schedule.waiting }

func (m *Machine) appendTimedCalls() {
	s := &m.schedule
	interval, count, first := int64(m.Int(0)), max(m.Int(1), 0), len(s.entries)
	entry := timedCall{onTime: m.Callback(2), late: m.Callback(3)}
	if int(count) > program.MaxCells-first {
		m.failf("the schedule would pass its limit of %d entries", program.MaxCells)
		return
	}
	if first > 0 {
		entry.due = s.entries[first-1].due
	}
	if grow(m, &s.entries, int32(first)+count) {
		for i := first; i < len(s.entries); i++ {
			entry.due += interval
			s.entries[i] = entry
		}
	}
}

func (m *Machine) runTimedCalls() {
	s := &m.schedule
	if s.cursor == 0 && !m.resumed {
		s.start = m.host.Now()
	}
	if s.cursor >= len(s.entries)-1 {
		return
	}
	if abort := m.Callback(0); abort.IsSet() && m.host.Pressed() {
		m.Jump(abort)
		return
	}
	entry, elapsed := s.entries[s.cursor], int64(m.host.Now()-s.start)
	if elapsed < entry.due {
		s.waiting = true
		m.Repeat()
		return
	}
	if s.cursor++; elapsed > s.entries[s.cursor].due {
		m.CallAndRepeat(entry.late)
	} else {
		m.CallAndRepeat(entry.onTime)
	}
}

// beat is the one pair of callbacks that keeps a steady pace.
type beat struct {
	interval, since components.Millis
	onTime, catchUp Callback
}

const maxMissedBeats = 128

func registerCatchUp(m *Machine, o opRegisterCatchUp) {
	m.beat = beat{interval: o.Interval, since: m.host.Now(), onTime: o.OnTime, catchUp: o.CatchUp}
}

func runCatchUp(m *Machine, _ opRunCatchUp) {
	b := &m.beat
	due := (m.host.Now() - b.since) / max(b.interval, 1)
	if due == 0 && !m.host.FastForward() {
		return
	}
	b.since = m.host.Now()
	m.Call(b.onTime) // which runs last
	for range min(max(due, 1)-1, maxMissedBeats) {
		m.Call(b.catchUp)
	}
}
