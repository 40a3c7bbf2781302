package dialogue

import (
	"fmt"
	"image"
	"slices"

	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service"
)

// Write lays out and paints a string at a layout's cursor, with some ruby above
// it or none. Nothing is seen until [Service.Reveal].
func (s *Service) Write(by service.Caller, n Layout, str, ruby string) (placed Placement, err error) {
	l := s.layout(n)
	placed = Placement{Layout: l.number, Text: str, Room: s.room(by, l)}
	placed.Overflow, err = s.write(by, l, str, ruby)
	placed.End = l.flow.Cursor
	return placed, err
}

func (s *Service) write(by service.Caller, l *layout, str, ruby string) (Overflow, error) {
	s.startReveal(l)
	if err := s.Transcribe(by, str); err != nil {
		return Fits, err
	}
	if s.omitsText() && !s.config.Measure || l.size == (image.Point{}) {
		return Fits, nil
	}
	if !s.hasSurface(l) {
		if err := s.wipe(by, l); err != nil {
			return Fits, err
		}
	}
	l.writtenAt, l.writtenFor = by.Origin, by.AGE

	style := s.state.style
	l.flow.Hanging = s.config.Hanging
	l.flow.KeepLeft = l.alignment.Mode != 0
	l.flow.Edge = s.core.Config.Size.X - l.origin.X - style.Pen.Reach()
	if ruby != "" && !style.face(by).Cells {
		s.keepTogether(by, l, str)
	}
	startY := l.flow.Cursor.Y
	base, whole := s.place(by, &l.flow, str, style.face(by))
	base = base[:min(len(base), maxGlyphs-len(l.glyphs))]
	if err := s.makeRoom(by, l, base); err != nil {
		return Fits, err
	}
	if err := s.paint(by, l.slot(), style.Pen, base); err != nil || by.Err() != nil {
		return Fits, err
	}
	var reading []text.Cluster
	if len(base) > 0 {
		reading = s.reading(by, ruby, style.rubyFace(by))
	}
	s.addRows(by, l, startY, base, reading)
	if s.omitsText() {
		l.shown = len(l.glyphs)
	}
	overflow := s.overflowOf(by, l, base, whole)
	if overflow != Fits {
		by.Warnf("%v, and the rest of it is not shown; start a new page sooner", overflow)
	}
	return overflow, s.paint(by, l.slot(), style.Pen, reading)
}

// Transcribe adds a line to the transcript.
func (s *Service) Transcribe(by service.Caller, str string) error {
	const lineSteps, byteSteps = 500, 16
	if s.config.Transcript == nil || !by.Pay(lineSteps+byteSteps*int64(len(str))) {
		return nil
	}
	s.line = append(append(s.line[:0], program.Printable(markup.Unmarked(str))...), '\n')
	if _, err := s.config.Transcript.Write(s.line); err != nil {
		return fmt.Errorf("transcript: %w", err)
	}
	return nil
}

// keepTogether starts a new line for a string that would otherwise be split.
func (s *Service) keepTogether(by service.Caller, l *layout, str string) {
	trial := l.flow
	s.place(by, &trial, str, s.state.style.face(by))
	if trial.Cursor.Y != l.flow.Cursor.Y && l.flow.Cursor.X > l.flow.Margin {
		s.newline(l)
	}
}

// maxOverhang is more than any closing mark is wide.
const maxOverhang = 8 * text.MaxSize

// makeRoom widens a layout's surface for the closing marks that hang past it.
func (s *Service) makeRoom(by service.Caller, l *layout, clusters []text.Cluster) error {
	style := s.state.style
	if s.omitsText() || style.face(by).Cells || l.flow.Bound.X > l.size.X {
		return nil
	}
	overhang := min(s.typesetter.Overhang(style.Pen, clusters, l.size.X), maxOverhang)
	if overhang <= l.overhang {
		return nil
	}
	var painted image.NRGBA
	err := s.core.Surfaces.Paint(l.slot(), func(from *image.NRGBA) {
		painted = *from
		painted.Pix = slices.Clone(from.Pix)
	})
	if err != nil {
		return err
	}
	l.overhang = overhang
	if err := s.createSurface(by, l); err != nil {
		return err
	}
	return s.core.Surfaces.Paint(l.slot(), func(to *image.NRGBA) {
		for y := range painted.Rect.Dy() {
			copy(to.Pix[y*to.Stride:], painted.Pix[y*painted.Stride:][:4*painted.Rect.Dx()])
		}
	})
}

// addRows makes glyphs and history of a string that was placed from a y on. It
// shares the reading among the rows, and places it. Ruby is revealed last.
func (s *Service) addRows(by service.Caller, l *layout, y int, base, reading []text.Cluster) {
	type rubyRow struct {
		clusters []text.Cluster
		row      int
	}
	var rubyRows []rubyRow
	done := 0
	for row := range text.Lines(base) {
		if row[0].At.Y != y {
			y = row[0].At.Y
			s.endRow(l)
		}
		s.addGlyphs(l, row, glyph{row: l.row})
		s.rememberText(l, row)

		share := text.Share(reading, done, done+len(row), len(base))
		done += len(row)
		if len(share) > 0 {
			s.placeRuby(by, writtenRuby, share, text.Cells(row))
			s.rememberRuby(l, share)
			rubyRows = append(rubyRows, rubyRow{share, l.row})
		}
	}
	for _, r := range rubyRows {
		s.addGlyphs(l, r.clusters, glyph{kind: rubyGlyph, row: r.row})
	}
	if l.flow.Cursor.Y != y {
		s.endRow(l)
	}
}
