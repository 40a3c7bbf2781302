package profile

import (
	"errors"
	"fmt"
	"maps"

	"example.com/maid/internal/script/program"
)

// MaxSize is the most that a profile may hold, in bytes of text plus entrySize for each value.
const MaxSize = 32 << 20

const entrySize = 16

var errFull = fmt.Errorf("the profile would pass its limit of %d MiB", MaxSize>>20)

// State is all that a script can see of its profile. The zero State is empty.
type State struct {
	Integers     map[int32]int32   `stored:"integers"` // by global cell
	Strings      map[int32]string  `stored:"strings"`
	OpenedIDs    map[int32]bool    `stored:"openedIDs"`
	OpenedNames  map[string]bool   `stored:"openedNames"`  // by nameKey
	ReadPages    map[uint32]bool   `stored:"readPages"`    // of a story, by their ids
	KeptIntegers map[string]int32  `stored:"keptIntegers"` // a story's, by name
	KeptStrings  map[string]string `stored:"keptStrings"`
	Size         int               `stored:"size"` // as MaxSize counts it
}

// StoredName names it in a snapshot.
func (*State) StoredName() string { return "profile" }

// Check refuses a state that is too large, or wrong about its size.
func (s *State) Check() error {
	var copied State
	copied.merge(s)
	switch {
	case copied.Size != s.Size:
		return errors.New("the profile's size does not match its values")
	case s.Size > MaxSize:
		return errFull
	}
	return nil
}

// TakeValues adds the variables of another state.
func (s *State) TakeValues(other *State) {
	s.merge(&State{Integers: other.Integers, Strings: other.Strings, KeptIntegers: other.KeptIntegers, KeptStrings: other.KeptStrings})
}

func (s *State) hasValues() bool { return s.Size > 0 }

func (s *State) isEmpty() bool {
	return !s.hasValues() && len(s.OpenedIDs)+len(s.OpenedNames)+len(s.ReadPages) == 0
}

func (s *State) setInteger(cell, value int32) {
	if _, known := s.Integers[cell]; !known {
		s.Size += entrySize
	}
	put(&s.Integers, cell, value)
}

func (s *State) setString(cell int32, value string) {
	s.Size += s.growth(cell, value)
	put(&s.Strings, cell, value)
}

// growth returns what storing a string would add to the size.
func (s *State) growth(cell int32, value string) int {
	if old, known := s.Strings[cell]; known {
		return len(value) - len(old)
	}
	return entrySize + len(value)
}

func (s *State) keepInteger(name string, value int32) {
	s.Size += keptGrowth(s.KeptIntegers, name)
	put(&s.KeptIntegers, name, value)
}

func (s *State) keepString(name, value string) {
	s.Size += s.keptStringGrowth(name, value)
	put(&s.KeptStrings, name, value)
}

// keptGrowth returns what keeping a name would add to the size.
func keptGrowth[V any](kept map[string]V, name string) int {
	if _, known := kept[name]; known {
		return 0
	}
	return entrySize + len(name)
}

func (s *State) keptStringGrowth(name, value string) int {
	return keptGrowth(s.KeptStrings, name) + len(value) - len(s.KeptStrings[name])
}

func (s *State) markOpened(r program.Asset) {
	if r.Name == "" {
		put(&s.OpenedIDs, r.ID, true)
	} else {
		put(&s.OpenedNames, nameKey(r.Name), true)
	}
}

// merge adds all that is in newer, whose values win.
func (s *State) merge(newer *State) {
	for cell, value := range newer.Integers {
		s.setInteger(cell, value)
	}
	for cell, value := range newer.Strings {
		s.setString(cell, value)
	}
	for name, value := range newer.KeptIntegers {
		s.keepInteger(name, value)
	}
	for name, value := range newer.KeptStrings {
		s.keepString(name, value)
	}
	for id := range newer.OpenedIDs {
		put(&s.OpenedIDs, id, true)
	}
	for name := range newer.OpenedNames {
		put(&s.OpenedNames, name, true)
	}
	for id := range newer.ReadPages {
		put(&s.ReadPages, id, true)
	}
}

// without returns a copy that lacks all that other has a value for.
func (s *State) without(other *State) (rest State) {
	rest.merge(&State{
		Integers:     except(s.Integers, other.Integers),
		Strings:      except(s.Strings, other.Strings),
		KeptIntegers: except(s.KeptIntegers, other.KeptIntegers),
		KeptStrings:  except(s.KeptStrings, other.KeptStrings),
		OpenedIDs:    except(s.OpenedIDs, other.OpenedIDs),
		OpenedNames:  except(s.OpenedNames, other.OpenedNames),
		ReadPages:    except(s.ReadPages, other.ReadPages),
	})
	return rest
}

func except[K comparable, V any](all, some map[K]V) map[K]V {
	rest := maps.Clone(all)
	for key := range some {
		delete(rest, key)
	}
	return rest
}

// put stores a value in a map that may be nil.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
