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
)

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
	face, rubyFace := s.style.face(m), s.style.rubyFace(m)
	l.Hanging, l.site = s.config.Hanging, m.Site()
	if ruby != "" && !face.Cells {
		s.keepTogether(m, l, str, face)
	}
	y := l.Cursor.Y
	if !s.place(m, &l.Flow, str, face) && m.Program().Scene {
		m.Warnf("the text does not fit its layout, and the rest of it is not shown; start a new page sooner")
	}
	s.placed = s.placed[:min(len(s.placed), maxGlyphs-len(l.glyphs))]
	if err := s.paint(m, l.slot, face); err != nil || m.Err() != nil {
		return err
	}
	reading := []rune(s.admit(m, ruby, rubyFace))
	base := s.placed
	type rubyRow struct{ from, to, row int }
	var rubyRows []rubyRow
	for from, to := 0, 0; from < len(base); from = to {
		to = from + lineLength(base[from:])
		row := base[from:to]
		if row[0].At.Y != y {
			y = row[0].At.Y
			s.endRow(l)
		}
		s.addGlyphs(l, row, face, false)
		s.rememberRow(l, row, face)
		if share := reading[len(reading)*from/len(base) : len(reading)*to/len(base)]; len(share) > 0 {
			first := len(s.placed)
			s.placed = s.spread(s.placed, share, rubyFace, boxOf(row, face))
			s.rememberRuby(l, s.placed[first:], rubyFace)
			rubyRows = append(rubyRows, rubyRow{first, len(s.placed), l.row})
		}
	}
	last := l.row
	for _, r := range rubyRows {
		l.row = r.row
		s.addGlyphs(l, s.placed[r.from:r.to], rubyFace, true)
	}
	if l.row = last; l.Cursor.Y != y {
		s.endRow(l)
	}
	s.placed = slices.Delete(s.placed, 0, len(base))
	return s.paint(m, l.slot, rubyFace)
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
		s.newline(l)
	}
}

// spread appends ruby above a box of text.
func (s *Service) spread(list []text.Placed, ruby []rune, face text.Face, base image.Rectangle) []text.Placed {
	at := base.Min.Sub(image.Pt(0, face.Size))
	if s.config.RaiseRuby {
		at.Y -= s.margins.top
	}
	return text.Spread(list, s.glyphs, ruby, face, at, base.Dx())
}

// lineLength returns how many glyphs share the first one's line.
func lineLength(glyphs []text.Placed) int {
	if n := slices.IndexFunc(glyphs, func(g text.Placed) bool { return g.At.Y != glyphs[0].At.Y }); n >= 0 {
		return n
	}
	return len(glyphs)
}

// addGlyphs notes what each glyph of a row will show.
func (s *Service) addGlyphs(l *layout, row []text.Placed, face text.Face, ruby bool) {
	first := len(l.glyphs)
	for _, g := range row {
		l.add(glyph{part: g.Cell(face), row: l.row, ruby: ruby, width: g.Advance})
	}
	if !face.Cells && len(l.glyphs) > first {
		widen(l.glyphs, first, inkOf(row, s.style.pen))
	}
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
func widen(cells []glyph, first int, ink image.Rectangle) {
	line := cells[first:]
	start := line[0].part
	ink = ink.Union(start).Union(line[len(line)-1].part)
	if ink.Empty() {
		return
	}
	left := ink.Min.X
	for _, g := range slices.Backward(cells[max(first-maxRuby, 0):first]) {
		before := g.part
		middle := (start.Min.Y + start.Max.Y) / 2
		if before.Min.X < start.Min.X && before.Min.Y <= middle && middle < before.Max.Y {
			left = max(left, before.Max.X)
			break
		}
	}
	for i := range line {
		right := max(left, line[i].part.Max.X)
		if i == len(line)-1 {
			right = max(left, ink.Max.X)
		}
		line[i].part, left = image.Rect(left, ink.Min.Y, right, ink.Max.Y), right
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
