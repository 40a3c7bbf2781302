package story

import (
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/script/syntax"
)

// A story's handles lie around those that it leaves to its script, and short of Go's layers. A picture
// has an even one, and the odd one below it holds what it replaces, during a fade.
const (
	background components.Handle = -2
	unshown    components.Handle = 1_000_000 // stands for a name that has no picture

	box     components.Handle = 1<<30 - 256
	boxText                   = box + 1
	boxLine                   = box + 2 // the same text, cut to the line that is appearing
	arrow                     = box + 3
	plate                     = box + 4
	name                      = box + 5
	buttons                   = box + 6 // each with its text after it
)

// The field of an ask.
const (
	field = buttons + 2*syntax.MaxOptions + iota
	fieldSelection
	fieldText
	okButton
	okMark
	lastUsed = okMark
)

func between(first, last components.Handle) components.Range {
	return components.Range{First: first, Count: int32(last - first + 1)}
}

// Owns reports whether an object is part of the text box, a button or one of the pictures.
func (s *Service) Owns(h components.Handle) bool {
	isShownAs := func(p picture) bool { return p.handle == h }
	return s.state.Begun && (between(box, lastUsed).Contains(h) || slices.ContainsFunc(s.state.pictures, isShownAs))
}

// Its slots are past those that scripts and Go code can fill.
const (
	boxSlot components.Slot = raster.FirstStorySlot + iota
	arrowSlot
	plateSlot
	buttonSlot
	litSlot
	firstPictureSlot
)
