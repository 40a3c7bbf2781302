package ship

import (
	"bytes"
	"debug/pe"
	"encoding/binary"
	"fmt"
)

// hideConsole changes a program for Windows so that it starts with no console window. That is all
// that the linker's -H=windowsgui does, and it also serves a copy of maid.
func hideConsole(program []byte) error {
	if _, err := pe.NewFile(bytes.NewReader(program)); err != nil {
		return fmt.Errorf("the program is not one for Windows: %w", err)
	}
	const headerPointer, subsystemInHeader = 0x3c, 0x5c
	header := binary.LittleEndian.Uint32(program[headerPointer:])
	binary.LittleEndian.PutUint16(program[header+subsystemInHeader:], pe.IMAGE_SUBSYSTEM_WINDOWS_GUI)
	return nil
}
