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
	layouts  [1 + lastLayout]layout `stored:"layouts"` // 0 stands in for numbers out of range
	current  Layout                 `stored:"current"`
	style    Style                  `stored:"style"`
	reveal   reveal                 `stored:"reveal"`
	wait     waitState              `stored:"wait"`
	hiding   Hiding                 `stored:"hiding"`
	skip     skip                   `stored:"skip"`
	hotspots hotspots               `stored:"hotspots"`

	indicatorFollows bool  `stored:"indicatorFollows"` // the cursor
	autoUncounted    int32 `stored:"autoUncounted"`    // glyphs of a page that add nothing to Auto's delay

	// The rest outlasts a restart.
	pages   int           `stored:"pages"`
	auto    bool          `stored:"auto"`
	margins Margins       `stored:"margins"`
	lacking map[rune]bool `stored:"lacking"` // characters that have been warned of
}

// StoredName names it in a snapshot.
func (*State) StoredName() string { return "dialogue" }

// Pages returns how many pages have waited for input.
func (s *State) Pages() int { return s.pages }

// IsWaiting reports whether one does now.
func (s *State) IsWaiting() bool { return s.wait.active }

// Check refuses a state that would make the service panic.
func (s *State) Check() error {
	for n := range s.layouts {
		if l := &s.layouts[n]; l.number != Layout(n) || !l.valid() {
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
