package history

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// withPages returns a history whose pages have so many records each.
func withPages(lengths ...int) *State {
	s := new(State)
	for _, length := range lengths {
		s.StartPage(1)
		for range length {
			s.Add(Record{Layout: 1})
		}
	}
	return s
}

func recordBack(s *State, pages int) int32 {
	if e, found := s.Back(pages); found {
		return e.Record
	}
	return -1
}

func TestSteppingBackPassesOverEmptyPages(t *testing.T) {
	s := withPages(0, 4, 0, 2, 1)
	for pages, want := range map[int]int32{0: 6, 1: 4, 2: 0, 3: -1, -1: -1} {
		assert.Equal(t, want, recordBack(s, pages), "%d back", pages)
	}
	s.Records[4].Hidden = true
	assert.Equal(t, int32(0), recordBack(s, 1))
}

func TestAGroupsLastValueCounts(t *testing.T) {
	s := withPages(0)
	for _, v := range []Value{{2, 5}, {1, 9}, {2, 7}} {
		s.Add(Record{Kind: Note, Layout: 1, Note: v})
	}
	s.StartPage(1)
	s.Add(Record{Kind: Note, Layout: 1, Note: Value{3, 1}})

	value, found := LastValue(s.Group(0), 2)
	assert.True(t, found)
	assert.Equal(t, int32(7), value)
	value, found = LastValue(s.Group(0), 3)
	assert.False(t, found)
	assert.Zero(t, value)
}

func TestOnlyALayoutsOwnRecordStartsItsPage(t *testing.T) {
	s := withPages(1, 0)
	s.Add(Record{Layout: 2})
	s.Add(Record{Layout: 1})
	assert.Len(t, s.Group(0), 2)

	s.StartPage(1000)
	s.Add(Record{Layout: 1000})
	assert.Len(t, s.Group(2), 1, "a layout may have any number")
}

func TestLoadingDropsTheLastPagesRecords(t *testing.T) {
	for want, saved := range map[int]*State{0: withPages(2), 3: withPages(3, 2)} {
		var s State
		s.Load(saved.Entries, saved.Records)
		assert.Len(t, s.Records, want)
		assert.Equal(t, saved.Entries, s.Entries)
	}
}

func TestAFullHistoryForgetsItsOlderHalf(t *testing.T) {
	s, long := new(State), strings.Repeat("x", 1<<20)
	for page := range int32(100) {
		s.StartPage(1)
		s.Add(Record{Layout: 1, Text: long, Size: page})
	}
	assert.Less(t, len(s.Records), 32)
	e, found := s.Back(3)
	require.True(t, found)
	assert.Equal(t, int32(96), s.Group(e.Record)[0].Size)
}
