package bundle

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/tool/sweep"
	"example.com/maid/internal/world"
)

// Needs are the files that a source on the disk may ask for.
type Needs struct {
	Files []string // sorted

	// Each of these has its place in a script.
	Missing []error // names of files that are not there, or that maid cannot read
	Doubts  []error // strings that look like names, or like parts of some, and lead to no file

	scripts []string // the canonical paths of the files that are scripts
	hasID   bool     // the story's saves go by its story line
}

// FindNeeds finds the files that a source's scripts name, on any branch, and those that a trial
// of its choices opens. It adds some more, each a file or a folder. If a path of the trial fails,
// the error tells of all that do, and of all the missing files.
func FindNeeds(ctx context.Context, src *source.Source, c runner.Config, more ...string) (Needs, error) {
	var added []string
	for _, path := range more {
		files, err := visibleFiles(winpath.OnDisk(path).Spelled().String())
		if err != nil {
			return Needs{}, err
		}
		added = append(added, files...)
	}
	s := newSearch(src)
	s.hasID = src.Entry().Title.ID != ""
	s.searchStory(added)
	faults, err := try(ctx, src, c)
	if err != nil {
		return Needs{}, err
	}
	if len(faults) > 0 {
		// A path stops at the first of its missing files, and so hides the others.
		return Needs{}, errors.Join(slices.Concat(s.Missing, slices.DeleteFunc(faults, s.isMissingAt))...)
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

// The bounds of a trial. They count no real time, so that the same story always gives the same bundle.
const (
	pathTicks    = 5 * 60 * runner.DefaultFPS // five minutes of a script that never ends
	trialTicks   = 10 * pathTicks             // of all the paths
	trialOptions = 2000
	trialRepeats = 300 // their choices wait with a snapshot each: 2 MB at 960x540
)

// try takes a source's choices with no player, and draws nothing. It returns the errors that stop
// its paths. To reach a bound is none.
func try(ctx context.Context, src *source.Source, c runner.Config) (faults []error, err error) {
	c.Omit = world.OmitDrawing | world.OmitText | world.OmitPictures
	if warn := c.Script.Warn; warn != nil {
		told := map[string]bool{} // since each path warns anew
		c.Script.Warn = func(warning string) {
			if !told[warning] {
				told[warning] = true
				warn(warning)
			}
		}
	}
	paths, err := sweep.Walk(ctx, src, sweep.Config{
		Run: c, MaxFrames: pathTicks, MaxTotalFrames: trialTicks, MaxOptions: trialOptions, MaxRepeats: trialRepeats,
	}, nil)
	for _, fault := range paths.Faults {
		if vm.HaltOf(fault.Err) != vm.HaltFrameLimit {
			faults = append(faults, fault.WithPath())
		}
	}
	return faults, err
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
		hidden := name != "." && winpath.IsHidden(entry)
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
