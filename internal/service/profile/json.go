package profile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/maid/internal/script/program"
)

// Version is the latest. It adds what only a story stores, so a profile without that is still written as version 1.
const Version = 2

// stored is a profile as its JSON file has it.
type stored struct {
	stamp
	Integers     map[int32]int32   `json:"integers,omitempty"`
	Strings      map[int32]string  `json:"strings,omitempty"`
	OpenedIDs    []int32           `json:"opened_ids,omitempty"`
	OpenedNames  []string          `json:"opened_names,omitempty"`
	KeptIntegers map[string]int32  `json:"kept_integers,omitempty"`
	KeptStrings  map[string]string `json:"kept_strings,omitempty"`
	ReadPages    []uint32          `json:"read_pages,omitempty"`
}

// stamp is all that the versions have in common.
type stamp struct {
	Version int `json:"maid_profile"`
}

func decode(data []byte) (State, error) {
	file, err := parse(data)
	if err != nil {
		return State{}, err
	}
	var s State
	s.merge(&State{Integers: file.Integers, Strings: file.Strings, KeptIntegers: file.KeptIntegers, KeptStrings: file.KeptStrings})
	for _, id := range file.OpenedIDs {
		s.markOpened(program.Asset{ID: id})
	}
	for _, name := range file.OpenedNames {
		s.markOpened(program.Asset{Name: name})
	}
	for _, id := range file.ReadPages {
		put(&s.ReadPages, id, true)
	}
	if s.Size > MaxSize {
		return State{}, errFull
	}
	return s, nil
}

func parse(data []byte) (file stored, err error) {
	text, err := program.Text(data)
	if err != nil || !utf8.ValidString(text) {
		return file, errors.New("the profile is damaged: it is not text in UTF-8")
	}
	switch err := json.Unmarshal([]byte(text), &file.stamp); {
	case err != nil:
		return file, damaged(text, err)
	case file.Version > Version:
		return file, fmt.Errorf("the profile has version %d, from a newer maid: expected at most %d",
			file.Version, Version)
	case file.Version < 1:
		return file, errors.New(`the profile is damaged, or is not one: expected "maid_profile": 1`)
	}
	// A misspelt member would be lost with the next save.
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&file); err != nil {
		return file, damaged(text, err)
	}
	return file, nil
}

func damaged(text string, err error) error {
	onLine := func(offset int64, cause error) error {
		line := 1 + strings.Count(text[:min(int(offset), len(text))], "\n")
		return fmt.Errorf("the profile is damaged on line %d: %w", line, cause)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return onLine(syntax.Offset, err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return onLine(mismatch.Offset, fmt.Errorf("unexpected %s", mismatch.Value))
	}
	return fmt.Errorf("the profile is damaged: %w", err)
}

func encode(s *State) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(stored{
		stamp:        stamp{min(1+len(s.ReadPages)+len(s.KeptIntegers)+len(s.KeptStrings), Version)},
		Integers:     s.Integers,
		Strings:      s.Strings,
		KeptIntegers: s.KeptIntegers,
		KeptStrings:  s.KeptStrings,
		OpenedIDs:    slices.Sorted(maps.Keys(s.OpenedIDs)),
		OpenedNames:  slices.Sorted(maps.Keys(s.OpenedNames)),
		ReadPages:    slices.Sorted(maps.Keys(s.ReadPages)),
	})
	return text.Bytes(), err
}
