package dialogue

import (
	"fmt"
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/input"
)

// reveal is the state of the string that is appearing.
type reveal struct {
	layout *layout
	since  components.Millis // the last glyph
	rushed bool              // by a press, until the next wait
}

func (s *Service) textHandlers() vm.Handlers {
	return vm.Handlers{opcode.Text: s.showText, opcode.RubyText: s.showText}
}

func (s *Service) showText(m *vm.Machine) error {
	r := &s.reveal
	if !m.Resumed() {
		r.layout, r.since = s.layout(m), s.world.Now()
		if err := s.write(m, r.layout); err != nil {
			return err
		}
	} else if s.input.Take(input.Advance) {
		r.rushed = true
	}
	l := r.layout
	switch delay := s.style.glyphDelay; {
	case delay <= 0 || r.rushed || s.FastForward():
		s.show(m, l, len(l.glyphs))
	case s.world.Now()-r.since >= components.Millis(delay):
		r.since = s.world.Now()
		s.show(m, l, l.shown+1)
	}
	if l.shown < len(l.glyphs) {
		m.Repeat()
	}
	return s.world.Err()
}

// write lays out and paints the running instruction's string, still unseen.
func (s *Service) write(m *vm.Machine, l *layout) error {
	str := m.Text(1)
	if err := s.transcribe(m, str); err != nil || s.config.Skim || l.size == (image.Point{}) {
		return err
	}
	// A scene's layout has no surface yet, and any script can take one away.
	if !l.painted || s.surfaces.Size(l.slot) != l.size {
		if err := s.wipe(m, l); err != nil {
			return err
		}
	}
	var ruby string
	if m.Code() == opcode.RubyText {
		ruby = m.Text(2)
	}
	face := s.style.face(m)
	if ruby != "" && !face.Cells {
		s.keepTogether(m, l, str, face)
	}
	if !s.place(m, &l.Flow, str, face) && m.Program().Scene {
		m.Warnf("the text does not fit its layout, and the rest of it is not shown; start a new page sooner")
	}
	if err := s.paintGlyphs(m, l, face); err != nil || ruby == "" {
		return err
	}
	rubyFace := text.Face{Size: s.style.rubySize, Cells: face.Cells}
	s.placeRuby([]rune(s.admit(m, ruby, rubyFace)), rubyFace)
	return s.paintGlyphs(m, l, rubyFace)
}

func (s *Service) transcribe(m *vm.Machine, str string) error {
	if s.config.Transcript == nil || m.Err() != nil {
		return nil
	}
	const lineSteps = 500
	m.Charge(lineSteps + 16*int64(len(str)))
	s.line = append(append(s.line[:0], program.Printable(str)...), '\n')
	if _, err := s.config.Transcript.Write(s.line); err != nil {
		return fmt.Errorf("transcript: %w", err)
	}
	return nil
}

// admit readies the glyph cache for a string, and returns as much of it as may be laid out.
func (s *Service) admit(m *vm.Machine, str string, face text.Face) string {
	s.charset = m.Program().Charset
	count := 0
	for i := range str {
		if count++; count > maxGlyphs {
			str = str[:i]
			break
		}
	}
	const glyphSteps = 64
	if m.Charge(int64(count) * int64(glyphSteps+face.Size*face.Size/8)); m.Err() != nil {
		return ""
	}
	return str
}

// place sets s.placed to a string's glyphs, and reports whether all of them fit.
func (s *Service) place(m *vm.Machine, flow *text.Flow, str string, face text.Face) (whole bool) {
	s.placed, whole = flow.Place(s.placed[:0], s.glyphs, s.admit(m, str, face), face, s.style.pitch())
	return whole
}

// keepTogether starts a new line for a string that would otherwise be split.
func (s *Service) keepTogether(m *vm.Machine, l *layout, str string, face text.Face) {
	trial := l.Flow
	if s.place(m, &trial, str, face); trial.Cursor.Y != l.Cursor.Y && l.Cursor.X > l.Margin {
		l.Newline(s.style.pitch())
	}
}

// placeRuby replaces s.placed with the ruby above it. Text that wraps shares
// its ruby among its lines.
func (s *Service) placeRuby(ruby []rune, face text.Face) {
	base := s.placed
	for from, to := 0, 0; from < len(base); from = to {
		to = from + lineLength(base[from:])
		first, last := base[from], base[to-1]
		share := ruby[len(ruby)*from/len(base) : len(ruby)*to/len(base)]
		s.placed = text.Spread(s.placed, s.glyphs, share, face, first.At.Sub(image.Pt(0, face.Size)), last.At.X+last.Advance-first.At.X)
	}
	s.placed = slices.Delete(s.placed, 0, len(base))
}

// lineLength returns how many glyphs share the first one's line.
func lineLength(glyphs []text.Placed) int {
	if n := slices.IndexFunc(glyphs, func(g text.Placed) bool { return g.At.Y != glyphs[0].At.Y }); n >= 0 {
		return n
	}
	return len(glyphs)
}

// paintGlyphs paints s.placed on a layout, and notes what each glyph will show.
func (s *Service) paintGlyphs(m *vm.Machine, l *layout, face text.Face) error {
	s.placed = s.placed[:min(len(s.placed), maxGlyphs-len(l.glyphs))]
	if err := s.paint(m, l.slot, face); err != nil || m.Err() != nil {
		return err
	}
	for rest := s.placed; len(rest) > 0; {
		line := rest[:lineLength(rest)]
		rest = rest[len(line):]
		first := len(l.glyphs)
		for _, g := range line {
			l.glyphs = append(l.glyphs, g.Cell(face))
		}
		if !face.Cells {
			widen(l.glyphs, first, inkOf(line, s.style.pen))
		}
	}
	return nil
}

func inkOf(glyphs []text.Placed, pen text.Pen) (ink image.Rectangle) {
	for _, g := range glyphs {
		ink = ink.Union(pen.Ink(g))
	}
	return ink
}

// widen grows the cells of one line, from the first on, until they hold its ink:
// outlines and descenders stick out of a cell. Neighbours still do not overlap,
// since a pixel that two objects show would be blended twice.
func widen(cells []image.Rectangle, first int, ink image.Rectangle) {
	line := cells[first:]
	start := line[0]
	ink = ink.Union(start).Union(line[len(line)-1])
	if ink.Empty() {
		return
	}
	left := ink.Min.X
	for _, before := range slices.Backward(cells[max(first-maxRuby, 0):first]) {
		middle := (start.Min.Y + start.Max.Y) / 2
		if before.Min.X < start.Min.X && before.Min.Y <= middle && middle < before.Max.Y {
			left = max(left, before.Max.X)
			break
		}
	}
	for i := range line {
		right := max(left, line[i].Max.X)
		if i == len(line)-1 {
			right = max(left, ink.Max.X)
		}
		line[i], left = image.Rect(left, ink.Min.Y, right, ink.Max.Y), right
	}
}

// maxRuby is how far widen looks back, past ruby, for the glyph to the left.
const maxRuby = 64

// paint paints s.placed on a surface.
func (s *Service) paint(m *vm.Machine, slot components.Slot, face text.Face) error {
	for _, warning := range s.lacking {
		m.Warnf("%s", warning)
	}
	s.lacking = s.lacking[:0]
	pen := s.style.penFor(m)
	m.Charge(int64(len(s.placed)) * int64(face.Size*face.Size) * int64(pen.Passes()+1) / 2)
	if len(s.placed) == 0 || m.Err() != nil {
		return nil
	}
	return s.surfaces.Paint(slot, func(dst *image.NRGBA) { pen.Paint(dst, s.placed...) })
}
