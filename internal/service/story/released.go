package story

import (
	"image"
	"slices"
	"strings"

	"example.com/maid/components"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/progress"
	"example.com/maid/internal/service"
	"example.com/maid/internal/service/history"
)

// This file reads what a story left in a snapshot of version 1.

// The layouts under which its text is in the history.
const (
	oldBoxLayout = 500_001 + iota
	oldPlateLayout
	oldChosenLayout
)

// Its objects and slots.
const (
	oldBox              components.Handle = 2_000_000_000
	oldBoxHandles                         = 3 << 16
	oldFirstSlot        components.Slot   = 500
	oldFirstPictureSlot components.Slot   = 520
)

// UpgradeRecords returns the history of such a snapshot in today's records.
func UpgradeRecords(old []history.Record) (records []history.Record) {
	for _, r := range old {
		switch {
		case r.Layout < oldBoxLayout:
		case r.Kind != history.Text: // a line break, which only wrapping made
			continue
		case !r.StartsPage && len(records) > 0:
			records[len(records)-1].Text += r.Text
			continue
		case r.Layout == oldPlateLayout:
			r.Kind = history.Speaker
		case r.Layout == oldChosenLayout:
			r.Kind, r.Text = history.Chosen, strings.TrimPrefix(r.Text, "→")
		}
		records = append(records, r)
	}
	return records
}

// OptionLike returns the option on offer, from 1, that such a history most likely means, or 0.
// It holds only as much of an option as fitted the box.
func (s *State) OptionLike(chosen string) (best int32) {
	unspaced := func(text string) string { return strings.Join(strings.Fields(text), "") }
	chosen = unspaced(chosen)
	var most float64
	for n, o := range s.choice.options {
		text := unspaced(o.text)
		likeness := progress.Likeness(text, chosen)
		if text == chosen {
			return int32(n) + 1
		} else if strings.HasPrefix(text, chosen) {
			likeness++
		}
		if likeness > most {
			best, most = int32(n)+1, likeness
		}
	}
	return best
}

// ForgetErased drops the pictures whose objects the script has erased, which [Service.TakeOver]
// would show again.
func (s *Service) ForgetErased() {
	s.state.pictures = slices.DeleteFunc(s.state.pictures, func(p picture) bool { return !s.World.Surface.Has(p.handle) })
}

// TakeOver gives a state that was reached by telling the story again the objects of such a
// snapshot. Its pictures thus keep what the script has done to them.
func (s *Service) TakeOver() {
	w, surfaces, st := s.World, s.core.Surfaces, s.state
	w.EraseRange(components.Range{First: oldBox, Count: oldBoxHandles})
	var old []shown
	for _, r := range []components.Range{between(background-1, background), between(unshown, box)} {
		for h := range w.Handles(r) {
			if surface, _ := w.Surface.Get(h); surface.Slot >= oldFirstPictureSlot && surface.Slot.Valid() {
				old = append(old, shown{h, surface.Slot})
			}
		}
	}
	pictures := st.pictures
	st.pictures, st.change = nil, change{}
	var missing []Picture
	for _, p := range pictures {
		at := slices.IndexFunc(old, func(o shown) bool {
			return o.handle%2 == 0 && program.Asset(surfaces.FileOf(o.slot).Address) == p.File
		})
		if at < 0 {
			missing = append(missing, p.Picture)
			continue
		}
		p.shown, p.size = old[at], surfaces.Size(old[at].slot)
		st.pictures, old = append(st.pictures, p), slices.Delete(old, at, at+1)
	}
	slices.SortFunc(st.pictures, func(a, b picture) int { return int(a.handle - b.handle) })
	for _, gone := range old {
		s.remove(gone)
	}
	for slot := oldFirstSlot; slot < oldFirstPictureSlot; slot++ {
		if surfaces.Size(slot) != (image.Point{}) {
			surfaces.Release(slot)
		}
	}
	// The telling has just read these files, so a failure would be the next statement's too.
	for _, p := range missing {
		_ = s.Show(service.Caller{}, p, 0)
	}
	if p := st.page; p.inBox != "" {
		_, _, _ = s.showBox(service.Caller{}, p.speaker, p.inBox)
		w.Erase(boxLine)
	}
}
