package source

import (
	"path"

	"example.com/maid/internal/asset/game"
	"example.com/maid/internal/script/program"
)

// Saving describes the source's saves. All that have no game share one title.
func (s *Source) Saving() game.Saving {
	if s.game == nil {
		return game.Saving{Signature: "S4ICmaid", Title: "maid"}
	}
	return s.game.Saving()
}

// PackSize returns the number of ids in one of the game's packs, or in the game for pack 0.
func (s *Source) PackSize(pack int) int {
	if s.game == nil {
		return 0
	}
	return s.game.PackSize(pack)
}

// Member returns the game's file with a name, if there is one.
func (s *Source) Member(name string) (program.Asset, bool) {
	if s.game == nil {
		return program.Asset{}, false
	}
	member, err := s.game.Find(name)
	return program.Asset{ID: int32(member.ID)}, err == nil
}

// Portable returns a way to name a file that holds in any run of this source, from any
// folder: its id if it is the game's, and else its path from the first script's folder.
func (s *Source) Portable(r program.Asset) program.Asset {
	if r.Name == "" || r == (program.Asset{Name: s.entry.Path}) {
		return r
	}
	switch at, err := s.locate(r); {
	case err != nil:
		return program.Asset{Name: r.Name}
	case at.member != nil:
		return program.Asset{ID: int32(at.member.ID)}
	default:
		return program.Asset{Name: path.Clean(at.portable)}
	}
}
