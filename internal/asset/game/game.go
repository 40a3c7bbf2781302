// Package game reads the folder of an AGE game: its catalog and append packs,
// the archives that they index, and the loose files that override members.
//
// A Game never writes, holds no file open and reads archives by range. It sees
// the names that its folders held when it was opened, and is safe for
// concurrent use.
package game

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/program"
)

// catalogNames are the names of a base catalog in each generation.
var catalogNames = []string{"SYS4INI.BIN", "SYS5INI.BIN", "SYS3INI.BIN"}

const (
	packEnding    = ".AAI"
	archiveEnding = ".ALF"
)

// HeadSize is how many of a file's first bytes IsCatalog needs.
const HeadSize = 8

// Game is an open game.
type Game struct {
	folderStack folderStack
	catalogs    [maxPack + 1]*catalog // by pack number; the game's own is 0
	names       func() nameIndex
	warnings    []string
}

// Open opens the game in a folder, or the one whose catalog is at a path. Files
// in the overlays hide the game's own, those of the first overlay above all.
func Open(at winpath.Path, overlays ...winpath.Path) (*Game, error) {
	root := at
	var baseFile winpath.Range
	var err error
	if !at.IsDir() {
		if baseFile, err = at.Whole(); err != nil {
			return nil, err
		}
		root = at.Dir()
	}
	g := new(Game)
	g.names = sync.OnceValue(g.indexNames)
	if g.folderStack, err = listFolders(append(slices.Clone(overlays), root)); err != nil {
		return nil, err
	}
	if at.IsDir() {
		if baseFile, err = g.findBaseCatalog(); err != nil {
			return nil, fmt.Errorf("%v: %w", root, err)
		}
	}
	if g.catalogs[0], err = readCatalog(baseFile); err != nil {
		return nil, err
	}
	if g.base().pack != 0 {
		return nil, fmt.Errorf("%v: %w", baseFile.File, errNotBase)
	}
	for _, name := range g.folderStack.withEnding(packEnding) {
		if err := g.mount(name); err != nil {
			g.warnf("the append pack %s is left out: %v", program.Printable(name), err)
		}
	}
	for _, overlay := range g.folderStack[:len(overlays)] {
		g.checkOverlay(overlay)
	}
	return g, nil
}

// ErrNoCatalog is the cause when a folder is not a game's.
var ErrNoCatalog = errors.New("not a game folder: it has no catalog (SYS4INI.BIN)")

// HasCatalog reports whether a folder holds a file with a catalog's name.
func HasCatalog(folder winpath.Path) bool {
	return slices.ContainsFunc(catalogNames, func(name string) bool {
		_, err := folder.Find(name)
		return !errors.Is(err, fs.ErrNotExist)
	})
}

func (g *Game) findBaseCatalog() (winpath.Range, error) {
	for _, name := range catalogNames {
		if file, err := g.folderStack.find(name); !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
	}
	return winpath.Range{}, ErrNoCatalog
}

// RefuseArchive returns an error if a path names an archive. Only the name can
// tell, since an archive starts with whatever file it holds first.
func RefuseArchive(file winpath.Path) error {
	if strings.EqualFold(path.Ext(file.Base()), archiveEnding) {
		return fmt.Errorf("%v is an archive, which has no index of its own: "+
			"give the game's folder or its catalog (SYS4INI.BIN)", file)
	}
	return nil
}

func readCatalog(file winpath.Range) (*catalog, error) {
	data, err := file.Head(HeadSize)
	if err != nil {
		return nil, err
	}
	if IsCatalog(data) {
		data, err = file.Read(maxCatalogSize)
	} else {
		err = RefuseArchive(file.File)
	}
	if err != nil {
		return nil, err
	}
	c, err := parseCatalog(data)
	if err != nil {
		return nil, fmt.Errorf("%v: %w", file.File, err)
	}
	return c, nil
}

func (g *Game) mount(name string) error {
	file, err := g.folderStack.find(name)
	if err != nil {
		return err
	}
	pack, err := readCatalog(file)
	switch {
	case err != nil:
		return err
	case pack.pack == 0:
		return errors.New("it is the catalog of a whole game")
	case pack.title != g.Title():
		return fmt.Errorf("it is for the game %q, not for %q", pack.title, g.Title())
	}
	g.catalogs[pack.pack] = pack
	return nil
}

func (g *Game) base() *catalog { return g.catalogs[0] }

// Title returns the game's title.
func (g *Game) Title() string { return g.base().title }

// Revision returns the engine's release that the catalog is for, such as 4450.
func (g *Game) Revision() int { return g.base().revision }

// Packs returns the numbers of the mounted append packs, ascending.
func (g *Game) Packs() []int {
	var packs []int
	for n := 1; n <= maxPack; n++ {
		if g.catalogs[n] != nil {
			packs = append(packs, n)
		}
	}
	return packs
}

// Folders returns the overlays and, last, the game's own folder.
func (g *Game) Folders() []winpath.Path {
	folders := make([]winpath.Path, len(g.folderStack))
	for i, l := range g.folderStack {
		folders[i] = l.folder
	}
	return folders
}

// Warnings tells of the files in the game's folders that have no effect.
func (g *Game) Warnings() []string { return g.warnings }

func (g *Game) warnf(format string, args ...any) {
	g.warnings = append(g.warnings, fmt.Sprintf(format, args...))
}
