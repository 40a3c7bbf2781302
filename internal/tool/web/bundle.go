package web

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
)

// The names within a bundle.
const (
	settingsName = "settings.json"
	filesFolder  = "files"
	fontsFolder  = "fonts"
)

type settings struct {
	Script            string
	Fonts             []string
	Size              image.Point
	FPS               int
	Seed              *uint32
	Rules             string
	SkipUnimplemented bool
}

// Bundle is a script with its files and settings, which go into one zip file so that it can
// run where there is no disk. Its paths are on the disk.
type Bundle struct {
	Script string
	Files  []string // that the script may ask for
	Fonts  []string
	Config runner.Config // only the settings that change the frames are kept
}

// Pack returns the bundle's bytes. The files keep their places beside one
// another, but nothing tells of the folders above them.
func (c Bundle) Pack(ctx context.Context) ([]byte, error) {
	files := append([]string{c.Script}, c.Files...)
	names, err := relativeNames(files)
	if err != nil {
		return nil, err
	}
	s := settings{
		Script: names[0], Size: c.Config.Size, FPS: c.Config.FPS, Seed: c.Config.Seed,
		Rules: c.Config.Rules, SkipUnimplemented: c.Config.Script.SkipUnimplemented,
	}
	members := map[string]string{} // paths by name
	for i, file := range files {
		members[path.Join(filesFolder, names[i])] = file
	}
	for i, font := range c.Fonts {
		name := fmt.Sprintf("%s/%d/%s", fontsFolder, i, filepath.Base(font))
		s.Fonts = append(s.Fonts, name)
		members[name] = font
	}
	packed, err := archive(s, members)
	if err != nil {
		return nil, err
	}
	// The same script can still fail in here, where there is no disk.
	src, config, err := OpenBundle(packed)
	if err == nil {
		err = try(ctx, src, config)
	}
	if err != nil {
		return nil, fmt.Errorf("%w\nOn a page, a script cannot name a file by an absolute path", err)
	}
	return packed, nil
}

// relativeNames names files from the deepest folder that holds them all.
func relativeNames(files []string) ([]string, error) {
	whole := make([]string, len(files))
	for i, file := range files {
		var err error
		if whole[i], err = filepath.Abs(file); err != nil {
			return nil, err
		}
	}
	for root := filepath.Dir(whole[0]); ; root = filepath.Dir(root) {
		if names, ok := namesWithin(root, whole); ok {
			return names, nil
		}
		if root == filepath.Dir(root) {
			return nil, errors.New("the script's files are not all on one drive")
		}
	}
}

func namesWithin(root string, files []string) (names []string, ok bool) {
	for _, file := range files {
		name, err := filepath.Rel(root, file)
		if err != nil || !filepath.IsLocal(name) {
			return nil, false
		}
		names = append(names, filepath.ToSlash(name))
	}
	return names, true
}

func archive(s settings, members map[string]string) ([]byte, error) {
	var packed bytes.Buffer
	zipped := zip.NewWriter(&packed)
	member, err := zipped.Create(settingsName)
	if err != nil {
		return nil, err
	}
	if err := json.NewEncoder(member).Encode(s); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		file, err := winpath.OnDisk(members[name]).Whole()
		if err != nil {
			return nil, err
		}
		if member, err = zipped.Create(name); err != nil {
			return nil, err
		}
		if _, err := file.WriteTo(member); err != nil {
			return nil, err
		}
	}
	err = zipped.Close()
	return packed.Bytes(), err
}

// OpenBundle returns a bundle's script, and the settings to run it with.
func OpenBundle(packed []byte) (*source.Source, runner.Config, error) {
	zipped, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, runner.Config{}, err
	}
	script, config, err := readSettings(zipped)
	if err != nil {
		return nil, config, err
	}
	files, err := fs.Sub(zipped, filesFolder)
	if err != nil {
		return nil, config, err
	}
	src, err := source.OpenFS(files, script, source.Options{})
	return src, config, err
}

func readSettings(zipped fs.FS) (script string, c runner.Config, err error) {
	data, err := fs.ReadFile(zipped, settingsName)
	if err != nil {
		return "", c, err
	}
	var s settings
	if err := json.Unmarshal(data, &s); err != nil {
		return "", c, err
	}
	c = runner.Config{Size: s.Size, FPS: s.FPS, Seed: s.Seed, Rules: s.Rules}
	c.Script.SkipUnimplemented = s.SkipUnimplemented
	for _, name := range s.Fonts {
		data, err := fs.ReadFile(zipped, name)
		if err != nil {
			return "", c, err
		}
		font, err := text.ParseFont(path.Base(name), data)
		if err != nil {
			return "", c, err
		}
		c.Script.Fonts = append(c.Script.Fonts, font)
	}
	return s.Script, c, nil
}
