package bundle

import (
	"cmp"
	"context"
	"encoding/json"
	"io/fs"
	"path"
	"path/filepath"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/host/display"
	"example.com/maid/internal/host/playback"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/tool/translation"
)

// Story is a bundle that is ready to run.
type Story struct {
	Title  string
	Source *source.Source // in the language in which it is written
	Config runner.Config

	owner string // the name that its saves go by, if it has no story line
}

func open(members fs.FS) (*Story, error) {
	data, err := fs.ReadFile(members, settingsName)
	if err != nil {
		return nil, err
	}
	var s settings
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, err
	}
	c := runner.Config{Size: s.Size, FPS: s.FPS, Seed: s.Seed, Rules: s.Rules}
	c.Script.SkipUnimplemented = s.SkipUnimplemented
	if c.Script.Fonts, err = parseEach(members, s.Fonts, text.ParseFont); err != nil {
		return nil, err
	}
	translations, err := parseEach(members, s.Translations, translation.Parse)
	if err != nil {
		return nil, err
	}
	files, err := fs.Sub(members, filesFolder)
	if err != nil {
		return nil, err
	}
	src, err := source.OpenFS(files, s.Script, source.Options{})
	if err != nil {
		return nil, err
	}
	languages, err := translation.Offer(src, func(string) {}, translations...) // the author has had the warnings
	if err != nil {
		return nil, err
	}
	return &Story{s.Title, languages[0], c, cmp.Or(s.Owner, path.Base(s.Script))}, nil
}

func parseEach[T any](members fs.FS, names []string, parse func(string, []byte) (T, error)) (all []T, err error) {
	for _, name := range names {
		data, err := fs.ReadFile(members, name)
		if err != nil {
			return nil, err
		}
		parsed, err := parse(path.Base(name), data)
		if err != nil {
			return nil, err
		}
		all = append(all, parsed)
	}
	return all, nil
}

// Player says how a story is played.
type Player struct {
	// Folder is where the story lies. If that has no story line, its saves are known by this path.
	Folder  string
	Shipped bool // the developer's keys are off
	Warn    func(string)
}

// Play shows a story to a reader, until either has had enough. It must be called from the main goroutine.
func (s *Story) Play(ctx context.Context, p Player) error {
	config := s.Config
	config.Script.Warn = p.Warn
	keep := runner.Keep{Owner: runner.Owner(filepath.Join(p.Folder, s.owner))}
	r, err := runner.Start(ctx, s.Source, config, runner.Options{Attended: true, Keep: keep})
	if err != nil {
		return err
	}
	driver := playback.New(r, playback.Config{LookAhead: true})
	err = display.Show(ctx, driver, display.Options{Title: program.Printable(s.Title), Shipped: p.Shipped, Warn: p.Warn})
	if unsaved := driver.Runner().Close(); unsaved != nil {
		p.Warn(unsaved.Error())
	}
	return err
}
