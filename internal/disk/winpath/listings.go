package winpath

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// listing is a folder's names, as they were when it was last changed.
type listing struct {
	*Index
	changed time.Time
}

// IgnoresCase is whether the system's usual disks open a file in any letter case.
const IgnoresCase = runtime.GOOS == "windows" || runtime.GOOS == "darwin"

// IsHidden reports whether a name starts with a dot, or the file or folder has Windows' hidden attribute.
func IsHidden(entry fs.DirEntry) bool {
	return strings.HasPrefix(entry.Name(), ".") || hasHiddenAttribute(entry)
}

// Spelled returns a path that a user has typed, with each name as its folder has it, as [Path.Find] would.
// The rest stays as it is, and so does a path that the system does not find.
func (p Path) Spelled() Path {
	if !IgnoresCase || !p.exists() {
		return p
	}
	const slashes = "/" + string(filepath.Separator)
	spelled := filepath.VolumeName(p.name)
	for rest := p.name[len(spelled):]; rest != ""; {
		end := strings.IndexAny(rest+"/", slashes)
		name := rest[:end]
		if name != "" && name != "." && name != ".." {
			if found, err := p.renamed(spelled + name).Dir().child(name); err == nil {
				name = found.Base()
			}
		}
		next := min(end+1, len(rest))
		spelled, rest = spelled+name+rest[end:next], rest[next:]
	}
	return p.renamed(spelled)
}

// child returns the file or folder that a name means in this folder.
func (p Path) child(name string) (Path, error) {
	exact := p.Join(name)
	if !IgnoresCase && exact.exists() {
		return exact, nil
	}
	listed, err := p.listed(name)
	if err != nil && exact.exists() { // such as "..", or in a folder that may not be listed
		return exact, nil
	}
	return listed, err
}

func (p Path) listed(name string) (Path, error) {
	// Listing a large folder for each of its files would take quadratic time. A
	// name that is known and still there will do, even if others have come since.
	if known, ok := p.root.listings.Load(p.name); ok {
		if found, err := p.match(known.(listing).Index, name); err == nil && found.exists() {
			return found, nil
		}
	}
	index, err := p.list()
	if err != nil {
		return Path{}, err
	}
	return p.match(index, name)
}

func (p Path) match(index *Index, name string) (Path, error) {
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
	if known, ok := p.root.listings.Load(p.name); ok && known.(listing).changed.Equal(info.ModTime()) {
		return known.(listing).Index, nil
	}
	var entries []fs.DirEntry
	if p.IsOnDisk() {
		entries, err = os.ReadDir(p.name)
	} else {
		entries, err = fs.ReadDir(p.fsys, p.name)
	}
	if err != nil {
		return nil, err
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	index := NewIndex(names)
	p.root.listings.Store(p.name, listing{index, info.ModTime()})
	return index, nil
}
