package source

import (
	"errors"
	"io/fs"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/scene"
)

// sceneOptions returns the options for compiling, once, one of the source's scene scripts. A file
// to include lies beside the one that names it, or else beside that script.
func (s *Source) sceneOptions(script winpath.Path) scene.Options {
	home := script.Dir()
	folders := map[string]winpath.Path{script.String(): home}
	names := map[string]string{} // by canonical path, which only a script with an include pays for
	return scene.Options{Include: func(from, name string) (string, []byte, error) {
		if len(names) == 0 {
			names[home.Join(script.Base()).Canonical()] = script.String()
		}
		path, err := folders[from].Find(name)
		if errors.Is(err, fs.ErrNotExist) {
			s.watch(path)
			path, err = home.Find(name)
		}
		s.watch(path)
		if err != nil {
			return "", nil, err
		}
		if first, seen := names[path.Canonical()]; seen {
			return first, nil, nil
		}
		names[path.Canonical()] = path.String()
		folders[path.String()] = path.Dir()
		data, err := readScript(path)
		return path.String(), data, err
	}}
}

// noteIncluded adds to a set the canonical paths of the files that a script on the disk includes.
// It also notes its cast, since it may be the caller of the folder's other scripts.
func (l *library) noteIncluded(script winpath.Path, set map[string]bool) {
	data, _ := readScript(script) // that is reported when it is opened
	s := l.newSource(Scene, nil)
	paths, cast := scene.Mentions(script.String(), data, s.sceneOptions(script))
	l.cast.Pictures = append(l.cast.Pictures, cast.Pictures...)
	l.cast.Characters = append(l.cast.Characters, cast.Characters...)
	for _, path := range paths {
		set[winpath.OnDisk(path).Canonical()] = true
	}
}
