// Package bundle gathers a script with all that it needs, so that it runs away from its author's disk:
// on a web page, or in a shipped program. A bundle is a ZIP archive.
package bundle

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"testing/fstest"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/script/bytecode"
	"example.com/maid/internal/script/listing"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
	"example.com/maid/internal/tool/translation"
)

// The names within a bundle.
const (
	settingsName       = "settings.json"
	filesFolder        = "files"
	fontsFolder        = "fonts"
	translationsFolder = "translations"
)

type settings struct {
	Title             string
	Script            string
	Owner             string `json:",omitempty"` // the name that the saves go by, if it is not the script's
	Fonts             []string
	Translations      []string
	Size              image.Point
	FPS               int
	Seed              *uint32
	Rules             string
	SkipUnimplemented bool
}

// Plan says what goes into a bundle. Its paths are on the disk.
type Plan struct {
	Title        string
	Script       string
	Needs        Needs
	Fonts        []string
	Translations []*translation.File
	Config       runner.Config // only the settings that change the frames are kept
}

// isTranslation finds one among the files of an added folder, where it would keep its notes.
func (p Plan) isTranslation(file string) bool {
	return slices.ContainsFunc(p.Translations, func(t *translation.File) bool {
		return winpath.OnDisk(t.Path).Canonical() == winpath.OnDisk(file).Canonical()
	})
}

// Bundle is a plan that is known to run, and is ready to be written. It is also the [fs.FS] of its members.
type Bundle struct {
	Story *Story // as a reader gets it

	members fstest.MapFS
	onDisk  map[string]string // the paths of the members that are copied as they are, and so have no data yet
}

// New returns the bundle of a plan. The files keep their places beside one another, but nothing
// tells of the folders above them.
func New(ctx context.Context, p Plan) (*Bundle, error) {
	b := &Bundle{members: fstest.MapFS{}, onDisk: map[string]string{}}
	script := winpath.OnDisk(p.Script).Spelled().String()
	files := slices.DeleteFunc(append([]string{script}, p.Needs.Files...), p.isTranslation)
	names, err := relativeNames(files)
	if err != nil {
		return nil, err
	}
	for i, file := range files {
		add := b.addFile
		if file == script || slices.Contains(p.Needs.scripts, winpath.OnDisk(file).Canonical()) {
			add = b.addScript
		}
		err = errors.Join(err, add(path.Join(filesFolder, names[i]), file))
	}
	s := settings{
		Title: p.Title, Script: names[0], Size: p.Config.Size, FPS: p.Config.FPS, Seed: p.Config.Seed,
		Rules: p.Config.Rules, SkipUnimplemented: p.Config.Script.SkipUnimplemented,
	}
	// Readers have saves under the name as it was typed, and the same command must go on finding them.
	if typed := filepath.Base(p.Script); typed != filepath.Base(script) && !p.Needs.hasID {
		s.Owner = typed
	}
	for i, font := range p.Fonts {
		s.Fonts = append(s.Fonts, numbered(fontsFolder, i, font))
		err = errors.Join(err, b.addFile(s.Fonts[i], font))
	}
	for i, file := range p.Translations {
		s.Translations = append(s.Translations, numbered(translationsFolder, i, file.Path))
		err = errors.Join(err, b.addTranslation(s.Translations[i], file))
	}
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	b.add(settingsName, data)
	return b, b.check(ctx)
}

// numbered keeps apart files of one name from several folders.
func numbered(folder string, n int, file string) string {
	return fmt.Sprintf("%s/%d/%s", folder, n, filepath.Base(file))
}

func (b *Bundle) add(name string, data []byte) {
	b.members[name] = &fstest.MapFile{Data: data}
	delete(b.onDisk, name)
}

func (b *Bundle) addFile(name, file string) error {
	if b.members[name] == nil {
		b.members[name], b.onDisk[name] = new(fstest.MapFile), file
	}
	_, err := winpath.OnDisk(file).Whole()
	return err
}

func (b *Bundle) addScript(name, file string) error {
	data, err := winpath.OnDisk(file).Read(program.MaxFileSize)
	if err == nil {
		data, err = withoutComments(file, data)
	}
	b.add(name, data)
	return err
}

func (b *Bundle) addTranslation(name string, file *translation.File) error {
	bare := file.Bare()
	if len(bare.Units) == 0 {
		return fmt.Errorf("%s translates nothing: its entries are all empty, fuzzy or obsolete", file.Path)
	}
	var text bytes.Buffer
	err := bare.Write(&text)
	b.add(name, text.Bytes())
	return err
}

func withoutComments(name string, script []byte) ([]byte, error) {
	switch {
	case bytecode.Is(script):
		return script, nil
	case listing.Is(script):
		p, err := listing.Assemble(name, script, nil)
		if err != nil {
			return nil, err
		}
		var bare bytes.Buffer
		err = listing.Write(&bare, p)
		return bare.Bytes(), err
	}
	text, err := program.Text(script)
	return []byte(syntax.WithoutComments(text)), err
}

// Open opens a member, or a folder of them.
func (b *Bundle) Open(name string) (fs.File, error) {
	if file, ok := b.onDisk[name]; ok {
		return winpath.Open(file)
	}
	return b.members.Open(name)
}

// check tries the bundle, since a script that runs on the disk can still fail in here.
func (b *Bundle) check(ctx context.Context) (err error) {
	if b.Story, err = open(b); err != nil {
		return err
	}
	faults, err := try(ctx, b.Story.Source, b.Story.Config)
	if err == nil && len(faults) > 0 {
		const advice = "Away from your disk, a script cannot name a file by an absolute path"
		return fmt.Errorf("%w\n%s", errors.Join(faults...), advice)
	}
	return err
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
