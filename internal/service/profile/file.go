package profile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/program"
)

// File is a profile on the disk, which saves itself as the game goes.
//
// Several runs may share one. Each save lays this run's new values over what the
// file holds by then, so of two values for one cell the later stays.
type File struct {
	path     string
	format   Format
	guard    *outfile.Guard
	first    State             // as it was opened; it never changes
	autosave *outfile.Autosave // nil if only Save saves
	saving   sync.Mutex        // keeps changes in their order

	mutex   sync.Mutex
	unsaved State
}

// Format is a way to keep a profile in a file.
type Format struct {
	Load   func(path string) (State, error) // empty if there is no file; its Size is not needed
	Encode func(*State) ([]byte, error)
	Manual bool // the file is saved only by Save
}

// DefaultPath returns where the profile of the game or script at source
// belongs, in the user's configuration folder.
func DefaultPath(source string) (string, error) {
	folder, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("no folder for the profile: %w", err)
	}
	if source, err = filepath.Abs(source); err != nil {
		return "", err
	}
	source = winpath.OnDisk(source).Canonical()
	// The hash tells apart games whose folders have one name.
	hash := sha256.Sum256([]byte(source))
	name := fmt.Sprintf("%.40s-%x.json", strings.Trim(filepath.Base(source), `/\`), hash[:4])
	return filepath.Join(folder, "maid", "profiles", name), nil
}

// Open reads the profile at path, which need not exist yet. Until Close, warn
// hears of saves that fail.
func Open(path string, guard *outfile.Guard, warn func(string)) (*File, error) {
	return Format{Load: load, Encode: encode}.Open(path, guard, warn)
}

// Open is the function [Open] for another format than maid's own.
func (format Format) Open(path string, guard *outfile.Guard, warn func(string)) (*File, error) {
	if err := guard.Check(path); err != nil {
		return nil, err
	}
	first, err := format.Load(path)
	if err != nil {
		return nil, err
	}
	f := &File{path: path, format: format, guard: guard}
	f.first.merge(&first)
	if !format.Manual {
		f.autosave = outfile.NewAutosave(f.Save, warn)
	}
	return f, nil
}

// Path returns the file's name.
func (f *File) Path() string { return f.path }

// HadValues reports whether a script had stored anything when the file was opened.
func (f *File) HadValues() bool { return f.first.hasValues() }

// Close saves the last changes. A nil File has none.
func (f *File) Close() error {
	if f == nil || f.autosave == nil {
		return nil
	}
	return f.autosave.Close()
}

// Adopt gives the file those values of another that it has none for.
func (f *File) Adopt(other *File) {
	if missing := other.first.without(&f.first); !missing.isEmpty() {
		f.change(func(s *State) { s.merge(&missing) })
	}
}

func (f *File) change(edit func(*State)) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	edit(&f.unsaved)
	if f.autosave != nil {
		f.autosave.Touch()
	}
}

// Save writes the changes so far.
func (f *File) Save() error {
	f.saving.Lock()
	defer f.saving.Unlock()
	changes := f.takeChanges()
	if _, err := os.Stat(f.path); err == nil && changes.isEmpty() {
		return nil
	}
	err := f.guard.Update(f.path, func() ([]byte, error) {
		stored, err := f.format.Load(f.path)
		if err != nil {
			return nil, err
		}
		var state State
		state.merge(&stored)
		state.merge(&changes)
		if state.Size > MaxSize {
			return nil, fmt.Errorf("%s: %w", f.path, errFull)
		}
		return f.format.Encode(&state)
	})
	if err != nil {
		f.putBack(changes)
	}
	return err
}

func (f *File) takeChanges() State {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	changes := f.unsaved
	f.unsaved = State{}
	return changes
}

// putBack keeps changes that could not be saved, under those that came since.
func (f *File) putBack(changes State) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	changes.merge(&f.unsaved)
	f.unsaved = changes
}

// load returns an empty state if there is no file.
func load(path string) (State, error) {
	// JSON may spend six bytes on one.
	data, err := winpath.OnDisk(path).Read(8 * MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return State{}, nil
	} else if err != nil {
		return State{}, fmt.Errorf("the profile: %w", err)
	}
	state, err := decode(data)
	if err != nil {
		const advice = "the file is kept as it is: mend it, or move it away to start afresh"
		return State{}, errors.New(program.Printable(fmt.Sprintf("%s: %v; %s", path, err, advice)))
	}
	return state, nil
}
