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
	const hint = "is this an endless loop with no sleep or wait?"
	return fmt.Sprintf("%s: more than %d instructions in one tick; %s", HaltStepLimit, int64(e), hint)
}

type unimplementedError opcode.Code

func (unimplementedError) Halt() Halt { return HaltUnimplemented }

func (e unimplementedError) Error() string {
	return fmt.Sprintf("opcode %#x (%s) is not implemented", uint16(e), opcode.Code(e))
}

// ending is how a run ended. It is zero while the run goes on.
type ending struct {
	halt    Halt   `stored:"halt"`
	message string `stored:"message"` // of the error, if there was one
	quit    bool   `stored:"quit"`
}

// endingError is all that a state keeps of an error.
type endingError ending

func (e endingError) Halt() Halt    { return e.halt }
func (e endingError) Error() string { return e.message }

// asError returns the error of the ending. That is known, if it still fits.
func (e ending) asError(known error) error {
	switch {
	case e.message == "":
		return nil
	case known != nil && known.Error() == e.message:
		return known
	}
	return endingError(e)
}

func (m *Machine) end(err error) {
	m.stopped, m.err = true, err
	m.state.ending = ending{halt: HaltOf(err)}
	if err != nil {
		m.state.ending.message = err.Error()
	}
}

// Ended reports whether the run is over, by its end or by an error.
func (m *Machine) Ended() bool { return m.Halt() != "" }

// Halt returns why the run ended, or "" while it goes on.
func (m *Machine) Halt() Halt { return m.state.ending.halt }

// Quit reports whether the script asked to close the whole program.
func (m *Machine) Quit() bool { return m.state.ending.quit }

// Fail ends the run after this instruction. The first fault counts.
func (m *Machine) Fail(err error) {
	if m.fault == nil {
		m.fault = err
	}
	m.stopped = true
}

func (m *Machine) failf(format string, args ...any) { m.Fail(fmt.Errorf(format, args...)) }

// Err returns the fault of the running instruction so far, such as a bad
// operand. Run reports it whether or not the handler does.
func (m *Machine) Err() error { return m.fault }

// ErrorHere returns err as a [*program.Error] at the instruction that ran last,
// with the calls that led there.
func (m *Machine) ErrorHere(err error) error {
	place := m.PlaceOf(m.Site())
	located := m.Program().ErrorAt(place, err)
	// A called script that does not assemble has a place of its own.
	if inner, ok := errors.AsType[*program.Error](err); ok {
		*located = *inner
		located.Calls = []program.Place{place}
	}
	located.Calls = append(located.Calls, m.Calls()...)
	return located
}

// Calls returns the calls that led to the instruction that ran last, the latest first.
func (m *Machine) Calls() (calls []program.Place) {
	returns := m.state.returns
	for depth, a := range slices.Backward(m.state.stack) {
		p := m.scripts.get(a.script).program
		if depth < len(m.state.stack)-1 {
			calls = append(calls, p.Place(a.next.caller()))
		}
		for _, back := range slices.Backward(returns[a.firstReturn:]) {
			calls = append(calls, p.Place(back.caller()))
		}
		returns = returns[:a.firstReturn]
	}
	return calls
}
