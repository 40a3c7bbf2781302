package game

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/program"
)

// firstScriptName is the usual name of resource 0, with which a game starts.
const firstScriptName = "SYSTEM4.BIN"

// idLine matches an id and a name, with or without the size and the origin
// that "maid ls" prints between them.
var idLine = regexp.MustCompile(`^(?i:0x([0-9a-f]+)|0)[\s,]+(?:\d+\s+\S+\s+)?(\S.*)$`)

// ReadIDs reads a list of resource ids with their names, one a line.
func ReadIDs(file winpath.Path) (map[ID]string, error) {
	data, err := file.Read(maxCatalogSize)
	if err != nil {
		return nil, err
	}
	names := map[ID]string{}
	list := program.Program{Name: file.String()}
	return names, list.ReadText(data, func(line *program.Line) error {
		text := strings.TrimFunc(line.Text, program.IsSeparator)
		if text == "" || strings.HasPrefix(text, "#") {
			return nil
		}
		match := idLine.FindStringSubmatch(text)
		if match == nil {
			return line.Errorf(0, "expected a resource id and a file's name, as in: 0x1f TITLE.BIN")
		}
		number, err := strconv.ParseUint("0"+match[1], 16, 32)
		id, name := ID(number), match[2]
		switch {
		case err != nil || id.Pack() > maxPack || id.Index() >= maxMembers:
			return line.Errorf(0, "the id is past the limit of %d packs with %d files each", maxPack, maxMembers)
		case names[id] != "" && !strings.EqualFold(names[id], name):
			return line.Errorf(0, "%v is already the id of %s", id, names[id])
		}
		names[id] = name
		return nil
	})
}

// Number gives resource ids to the files of a folder. Those that the list does
// not name come after the base catalog's last, in order of name, except that
// SYSTEM4.BIN takes id 0 if that is free.
func Number(folder winpath.Path, listed map[ID]string, warn func(string)) (map[ID]winpath.Range, error) {
	byName, err := filesIn(folder, warn)
	if err != nil {
		return nil, err
	}
	files, unlisted := map[ID]winpath.Range{}, maps.Clone(byName)
	var next ID
	var absent []string
	for _, id := range slices.Sorted(maps.Keys(listed)) {
		name := winpath.Fold(listed[id])
		if file, ok := byName[name]; ok {
			files[id] = file
			delete(unlisted, name)
		} else {
			absent = append(absent, listed[id])
		}
		if id.Pack() == 0 {
			next = id + 1
		}
	}
	if absent != nil {
		warn(fmt.Sprintf("%v lacks %d of the listed files, first %s; their ids are placeholders",
			folder, len(absent), absent[0]))
	}
	if first, ok := unlisted[firstScriptName]; ok && listed[0] == "" {
		files[0], next = first, max(next, 1)
		delete(unlisted, firstScriptName)
	}
	if int(next)+len(unlisted) > maxMembers {
		return nil, fmt.Errorf("%v: a catalog holds at most %d files", folder, maxMembers)
	}
	for i, name := range slices.Sorted(maps.Keys(unlisted)) {
		files[next+ID(i)] = unlisted[name]
	}
	return files, nil
}

// filesIn returns the files of a folder by their folded names, but for hidden ones.
func filesIn(folder winpath.Path, warn func(string)) (map[string]winpath.Range, error) {
	names, err := folder.List()
	if err != nil {
		return nil, err
	}
	files := map[string]winpath.Range{}
	for _, name := range names.Names() {
		path := folder.Join(name)
		rival, taken := files[winpath.Fold(name)]
		switch {
		case strings.HasPrefix(name, "."):
			continue
		case path.IsDir():
			warn(fmt.Sprintf("%v is left out: a game has no subfolders", path))
			continue
		case taken:
			return nil, fmt.Errorf("%v and %v differ only in letter case, which a game ignores", rival.File, path)
		}
		if files[winpath.Fold(name)], err = path.Whole(); err != nil {
			return nil, err
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%v holds no file to pack", folder)
	}
	return files, nil
}
