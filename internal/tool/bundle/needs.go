package bundle

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/world"
)

// Needs are the files that a source on the disk may ask for.
type Needs struct {
	Files []string // sorted

	// Each of these has its place in a script.
	Missing []error // names of files that are not there
	Doubts  []error // strings that look like names, or like parts of some, and lead to no file

	scripts []string // the canonical paths of the files that are scripts
}

// FindNeeds finds the files that a source's scripts name, on any branch, and those that a trial
// run opens. It adds some more, each a file or a folder.
func FindNeeds(ctx context.Context, src *source.Source, c runner.Config, more ...string) (Needs, error) {
	var added []string
	for _, path := range more {
		files, err := visibleFiles(path)
		if err != nil {
			return Needs{}, err
		}
		added = append(added, files...)
	}
	s := newSearch(src)
	s.searchStory(added)
	// A trial would stop at the first of the missing files, and so hide the others.
	if err := try(ctx, src, c); errors.Is(err, fs.ErrNotExist) && s.Missing != nil {
		return Needs{}, errors.Join(s.Missing...)
	} else if err != nil {
		return Needs{}, err
	}
	isAbsent := func(file string) bool {
		_, err := winpath.OnDisk(file).Whole()
		return err != nil
	}
	s.Files = slices.Concat(slices.DeleteFunc(src.Files(), isAbsent), added)
	slices.Sort(s.Files)
	s.Files = slices.Compact(s.Files)
	for _, file := range s.Files {
		if isSceneScript(file) {
			s.noteScript(file)
		}
	}
	return s.Needs, nil
}

// trialTicks is five minutes of a script that never ends.
const trialTicks = 5 * 60 * runner.DefaultFPS

// try runs a source with no player and draws nothing. It returns the error that stops the run.
func try(ctx context.Context, src *source.Source, c runner.Config) error {
	c.Omit = world.OmitDrawing | world.OmitText | world.OmitPictures
	r, err := runner.New(src, c)
	for err == nil && !r.Done() && r.Ticks() < trialTicks {
		err = errors.Join(ctx.Err(), r.Step(nil))
	}
	return err
}

// visibleFiles returns the file at a path, or all below it that is not hidden.
func visibleFiles(path string) (files []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		hidden := name != "." && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() {
			files = append(files, filepath.Join(path, name))
		}
		return nil
	})
	return files, err
}
