package history

import (
	"fmt"
	"slices"

	"example.com/maid/internal/script/program"
)

// Message names a page by the instruction that starts it.
type Message struct {
	Script program.Asset `stored:"script"`
	Index  int32         `stored:"index"` // among the script's, or -1 before its first
	Count  int           `stored:"count"` // how many the script has
}

// ReadText tells which messages the player has read. Its zero value has none.
type ReadText struct {
	Scripts map[program.Asset][]bool `stored:"scripts"`
	// Queued are the messages whose wait has ended since the last page began.
	Queued []Message `stored:"queued"`
}

// StoredName names it in a snapshot.
func (*ReadText) StoredName() string { return "read-text" }

// Has reports whether a message has been read.
func (r *ReadText) Has(m Message) bool {
	marks := r.Scripts[m.Script]
	return m.Index >= 0 && int(m.Index) < len(marks) && marks[m.Index]
}

// Queue notes that the player has gone on from a message. It is not read yet,
// since more of its text may follow.
func (r *ReadText) Queue(m Message) {
	if m.Index >= 0 && !slices.Contains(r.Queued, m) {
		r.Queued = append(r.Queued, m)
	}
}

// MarkQueued makes the queued messages read, as a new page begins.
func (r *ReadText) MarkQueued() {
	if r.Scripts == nil {
		r.Scripts = map[program.Asset][]bool{}
	}
	for _, m := range r.Queued {
		marks := r.Scripts[m.Script]
		marks = append(marks, make([]bool, max(m.Count-len(marks), 0))...)
		marks[m.Index] = true
		r.Scripts[m.Script] = marks
	}
	r.Queued = r.Queued[:0]
}

// Check refuses a queued message that no script can have.
func (r *ReadText) Check() error {
	for _, m := range r.Queued {
		if m.Index < 0 || int(m.Index) >= m.Count || m.Count > program.MaxFileSize {
			return fmt.Errorf("there is no message %d among %d", m.Index, m.Count)
		}
	}
	return nil
}
