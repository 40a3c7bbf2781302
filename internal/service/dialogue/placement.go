package dialogue

import (
	"image"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service"
)

// Room is what is left of a layout's page, and the style that text would have there.
type Room struct {
	Flow    text.Flow
	Top     int // the y at which a page starts
	Face    text.Face
	Pitch   int // from one line to the next
	Glyphs  int // on the page so far, ruby included
	Objects int // to show glyphs with; 0 if the script shows the layout's surface itself
}

// Emptied returns the room of a new page.
func (r Room) Emptied() Room {
	r.Flow.MoveTo(image.Pt(r.Flow.Margin, r.Top))
	r.Glyphs = 0
	return r
}

// Shows reports whether there are objects for so many more glyphs.
func (r Room) Shows(more int) bool { return r.Objects <= 0 || r.Glyphs+more <= r.Objects }

func (s *Service) room(by service.Caller, l *layout) Room {
	style := s.state.style
	return Room{
		Flow: l.flow, Top: l.top, Face: style.face(by), Pitch: style.pitch(),
		Glyphs: len(l.glyphs), Objects: int(l.handles.Count),
	}
}

// Overflow says why some of a string is not seen.
type Overflow uint8

// The overflows, from the least.
const (
	Fits Overflow = iota
	OutOfObjects
	PastBottom
)

func (o Overflow) String() string {
	return [...]string{
		Fits:         "the text fits",
		OutOfObjects: "the text has more glyphs than its layout has glyph objects",
		PastBottom:   "the text does not fit its layout",
	}[o]
}

// overflowOf judges a string that has just been added to a layout. AGE does not
// test a glyph again after wrapping it, so the last may lie past the bottom
// though the string was placed whole.
func (s *Service) overflowOf(by service.Caller, l *layout, clusters []text.Cluster, whole bool) Overflow {
	switch last := len(clusters) - 1; {
	case !whole, last >= 0 && clusters[last].Cell().Max.Y > l.flow.Bound.Y:
		return PastBottom
	case last >= 0 && !s.room(by, l).Shows(0):
		return OutOfObjects
	}
	return Fits
}

// Placement is what became of a string that was written.
type Placement struct {
	Script   *program.Program // that wrote it, for the caller to fill in
	Offset   int32            // of the instruction, likewise
	Layout   Layout
	Text     string
	Room     Room        // before it
	End      image.Point // the cursor after it
	Overflow Overflow
}

// WaitingLayout returns the layout on which a script last waited for the player.
func (s *Service) WaitingLayout() Layout { return s.state.wait.layout }

// ClearPages starts a new page on every layout.
func (s *Service) ClearPages() error {
	for n := Layout(1); n <= lastLayout; n++ {
		if err := s.NewPage(service.Caller{}, n); err != nil {
			return err
		}
	}
	return nil
}
