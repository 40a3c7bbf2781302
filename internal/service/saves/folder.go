package saves

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"example.com/maid/internal/asset/savefile"
	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/disk/winpath"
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

// Folder is where a source's saves are on the disk. Each file is replaced whole, and
// one that cannot be read is left alone. Names match in any letter case.
//
// All runs that use a Folder start from the shared files as they were when it was opened.
type Folder struct {
	dir    string
	source Source
	format format
	guard  *outfile.Guard
	warn   func(string)

	// Each is nil if it is not kept.
	profile  *profile.File
	marks    savefile.ReadMarks
	settings *savefile.Settings

	latest atomic.Pointer[Service]
	played atomic.Int32 // for SAVE.DAT, which is saved in the background
}

// DefaultDir returns where the saves of the game or script at source belong. That is
// beside the folder of its profile, under the same name.
func DefaultDir(source string) (string, error) {
	file, err := profile.DefaultPath(source)
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	return filepath.Join(filepath.Dir(file), "..", "saves", name), err
}

// OpenFolder reads the shared files in dir, which need not exist yet. It warns of
// those that are damaged. Close it after the last run.
func OpenFolder(dir string, src Source, keep Keep, guard *outfile.Guard, warn func(string)) (*Folder, error) {
	f := &Folder{dir: dir, source: src, format: formatOf(src), guard: guard, warn: warn}
	if err := guard.Check(f.path(Number(0).saveName())); err != nil {
		return nil, err
	}
	if keep.Progress {
		f.marks = orLeftAlone(f, f.readMarks)
		f.settings = orLeftAlone(f, f.readSettings)
	}
	if keep.Profile {
		f.profile = orLeftAlone(f, f.openProfile)
	}
	return f, nil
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

// Dir returns the folder's path.
func (f *Folder) Dir() string { return f.dir }

// Profile returns SAVE.DAT. It is nil if that is not kept, or if the Folder is.
func (f *Folder) Profile() *profile.File {
	if f == nil {
		return nil
	}
	return f.profile
}

// Close saves the shared files as the latest run has left them. A nil Folder has none.
func (f *Folder) Close() error {
	if f == nil {
		return nil
	}
	var err error
	if s := f.latest.Load(); s != nil {
		f.played.Store(s.played())
		err = errors.Join(s.saveMarks(), s.saveSettings())
	}
	return errors.Join(err, f.profile.Close())
}

func (f *Folder) find(name string) winpath.Path {
	if found, err := winpath.OnDisk(f.dir).Find(name); err == nil {
		return found
	}
	return winpath.OnDisk(f.dir).Join(name)
}

func (f *Folder) path(name string) string { return f.find(name).String() }

func (f *Folder) read(name string) ([]byte, error) { return f.find(name).Read(savefile.MaxSize) }

func (f *Folder) head(name string) ([]byte, error) { return f.find(name).Head(savefile.HeaderSize) }

func (f *Folder) write(name string, data []byte) error { return f.guard.WriteBytes(f.path(name), data) }

func (f *Folder) remove(name string) error {
	if _, err := f.head(name); err != nil { // which refuses a folder
		return err
	}
	return os.Remove(f.path(name))
}

func (f *Folder) now() time.Time { return time.Now() }

// backUp copies a file that is about to be replaced, if there is one.
func (f *Folder) backUp(name, backup string) error {
	data, err := f.read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return f.write(backup, data)
}

// readShared decodes a file. If there is none it returns the value for that.
func readShared[T any](f *Folder, name string, decode func([]byte) (T, error), none T) (T, error) {
	data, err := f.read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return none, nil
	} else if err != nil {
		return none, err
	}
	value, err := decode(data)
	return value, badContent(f.path(name), err)
}
