//go:build !js

package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/disk/winpath"
)

// folder is on the disk, and is made when its first file is written.
type folder struct {
	dir     string
	guard   *outfile.Guard
	anyCase bool
}

// Folder returns the files in dir, whose names match in any letter case. It fails if
// the guard would refuse a file of the name first.
func Folder(dir, first string, guard *outfile.Guard) (Dir, error) {
	f := folder{dir, guard, true}
	return f, guard.Check(f.Path(first))
}

// File returns the place of the one file at a path, which is also its name there.
func File(path string, guard *outfile.Guard) (Files, error) {
	return folder{".", guard, false}, guard.Check(path)
}

// UserDir returns maid's part of the user's configuration folder.
func UserDir() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "maid"), err
}

// StoriesDir returns the folder for the files of stories that have an id.
func StoriesDir() (string, error) {
	dir, err := UserDir()
	return filepath.Join(dir, "stories"), err
}

func (f folder) Address() string { return f.dir }

// List leaves out hidden files, which drafts and locks are.
func (f folder) List() (names []string, err error) {
	entries, err := os.ReadDir(f.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

func (f folder) find(name string) winpath.Path {
	if f.anyCase {
		if found, err := winpath.OnDisk(f.dir).Find(name); err == nil {
			return found
		}
	}
	return winpath.OnDisk(f.dir).Join(name)
}

func (f folder) Path(name string) string { return f.find(name).String() }

func (f folder) Read(name string, limit int64) ([]byte, error) { return f.find(name).Read(limit) }

func (f folder) Head(name string, n int64) ([]byte, error) { return f.find(name).Head(n) }

func (f folder) Written(name string) (time.Time, error) {
	info, err := os.Stat(f.Path(name))
	if err != nil {
		return time.Time{}, err
	}
	return info.ModTime(), nil
}

func (f folder) Write(name string, data []byte) error { return f.guard.WriteBytes(f.Path(name), data) }

func (f folder) WriteDated(name string, data []byte, written time.Time) error {
	err := f.Write(name, data)
	if err == nil {
		_ = os.Chtimes(f.Path(name), time.Time{}, written) // not every file system allows it
	}
	return err
}

func (f folder) Update(name string, merge func() ([]byte, error)) error {
	return f.guard.Update(f.Path(name), merge)
}

func (f folder) Remove(name string) error {
	if _, err := f.find(name).Whole(); err != nil { // which refuses a folder
		return err
	}
	return winpath.Remove(f.Path(name))
}
