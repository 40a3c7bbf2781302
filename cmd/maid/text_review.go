package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/tool/translation"
)

type textCheckCmd struct {
	textSource
	File string `arg:"" help:"The translation, a .po or .csv file."`
	wrapFlag
	engineFlags
}

func (textCheckCmd) Help() string {
	return `It runs the translated scenes, and lists by entry: text that overflows its window or its glyph
objects, characters that the encoding or the fonts lack, and what is untranslated or stale. In a
story it tries every option, and also lists names and options that shrink or are cut, and translations
that fill more boxes than their sources. The status is 1 if it finds any of these, or if a story stops
with an error.

Examples:

	maid text check game en.po --wrap
	maid text check story.maid de.po
	maid text check game zh.po --charmap zh.map --font zh.ttf`
}

func (c textCheckCmd) Run(ctx context.Context, con *console) error {
	config, err := c.config(con)
	if err != nil {
		return err
	}
	patch, err := c.translate(ctx, con, config, c.File, c.Wrap)
	if err != nil {
		return err
	}
	report, err := patch.Check(ctx)
	if err != nil {
		return err
	}
	warnOfFaults(con, report.Faults)
	var lines strings.Builder
	for _, finding := range slices.Concat(report.Findings, report.UnreachedLines) {
		fmt.Fprintln(&lines, finding)
	}
	if err := con.printf("%s%s\n", lines.String(), report.Coverage()); err != nil {
		return err
	}
	problems := report.Failures
	if len(problems) > 0 {
		problems = append(problems, fmt.Errorf("the story stops with %s, so %s is not fully checked",
			program.Plural(len(problems), "error"), c.File))
	}
	if len(report.Findings) > 0 {
		problems = append(problems, fmt.Errorf("%s has %s", c.File, program.Plural(len(report.Findings), "problem")))
	}
	return errors.Join(problems...)
}

func warnOfFaults(con *console, faults []error) {
	for _, fault := range faults {
		con.warn(fmt.Sprintf("a run stopped early: %v", fault))
	}
}

type textShowCmd struct {
	textSource
	Entry string `arg:"" help:"An entry's id, or a line of a story or a listing as SCRIPT:LINE or LINE."`
	Out   string `short:"o" required:"" placeholder:"FILE" help:"The PNG to write; further pages get _2, _3, ..."`
	translationFlags
	engineFlags
}

func (textShowCmd) Help() string {
	return `The script runs up to the page. If it does not come there by itself, its branches are forced.

Examples:

	maid text show game SC0010/5f0c1a22 --translation en.po --wrap -o page.png
	maid text show story.maid 12 --translation de.po -o page.png
	maid text show SC0010.txt 1520 --game game -o page.png`
}

func (c textShowCmd) Run(ctx context.Context, con *console) error {
	if !isFileName(c.Out) {
		return usagef("--out needs the name of a file")
	}
	if err := c.checkOne(); err != nil {
		return err
	}
	config, err := c.config(con)
	if err != nil {
		return err
	}
	project, err := c.open(ctx, con, config, c.Wrap, translation.ScriptIn(c.Entry)...)
	if err != nil {
		return err
	}
	entry, err := project.Find(c.Entry)
	if err != nil {
		return err
	}
	patch, err := c.patch(ctx, con, project, entry)
	if err != nil {
		return err
	}
	pages := 0
	return project.Show(ctx, patch, entry, func(frame *image.RGBA) error {
		pages++
		path := c.Out
		ending := filepath.Ext(path)
		if pages > 1 {
			path = fmt.Sprintf("%s_%d%s", strings.TrimSuffix(path, ending), pages, ending)
		}
		if err := con.guard.Write(path, asPNG(frame)); err != nil {
			return err
		}
		return con.printf("%s\n", path)
	})
}

// patch returns the translation, or nil without one. Only the entry's own faults count.
func (c textShowCmd) patch(
	ctx context.Context, con *console, project *translation.Project, entry *translation.Entry,
) (*translation.Patch, error) {
	if len(c.Translation) == 0 {
		return nil, nil
	}
	file, err := loadTranslation(c.Translation[0])
	if err != nil {
		return nil, err
	}
	patch, err := project.Translate(ctx, file)
	if err != nil {
		return nil, err
	}
	var own []translation.Finding
	for _, finding := range patch.Findings {
		if finding.ID == entry.ID {
			own = append(own, finding)
		}
	}
	return patch, translation.Refuse(own, con.warn)
}

func asPNG(frame *image.RGBA) func(io.Writer) error {
	return func(w io.Writer) error { return picture.WritePNG(w, frame) }
}

type textProofCmd struct {
	textSource
	File   string   `arg:"" help:"The translation, a .po or .csv file."`
	Script []string `arg:"" optional:"" sep:"none" help:"Which script, if SOURCE has several."`
	Out    string   `short:"o" required:"" placeholder:"DIR" help:"The folder for index.html and its pictures."`
	wrapFlag
	engineFlags
}

func (textProofCmd) Help() string {
	return `Each entry of one script or story gets a row: its pages before and after, its text, and its findings.

Examples:

	maid text proof game en.po SC0010 --wrap -o proof
	maid text proof story.maid de.po -o proof`
}

func (c textProofCmd) Run(ctx context.Context, con *console) error {
	if !isFileName(c.Out) {
		return usagef("--out needs the name of a folder")
	}
	config, err := c.config(con)
	if err != nil {
		return err
	}
	patch, err := c.translate(ctx, con, config, c.File, c.Wrap, c.Script...)
	if err != nil {
		return err
	}
	openFolder := sync.OnceValues(func() (*outfile.Folder, error) { return con.guard.Folder(c.Out) })
	sheet, err := patch.Proof(ctx, func(name string, frame *image.RGBA) error {
		folder, err := openFolder()
		if err != nil {
			return err
		}
		return folder.Write(name, asPNG(frame))
	})
	if err != nil {
		return err
	}
	warnOfFaults(con, sheet.Faults)
	return con.guard.Write(filepath.Join(c.Out, "index.html"), sheet.Write)
}
