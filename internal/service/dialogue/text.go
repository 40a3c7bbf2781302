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
	if !l.painted || s.surfaces.Size(l.slot) != l.surfaceSize() {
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
	l.KeepLeft = l.align.mode != 0
	l.Edge = s.world.Config.Size.X - l.origin.X - s.style.pen.Reach()
	if ruby != "" && !face.Cells {
		s.keepTogether(m, l, str, face)
	}
	y := l.Cursor.Y
	if !s.place(m, &l.Flow, str, face) && m.Program().Scene {
		m.Warnf("the text does not fit its layout, and the rest of it is not shown; start a new page sooner")
	}
	s.placed = s.placed[:min(len(s.placed), maxGlyphs-len(l.glyphs))]
	if err := s.makeRoom(m, l); err != nil {
		return err
	}
	if err := s.paint(m, l.slot, face); err != nil || m.Err() != nil {
		return err
	}
	reading := s.typesetter.Reading(s.admit(m, ruby, rubyFace), rubyFace)
	type rubyRow struct {
		ruby []text.Cluster
		row  int
	}
	var rubyRows []rubyRow
	done := 0
	for row := range text.Lines(s.placed) {
		if row[0].At.Y != y {
			y = row[0].At.Y
			s.endRow(l)
		}
		s.addGlyphs(l, row, false)
		s.rememberRow(l, row, face)
		share := reading[len(reading)*done/len(s.placed) : len(reading)*(done+len(row))/len(s.placed)]
		done += len(row)
		s.spread(share, text.Cells(row))
		s.rememberRuby(l, share, rubyFace)
		rubyRows = append(rubyRows, rubyRow{share, l.row})
	}
	last := l.row
	for _, r := range rubyRows {
		l.row = r.row
		s.addGlyphs(l, r.ruby, true)
	}
	if l.row = last; l.Cursor.Y != y {
		s.endRow(l)
	}
	if len(s.placed) > 0 {
		s.placed = append(s.placed[:0], reading...)
	}
	return s.paint(m, l.slot, rubyFace)
}

// makeRoom widens a layout's surface for the closing marks of s.placed that hang past it.
func (s *Service) makeRoom(m *vm.Machine, l *layout) error {
	if s.style.face(m).Cells {
		return nil
	}
	overhang := s.typesetter.Overhang(s.style.pen, s.placed, l.size.X)
	if overhang <= l.overhang || l.Bound.X > l.size.X {
		return nil
	}
	var painted image.NRGBA
	keep := func(from *image.NRGBA) {
		painted = *from
		painted.Pix = slices.Clone(from.Pix)
	}
	if err := s.surfaces.Paint(l.slot, keep); err != nil {
		return err
	}
	l.overhang = overhang
	if err := s.createSurface(m, l); err != nil {
		return err
	}
	return s.surfaces.Paint(l.slot, func(to *image.NRGBA) {
		for y := range painted.Rect.Dy() {
			copy(to.Pix[y*to.Stride:], painted.Pix[y*painted.Stride:][:4*painted.Rect.Dx()])
		}
	})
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
	s.placed, whole = s.typesetter.Place(s.placed[:0], flow, s.admit(m, str, face), face, s.style.pitch())
	return whole
}

// keepTogether starts a new line for a string that would otherwise be split.
func (s *Service) keepTogether(m *vm.Machine, l *layout, str string, face text.Face) {
	trial := l.Flow
	if s.place(m, &trial, str, face); trial.Cursor.Y != l.Cursor.Y && l.Cursor.X > l.Margin {
		s.newline(l)
	}
}

// spread places ruby above a box of text.
func (s *Service) spread(ruby []text.Cluster, base image.Rectangle) {
	if s.config.RaiseRuby {
		base.Min.Y -= s.margins.top
	}
	text.Spread(ruby, base)
}

// addGlyphs notes what each cluster of a row will show.
func (s *Service) addGlyphs(l *layout, row []text.Cluster, ruby bool) {
	for i, part := range s.typesetter.Parts(s.style.pen, row, l.latestParts) {
		l.add(glyph{part: part, row: l.row, ruby: ruby, width: row[i].Advance})
	}
}

// latestParts yields the parts of the last glyphs, far enough back to pass some ruby.
func (l *layout) latestParts(yield func(image.Rectangle) bool) {
	const maxRuby = 64
	for _, g := range slices.Backward(l.glyphs[max(len(l.glyphs)-maxRuby, 0):]) {
		if !yield(g.part) {
			return
		}
	}
}

// paint paints s.placed on a surface.
func (s *Service) paint(m *vm.Machine, slot components.Slot, face text.Face) error {
	for _, c := range s.placed {
		if c.Missing && !s.lacking[c.Char()] {
			s.lacking[c.Char()] = true
			m.Warnf("%s", s.typesetter.Lacks(c.Char()))
		}
	}
	pen := s.style.penFor(m)
	m.Charge(int64(len(s.placed)) * int64(face.Size*face.Size) * int64(pen.Passes()+1) / 2)
	if len(s.placed) == 0 || m.Err() != nil {
		return nil
	}
	return s.surfaces.Paint(slot, func(dst *image.NRGBA) { s.typesetter.Paint(dst, pen, s.placed...) })
}
