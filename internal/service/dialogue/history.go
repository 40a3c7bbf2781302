package dialogue

import (
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/history"
)

func (s *Service) historyHandlers() vm.Handlers {
	h := &s.history
	return vm.Handlers{
		opcode.ClearHistory: vm.Always(func(*vm.Machine) { h.Clear() }),
		opcode.RecordHistory: vm.Always(func(m *vm.Machine) {
			if on := m.Int(0); on == 0 || on == 1 {
				h.Paused = on == 0
			} else {
				m.Warnf("the history is switched by 0 or 1; %d is ignored", on)
			}
		}),
		opcode.AnnotateHistory: vm.Always(func(m *vm.Machine) {
			m.Charge(objectSteps)
			h.Add(history.Record{Kind: history.Note, Layout: s.current, Note: history.Value{Kind: m.Int(0), Value: m.Int(1)}})
		}),
		opcode.StepHistory: vm.Always(func(m *vm.Machine) {
			m.Charge(int64(len(h.Entries)))
			s.giveEntry(m, 0, -int(m.Int(2)))
		}),
		opcode.GetNewestHistory: vm.Always(func(m *vm.Machine) {
			m.SetInt(0, 0)
			s.giveEntry(m, 1, 0)
		}),
		opcode.FindHistoryValue: vm.Always(func(m *vm.Machine) {
			value, found := history.LastValue(s.group(m, 3), m.Int(4))
			m.SetInt(0, truth(found))
			m.SetInt(1, value)
		}),
		opcode.FindHistoryVoice: vm.Always(func(m *vm.Machine) { giveLine(m, s.group(m, 3), 0) }),
		opcode.FindHistoryVoiceOn: vm.Always(func(m *vm.Machine) {
			m.SetInt(2, giveLine(m, s.group(m, 4), m.Int(5)).Pan)
		}),
		opcode.RenderHistory: func(m *vm.Machine) error { return s.recall(m, false) },
		opcode.RedrawHistory: func(m *vm.Machine) error { return s.recall(m, true) },
	}
}

func (s *Service) group(m *vm.Machine, i int) []history.Record {
	group := s.history.Group(m.Int(i))
	m.Charge(4 * int64(len(group)))
	return group
}

func (s *Service) giveEntry(m *vm.Machine, i, pages int) {
	e, found := s.history.Back(pages)
	if !found {
		e = history.Entry{Layout: -1, Record: -1}
	}
	m.SetInt(i, e.Layout)
	m.SetInt(i+1, e.Record)
}

func giveLine(m *vm.Machine, group []history.Record, voice int32) history.Line {
	line, found := history.LastLine(group, voice)
	if !found {
		line = history.Line{File: program.Resource{ID: -1}, Variant: -1}
	}
	m.SetInt(0, line.File.ID)
	m.SetInt(1, line.Variant)
	return line
}

func (s *Service) ink() history.Ink {
	pen := s.style.pen
	return history.Ink{Color: components.RGB(pen.Color), EffectColor: components.RGB(pen.EffectColor), Effect: int32(pen.Effect)}
}

func (s *Service) newline(l *layout) {
	l.Newline(s.style.pitch())
	s.endRow(l)
}

func (s *Service) endRow(l *layout) {
	l.row = min(l.row+1, maxGlyphs)
	s.history.Add(history.Record{Kind: history.LineBreak, Layout: l.number(), Ink: s.ink()})
}

func (s *Service) rememberRow(l *layout, row []text.Cluster, face text.Face) {
	s.history.Add(history.Record{
		Layout: l.number(), Text: text.Join(row), Box: text.Cells(row), Size: int32(face.Size), Ink: s.ink(),
	})
}

func (s *Service) rememberRuby(l *layout, ruby []text.Cluster, face text.Face) {
	ink := s.ink()
	ink.Effect = 0
	for _, g := range ruby {
		s.history.Add(history.Record{
			Kind: history.Ruby, Layout: l.number(), Text: g.Text, Box: g.Cell(), Size: int32(face.Size), Ink: ink,
		})
	}
}

const (
	pastHidden = 1
	recolored  = 2
	unbound    = 4
	withVoices = 8
	appended   = 0x40
)

// recall draws a group of the history: at the cursor, or else as it first stood.
func (s *Service) recall(m *vm.Machine, asRecorded bool) error {
	l, group, flags := s.numbered(m.Int(0)), s.group(m, 1), m.Int(2)
	if len(group) == 0 || s.config.Skim || l.size == (image.Point{}) {
		return nil
	}
	if i := slices.IndexFunc(group, func(r history.Record) bool { return r.Hidden }); i >= 0 && flags&pastHidden == 0 {
		group = group[:i]
	}
	if flags&appended == 0 || !l.painted {
		s.eraseText(l)
		if err := s.wipe(m, l); err != nil {
			return err
		}
	}
	before := s.style
	defer func() { s.style = before }()
	var base image.Rectangle
	for i := 0; i < len(group) && m.Err() == nil; i++ {
		r := group[i]
		s.style = before
		if asRecorded {
			s.style.size, s.style.rubySize = within(r.Size, 1, text.MaxSize), within(r.Size, 1, text.MaxSize)
			s.style.pen.Color, s.style.pen.EffectColor = text.RGB(r.Ink.Color), text.RGB(r.Ink.EffectColor)
		}
		if flags&recolored != 0 {
			s.style.pen.Color, s.style.pen.EffectColor = text.RGB(m.Int(3)), text.RGB(m.Int(4))
		}
		face := s.style.face(m)
		s.placed = s.placed[:0]
		switch {
		case r.Hidden:
		case r.Kind == history.LineBreak:
			if !asRecorded {
				l.Newline(s.style.pitch())
			}
			l.add(glyph{row: l.row, none: true})
			l.row = min(l.row+1, maxGlyphs)
		case r.Kind == history.Text || r.Kind == history.Ruby && asRecorded:
			flow := text.Flow{Cursor: l.Cursor, Bound: image.Pt(text.Unbounded, text.Unbounded)}
			if asRecorded {
				flow.Cursor = r.Box.Min
			}
			if r.Kind == history.Ruby {
				face = s.style.rubyFace(m)
			}
			if s.place(m, &flow, r.Text, face); len(s.placed) == 0 {
				continue
			}
			base = text.Cells(s.placed)
			if !asRecorded {
				l.Cursor.X = base.Max.X
			}
			var whole image.Rectangle
			for _, part := range s.typesetter.Parts(s.style.pen, s.placed, l.latestParts) {
				whole = whole.Union(part)
			}
			l.add(glyph{part: whole, row: l.row, ruby: r.Kind == history.Ruby, width: base.Dx()})
		case r.Kind == history.Ruby:
			var ruby string
			for ; i < len(group) && group[i].Kind == history.Ruby; i++ {
				ruby += group[i].Text
			}
			i--
			face = s.style.rubyFace(m)
			s.placed = s.typesetter.Reading(s.admit(m, ruby, face), face)
			s.spread(s.placed, base)
			s.addGlyphs(l, s.placed, true)
		}
		if err := s.paint(m, l.slot, face); err != nil {
			return err
		}
	}
	if flags&unbound == 0 {
		s.show(m, l, len(l.glyphs), 0)
	} else {
		l.glyphs = l.glyphs[:l.shown]
	}
	return s.world.Err()
}
