package dialogue

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"example.com/maid/internal/world/surface"
)

// State is all that later text and waits depend on.
type State struct {
	layouts  [1 + lastLayout + storyLayouts]layout // 0 stands in for numbers out of range
	current  Layout
	style    Style
	reveal   reveal
	wait     wait
	hiding   hiding
	skip     skip
	hotspots hotspots

	indicatorFollows bool  // the cursor
	autoUncounted    int32 // glyphs of a page that add nothing to Auto's delay

	// The rest outlasts a restart.
	pages   int
	auto    bool
	margins Margins
	lacking map[rune]bool // characters that have been warned of
}

// Check refuses a state that would make the service panic.
func (s *State) Check() error {
	for n := range s.layouts {
		if l := &s.layouts[n]; l.number != layoutAt(n) || !l.valid() {
			return fmt.Errorf("text layout %d does not add up", n)
		}
	}
	if s.style != s.style.withinLimits() {
		return errors.New("the text style is past its limits")
	}
	if h := &s.hotspots; h.hovered < noHotspot || h.hovered >= len(h.list) {
		return errors.New("the pointer is over a hotspot that does not exist")
	}
	return nil
}

func (l *layout) valid() bool {
	isStray := func(g glyph) bool { return g.row < 0 || g.row >= len(l.rowWidths) }
	return (l.size == image.Point{} || surface.CheckSize(l.size) == nil) &&
		l.overhang >= 0 && l.overhang <= maxOverhang &&
		len(l.glyphs) <= maxGlyphs && !slices.ContainsFunc(l.glyphs, isStray) &&
		l.shown >= 0 && l.shown <= len(l.glyphs) &&
		l.row >= 0 && l.row <= maxGlyphs && l.rowsShown >= 0 &&
		l.indicator.look.Cell.Slot.Valid() && l.lines.part.Slot.Valid()
}
