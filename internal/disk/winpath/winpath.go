// Package winpath finds files by name as Windows does, on the disk or in an
// [fs.FS]: either slash separates folders, and letter case does not matter.
//
// Only regular files are ever opened, so a pipe or a device is an error and
// cannot stall a run.
package winpath

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// ErrFolder is the cause when a folder is opened as a file.
var ErrFolder = errors.New("it is a folder, not a file")

// Path is a file or a folder, which need not exist.
type Path struct {
	fsys fs.FS // nil for the disk
	name string
}

// OnDisk returns the path that the operating system knows by this name.
func OnDisk(name string) Path { return Path{name: name} }

// In returns the path that fsys knows by this name.
func In(fsys fs.FS, name string) Path { return Path{fsys, name} }

func (p Path) String() string { return p.name }

// IsOnDisk reports whether String returns a name for the operating system.
func (p Path) IsOnDisk() bool { return p.fsys == nil }

// Base returns the path's last part.
func (p Path) Base() string { return filepath.Base(p.name) }

// Dir returns the folder that holds the path.
func (p Path) Dir() Path {
	if p.fsys != nil {
		return Path{p.fsys, path.Dir(p.name)}
	}
	dir, _ := filepath.Split(p.name)
	if dir == "" {
		dir = "."
	}
	return Path{name: dir}
}

// Join returns the path of a name in a folder, spelled exactly.
func (p Path) Join(name string) Path {
	switch {
	case p.fsys != nil:
		return Path{p.fsys, path.Join(p.name, name)}
	case p.name == ".":
		return Path{name: filepath.FromSlash(name)}
	}
	// Cleaning the result would lead ".." astray in a linked folder.
	return Path{name: strings.TrimSuffix(p.name, string(filepath.Separator)) + filepath.FromSlash("/"+name)}
}

// Canonical returns one name for all the ways to reach a file.
func (p Path) Canonical() string {
	if p.fsys == nil {
		if target, err := filepath.EvalSymlinks(p.name); err == nil {
			return target
		}
	}
	return p.name
}

// Find returns what a name means from this folder. If there is no such thing,
// it also returns where the thing was expected.
func (p Path) Find(name string) (Path, error) {
	if name == "" {
		return p, errors.New("the file name is empty")
	}
	name = strings.ReplaceAll(name, `\`, "/")
	if volume := filepath.VolumeName(name); p.fsys == nil && (volume != "" || path.IsAbs(name)) {
		p, name = OnDisk(filepath.FromSlash(volume+"/")), strings.TrimLeft(name[len(volume):], "/")
	}
	name = path.Clean(name)
	exact := p.Join(name)
	if p.fsys != nil && !fs.ValidPath(exact.name) {
		return exact, exact.explain(errors.New("it lies outside the files that were given"))
	}
	if _, err := exact.stat(); err == nil {
		return exact, nil
	}
	parts := strings.Split(name, "/")
	for i, part := range parts {
		next, err := p.child(part)
		if err != nil {
			expected := p.Join(path.Join(parts[i:]...))
			return expected, expected.explain(err)
		}
		p = next
	}
	return p, nil
}

func (p Path) child(name string) (Path, error) {
	if _, err := p.Join(name).stat(); err == nil {
		return p.Join(name), nil
	}
	index, err := p.list()
	if err != nil {
		return Path{}, err
	}
	i, err := index.Match(name)
	if err != nil {
		return Path{}, err
	}
	return p.Join(index.names[i]), nil
}

// List returns the names in a folder, sorted.
func (p Path) List() (*Index, error) {
	index, err := p.list()
	return index, p.explain(err)
}

func (p Path) list() (*Index, error) {
	info, err := p.stat()
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", p.Base())
	}
	var entries []fs.DirEntry
	if p.fsys == nil {
		entries, err = os.ReadDir(p.name)
	} else {
		entries, err = fs.ReadDir(p.fsys, p.name)
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return NewIndex(names), err
}

func (p Path) stat() (fs.FileInfo, error) {
	if p.fsys == nil {
		return os.Stat(p.name)
	}
	return fs.Stat(p.fsys, p.name)
}

// IsDir reports whether the path is a folder.
func (p Path) IsDir() bool {
	info, err := p.stat()
	return err == nil && info.IsDir()
}

// Whole returns all of a regular file as a range.
func (p Path) Whole() (Range, error) {
	info, err := p.stat()
	switch {
	case err != nil:
	case info.IsDir():
		err = ErrFolder
	case !info.Mode().IsRegular():
		err = errors.New("it is a pipe or a device, not a regular file")
	default:
		return Range{File: p, Size: info.Size()}, nil
	}
	return Range{}, p.explain(err)
}

// Head returns up to n bytes from the start of a regular file.
func (p Path) Head(n int64) ([]byte, error) {
	whole, err := p.Whole()
	if err != nil {
		return nil, err
	}
	return whole.Head(n)
}

// Read returns a regular file's bytes, if there are at most limit.
func (p Path) Read(limit int64) ([]byte, error) {
	whole, err := p.Whole()
	if err != nil {
		return nil, err
	}
	return whole.Read(limit)
}

func (p Path) open() (io.ReadCloser, error) {
	if p.fsys == nil {
		return os.Open(p.name)
	}
	return p.fsys.Open(p.name)
}

// errNoFile is fs.ErrNotExist in the same words on every system.
type errNoFile struct{}

func (errNoFile) Error() string { return "no such file or folder" }
func (errNoFile) Unwrap() error { return fs.ErrNotExist }

func (p Path) explain(err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = errNoFile{}
	} else if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot read %s: %w", p.name, err)
}
