package saves

import (
	"image"
	"math/bits"

	"example.com/maid/components"
	"example.com/maid/internal/asset/savefile"
	"example.com/maid/internal/service/history"
)

var kindFlags = [...]uint32{
	history.Text:      0,
	history.Ruby:      savefile.IsRuby,
	history.LineBreak: savefile.IsLineBreak,
	history.Note:      savefile.IsValue,
	history.Voice:     savefile.IsVoice,
}

func (s *Service) storeHistory(save *savefile.Save) {
	stored := &save.History
	for _, e := range s.History.Entries {
		stored.Entries = append(stored.Entries, savefile.HistoryEntry(e))
	}
	for _, r := range s.History.Records {
		record := savefile.HistoryRecord{
			Layout: r.Layout, FontSize: r.Size,
			Left: int32(r.Box.Min.X), Top: int32(r.Box.Min.Y),
			Right: int32(r.Box.Max.X), Bottom: int32(r.Box.Max.Y),
		}
		record.Flags |= flagIf[uint32](r.StartsPage, savefile.StartsPage)
		record.Flags |= flagIf[uint32](r.Hidden, savefile.Hidden)
		if int(r.Kind) < len(kindFlags) {
			record.Flags |= kindFlags[r.Kind]
		}
		switch r.Kind {
		case history.Note:
			record.Values = [4]int32{r.Note.Value, r.Note.Kind}
		case history.Voice:
			record.Values = [4]int32{s.idOf(save, r.Voice.File), r.Voice.Variant, r.Voice.Pan, r.Voice.Voice}
		default:
			record.Values = [4]int32{swapped(r.Ink.Color), swapped(r.Ink.EffectColor), 0, r.Ink.Effect}
		}
		stored.Records = append(stored.Records, record)
		stored.Texts = append(stored.Texts, s.format.encode(r.Text))
	}
}

func (s *Service) loadHistory(save *savefile.Save) {
	var entries []history.Entry
	for _, e := range save.History.Entries {
		entries = append(entries, history.Entry(e))
	}
	var records []history.Record
	for i, stored := range save.History.Records {
		r := history.Record{
			Layout:     stored.Layout,
			StartsPage: stored.Flags&savefile.StartsPage != 0,
			Hidden:     stored.Flags&savefile.Hidden != 0,
		}
		for kind, flag := range kindFlags {
			if stored.Flags&flag != 0 {
				r.Kind = history.Kind(kind)
			}
		}
		v := stored.Values
		switch r.Kind {
		case history.Note:
			r.Note = history.Value{Value: v[0], Kind: v[1]}
		case history.Voice:
			r.Voice = history.Line{File: resourceOf(save, v[0]), Variant: v[1], Pan: v[2], Voice: v[3]}
		default:
			r.Text, r.Size = s.format.charset.Decode(save.History.Texts[i]), stored.FontSize
			r.Box = image.Rect(int(stored.Left), int(stored.Top), int(stored.Right), int(stored.Bottom))
			r.Ink = history.Ink{Color: colorOf(v[0]), EffectColor: colorOf(v[1]), Effect: v[3]}
		}
		records = append(records, r)
	}
	s.History.Load(entries, records)
}

// swapped returns a colour as 0xBBGGRR, and colorOf is the reverse.
func swapped(c components.RGB) int32 { return int32(bits.ReverseBytes32(uint32(c)) >> 8) }

func colorOf(stored int32) components.RGB { return components.RGB(swapped(components.RGB(stored))) }
