package opcode

// DrawsNoText reports whether an opcode's strings are notes, or go to the operating system. The
// game's font never draws them, so a character map that relies on that font means nothing there.
func (c Code) DrawsNoText() bool {
	switch c {
	case Comment, AppendDiagnostic, DeveloperDialog, BindFunction, SetFontFace, SetRubyFace, FindFontFamily:
		return true
	}
	return false
}
