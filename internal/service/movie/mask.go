package movie

import (
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/asset/mpeg"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service"
	"example.com/maid/internal/world/surface"
)

// Mask fades a picture of some objects by the green of a movie's frames.
type Mask struct {
	On     bool            `stored:"on"`
	Corner image.Point     `stored:"corner"` // where a frame's top left lies in the slot
	Area   image.Rectangle `stored:"area"`   // of the slot
	Alphas []byte          `stored:"alphas"` // of the picture in Area, row by row
	Before byte            `stored:"before"` // the mask until the movie starts; afterwards it is the opposite
}

func (k *Mask) isValid() bool {
	size := k.Area.Size()
	return len(k.Alphas) == 0 || surface.CheckSize(size) == nil && size.X*size.Y == len(k.Alphas)
}

// Reveal says what a mask does to its picture.
type Reveal bool

// The ways of a mask.
const (
	Vanish Reveal = false
	Appear Reveal = true
)

// Transition is a movie that masks an area of a picture of some objects, which is drawn into a slot.
type Transition struct {
	File    program.Asset
	Slot    components.Slot
	Objects components.Range
	Area    image.Rectangle
	Way     Reveal
	Timing  components.Timing
}

// PlayMask starts a transition, which holds the wait for animations.
func (s *Service) PlayMask(by service.Caller, t Transition) error {
	if t.Slot.Valid() { // also for a movie that cannot be played, whose last mask still shows
		if err := s.needSurface(t.Slot); err != nil {
			return err
		}
	}
	style := s.UsualStyle()
	style.Ending, style.Holds = Keep, true
	m, err := s.Play(by, t.Slot, t.File, style)
	if m == nil {
		return err
	}
	if err := s.maskObjects(by, m, t.Objects, t.Area, t.Way); err != nil {
		return err
	}
	return s.stretch(m, t.Timing)
}

func (s *Service) maskObjects(
	by service.Caller, m *Movie, objects components.Range, area image.Rectangle, way Reveal,
) error {
	if err := s.capture(by, m.Slot, objects); err != nil {
		return err
	}
	m.Mask = Mask{On: true, Corner: area.Min, Area: s.World.Surfaces.Clip(m.Slot, area)}
	if way == Vanish {
		m.Mask.Before = 255
	}
	picture := s.World.Surfaces.Read(m.Slot).NRGBA()
	for y := m.Mask.Area.Min.Y; y < m.Mask.Area.Max.Y; y++ {
		for x := m.Mask.Area.Min.X; x < m.Mask.Area.Max.X; x++ {
			m.Mask.Alphas = append(m.Mask.Alphas, picture.NRGBAAt(x, y).A)
		}
	}
	return s.fillMask(m, m.Mask.Before)
}

func (s *Service) capture(by service.Caller, slot components.Slot, objects components.Range) error {
	whole := image.Rectangle{Max: s.World.Surfaces.Size(slot)}
	if err := s.World.Surfaces.Fill(slot, whole, 0); err != nil {
		return err
	}
	selected := s.Stage.Target
	s.Stage.Target = slot
	defer func() { s.Stage.Target = selected }()
	return s.Painter.PresentRange(objects, func(count, pixels int64) bool { return by.Pay(count*objectSteps + pixels) })
}

// stretch makes a movie last for a duration after a delay. With no duration it ends at once.
func (s *Service) stretch(m *Movie, t components.Timing) error {
	if m.Length == 0 || t.Duration <= 0 {
		return s.end(func(other *Movie) bool { return other == m })
	}
	s.SetSpeed(m, Speed{Movie: m.Length, Clock: s.timeOf(components.Millis(t.Duration))})
	s.Cue(m, components.Millis(max(t.Delay, 0)), 0)
	return nil
}

func (s *Service) fillMask(m *Movie, level byte) error {
	return s.applyMask(m, func(image.Point) byte { return level })
}

func (s *Service) maskWith(m *Movie, frame *mpeg.Frame) error {
	colours, size := &s.maskFrame, m.Info.Size
	colours.Rect, colours.Stride = image.Rectangle{Max: size}, 4*size.X
	colours.Pix = slices.Grow(colours.Pix[:0], 4*size.X*size.Y)[:4*size.X*size.Y]
	frame.Draw(colours)
	return s.applyMask(m, func(at image.Point) byte {
		if at = at.Sub(m.Mask.Corner); at.In(colours.Rect) {
			return colours.Pix[colours.PixOffset(at.X, at.Y)+1]
		}
		return m.Mask.Before
	})
}

func (s *Service) applyMask(m *Movie, levelAt func(image.Point) byte) error {
	area := m.Mask.Area
	if len(m.Mask.Alphas) == 0 || s.World.Surfaces.Clip(m.Slot, area) != area {
		return nil
	}
	return s.World.Surfaces.Paint(m.Slot, func(picture *image.NRGBA) {
		alphas := m.Mask.Alphas
		for y := area.Min.Y; y < area.Max.Y; y++ {
			row := picture.Pix[picture.PixOffset(area.Min.X, y):]
			for i, alpha := range alphas[:area.Dx()] {
				texel := row[4*i : 4*i+4]
				texel[3] = masked(alpha, texel[0], texel[1], levelAt(image.Pt(area.Min.X+i, y)))
			}
			alphas = alphas[area.Dx():]
		}
	})
}

// masked is the original's product, in which red and green act as a fraction of the alpha.
func masked(alpha, red, green, level byte) byte {
	return byte((uint32(alpha)<<16 | uint32(red)<<8 | uint32(green)) * uint32(level) >> 24)
}
