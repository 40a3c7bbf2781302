package profile

import (
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"example.com/maid/internal/disk/store"
	"example.com/maid/internal/script/program"
)

// File is a stored profile, which saves itself as the game goes.
//
// Several runs may share one. Each save lays this run's new values over what the
// file holds by then, so of two values for one cell the later stays.
type File struct {
	files  store.Files
	name   string
	format Format
	warn   func(string)
	first  State      // as it was opened; it never changes
	saving sync.Mutex // keeps changes in their order

	mutex   sync.Mutex
	changes State // since it was opened
	unsaved State
	due     *time.Timer // of the next save, or nil
	failing bool
}

// Format is a way to keep a profile in a file.
type Format struct {
	Load   func() (State, error) // empty if there is no file; its Size is not needed
	Encode func(*State) ([]byte, error)
	Manual bool // the file is saved only by Save
}

// Open reads a profile, which need not exist yet. warn hears of saves that fail
// in the background.
func Open(files store.Files, name string, warn func(string)) (*File, error) {
	return Format{Load: func() (State, error) { return load(files, name) }, Encode: encode}.Open(files, name, warn)
}

// Open is the function [Open] for another format than maid's own.
func (format Format) Open(files store.Files, name string, warn func(string)) (*File, error) {
	first, err := format.Load()
	if err != nil {
		return nil, err
	}
	f := &File{files: files, name: name, format: format, warn: warn}
	f.first.merge(&first)
	return f, nil
}

// Path names the file in a message.
func (f *File) Path() string { return f.files.Path(f.name) }

// HadValues reports whether a script had stored anything when the file was opened.
func (f *File) HadValues() bool { return f.first.hasValues() }

// Flush saves the last changes without delay. A nil File has none.
func (f *File) Flush() error {
	if f == nil || f.format.Manual {
		return nil
	}
	return f.Save()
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
	edit(&f.changes)
	edit(&f.unsaved)
	f.saveSoon()
}

// saveSoon gathers a burst of changes into one save, and leaves most of a second
// for the disk. The caller holds the mutex.
func (f *File) saveSoon() {
	if f.due == nil && !f.format.Manual {
		f.due = time.AfterFunc(200*time.Millisecond, f.saveInBackground)
	}
}

// saveInBackground tries again after a failure, and warns of the first one in a row.
func (f *File) saveInBackground() {
	err := f.Save()
	f.mutex.Lock()
	warns := err != nil && !f.failing
	if f.failing = err != nil; f.failing {
		f.saveSoon()
	}
	f.mutex.Unlock()
	if warns {
		f.warn(err.Error())
	}
}

// addTo lays the file's values, with all changes so far, over a state.
func (f *File) addTo(s *State) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	s.merge(&f.first)
	s.merge(&f.changes)
}

// Save writes the changes so far.
func (f *File) Save() error {
	f.saving.Lock()
	defer f.saving.Unlock()
	changes := f.takeChanges()
	if _, err := f.files.Written(f.name); err == nil && changes.isEmpty() {
		return nil
	}
	err := f.files.Update(f.name, func() ([]byte, error) {
		stored, err := f.format.Load()
		if err != nil {
			return nil, err
		}
		var state State
		state.merge(&stored)
		state.merge(&changes)
		if state.Size > MaxSize {
			return nil, fmt.Errorf("%s: %w", f.Path(), errFull)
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
	if f.due != nil {
		f.due.Stop()
		f.due = nil
	}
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
func load(files store.Files, name string) (State, error) {
	// JSON may spend six bytes on one.
	data, err := files.Read(name, 8*MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return State{}, nil
	} else if err != nil {
		return State{}, fmt.Errorf("the profile: %w", err)
	}
	state, err := decode(data)
	if err != nil {
		const advice = "the file is kept as it is: mend it, or move it away to start afresh"
		return State{}, errors.New(program.Printable(fmt.Sprintf("%s: %v; %s", files.Path(name), err, advice)))
	}
	return state, nil
}
