package scene

import (
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// A kept variable has a cell like any other, which is read from the profile before each use and
// written to it after each line that sets it.

func (l *lowering) checkKept(d *syntax.Declaration) {
	if d.Count != nil || d.Kind != program.Int && d.Kind != program.String || l.block != 0 {
		l.errors.Addf(d.Pos, "keep takes a single int or string, outside all blocks")
	}
}

func (l *lowering) emitKept(v *variable, forInt, forString opcode.Code) {
	code := forInt
	if kindOf(v.first) == program.String {
		code = forString
	}
	l.emit(code, v.first, l.program.AddString(syntax.Fold(v.name)))
}

func (l *lowering) loadKept(v *variable) {
	if v.isKept {
		l.emitKept(v, opcode.LoadKeptInt, opcode.LoadKeptText)
	}
}

// storeKept follows a line that has written to what an expression names.
func (l *lowering) storeKept(e syntax.Expression) {
	if ref, isVariable := e.(*syntax.Variable); isVariable {
		if v, found := l.lookUp(ref.Name); found && v.isKept {
			l.emitKept(v, opcode.StoreKeptInt, opcode.StoreKeptText)
		}
	}
}
