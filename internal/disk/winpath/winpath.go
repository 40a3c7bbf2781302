// Package winpath finds files by name as Windows does, on the disk or in an
// [fs.FS]: either slash separates folders, and letter case does not matter. Nor
// does what a reader cannot see in a name, as [Index] says.
//
// Only files are ever opened, so a pipe or a device is an error and cannot stall
// a run. A file that another program has open is waited for: see [Patiently].
package winpath

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
)

// ErrFolder is the cause when a folder is opened as a file.
var ErrFolder = errors.New("it is a folder, not a file")

// Path is a file or a folder, which need not exist.
type Path struct {
	fsys fs.FS // nil for the disk
	name string
	root *root
}

// root is what the paths that derive from one another share.
type root struct {
	onRead   func(name string)
	listings sync.Map // by the folder's name
}

// OnDisk returns the path that the operating system knows by this name.
func OnDisk(name string) Path { return In(nil, name) }

// In returns the path that fsys knows by this name.
func In(fsys fs.FS, name string) Path { return Path{fsys, name, new(root)} }

// Reporting is [OnDisk] for a path that tells onRead of each file that is read
// through it, or through a path derived from it. A look at a head does not count.
func Reporting(name string, onRead func(name string)) Path {
	return Path{name: name, root: &root{onRead: onRead}}
}

func (p Path) renamed(name string) Path { return Path{p.fsys, name, p.root} }

func (p Path) reportRead() {
	if p.root.onRead != nil {
		p.root.onRead(p.name)
	}
}

func (p Path) String() string { return p.name }

// IsOnDisk reports whether String returns a name for the operating system.
func (p Path) IsOnDisk() bool { return p.fsys == nil }

// Base returns the path's last part.
func (p Path) Base() string { return filepath.Base(p.name) }

// Dir returns the folder that holds the path.
func (p Path) Dir() Path {
	if p.fsys != nil {
		return p.renamed(path.Dir(p.name))
	}
	dir, _ := filepath.Split(p.name)
	if dir == "" {
		dir = "."
	}
	return p.renamed(dir)
}

// Join returns the path of a name in a folder, spelled exactly.
func (p Path) Join(name string) Path {
	switch {
	case p.fsys != nil:
		return p.renamed(path.Join(p.name, name))
	case p.name == ".":
		return p.renamed(filepath.FromSlash(name))
	}
	// Cleaning the result would lead ".." astray in a linked folder.
	folder := strings.TrimSuffix(strings.TrimSuffix(p.name, "/"), string(filepath.Separator))
	return p.renamed(folder + filepath.FromSlash("/"+name))
}

// Canonical returns one name for all the ways to reach a file.
func (p Path) Canonical() string {
	if p.fsys != nil {
		return p.name
	}
	target, err := filepath.EvalSymlinks(p.name)
	if err != nil { // also for a path through a junction on Windows
		return p.name
	}
	if filepath.IsLocal(target) || strings.HasPrefix(target, "..") {
		// The working folder may be a link too.
		if here, err := os.Getwd(); err == nil {
			return filepath.Join(OnDisk(here).Canonical(), target)
		}
	}
	return target
}

// Find returns what a name means from this folder, spelled as the folder has it on every system.
// If there is no such thing, it also returns where the thing was expected.
func (p Path) Find(name string) (Path, error) {
	if name == "" {
		return p, errors.New("the file name is empty")
	}
	name = strings.ReplaceAll(name, `\`, "/")
	if volume := filepath.VolumeName(name); p.fsys == nil && (volume != "" || path.IsAbs(name)) {
		p = p.renamed(filepath.FromSlash(volume + "/"))
		name = strings.TrimLeft(name[len(volume):], "/")
	}
	name = path.Clean(name)
	exact := p.Join(name)
	if p.fsys != nil && !fs.ValidPath(exact.name) {
		return exact, exact.explain(errors.New("it lies outside the files that were given"))
	}
	if !IgnoresCase && exact.exists() {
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

func (p Path) exists() bool {
	_, err := p.stat()
	return err == nil
}

func (p Path) stat() (fs.FileInfo, error) {
	if p.fsys == nil {
		return os.Stat(p.name)
	}
	return fs.Stat(p.fsys, p.name)
}

// HoldsBytes reports whether a file is neither a folder, a link, a pipe nor a device.
// It is not [fs.FileMode.IsRegular], by which the files of a synced folder on Windows are irregular.
func HoldsBytes(file fs.FileInfo) bool { return file.Mode().Type()&^fs.ModeIrregular == 0 }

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
	case !HoldsBytes(info):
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
	if err := whole.within(limit); err != nil {
		return nil, err
	}
	p.reportRead()
	// Another run may have replaced the file since, so its size is only a hint.
	file, err := p.open()
	if err != nil {
		return nil, p.explain(err)
	}
	defer func() { _ = file.Close() }()
	data := bytes.NewBuffer(make([]byte, 0, whole.Size+bytes.MinRead))
	whole.Size, err = data.ReadFrom(io.LimitReader(file, limit+1))
	if err := cmp.Or(p.explain(err), whole.within(limit)); err != nil {
		return nil, err
	}
	return data.Bytes(), nil
}

func (p Path) open() (io.ReadCloser, error) {
	if p.fsys == nil {
		return Open(p.name)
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
