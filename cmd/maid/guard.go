package main

import (
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/maid/internal/asset/game"
	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/script/bytecode"
	"example.com/maid/internal/script/listing"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/scene"
)

// identify names the kinds of file that no output may replace. Listings and
// compiled scripts are outputs themselves, so each may give way to its like.
func identify(name string, head []byte) outfile.Kind {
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

// namedFiles returns all on a command line that may be a file's name, so that
// the guard knows of a new command's inputs without being told.
func namedFiles(line *kong.Context) (names []string) {
	seen := map[*kong.Value]bool{}
	for _, step := range line.Path {
		argument := step.Positional
		if step.Flag != nil {
			argument = step.Flag.Value
		}
		if argument == nil || argument.Enum != "" || seen[argument] {
			continue
		}
		seen[argument] = true
		switch value := argument.Target.Interface().(type) {
		case string:
			names = append(names, value)
		case []string:
			if step.Flag != nil { // the others are names within a game
				names = append(names, value...)
			}
		}
	}
	return names
}
