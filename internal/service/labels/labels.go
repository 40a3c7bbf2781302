// Package labels paints each Text component, and makes the result its object's
// picture. The pictures share pages, which lie in slots that scripts cannot name.
package labels

import (
	"fmt"
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/world"
)

// Config is where a world's text finds its fonts. Any field may be zero.
type Config struct {
	Fonts text.Fonts
	Read  func(name string) ([]byte, error)
	Warn  func(string)
}

// Service is a world's one painter of Text components.
type Service struct {
	world.Machinery
	Config Config

	world       *world.World
	state       *State
	typesetters map[string]*text.Typesetter // by Text.Font
	handles     []components.Handle         // scratch
}

// Of returns a world's service, which it makes at the first call.
func Of(w *world.World) *Service {
	s := world.Resource[Service](w)
	if s.world == nil {
		*s = Service{world: w, state: world.Resource[State](w), typesetters: map[string]*text.Typesetter{}}
	}
	return s
}

// Update brings the pictures in line with the components.
func (s *Service) Update() error {
	s.forgetRemoved()
	for _, h := range s.outdated() {
		if err := s.show(h); err != nil {
			return fmt.Errorf("the text of object %d: %w", h, err)
		}
	}
	return nil
}

// forgetRemoved frees the cells of the texts that have gone.
func (s *Service) forgetRemoved() {
	w := s.world
	s.handles = s.handles[:0]
	for h := range s.state.Labels {
		if _, has := w.Text.Get(h); !has {
			s.handles = append(s.handles, h)
		}
	}
	slices.Sort(s.handles)
	for _, h := range s.handles {
		if shown, _ := w.Surface.Get(h); shown == s.state.Labels[h].Surface {
			w.Surface.Remove(h)
		}
		s.state.forget(h)
	}
}

// outdated lists the objects that do not show their text.
func (s *Service) outdated() []components.Handle {
	w := s.world
	s.handles = s.handles[:0]
	for _, b := range w.Batches() {
		texts := w.Text.Read(b)
		if texts == nil {
			continue
		}
		surfaces := w.Surface.Read(b)
		for i, h := range b.Handles() {
			l, known := s.state.Labels[h]
			if !known || l.Text != texts[i] || surfaces == nil || surfaces[i] != l.Surface {
				s.handles = append(s.handles, h)
			}
		}
	}
	return s.handles
}

func (s *Service) show(h components.Handle) error {
	w := s.world
	t, _ := w.Text.Get(h)
	block, err := s.layOut(t)
	if err != nil {
		return err
	}
	s.warnOfBoxes(&block)
	s.state.forget(h)
	size := block.bounds.Size()
	at, err := s.state.take(w.Surfaces, size.Add(image.Pt(2*margin, 2*margin)))
	if err != nil {
		return err
	}
	cell := s.state.Pages[at.Page].cell(at.Cell)
	corner := cell.Min.Add(image.Pt(margin, margin))
	shown := components.Surface{
		Slot:   slotOf(at.Page),
		Source: components.Rect{X: int32(corner.X), Y: int32(corner.Y), W: int32(size.X), H: int32(size.Y)},
		Blank:  size.X == 0,
	}
	s.state.remember(h, label{Text: t, Surface: shown, At: at})
	w.Surface.Set(h, shown)
	return w.Surfaces.Paint(shown.Slot, func(page *image.NRGBA) {
		block.paint(page.SubImage(cell).(*image.NRGBA), corner)
	})
}

func (s *Service) warnOfBoxes(b *block) {
	for _, c := range b.clusters {
		if !c.Missing || s.state.Lacking[c.Char()] {
			continue
		}
		if s.state.Lacking == nil {
			s.state.Lacking = map[rune]bool{}
		}
		s.state.Lacking[c.Char()] = true
		if s.Config.Warn != nil {
			s.Config.Warn(b.typesetter.Lacks(c.Char()))
		}
	}
}

// Measure returns the size of a text's picture.
func (s *Service) Measure(t components.Text) (image.Point, error) {
	block, err := s.layOut(t)
	return block.bounds.Size(), err
}

// DropCaches forgets the fonts that were read, and their glyphs.
func (s *Service) DropCaches() { clear(s.typesetters) }
