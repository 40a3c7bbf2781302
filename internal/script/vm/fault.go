package vm

import (
	"errors"
	"fmt"
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// Halt is the reason why a run ended.
type Halt string

// The reasons.
const (
	HaltExit          Halt = "exit"
	HaltError         Halt = "ERROR"
	HaltStepLimit     Halt = "STEP-LIMIT"
	HaltFrameLimit    Halt = "FRAME-LIMIT"
	HaltUnimplemented Halt = "UNIMPLEMENTED"
)

// HaltOf returns the reason that a run's error stands for. An error gives its
// own by having a method Halt() Halt, and nil is [HaltExit].
func HaltOf(err error) Halt {
	var reason interface{ Halt() Halt }
	switch {
	case err == nil:
		return HaltExit
	case errors.As(err, &reason):
		return reason.Halt()
	}
	return HaltError
}

type stepLimitError int64

func (stepLimitError) Halt() Halt { return HaltStepLimit }

func (e stepLimitError) Error() string {
	return fmt.Sprintf("%s: more than %d instructions in one tick; is this an endless loop with no sleep or wait?", HaltStepLimit, int64(e))
}

type unimplementedError opcode.Code

func (unimplementedError) Halt() Halt { return HaltUnimplemented }

func (e unimplementedError) Error() string {
	return fmt.Sprintf("opcode %#x (%s) is not implemented", uint16(e), opcode.Code(e))
}

// Fail ends the run after this instruction. The first fault counts.
func (m *Machine) Fail(err error) {
	if m.fault == nil {
		m.fault = err
	}
	m.stopped = true
}

func (m *Machine) failf(format string, args ...any) { m.Fail(fmt.Errorf(format, args...)) }

// failOperand reports a fault in operand i of the running instruction.
func (m *Machine) failOperand(i int, format string, args ...any) {
	info := opcode.Lookup(m.Code())
	m.failf("operand %d (%s) of %s %s", i+1, info.Operands[i].Name, info.Mnemonic(), fmt.Sprintf(format, args...))
}

// ErrorHere returns err as an error at the instruction that ran last, with the
// calls that led there.
func (m *Machine) ErrorHere(err error) error { return m.locate(err) }

func (m *Machine) locate(err error) *program.Error {
	// A called script that does not assemble has a place of its own.
	located := new(program.Error)
	place := m.PlaceOf(m.Site())
	if inner, ok := errors.AsType[*program.Error](err); ok {
		*located = *inner
		located.Calls = []program.Place{place}
	} else {
		located = m.Program().ErrorAt(place, err)
	}
	for _, f := range slices.Backward(m.frames) {
		if f != m.top {
			located.Calls = append(located.Calls, f.script.program.Place(f.next.caller()))
		}
		for _, back := range slices.Backward(f.returns) {
			located.Calls = append(located.Calls, f.script.program.Place(back.caller()))
		}
	}
	return located
}

// warnings keeps a loop from flooding the host with messages.
type warnings struct {
	perSite   map[Site]int
	said      map[string]bool
	perOpcode [opcode.Limit]bool
}

const (
	maxWarningsPerSite = 100
	warningSteps       = 200
)

// Warnf reports a fault that does not end the run, with the running
// instruction's place. A warning that was given before is dropped.
func (m *Machine) Warnf(format string, args ...any) {
	if !m.mayWarn() {
		return
	}
	message := fmt.Sprintf(format, args...)
	m.Charge(int64(len(message)))
	if key := fmt.Sprint(m.Site(), " ", message); !m.warnings.said[key] {
		m.warnings.said[key] = true
		m.warn(message)
	}
}

// WarnOnce gives a warning only the first time that it is called for the running opcode.
func (m *Machine) WarnOnce(message string) {
	if warned := &m.warnings.perOpcode[m.Code()]; !*warned && m.mayWarn() {
		*warned = true
		m.warn(message)
	}
}

func (m *Machine) mayWarn() bool {
	if m.warnings.said == nil {
		m.warnings.perSite, m.warnings.said = map[Site]int{}, map[string]bool{}
	}
	m.Charge(warningSteps)
	return m.fault == nil && m.warnings.perSite[m.Site()] < maxWarningsPerSite
}

func (m *Machine) warn(message string) {
	if m.warnings.perSite[m.Site()]++; m.warnings.perSite[m.Site()] == maxWarningsPerSite {
		message += " (further warnings from here are dropped)"
	}
	m.host.Warn(fmt.Sprintf("%s: %s", m.PlaceOf(m.Site()), program.Printable(message)))
}
