// Package gametest makes AGE games and their files for tests and benchmarks.
package gametest

import (
	"fmt"
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
)

// File is a name and its content.
type File struct {
	Name string
	Data []byte
}

// Placeholder keeps a resource id taken.
var Placeholder = File{Name: "@"}

// Game is the content of a game's folder.
type Game struct {
	Title    string
	Files    []File    // by resource id, in DATA1.ALF
	Tracks   []uint32  // the resource ids of music, from track 2 on
	Settings []string  // keys and values in turn
	Fonts    []uint32  // the resource ids of the catalog's font list
	Saved    [6]uint32 // the cells of each bank that a save keeps
	Packs    [][]File  // the append packs, from number 1 on
	Loose    []File
}

// FS returns the game's folder.
func (g Game) FS() fstest.MapFS {
	folder := fstest.MapFS{}
	add := func(catalogName, archiveName string, c Catalog, files []File) {
		var archive []byte
		for _, f := range files {
			member := Member{Name: f.Name, Offset: uint32(len(archive)), Size: uint32(len(f.Data))}
			c.Members = append(c.Members, member)
			archive = append(archive, f.Data...)
		}
		c.Title, c.Archives = g.Title, []string{archiveName}
		folder[catalogName] = &fstest.MapFile{Data: c.Bytes()}
		folder[archiveName] = &fstest.MapFile{Data: archive}
	}
	base := Catalog{Signature: "S4IC", Tracks: g.Tracks, Settings: g.Settings, Fonts: g.Fonts, Saved: g.Saved}
	add("SYS4INI.BIN", "DATA1.ALF", base, g.Files)
	for i, files := range g.Packs {
		name := fmt.Sprintf("APPEND%02d", i+1)
		add(name+".AAI", name+".ALF", Catalog{Signature: "S4AC", Pack: uint32(i + 1)}, files)
	}
	for _, f := range g.Loose {
		folder[f.Name] = &fstest.MapFile{Data: f.Data}
	}
	return folder
}

// Write puts the game in a temporary folder, and returns that.
func (g Game) Write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, g.FS()))
	return dir
}
