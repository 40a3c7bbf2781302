// Package history keeps the text that was shown, with its voices, for a game's
// history screen. Package dialogue adds the text, and draws it again.
package history

import (
	"errors"
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/script/program"
)

// Kind says which fields of a [Record] count.
type Kind uint8

// The kinds of record.
const (
	Text      Kind = iota // a piece of one row: Text, Box, Size and Ink
	Ruby                  // one character over the text before it: the same fields
	LineBreak             // Ink
	Note                  // Note
	Voice                 // Voice
	Speaker               // of the story's next page: Text
	Chosen                // option of a story: Text
)

// Record is a piece of text, or something that went with it.
type Record struct {
	Kind       Kind  `stored:"kind"`
	StartsPage bool  `stored:"startsPage"`
	Hidden     bool  `stored:"hidden"` // only ever set by the original engine, in its saves
	Layout     int32 `stored:"layout"`

	Text string          `stored:"text"` // UTF-8
	Box  image.Rectangle `stored:"box"`  // within the layout
	Size int32           `stored:"size"` // of the font
	Ink  Ink             `stored:"ink"`

	Note  Value `stored:"note"`
	Voice Line  `stored:"voice"`
}

// Ink is how a piece of text was painted.
type Ink struct {
	Color       components.RGB `stored:"color"`
	EffectColor components.RGB `stored:"effectColor"`
	Effect      int32          `stored:"effect"`
}

// Value is a number that a script attaches to a page, such as who speaks.
type Value struct {
	Kind  int32 `stored:"kind"`
	Value int32 `stored:"value"`
}

// Line is a voice clip as it was played.
type Line struct {
	File    program.Asset `stored:"file"`
	Variant int32         `stored:"variant"`
	Voice   int32         `stored:"voice"`
	Pan     int32         `stored:"pan"`
}

// Entry marks where a page begins. A page without records shares its Record with the next.
type Entry struct {
	Layout int32 `stored:"layout"`
	Record int32 `stored:"record"`
}

// State is the history. Its zero value is empty, and takes records.
type State struct {
	Entries []Entry  `stored:"entries"`
	Records []Record `stored:"records"`
	Paused  bool     `stored:"paused"`

	starting []int32 `stored:"starting"` // the layouts whose next record starts a page
	size     int     `stored:"size"`     // about the bytes of both lists
}

// StoredName names it in a snapshot.
func (*State) StoredName() string { return "history" }

// maxSize bounds the history at some 20,000 pages. Past it, the older half goes.
const (
	maxSize    = 32 << 20
	entrySize  = 8
	recordSize = 144 // beside its strings
)

func (r *Record) size() int { return recordSize + len(r.Text) + len(r.Voice.File.Name) }

// Clear empties the history.
func (s *State) Clear() { s.Entries, s.Records, s.size = s.Entries[:0], s.Records[:0], 0 }

// StartPage notes that a layout has been cleared.
func (s *State) StartPage(layout int32) {
	if !s.Paused {
		s.Entries = append(s.Entries, Entry{Layout: layout, Record: int32(len(s.Records))})
		if !slices.Contains(s.starting, layout) {
			s.starting = append(s.starting, layout)
		}
		s.grow(entrySize)
	}
}

// Add appends a record.
func (s *State) Add(r Record) {
	if !s.Paused {
		r.StartsPage = slices.Contains(s.starting, r.Layout)
		s.starting = slices.DeleteFunc(s.starting, func(layout int32) bool { return layout == r.Layout })
		s.Records = append(s.Records, r)
		s.grow(r.size())
	}
}

// DropLast takes back some records.
func (s *State) DropLast(records int) {
	s.Records = s.Records[:min(max(len(s.Records)-records, 0), len(s.Records))]
	s.Entries = slices.DeleteFunc(s.Entries, func(e Entry) bool { return int(e.Record) >= len(s.Records) })
	s.measure()
}

func (s *State) grow(bytes int) {
	s.size += bytes
	if s.size <= maxSize {
		return
	}
	dropped := (len(s.Records) + 1) / 2
	s.Records = slices.Delete(s.Records, 0, dropped)
	s.Entries = slices.Delete(s.Entries, 0, len(s.Entries)/2)
	s.Entries = slices.DeleteFunc(s.Entries, func(e Entry) bool { return int(e.Record) < dropped })
	for i := range s.Entries {
		s.Entries[i].Record -= int32(dropped)
	}
	s.measure()
}

func (s *State) measure() {
	s.size = entrySize * len(s.Entries)
	for i := range s.Records {
		s.size += s.Records[i].size()
	}
}

// Load takes over the lists of a saved game, less the records of their last
// page, which the game is about to show again.
func (s *State) Load(entries []Entry, records []Record) {
	last := 0
	for i := range records {
		if records[i].StartsPage {
			last = i
		}
	}
	s.Entries, s.Records, s.starting = entries, records[:last], nil
	s.measure()
}

// Check refuses a history that would outgrow its limit.
func (s *State) Check() error {
	if s.size < 0 {
		return errors.New("the history has a negative size")
	}
	return nil
}

// Back returns the entry so many pages before the newest, passing over those
// that are empty or hidden.
func (s *State) Back(pages int) (Entry, bool) {
	if pages < 0 || len(s.Entries) == 0 {
		return Entry{}, false
	}
	found := s.Entries[len(s.Entries)-1]
	for _, e := range slices.Backward(s.Entries) {
		if pages == 0 || found.Record == 0 {
			break
		}
		if e.Record != found.Record && !s.isHidden(e.Record) {
			found = e
			pages--
		}
	}
	return found, pages == 0
}

func (s *State) has(record int32) bool      { return record >= 0 && int(record) < len(s.Records) }
func (s *State) isHidden(record int32) bool { return s.has(record) && s.Records[record].Hidden }

// Group returns the records from one up to the next that starts a page.
func (s *State) Group(first int32) []Record {
	if !s.has(first) {
		return nil
	}
	end := int(first) + 1
	for end < len(s.Records) && !s.Records[end].StartsPage {
		end++
	}
	return s.Records[first:end]
}

// LastValue returns a group's last value of a kind.
func LastValue(group []Record, kind int32) (value int32, found bool) {
	for _, r := range slices.Backward(group) {
		if r.Kind == Note && r.Note.Kind == kind {
			return r.Note.Value, true
		}
	}
	return 0, false
}

// LastLine returns a group's last line that was played on a voice.
func LastLine(group []Record, voice int32) (line Line, found bool) {
	for _, r := range slices.Backward(group) {
		if r.Kind == Voice && r.Voice.Voice == voice {
			return r.Voice, true
		}
	}
	return Line{}, false
}
