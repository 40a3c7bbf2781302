package components

// Text makes an object show a string, which then moves, turns, fades and is picked like any
// picture. The engine gives the object a [Surface] for it, and removes that with the Text.
type Text struct {
	String string
	// Markup lets String have {i}italic{/i}, {b}bold{/b}, {color #ff8080}colour{/color}, {br} and
	// {base|reading}, as a story's text can. Write {{ and }} for braces. A stray brace fails the tick.
	Markup bool
	// Font names a TrueType or OpenType file among the engine's files. The engine's own fonts are used
	// if it is empty, and for the characters that the file lacks.
	Font  string
	Size  int32 // in pixels, up to 512; 0 is 24
	Bold  bool
	Color ARGB // 0 is white. Its alpha holds for the outline too

	Outline      int32 // its width in pixels, up to 16
	OutlineColor RGB

	Width int32 // in pixels, at which lines break. With 0 they break only at "\n"
	Align Align
	Pitch int32 // in pixels from one line to the next; 0 is a quarter more than the size
}

// Align says where the lines of a [Text] lie within its width.
type Align uint8

// The alignments. Any other value acts as AlignStart.
const (
	AlignStart Align = iota // left, or right in writing that runs from right to left
	AlignLeft
	AlignCenter
	AlignRight
)
