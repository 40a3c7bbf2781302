package savefile

import (
	"fmt"

	"example.com/maid/internal/asset/lzss"
)

// History is the text that was shown.
type History struct {
	Entries []HistoryEntry
	Records []HistoryRecord
	Texts   []string // one for each record
}

// HistoryEntry says where a page begins.
type HistoryEntry struct{ Layout, Record int32 }

// HistoryRecord is a row of text, or what its Flags say.
type HistoryRecord struct {
	Layout                   int32
	Left, Top, Right, Bottom int32

	// For text and line breaks: the colour and the effect's, as 0xBBGGRR, 0, and the effect.
	// For a value: it and its kind. For a voice: its resource, variant, pan and number.
	Values [4]int32

	FontSize int32
	Flags    uint32
}

// The bits of a record's Flags.
const (
	StartsPage  = 1
	Hidden      = 2
	IsRuby      = 4
	IsLineBreak = 8
	IsValue     = 0x20000000
	IsVoice     = 0x40000000
)

func appendHistorySection(file []byte, h History) ([]byte, error) {
	data := h.bytes()
	file = lzss.AppendSection(file, data)
	if max(len(data), len(file)) > MaxSize {
		return nil, errTooLarge
	}
	return file, nil
}

func (h History) bytes() []byte {
	texts := joinStrings(h.Texts)
	words := (len(texts) + wordSize - 1) / wordSize
	texts = inverted(padded(texts, words*wordSize))
	return put(nil, len(h.Entries), h.Entries, len(h.Records), h.Records, words, texts)
}

// readHistorySection reads the end of a save, which may be missing.
func readHistorySection(section []byte) (History, error) {
	if len(section) == 0 {
		return History{}, nil
	}
	data, err := expand(section)
	if err != nil {
		return History{}, fmt.Errorf("the history: %w", err)
	}
	return readHistory(data)
}

func readHistory(data []byte) (h History, err error) {
	r := &reader{what: "the history", data: data}
	h.Entries = readList[HistoryEntry](r, r.word())
	h.Records = readList[HistoryRecord](r, r.word())
	h.Texts = r.splitStrings(inverted(r.take(r.word(), wordSize)), uint32(len(h.Records)))
	for _, entry := range h.Entries {
		if entry.Record < 0 {
			r.fail("a page begins at record %d", entry.Record)
		}
	}
	return h, r.err
}

func inverted(data []byte) []byte {
	result := make([]byte, len(data))
	for i, b := range data {
		result[i] = ^b
	}
	return result
}
