package main

import (
	"github.com/alecthomas/kong"
)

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
