package dialogue

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/service"
	"example.com/maid/internal/service/history"
)

// Recall says which page of the history to draw, and how.
type Recall struct {
	Layout Layout // not Current
	Record int32  // the page's first
	// AsRecorded keeps each record's place, size and colours. Otherwise the page
	// is drawn from the cursor on, in the current style.
	AsRecorded         bool
	Flags              RecallFlags
	Color, EffectColor components.RGB // for Recolor
}

// RecallFlags are the options of a [Recall].
type RecallFlags int32

// The flags.
const (
	PastHidden RecallFlags = 1    // go on after a hidden record
	Recolor    RecallFlags = 2    // use the recall's colours
	PaintOnly  RecallFlags = 4    // make no objects
	WithVoices RecallFlags = 8    // play the page's voices
	AfterText  RecallFlags = 0x40 // keep what the layout has
)

// Recall draws a page of the history at once. Each record is one glyph.
func (s *Service) Recall(by service.Caller, r Recall) error {
	l, group := s.numbered(r.Layout), s.History.Group(r.Record)
	if !by.Pay(int64(len(group)) * RecordSteps) {
		return nil
	}
	if len(group) == 0 || s.omitsText() || l.size == (image.Point{}) {
		return nil
	}
	if r.Flags&AfterText == 0 || !s.hasSurface(l) {
		s.rewind(l)
		if err := s.wipe(by, l); err != nil {
			return err
		}
	}
	earlier := len(l.glyphs)
	page := recalledPage{Recall: r, service: s, by: by, layout: l}
	for len(group) > 0 && (!group[0].Hidden || r.Flags&PastHidden != 0) {
		count, err := page.draw(group)
		if err != nil {
			return err
		}
		group = group[count:]
	}
	if r.Flags&PaintOnly != 0 {
		l.glyphs = l.glyphs[:earlier]
	} else {
		s.show(by, l, len(l.glyphs), entrance{again: true})
	}
	return s.World.Err()
}

// recalledPage is a page of the history that is being drawn.
type recalledPage struct {
	Recall
	service  *Service
	by       service.Caller
	layout   *layout
	lastText image.Rectangle // which ruby goes above
}

// draw draws the first of some records, and returns how many that has covered.
func (p *recalledPage) draw(records []history.Record) (count int, err error) {
	switch r := &records[0]; {
	case r.Hidden:
	case r.Kind == history.Voice && p.Flags&WithVoices != 0:
		p.replay(r.Voice)
	case r.Kind == history.LineBreak:
		p.breakLine()
	case r.Kind == history.Text, r.Kind == history.Ruby && p.AsRecorded:
		err = p.drawText(r)
	case r.Kind == history.Ruby:
		return p.drawRuby(records)
	}
	return 1, err
}

func (p *recalledPage) replay(line history.Line) {
	const loadSteps = 100_000
	if !p.by.Pay(loadSteps) {
		return
	}
	if err := p.service.Voices.Replay(line); err != nil {
		p.by.Warnf("%v", err)
	}
}

func (p *recalledPage) styleOf(r *history.Record) Style {
	style := p.service.Style()
	if p.AsRecorded {
		style.Size, style.RubySize = int(r.Size), int(r.Size)
		style.Pen.Color, style.Pen.EffectColor = text.RGB(r.Ink.Color), text.RGB(r.Ink.EffectColor)
	}
	if p.Flags&Recolor != 0 {
		style.Pen.Color, style.Pen.EffectColor = text.RGB(p.Color), text.RGB(p.EffectColor)
	}
	return style.withinLimits()
}

func (p *recalledPage) breakLine() {
	l := p.layout
	if !p.AsRecorded {
		l.flow.Newline(p.service.Style().pitch())
	}
	l.add(glyph{kind: breakGlyph, row: l.row}, 0)
	l.nextRow()
}

func (p *recalledPage) drawText(r *history.Record) error {
	s, l, style := p.service, p.layout, p.styleOf(r)
	whole, face := glyph{row: l.row}, style.face(p.by)
	if r.Kind == history.Ruby {
		whole.kind = rubyGlyph
		face = style.rubyFace(p.by)
	}
	at := l.flow.Cursor
	if p.AsRecorded {
		at = r.Box.Min
	}
	clusters := s.placeLine(p.by, at, r.Text, face)
	if len(clusters) == 0 {
		return nil
	}
	p.lastText = text.Cells(clusters)
	if !p.AsRecorded {
		l.flow.Cursor.X = p.lastText.Max.X
	}
	for _, part := range s.typesetter.Parts(style.Pen, clusters, l.latestParts) {
		whole.part = whole.part.Union(part)
	}
	l.add(whole, p.lastText.Dx())
	return s.paint(p.by, l.slot(), style.Pen, clusters)
}

// drawRuby spreads a run of ruby records above the text before them.
func (p *recalledPage) drawRuby(records []history.Record) (count int, err error) {
	var ruby []byte
	for ; count < len(records) && records[count].Kind == history.Ruby && !records[count].Hidden; count++ {
		ruby = append(ruby, records[count].Text...)
	}
	s, l, style := p.service, p.layout, p.styleOf(&records[0])
	clusters := s.reading(p.by, string(ruby), style.rubyFace(p.by))
	s.placeRuby(p.by, recalledRuby, clusters, p.lastText)
	s.addGlyphs(l, clusters, glyph{kind: rubyGlyph, row: l.row})
	return count, s.paint(p.by, l.slot(), style.Pen, clusters)
}
