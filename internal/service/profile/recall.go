package profile

import (
	"slices"

	"example.com/maid/internal/script/program"
)

// Value is one thing that a run has stored for later ones, in its profile or beside it.
type Value struct {
	Kind   Kind
	Key    program.Asset // a number or a name
	Number int32
	Text   string
}

// Kind says what a [Value] is, in the word that an input recording has for it.
type Kind string

// The kinds. The last two are for package saves.
const (
	Integer Kind = "integer" // a cell or a name, and its Number
	String  Kind = "string"  // a cell or a name, and its Text
	Opened  Kind = "opened"  // a file
	Page    Kind = "page"    // the id of a story's page that has been read
	Setting Kind = "setting" // a name and its Number
	Read    Kind = "read"    // a script, and a Text with a 0 or a 1 for each of its pages
)

// Recall lays what the files hold over the state, and returns the values that this has changed.
func (p *Profile) Recall() (changed []Value) {
	var stored State
	for _, file := range p.files {
		file.addTo(&stored)
	}
	for _, cell := range differing(stored.Integers, p.state.Integers) {
		changed = append(changed, Value{Kind: Integer, Key: program.Asset{ID: cell}, Number: stored.Integers[cell]})
	}
	for _, cell := range differing(stored.Strings, p.state.Strings) {
		changed = append(changed, Value{Kind: String, Key: program.Asset{ID: cell}, Text: stored.Strings[cell]})
	}
	for _, name := range differing(stored.KeptIntegers, p.state.KeptIntegers) {
		changed = append(changed, Value{Kind: Integer, Key: program.Asset{Name: name}, Number: stored.KeptIntegers[name]})
	}
	for _, name := range differing(stored.KeptStrings, p.state.KeptStrings) {
		changed = append(changed, Value{Kind: String, Key: program.Asset{Name: name}, Text: stored.KeptStrings[name]})
	}
	for _, id := range differing(stored.OpenedIDs, p.state.OpenedIDs) {
		changed = append(changed, Value{Kind: Opened, Key: program.Asset{ID: id}})
	}
	for _, name := range differing(stored.OpenedNames, p.state.OpenedNames) {
		changed = append(changed, Value{Kind: Opened, Key: program.Asset{Name: name}})
	}
	for _, id := range differing(stored.ReadPages, p.state.ReadPages) {
		changed = append(changed, Value{Kind: Page, Key: program.Asset{ID: int32(id)}})
	}
	p.Apply(changed)
	return changed
}

// differing returns, in order, the keys whose stored values the state lacks.
func differing[K int32 | uint32 | string, V comparable](stored, state map[K]V) (keys []K) {
	for key, value := range stored {
		if own, has := state[key]; !has || own != value {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// Apply gives the state some values, as far as they fit. The files stay as they are.
func (p *Profile) Apply(values []Value) {
	stateOnly := Profile{state: p.state}
	for _, v := range values {
		switch isNamed := v.Key.Name != ""; {
		case v.Kind == Integer && isNamed:
			_ = stateOnly.KeepInteger(v.Key.Name, v.Number)
		case v.Kind == String && isNamed:
			_ = stateOnly.KeepText(v.Key.Name, v.Text)
		case v.Kind == Integer:
			_ = stateOnly.SetInteger(v.Key.ID, v.Number)
		case v.Kind == String:
			_ = stateOnly.SetText(v.Key.ID, v.Text)
		case v.Kind == Page:
			stateOnly.MarkRead(uint32(v.Key.ID))
		case v.Kind == Opened:
			stateOnly.MarkOpened(v.Key)
		}
	}
}
