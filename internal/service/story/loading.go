package story

import (
	"image"
	"slices"

	"example.com/maid/internal/service"
	"example.com/maid/internal/service/widget"
)

// Refit follows a restore. It fits the pictures to their files, which may have been redrawn at
// another size, and drops those whose files are gone.
func (s *Service) Refit() {
	st := s.state
	for i := range slices.Backward(st.pictures) {
		p := &st.pictures[i]
		switch size := s.core.Surfaces.Size(p.slot); {
		case size == image.Point{}:
			s.remove(p.shown)
			st.pictures = slices.Delete(st.pictures, i, i+1)
		case size != p.size && s.World.Surface.Has(p.handle):
			widget.Put(s.worldFor(service.Caller{}), p.handle, widget.NoParent, p.slot, s.cornerFor(*p, size))
			p.size = size
		}
	}
}

// Interrupt takes back the statement that was running in a save, which is to start again in another
// version of the story. isSamePlace says that it is that very statement. The box stays only if it
// shows a text that the story still has.
func (s *Service) Interrupt(isSamePlace bool, stillHas func(text string) bool) {
	d, p := s.Dialogue, &s.state.page
	wasTelling := p.phase != Over || p.records > 0 || p.isAgain
	d.CancelWait()
	s.hush()
	s.close()
	s.closeField()
	s.settle()
	d.History.DropLast(p.records)
	t, _ := s.World.Text.Get(boxText)
	if _, err := s.core.LayOut(t); wasTelling || !isSamePlace || err != nil || !stillHas(p.text) {
		s.hideBox()
	}
	p.phase, p.records, p.isAgain = Over, 0, wasTelling && isSamePlace
}
