package outfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"example.com/maid/internal/disk/winpath"
)

// place is where a path leads, whether or not something is there.
type place struct {
	given string // the path as the user wrote it
	path  string // with no links

	nearest     fs.FileInfo // the file, or else the closest folder above it that exists
	nearestPath string
	missing     string // the rest of the path from there
}

func locate(given string) (place, error) {
	if given == "" {
		return place{}, errors.New("the name is empty")
	}
	const mostLinks = 255
	path, err := followLinks(given, mostLinks)
	if err != nil {
		return place{}, err
	}
	at := place{given: given, path: path, nearestPath: path}
	for {
		at.nearest, err = os.Stat(at.nearestPath)
		parent := filepath.Dir(at.nearestPath)
		if !errors.Is(err, fs.ErrNotExist) || parent == at.nearestPath {
			return at, err
		}
		at.missing = filepath.Join(filepath.Base(at.nearestPath), at.missing)
		at.nearestPath = parent
	}
}

// locateFile is locate for a path that must not be a folder's.
func locateFile(given string) (place, error) {
	at, err := locate(given)
	if err != nil {
		return at, err
	}
	if os.IsPathSeparator(given[len(given)-1]) || at.exists() && at.nearest.IsDir() {
		return at, errors.New("that names a folder, not a file")
	}
	return at, nil
}

// followLinks returns the name that path leads to. Unlike [filepath.EvalSymlinks]
// it allows the file, its folders and the targets of links to be missing.
func followLinks(path string, stepsLeft int) (string, error) {
	if stepsLeft == 0 {
		return "", errors.New("too many links")
	}
	written, name := filepath.Split(path)
	folder, err := filepath.EvalSymlinks(written + ".")
	if errors.Is(err, fs.ErrNotExist) {
		folder, err = followLinks(strings.TrimRight(filepath.ToSlash(written), "/"), stepsLeft-1)
	}
	if err != nil {
		return "", err
	}
	path = filepath.Join(folder, name)
	target, err := os.Readlink(path)
	if err != nil || isDescriptor(path) {
		return path, nil
	}
	if !filepath.IsAbs(target) {
		target = folder + separator + target // Join would lead ".." astray
	}
	return followLinks(target, stepsLeft-1)
}

const separator = string(filepath.Separator)

// isDescriptor reports whether path stands for an open file. The shell may
// have pointed it at a regular one, which is not ours to replace.
func isDescriptor(path string) bool {
	linux, _ := filepath.Match("/proc/*/fd/*", path)
	return linux || filepath.Dir(path) == "/dev/fd"
}

func (p place) exists() bool { return p.missing == "" }

// isDevice reports whether the place is a pipe, a device or an open file, which
// takes bytes as they come.
func (p place) isDevice() bool {
	return p.exists() && (!winpath.HoldsBytes(p.nearest) || isDescriptor(p.path))
}

func (p place) equals(other place) bool {
	return p.path == other.path || asStored(p.missing) == asStored(other.missing) && os.SameFile(p.nearest, other.nearest)
}

// asStored returns one spelling for all that would name the same new file.
func asStored(path string) string {
	if runtime.GOOS == "windows" {
		path = strings.TrimRight(path, ". ")
	}
	if winpath.IgnoresCase {
		return winpath.Fold(path)
	}
	return path
}

func (p place) liesIn(folder string) bool {
	path, info := p.nearestPath, p.nearest
	for !isFile(folder, info) {
		path = filepath.Join(path, "..")
		parent, err := os.Stat(path)
		if err != nil || os.SameFile(parent, info) {
			return false
		}
		info = parent
	}
	return true
}

func (p place) refuse(reason string) error { return &Refusal{p.given, reason} }

// isFile reports whether path now leads to this file.
func isFile(path string, file fs.FileInfo) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(info, file)
}
