package game

import (
	"bytes"
	"encoding/binary"
)

// Saving is what a game's saves take from its catalog.
type Saving struct {
	Signature string // such as S4IC424J
	Title     string // in the catalog's own bytes

	// Cells is how many of the first global integers, floats, strings, and pointers
	// to each of those a save keeps. They are all 0 if the catalog does not say.
	Cells [6]uint32
}

// readSaving takes the header of a base catalog whose text is narrow.
func readSaving(header []byte) Saving {
	title, _, _ := bytes.Cut(header[titleAt:][:titleWidth], []byte{0})
	s := Saving{Signature: string(header[:titleAt]), Title: string(title)}
	for i := range s.Cells {
		s.Cells[i] = binary.LittleEndian.Uint32(header[titleAt+titleWidth+4*i:])
	}
	return s
}

// Saving describes the game's saves.
func (g *Game) Saving() Saving { return g.base().saving }

// PackSize returns the number of ids in a pack, placeholders included. Pack 0 is the game.
func (g *Game) PackSize(pack int) int {
	if pack > maxPack || g.catalogs[pack] == nil {
		return 0
	}
	return len(g.catalogs[pack].members)
}
