package main

import (
	"os"
	"path/filepath"
)

// refuseInside returns a usage error if one of the outputs lies in a game's
// folder, by whatever links or spelling. Empty names and "-" are no files.
func refuseInside(gameFolder string, outputs ...string) error {
	for _, output := range outputs {
		if isFileName(output) && liesIn(gameFolder, output) {
			return usagef("%s is inside the game folder %s, which maid only reads: name a place outside it", output, gameFolder)
		}
	}
	return nil
}

// refuseOverwrite returns a usage error if one of the outputs is the input.
func refuseOverwrite(input string, outputs ...string) error {
	for _, output := range outputs {
		if isFileName(output) && isSameFile(input, output) {
			return usagef("%s is the input, and cannot be an output too", output)
		}
	}
	return nil
}

func isFileName(output string) bool { return output != "" && output != standardOutput }

// standardOutput is the name that stands for it in a flag.
const standardOutput = "-"

func liesIn(folder, path string) bool {
	// The file and its folders may not exist yet: start from the nearest that does.
	resolved, err := filepath.EvalSymlinks(path)
	for err != nil && path != filepath.Dir(path) {
		path = filepath.Dir(path)
		resolved, err = filepath.EvalSymlinks(path)
	}
	for !isSameFile(folder, resolved) {
		parent := filepath.Join(resolved, "..")
		if _, err := os.Stat(parent); err != nil || isSameFile(parent, resolved) {
			return false
		}
		resolved = parent
	}
	return true
}

func isSameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
