package saves

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync/atomic"

	"example.com/maid/internal/asset/savefile"
	"example.com/maid/internal/disk/store"
	"example.com/maid/internal/service/profile"
)

// The files that all saves of a game share.
const (
	profileName   = "SAVE.DAT"
	profileBackup = "SAVE.BAK"
	marksName     = "RT.DAT"
	marksBackup   = "RT.BAK"
	settingsName  = "SYS4REG.INI"
)

// Keep says which files a [Folder] holds beside the numbered saves.
type Keep struct {
	Profile  bool // SAVE.DAT
	Progress bool // RT.DAT and SYS4REG.INI
}

// FirstName is that of a file that any folder of saves may get.
const FirstName = "SAVE00.DAT"

// Folder is where a source's saves are kept. A file that cannot be read is left alone.
//
// All runs that use a Folder start from the shared files as they were when it was opened.
type Folder struct {
	files  store.Files
	source Source
	format format
	warn   func(string)

	// As they were opened. Each is nil if it is not kept.
	profile    *profile.File
	firstMarks savefile.ReadMarks
	settings   *savefile.Settings

	marksFile string // RT.DAT, or its backup

	marks  savefile.ReadMarks // with all that was read since
	chosen map[string]int32   // the settings that were changed since, by name
	played atomic.Int32       // for SAVE.DAT, which is saved in the background
}

// OpenFolder reads the shared files, which need not exist yet. It warns of those that are damaged.
func OpenFolder(files store.Files, src Source, keep Keep, warn func(string)) *Folder {
	f := &Folder{files: files, source: src, format: formatOf(src), warn: warn, chosen: map[string]int32{}}
	if keep.Progress {
		f.firstMarks = orLeftAlone(f, orBackup(f, marksName, marksBackup, f.openMarks))
		f.marks = maps.Clone(f.firstMarks)
		for id, flags := range f.marks {
			f.marks[id] = slices.Clone(flags)
		}
		f.settings = orLeftAlone(f, f.readSettings)
	}
	if keep.Profile {
		f.profile = orLeftAlone(f, orBackup(f, profileName, profileBackup, f.openProfile))
	}
	return f
}

// orLeftAlone returns what was read from a shared file, or else warns and returns nil.
func orLeftAlone[T any](f *Folder, read func() (T, error)) (value T) {
	result, err := read()
	if err != nil {
		f.warn(err.Error() + "; the file is left as it is and not used: move it away to start afresh")
		return value
	}
	return result
}

// orBackup makes the way to open a shared file. If that is damaged, its backup takes its place
// for writing too, so that neither the damaged file nor new progress is lost.
func orBackup[T any](f *Folder, name, backup string, open func(name string) (T, error)) func() (T, error) {
	return func() (T, error) {
		value, damage := open(name)
		if damage == nil {
			return value, nil
		}
		value, err := open(backup)
		if err != nil {
			return value, damage
		}
		f.warn(fmt.Sprintf("%v; the file is left as it is, and %s is used instead", damage, backup))
		return value, nil
	}
}

// Profile returns SAVE.DAT. It is nil if that is not kept, or if the Folder is.
func (f *Folder) Profile() *profile.File {
	if f == nil {
		return nil
	}
	return f.profile
}

// backUp copies a file that is about to be replaced, if there is one and it is not the backup itself.
func (f *Folder) backUp(name, backup string) error {
	if name == backup {
		return nil
	}
	data, err := f.files.Read(name, savefile.MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return f.files.Write(backup, data)
}

// readShared decodes a file. If there is none it returns the value for that.
func readShared[T any](f *Folder, name string, decode func([]byte) (T, error), none T) (T, error) {
	data, err := f.files.Read(name, savefile.MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return none, nil
	} else if err != nil {
		return none, err
	}
	value, err := decode(data)
	return value, badContent(f.files.Path(name), err)
}
