package opcode

// marksKept has the opcodes of story statements, and the one that joins strings.
var marksKept = func() (kept [Limit]bool) {
	kept[Concat] = true
	for _, d := range storyDescriptions {
		kept[d.code] = true
	}
	return kept
}()

// KeepsMarks reports whether an opcode reads strings with their markup. Others read the words alone.
func (c Code) KeepsMarks() bool { return c < Limit && marksKept[c] }
