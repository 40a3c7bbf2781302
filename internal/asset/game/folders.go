package game

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/maid/internal/disk/winpath"
)

// listedFolder is a folder, with the names that it held when the game was opened.
type listedFolder struct {
	folder winpath.Path
	names  *winpath.Index
}

// folderStack are folders that act as one. The first that has a name hides the rest.
type folderStack []listedFolder

func listFolders(folders []winpath.Path) (folderStack, error) {
	all := make(folderStack, len(folders))
	for i, folder := range folders {
		names, err := folder.List()
		if err != nil {
			return nil, err
		}
		all[i] = listedFolder{folder, names}
	}
	return all, nil
}

// find returns the file with a name, or fs.ErrNotExist.
func (all folderStack) find(name string) (winpath.Range, error) {
	for _, l := range all {
		i, err := l.names.Match(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return winpath.Range{}, fmt.Errorf("in %v: %w", l.folder, err)
		}
		file, err := l.folder.Join(l.names.Names()[i]).Whole()
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, winpath.ErrFolder) {
			return file, err
		}
	}
	return winpath.Range{}, fs.ErrNotExist
}

// withEnding returns the names that end so, in order, ignoring letter case.
func (all folderStack) withEnding(ending string) []string {
	spellings := map[string]string{}
	for _, l := range slices.Backward(all) {
		for _, name := range l.names.Names() {
			if strings.EqualFold(path.Ext(name), ending) {
				spellings[winpath.Fold(name)] = name
			}
		}
	}
	names := slices.Sorted(maps.Keys(spellings))
	for i, folded := range names {
		names[i] = spellings[folded]
	}
	return names
}
