package graphics

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
)

// SlotNote is what a saved game keeps of a slot, in place of its pixels.
type SlotNote struct {
	Loaded   bool                `stored:"loaded"` // from Picture, with Colorkey
	Picture  program.Asset       `stored:"picture"`
	Colorkey components.Colorkey `stored:"colorkey"`
	Drawn    bool                `stored:"drawn"` // it was made blank, filled or copied into

	// The script's own marks.
	Reload     bool `stored:"reload"`
	SecondFlag bool `stored:"secondFlag"`
}

// slotNotes is indexed by slot, and as long as it need be.
type slotNotes []SlotNote

func (n *slotNotes) of(slot components.Slot) *SlotNote {
	if missing := int(slot) + 1 - len(*n); missing > 0 {
		*n = append(*n, make(slotNotes, missing)...)
	}
	return &(*n)[slot]
}

// UnmarkSlots takes the marks from all slots.
func (s *Service) UnmarkSlots(by service.Caller) {
	by.Pay(int64(len(s.state.notes)))
	for slot := range components.Slot(len(s.state.notes)) {
		s.MarkSlot(slot, false, false)
	}
}

// MarkSlot says whether a saved game loads a valid slot again. The second mark is only stored.
func (s *Service) MarkSlot(slot components.Slot, reload, second bool) {
	for _, note := range [...]*SlotNote{s.state.notes.of(slot), s.state.pageNotes.of(slot)} {
		note.Reload, note.SecondFlag = reload, second
	}
}

// SlotReplaced notes that a slot has lost its picture, whoever took it.
func (s *Service) SlotReplaced(slot components.Slot) {
	if !slot.Valid() { // no script can name it, and no save holds it
		return
	}
	if filled := !s.isEmpty(slot); filled || int(slot) < len(s.state.notes) {
		note := s.state.notes.of(slot)
		note.Loaded, note.Drawn = false, note.Drawn || filled
	}
}

func (s *Service) noteLoad(slot components.Slot, from SlotNote) {
	if !slot.Valid() {
		return
	}
	note := s.state.notes.of(slot)
	note.Loaded, note.Drawn = from.Loaded, false
	note.Picture, note.Colorkey = from.Picture, from.Colorkey
}

// StartPage keeps the slots' notes as they are, since a save resumes at the start of a page.
func (s *Service) StartPage(by service.Caller) {
	by.Pay(int64(len(s.state.notes)))
	s.state.pageNotes = append(s.state.pageNotes[:0], s.state.notes...)
}

// SlotNotes returns the notes for a save, by slot. Those of the last slots may be left out.
func (s *Service) SlotNotes() []SlotNote { return s.state.pageNotes }

// Reload takes the slots of a saved game, and leaves no object, polygon or transition.
// Slots that the save has not marked stay as they are, unless the catalog asks otherwise.
func (s *Service) Reload(by service.Caller, notes []SlotNote) error {
	if s.edition.loadFrees {
		s.ReleaseFrom(0)
	}
	for i, note := range notes {
		if !note.Reload || !note.Loaded {
			continue
		}
		slot := components.Slot(i)
		s.MarkSlot(slot, note.Reload, note.SecondFlag)
		if err := s.load(by, slot, note); err != nil {
			return err
		}
	}
	s.StartPage(by)
	s.core.EraseUnspawned(world.AllHandles)
	s.DropTransitions(func(components.Handle) bool { return true })
	s.stage.Target = stage.Canvas
	s.stage.Note(stage.ChangedEverywhere)
	s.state.hold = hold{}
	return nil
}
