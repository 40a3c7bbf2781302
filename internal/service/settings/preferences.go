package settings

import "example.com/maid/internal/service/sound"

// Preference is something that the reader of a story chooses, or that the reader's window needs.
// Its value 0 is how a story runs with no player.
type Preference uint8

// The preferences.
const (
	HasReader     Preference = iota // Space advances, Ctrl skips, and a new choice takes no click
	TextSpeed                       // 0 is the story's own, and the highest shows a page at once
	AutoPace                        // above 0 is quicker
	TextSize                        // above 0 is larger
	StopsAtUnread                   // Skip does
	QuieterMusic                    // in tenths
	QuieterSounds
	QuieterVoices
	BoxAway     // the window hides the box, or shows its text somewhere else
	OptionsAway // likewise
	preferenceCount
)

// Silent is the most by which a kind of sound can be quieter.
const Silent = 10

var preferences = [preferenceCount]struct {
	name        string
	least, most int32
}{
	HasReader:     {"HasReader", 0, 1},
	TextSpeed:     {"TextSpeed", -2, 2},
	AutoPace:      {"AutoPace", -2, 2},
	TextSize:      {"TextSize", -1, 3},
	StopsAtUnread: {"StopsAtUnread", 0, 1},
	QuieterMusic:  {"QuieterMusic", 0, Silent},
	QuieterSounds: {"QuieterSounds", 0, Silent},
	QuieterVoices: {"QuieterVoices", 0, Silent},
	BoxAway:       {"BoxAway", 0, 1},
	OptionsAway:   {"OptionsAway", 0, 1},
}

// String returns its name in a recording, and in the reader's file.
func (p Preference) String() string { return preferences[p].name }

// Preferences holds a value for each.
type Preferences [preferenceCount]int32

// All yields each with its value.
func (ps Preferences) All(yield func(Preference, int32) bool) {
	for p := range preferenceCount {
		if !yield(p, ps.Get(p)) {
			return
		}
	}
}

// Get returns a value, which is within its limits even if a snapshot's is not.
func (ps Preferences) Get(p Preference) int32 {
	return min(max(ps[p], preferences[p].least), preferences[p].most)
}

// Is reports whether a switch is on.
func (ps Preferences) Is(p Preference) bool { return ps[p] > 0 }

// Set gives a preference the nearest value that it can have.
func (ps *Preferences) Set(p Preference, value int32) {
	ps[p] = value
	ps[p] = ps.Get(p)
}

// Switch turns a switch on or off.
func (ps *Preferences) Switch(p Preference, on bool) {
	ps[p] = 0
	if on {
		ps[p] = 1
	}
}

// Volume returns what the reader has left of a kind of sound, by the preference that makes it quieter.
func (ps Preferences) Volume(quieter Preference) sound.Level {
	return sound.FullLevel * sound.Level(Silent-ps.Get(quieter)) / Silent
}

// Sized returns the size of text that the reader prefers to the story's.
func (ps Preferences) Sized(size int) int {
	const percentAStep = 15
	return max(size*(100+percentAStep*int(ps.Get(TextSize)))/100, 1)
}
