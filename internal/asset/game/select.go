package game

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/maid/internal/disk/winpath"
)

// Select returns, in order of id, the records that any of the words picks, or
// all if there are no words. A word is a name, a pattern with * and ?, or an id
// such as 0x1f, and it is an error if it picks nothing.
func (g *Game) Select(words []string) ([]Record, error) {
	all, picked := slices.Collect(g.Records()), map[ID]bool{}
	if len(words) == 0 {
		return all, nil
	}
	for _, word := range words {
		records, err := g.pick(word, all)
		if err != nil {
			return nil, err
		}
		for _, r := range records {
			picked[r.ID] = true
		}
	}
	return slices.DeleteFunc(all, func(r Record) bool { return !picked[r.ID] }), nil
}

func (g *Game) pick(word string, all []Record) (records []Record, err error) {
	record, err := g.Find(word)
	if !errors.Is(err, ErrNoRecord) {
		return []Record{record}, err
	}
	pattern := winpath.Fold(word)
	if digits, ok := strings.CutPrefix(pattern, "0X"); ok {
		if id, err := strconv.ParseUint(digits, 16, 32); err == nil {
			record, err := g.Record(ID(id))
			return []Record{record}, err
		}
	}
	for _, r := range all {
		if matches, _ := path.Match(pattern, winpath.Fold(r.Name)); matches { // a bad pattern matches nothing
			records = append(records, r)
		}
	}
	if records == nil {
		return nil, fmt.Errorf("%s: %w", word, ErrNoRecord)
	}
	return records, nil
}
