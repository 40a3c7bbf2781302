package dialogue

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/service"
	"example.com/maid/internal/world"
)

// Indicator is the look of the object that shows while a layout waits.
type Indicator struct {
	At   image.Point          `stored:"at"`   // from the layout's origin
	Cell components.Surface   `stored:"cell"` // the first, in a valid slot
	Loop components.LoopCells `stored:"loop"`
}

type indicator struct {
	handle    components.Handle `stored:"handle"`
	look      Indicator         `stored:"look"`
	hasHandle bool              `stored:"hasHandle"`
	hasLook   bool              `stored:"hasLook"`
	running   bool              `stored:"running"`
}

// SetIndicator describes a layout's indicator.
func (s *Service) SetIndicator(n Layout, look Indicator) {
	in := &s.layout(n).indicator
	in.look = look
	in.hasLook = true
}

// SetIndicatorHandle gives a layout's indicator its handle. It does not take [Current].
func (s *Service) SetIndicatorHandle(n Layout, h components.Handle) {
	l := s.numbered(n)
	s.stopIndicator(l)
	l.indicator.handle = h
	l.indicator.hasHandle = true
}

// SetIndicatorFollows says whether indicators are placed from the cursor.
func (s *Service) SetIndicatorFollows(on bool) { s.state.indicatorFollows = on }

// ShowIndicator starts or stops the indicator of the layout that waited last.
func (s *Service) ShowIndicator(by service.Caller, on bool) error {
	l := s.numbered(s.state.wait.layout)
	if on {
		s.startIndicator(by, l)
	} else {
		s.stopIndicator(l)
	}
	return s.World.Err()
}

func (s *Service) startIndicator(by service.Caller, l *layout) {
	in := &l.indicator
	if !in.hasHandle || !in.hasLook {
		return
	}
	at := l.origin.Add(in.look.At)
	if s.state.indicatorFollows {
		at = at.Add(l.flow.Beside(int(in.look.Cell.Source.W)))
	}
	in.running = true
	s.bind(by, in.handle, in.look.Cell, at.X, at.Y)
	if in.look.Loop.Period > 0 {
		s.World.LoopCells.Set(in.handle, in.look.Loop)
	}
}

func (s *Service) stopIndicator(l *layout) {
	if in := &l.indicator; in.running {
		in.running = false
		s.erase(world.SpanAt(in.handle))
	}
}
