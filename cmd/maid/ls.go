package main

import (
	"errors"
	"fmt"
	"strings"

	"example.com/maid/internal/asset/game"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
)

// memberFlags pick files out of a game.
type memberFlags struct {
	Game    string   `arg:"" help:"A game's folder, or its catalog."`
	Names   []string `arg:"" optional:"" name:"name" sep:"none" help:"Names, patterns or ids (default: all)."`
	Overlay string   `placeholder:"DIR" help:"A patch folder to lay over the game."`
}

// pick opens the game and returns the members that the names ask for.
func (f memberFlags) pick(con *console) (*game.Game, []game.Member, error) {
	g, err := source.OpenGame(f.Game, f.Overlay)
	if err != nil {
		return nil, nil, err
	}
	for _, warning := range g.Warnings() {
		con.warn(warning)
	}
	members, err := g.Select(f.Names)
	return g, members, err
}

// failures tells of the members that cannot be read. Those of one missing
// archive share a line.
type failures struct {
	tell     func(message string)
	count    int
	archives map[string]bool
}

func (f *failures) add(err error) {
	f.count++
	missing, ok := errors.AsType[game.MissingArchiveError](err)
	switch {
	case !ok:
		f.tell(err.Error())
	case !f.archives[missing.Name]:
		f.archives[missing.Name] = true
		f.tell(fmt.Sprintf("%v, and with it any other file there", err))
	}
}

func newFailures(tell func(message string)) *failures {
	return &failures{tell: tell, archives: map[string]bool{}}
}

type lsCmd struct {
	memberFlags
	JSON bool `help:"Print one JSON object instead of a table."`
}

func (lsCmd) Help() string {
	return `Each line has a file's resource id, its size in bytes, where it is read from, and its name.
Names may be in any letter case, and patterns have * and ?.

Examples:

	maid ls game
	maid ls game 'SC*.BIN'
	maid ls game 0x5272`
}

// listedFile is a line of the table.
type listedFile struct {
	ID      game.ID `json:"id"`
	Name    string  `json:"name"`
	Size    int64   `json:"size"`
	Archive string  `json:"archive"`
	Offset  uint32  `json:"offset"`
	Loose   string  `json:"loose,omitempty"` // the path of the file that overrides the member
	Error   string  `json:"error,omitempty"`
}

func (c lsCmd) Run(con *console) error {
	g, members, err := c.pick(con)
	if err != nil {
		return err
	}
	files, failed := make([]listedFile, len(members)), newFailures(con.warn)
	for i, r := range members {
		files[i] = listedFile{ID: r.ID, Name: r.Name, Size: int64(r.Size), Archive: r.Archive, Offset: r.Offset}
		if located, err := g.Locate(r); err != nil {
			failed.add(err)
			files[i].Error = err.Error()
		} else if located.Loose {
			files[i].Size, files[i].Loose = located.Size, located.File.String()
		}
	}
	if c.JSON {
		return con.printJSON(struct {
			Title string       `json:"title"`
			Files []listedFile `json:"files"`
		}{g.Title(), files})
	}
	var table strings.Builder
	for _, f := range files {
		fmt.Fprintf(&table, "%-10v %10d  %-12s  %s\n", f.ID, f.Size, f.origin(), program.Printable(f.Name))
	}
	return con.printf("%s", table.String())
}

func (f listedFile) origin() string {
	switch {
	case f.Error != "":
		return "unreadable"
	case f.Loose != "":
		return "loose"
	}
	return program.Printable(f.Archive)
}
