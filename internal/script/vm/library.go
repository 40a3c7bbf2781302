package vm

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// A game may bring a library of native code, which is never loaded. The machine
// has its own version of each function that is known.

var libraryHandlers = Join(
	Ignore(opcode.LoadLibrary),
	On(bindFunction),
	On(callFunction),
	Do(func(m *Machine, o opGetGameVersion) {
		o.Version.SetText(cmp.Or(m.config.GameVersion, "1.00"))
	}),
)

const libraryFunctions = 100

// library is what scripts have done with the game's library.
type library struct {
	names     [libraryFunctions]string `stored:"names"` // by the number that each is bound to
	nameLimit int32                    `stored:"nameLimit"`
}

// NameLimit returns the length that the game allows a name that the player
// types, or 0 if it has set none.
func (m *Machine) NameLimit() int32 { return m.state.library.nameLimit }

func checkFunction(number int32) error {
	if number < 0 || number >= libraryFunctions {
		return fmt.Errorf("there is no function %d: expected 0 to %d", number, libraryFunctions-1)
	}
	return nil
}

func bindFunction(m *Machine, o opBindFunction) error {
	if err := checkFunction(o.Function); err != nil {
		return err
	}
	m.state.library.names[o.Function] = o.Name
	return nil
}

func callFunction(m *Machine, o opCallFunction) error {
	if err := checkFunction(o.Function); err != nil {
		return err
	}
	switch name := m.state.library.names[o.Function]; name {
	case "":
		return fmt.Errorf("function %d is not bound: expected %v first", o.Function, opcode.BindFunction)
	case "_SetNameLenMax@20":
		var limit [1]int32
		o.Cells.Read(limit[:], 1)
		m.state.library.nameLimit = limit[0]
		o.Result.SetInt(0)
		return nil
	case "maid.canvas":
		return errors.New("this is a story that an earlier maid has compiled: run its .maid file instead")
	default:
		return fmt.Errorf("maid runs no native code, and has no function %s of its own", program.Quote(name))
	}
}
