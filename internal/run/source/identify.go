package source

import (
	"path/filepath"
	"strings"

	"example.com/maid/internal/asset/game"
	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/script/bytecode"
	"example.com/maid/internal/script/listing"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/scene"
)

// Identify names the kinds of file that no output may replace. Listings and
// compiled scripts are outputs themselves, so each may give way to its like.
func Identify(name string, head []byte) outfile.Kind {
	ending := strings.ToLower(filepath.Ext(name))
	switch {
	case ending == ".alf": // it starts with whatever file it holds first
		return outfile.Kind{Name: "a game's archive"}
	case game.IsCatalog(head) || ending == ".aai":
		return outfile.Kind{Name: "a game's catalog or append pack"}
	case bytecode.Is(head):
		return outfile.Kind{Name: "a compiled script", Renewable: true}
	case !isText(head):
		return outfile.Kind{}
	case listing.Is(head):
		return outfile.Kind{Name: "a listing", Renewable: true}
	case ending == ".maid" || scene.Is(head):
		return outfile.Kind{Name: "a scene script"}
	}
	return outfile.Kind{}
}

func isText(head []byte) bool {
	text, _ := program.Text(head)
	return !strings.ContainsRune(text, 0)
}
