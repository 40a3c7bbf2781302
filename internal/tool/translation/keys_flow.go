package translation

import (
	"example.com/maid/internal/script/program"
)

// In a script of version 2, a string is a key if translating it could change what a comparison gives, or
// which file is opened. It may get there by way of any constants, variables and parameters.

// holder is a string of the source, by its place, or something that has a name.
type holder struct {
	place       program.Place
	scope, name string
}

// The holders that stand for uses.
var (
	nowhere holder
	asKey   = holder{name: "key"}
	asShown = holder{name: "shown"}
)

// comparedWith stands for each comparison with a fixed text.
func comparedWith(text string) holder { return holder{scope: "==", name: text} }

// origin is where a value comes from.
type origin struct {
	holder
	isPart bool // that holder gives only some of the value
}

// valueFlow has, for each holder, those that it may get a value from.
type valueFlow map[holder][]origin

func (f valueFlow) link(to, from holder) { f[to] = append(f[to], origin{holder: from}) }

// origins returns all that a holder's value may come from.
func (f valueFlow) origins(of holder) map[origin]bool {
	found := map[origin]bool{}
	for left := []origin{{holder: of}}; len(left) > 0; left = left[1:] {
		for _, from := range f[left[0].holder] {
			if from.isPart = from.isPart || left[0].isPart; !found[from] {
				found[from], left = true, append(left, from)
			}
		}
	}
	return found
}

// keys returns the places of the strings that are keys. One that is shown, and is compared only whole and
// with other texts, is no key: unlike has those texts, which its translation must not be either.
func (f valueFlow) keys() (keys map[program.Place]bool, unlike map[program.Place][]string) {
	keys, unlike = map[program.Place]bool{}, map[program.Place][]string{}
	for from := range f.origins(asKey) {
		keys[from.place] = true
	}
	shown := f.origins(asShown)
	for use := range f {
		if use != comparedWith(use.name) {
			continue
		}
		for from := range f.origins(use) {
			isShown := shown[from] || shown[origin{from.holder, true}]
			if from.isPart || from.name == use.name || !isShown {
				keys[from.place] = true
			} else {
				unlike[from.place] = append(unlike[from.place], use.name)
			}
		}
	}
	return keys, unlike
}
