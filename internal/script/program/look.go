package program

import "slices"

// LookVariable is one of the variables that set a story's look. All of a run's scripts share them.
type LookVariable struct {
	Name  string
	Kind  Kind
	First int32 // a string starts empty
}

// Look lists them. A size of 0 suits the canvas, and an empty name is no picture or the run's own font.
var Look = []LookVariable{
	{"box.color", Int, 0x141a2e}, {"box.alpha", Int, 220}, {"box.text-color", Int, 0xffffff},
	{"box.picture", String, 0}, {"box.font", String, 0}, {"box.size", Int, 0}, {"box.lines", Int, 3},

	{"plate.color", Int, 0xe9b866}, {"plate.alpha", Int, 255}, {"plate.text-color", Int, 0x2a1c08},
	{"plate.picture", String, 0}, {"plate.font", String, 0}, {"plate.size", Int, 0},

	{"button.color", Int, 0x1c2440}, {"button.alpha", Int, 235}, {"button.text-color", Int, 0xffffff},
	{"button.picture", String, 0}, {"button.font", String, 0}, {"button.size", Int, 0},

	{"lit.color", Int, 0xe9b866}, {"lit.alpha", Int, 255}, {"lit.text-color", Int, 0x2a1c08},
	{"lit.picture", String, 0},

	{"show.colorkey", Int, -1},
}

// LookNamed returns the variable of the look that has a name.
func LookNamed(name string) (v LookVariable, found bool) {
	at := slices.IndexFunc(Look, func(v LookVariable) bool { return v.Name == name })
	if at < 0 {
		return v, false
	}
	return Look[at], true
}

// Cast is what a story's script shares with those that it calls.
type Cast struct {
	Pictures   []string // the folded names that are shown
	Characters []Character
}

// Character is what must be known of one to compile its lines.
type Character struct {
	Name     string // folded
	Pictures string // the pattern of its poses' files, or ""
	Folder   string // that those lie in, from the folder of the run's first script
}
