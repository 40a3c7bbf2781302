package game

import (
	"errors"
	"path"
	"slices"
	"strings"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/program"
)

// checkOverlay warns of the files in an overlay that hide nothing, since a
// misspelt name would otherwise pass for a patch that has no effect.
func (g *Game) checkOverlay(overlay listedFolder) {
	const most = 20 // each costs a comparison with every name
	strays := slices.DeleteFunc(slices.Clone(overlay.names.Names()), func(name string) bool {
		return strings.HasPrefix(name, ".") || overlay.folder.Join(name).IsDir() || g.reads(name)
	})
	for _, name := range strays[:min(len(strays), most)] {
		nearest := program.Closest(name, g.names().Names())
		g.warnf("%v hides no file of the game; the nearest name is %s",
			overlay.folder.Join(name), program.Printable(nearest))
	}
	if len(strays) > most {
		g.warnf("%d more files in %v hide nothing", len(strays)-most, overlay.folder)
	}
}

// reads reports whether a file with this name means anything to the game.
func (g *Game) reads(name string) bool {
	name = winpath.Fold(name)
	if ending := path.Ext(name); ending == packEnding || ending == archiveEnding {
		return true
	}
	_, err := g.Find(name)
	return !errors.Is(err, ErrNoMember) || slices.Contains(catalogNames, name)
}
