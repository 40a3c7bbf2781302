package program

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"example.com/maid/internal/asset/markup"
)

// Asset names a file: by Name if that is not empty, else by ID in a game's catalogs.
type Asset struct {
	ID   int32  `stored:"id"`
	Name string `stored:"name"` // UTF-8
	From string `stored:"from"` // the portable name of the program to whose folder Name is relative
}

func (r Asset) String() string {
	if r.Name != "" {
		return `"` + Printable(r.Name) + `"`
	}
	return fmt.Sprintf("resource %#x", uint32(r.ID))
}

// Portable returns the name by which state knows the program. Unlike Name, it does not depend on
// where the run's first script lies, or on how its path was typed.
func (p *Program) Portable() string { return cmp.Or(p.Path, p.Name) }

// Asset returns the file that a name means in the program.
func (p *Program) Asset(name string) Asset {
	return Asset{Name: markup.Unmarked(name), From: p.Portable()}
}

// PortableName returns a file's path from the folder of a run's first script. The script whose portable
// name is from has asked for name, and the file was found at a path, perhaps in another letter case.
func PortableName(from, name, found string) string {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if path.IsAbs(name) || filepath.VolumeName(name) != "" {
		return filepath.ToSlash(found)
	}
	parts, spelled := strings.Split(name, "/"), strings.Split(filepath.ToSlash(found), "/")
	for i, j := len(parts)-1, len(spelled)-1; min(i, j) >= 0 && parts[i] != ".."; i, j = i-1, j-1 {
		parts[i] = spelled[j]
	}
	folder, _ := path.Split(from) // not cleaned, since ".." leads elsewhere from a linked folder
	return folder + strings.Join(parts, "/")
}
