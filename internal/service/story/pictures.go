package story

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service"
	"example.com/maid/internal/service/widget"
	"example.com/maid/internal/world/surface"
)

// Picture says what to show, and where.
type Picture struct {
	Name     string              `stored:"name"` // "" is the background
	File     program.Asset       `stored:"file"`
	Plain    components.ARGB     `stored:"plain"`   // fills the canvas in the file's place, unless it is 0
	Quarter  int                 `stored:"quarter"` // of the width, at which its foot is centred; 0 if that is not said
	Colorkey components.Colorkey `stored:"colorkey"`
	IsPlaced bool                `stored:"isPlaced"` // by its corner, and not by its foot
	At       image.Point         `stored:"at"`
}

// picture is one that is on show.
type picture struct {
	Picture `stored:"picture"`
	shown   `stored:"shown"`
	size    image.Point `stored:"size"`
}

type shown struct {
	handle components.Handle `stored:"handle"`
	slot   components.Slot   `stored:"slot"`
}

func (s *Service) find(name string) int {
	return slices.IndexFunc(s.state.pictures, func(p picture) bool { return p.Name == name })
}

// Handle returns that of a picture's name.
func (s *Service) Handle(name string) components.Handle {
	if at := s.find(name); at >= 0 {
		return s.state.pictures[at].handle
	}
	return unshown
}

// HasPictures reports whether any is on show.
func (s *Service) HasPictures() bool { return len(s.state.pictures) > 0 }

// Scene starts to replace the box and all pictures by a background. It, Show and Hide are to be
// followed by [Service.PollChange].
func (s *Service) Scene(by service.Caller, back Picture, length components.Millis, wipe program.Wipe) error {
	back.Colorkey, back.IsPlaced = components.NoColorkey, true
	if length > 0 {
		s.state.change.wipe = wipe
	}
	if err := s.Show(by, back, length); err != nil {
		return err
	}
	s.hideBox()
	for len(s.state.pictures) > 1 {
		s.Hide(s.state.pictures[1].Name, length)
	}
	return nil
}

// Show starts to show a picture: above all others, or in the place of the one that has its name.
func (s *Service) Show(by service.Caller, wanted Picture, fade components.Millis) error {
	slot, err := s.load(by, wanted)
	if err != nil {
		return err
	}
	st, w := s.state, s.World
	p := picture{Picture: wanted, shown: shown{slot: slot}, size: s.core.Surfaces.Size(slot)}
	if !p.IsPlaced {
		p.At = s.onTheFoot(p.Quarter, p.size)
	}
	at := s.find(p.Name)
	if at >= 0 && !w.Surface.Has(st.pictures[at].handle) { // the script has erased it
		s.remove(st.pictures[at].shown)
		st.pictures, at = slices.Delete(st.pictures, at, at+1), -1
	}
	if at < 0 {
		s.add(&p)
	} else {
		if err := s.replace(by, st.pictures[at], &p, fade); err != nil {
			return err
		}
		st.pictures[at] = p
	}
	widget.Put(s.worldFor(by), p.handle, widget.NoParent, slot, p.At)
	if canvas := s.core.Config.Size; p.Plain != 0 {
		w.Panel.Set(p.handle, components.Panel{W: int32(canvas.X), H: int32(canvas.Y)})
	} else if p.Name == "" {
		w.Panel.Remove(p.handle)
	}
	if fade > 0 {
		s.fade(p.handle, components.Timing{}, 0)
		s.fade(p.handle, components.Timing{Duration: int32(fade)}, 255)
		st.change.entering = p.handle
		s.beginChange(fade)
	}
	return w.Err()
}

func (s *Service) load(by service.Caller, p Picture) (components.Slot, error) {
	for slot := firstPictureSlot; raster.HasSlot(slot); slot++ {
		switch {
		case s.core.Surfaces.Size(slot) != image.Point{}:
		case p.Plain != 0:
			if err := s.core.Surfaces.Create(slot, 1, 1, surface.Texture); err != nil {
				return slot, err
			}
			return slot, s.core.Surfaces.Fill(slot, image.Rect(0, 0, 1, 1), p.Plain)
		default:
			return slot, s.Graphics.LoadUnsaved(by, slot, p.File, p.Colorkey)
		}
	}
	return 0, fmt.Errorf("the story would show more than the limit of %d pictures", raster.Slots-firstPictureSlot-1)
}

// add gives a new picture its depth.
func (s *Service) add(p *picture) {
	st := s.state
	if p.Name == "" {
		p.handle = background
		st.pictures = slices.Insert(st.pictures, 0, *p)
		return
	}
	p.handle = unshown + 2
	if n := len(st.pictures); n > 0 {
		p.handle = max(st.pictures[n-1].handle+2, p.handle)
	}
	s.World.Erase(p.handle) // a script may have kept the handle of an earlier picture
	st.pictures = append(st.pictures, *p)
}

const middle = 2 // quarters

func (s *Service) onTheFoot(quarter int, size image.Point) image.Point {
	canvas := s.core.Config.Size
	return image.Pt((canvas.X*cmp.Or(quarter, middle)/2-size.X)/2, canvas.Y-size.Y)
}

// replace lets a copy of a picture fade out, and gives its object to the next.
func (s *Service) replace(by service.Caller, old picture, p *picture, fade components.Millis) error {
	p.handle = old.handle
	if err := s.Graphics.Clone(by, old.handle, old.handle-1); err != nil {
		return err
	}
	s.fade(old.handle-1, components.Timing{Delay: int32(fade / 2), Duration: int32(fade - fade/2)}, 0)
	s.state.change.leaving = append(s.state.change.leaving, shown{old.handle - 1, old.slot})
	if !p.IsPlaced && p.Quarter == 0 {
		p.IsPlaced, p.Quarter, p.At = old.IsPlaced, old.Quarter, s.cornerFor(old, p.size)
		return nil
	}
	if s.World.Pose.Has(p.handle) || s.World.TranslateTo.Has(p.handle) {
		s.Graphics.TranslateTo(p.handle, components.TranslateTo{})
	}
	return nil
}

// cornerFor returns where a picture lies once it has another size.
func (s *Service) cornerFor(p picture, size image.Point) image.Point {
	at, _ := s.World.Transform.Get(p.handle)
	corner := image.Pt(int(at.X), int(at.Y))
	if p.IsPlaced {
		return corner
	}
	return corner.Add(s.onTheFoot(p.Quarter, size)).Sub(s.onTheFoot(p.Quarter, p.size))
}

// Hide starts to remove the picture of a name, if there is one.
func (s *Service) Hide(name string, fade components.Millis) {
	st, at := s.state, s.find(name)
	if at < 0 {
		return
	}
	gone := st.pictures[at].shown
	st.pictures = slices.Delete(st.pictures, at, at+1)
	st.change.leaving = append(st.change.leaving, gone)
	if fade > 0 && s.World.Surface.Has(gone.handle) {
		s.fade(gone.handle, components.Timing{Duration: int32(fade)}, 0)
		s.beginChange(fade)
	}
}

func (s *Service) remove(gone shown) {
	s.World.Erase(gone.handle)
	s.core.Surfaces.Release(gone.slot)
}
