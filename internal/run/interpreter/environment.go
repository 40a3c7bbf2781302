package interpreter

import (
	"io"

	"example.com/maid/components"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/profile"
)

// Handler implements [vm.Environment].
func (in *Interpreter) Handler(code opcode.Code) vm.Handler { return in.handlers[code] }

// Script implements [vm.Environment].
func (in *Interpreter) Script(r vm.Asset) (*program.Program, error) {
	p, err := in.files.Script(r)
	in.files.mark(r, err)
	return p, err
}

// Packs implements [vm.Environment].
func (in *Interpreter) Packs() []int { return in.files.Packs() }

// Now implements [vm.Environment].
func (in *Interpreter) Now() components.Millis { return in.world.Now() }

// FastForward implements [vm.Environment].
func (in *Interpreter) FastForward() bool { return in.Dialogue.FastForward() }

// Pressed implements [vm.Environment].
func (in *Interpreter) Pressed() bool { return in.Input.AnyPressed() }

// Warn implements [vm.Environment].
func (in *Interpreter) Warn(message string) { in.warn(message) }

// Restart implements [vm.Environment].
func (in *Interpreter) Restart() {
	in.Story.Erase()
	in.Story.State().Begun = false
	in.graphics.Reset()
	in.Dialogue.Reset()
	in.movies.RemoveAll()
	in.saves.Reset()
	in.Input.Reset()
	in.setFirstAuto()
}

// files is a source that tells the profile which files were opened.
type files struct {
	*source.Source
	profile *profile.Profile
}

func (f files) Read(r program.Asset) ([]byte, error) {
	data, err := f.Source.Read(r)
	f.mark(r, err)
	return data, err
}

func (f files) Stream(r program.Asset) (*io.SectionReader, error) {
	stream, err := f.Source.Stream(r)
	f.mark(r, err)
	return stream, err
}

func (f files) mark(r program.Asset, err error) {
	if err == nil {
		f.profile.MarkOpened(r)
	}
}
