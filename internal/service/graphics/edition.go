package graphics

import (
	"strconv"

	"example.com/maid/internal/script/program"
)

// Game says which release of AGE a script is for.
type Game interface {
	Entry() *program.Program
	Revision() int
	Setting(key string) string
}

// edition is what differs between releases of AGE. The zero value is that of
// the earliest games, and of scene scripts whatever their signature.
type edition struct {
	keepsSlot38 bool // it cannot be released
	autoFrees   bool // a restart releases the surfaces
	loadFrees   bool // and so does loading a saved game
	copiesClear bool // mode 2 copies the texels of alpha 0 too
}

func editionOf(g Game) edition {
	if g.Entry().Scene {
		return edition{}
	}
	hasBit := func(key string, bit int) bool {
		n, _ := strconv.Atoi(g.Setting(key))
		return n>>bit&1 != 0
	}
	return edition{
		keepsSlot38: g.Revision() >= 4424,
		autoFrees:   g.Revision() >= 4433 && hasBit("AUTOFREETEX", 0) && hasBit("CREATEOBJECT", 1),
		loadFrees:   hasBit("AUTOFREETEX", 1),
		copiesClear: g.Revision() >= 4438,
	}
}
