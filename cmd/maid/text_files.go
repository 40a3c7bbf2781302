package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/tool/translation"
)

type textExportCmd struct {
	textSource
	Out string `short:"o" required:"" placeholder:"FILE" help:"The .po or .csv file to write or bring up to date."`
	engineFlags
}

func (textExportCmd) Help() string {
	return `An entry is a whole page or a string. The scenes are run to find out who speaks. A file that is
there already keeps its translations and comments.

Examples:

	maid text export game -o en.po
	maid text export SC0010 --game game -o SC0010.csv`
}

func (c textExportCmd) Run(ctx context.Context, con *console) error {
	config, err := c.config(con)
	if err != nil {
		return err
	}
	file, err := newTranslation(c.Out)
	if err != nil {
		return err
	}
	project, err := c.open(ctx, con, config, false)
	if err != nil {
		return err
	}
	if err := con.guard.Check(c.Out); err != nil {
		return err
	}
	units, err := project.Units(ctx)
	if err != nil {
		return err
	}
	// The file is read last, in case its translator or another export has saved it meanwhile.
	return con.guard.Update(c.Out, func() ([]byte, error) {
		if err := file.Load(); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%w\n%s is left as it is", err, c.Out)
		}
		project.Export(file, units)
		var text bytes.Buffer
		err := file.Write(&text)
		return text.Bytes(), err
	})
}

type textImportCmd struct {
	textSource
	File string `arg:"" help:"The translation, a .po or .csv file."`
	Out  string `short:"o" required:"" placeholder:"DIR" help:"The folder for the changed scripts."`
	wrapFlag
	engineFlags
}

func (textImportCmd) Help() string {
	return `Each script that changes is written as DIR/NAME.BIN. If any entry has an error, all are reported
and nothing is written. No instruction moves, so saves from before the patch still resume.

Examples:

	maid text import game en.po -o patch --wrap
	maid text import game zh.csv -o patch --charmap zh.map`
}

func (c textImportCmd) Run(ctx context.Context, con *console) error {
	if !isFileName(c.Out) {
		return usagef("--out needs the name of a folder")
	}
	config, err := c.config(con)
	if err != nil {
		return err
	}
	patch, err := c.translate(ctx, con, config, c.File, c.Wrap)
	if err != nil {
		return err
	}
	if err := translation.Refuse(append(patch.Findings, patch.CheckCompiling()...), con.warn); err != nil {
		return fmt.Errorf("%w\nnothing was written", err)
	}
	files := patch.Files(c.Out, func(script, why string) {
		con.notef("writing %s as a scene script, to stand beside its pictures: %v", script, why)
	})
	if len(files) == 0 {
		con.warn(fmt.Sprintf("%s changes no script of %s, so nothing is written", c.File, c.Source))
	}
	if _, err := con.guard.Folder(c.Out); err != nil {
		return err
	}
	if err := writeAll(ctx, con, files); err != nil {
		return err
	}
	c.warnOfLeftovers(con, patch)
	return nil
}

// warnOfLeftovers tells of what the folder's scripts show that the file does not.
func (c textImportCmd) warnOfLeftovers(con *console, patch *translation.Patch) {
	fuzzy := 0
	for _, finding := range patch.Left() {
		if finding.Problem == translation.Unreviewed {
			fuzzy++
		}
	}
	if fuzzy > 0 {
		con.warn(fmt.Sprintf("left out %s, marked fuzzy", program.Plural(fuzzy, "translation")))
	}
	if len(patch.Words) > 0 {
		con.warn(fmt.Sprintf("left out %s of the title and the reader's screens, for which a script has no place: "+
			"give %s to play, web or ship with --translation", program.Plural(len(patch.Words), "translation"), c.File))
	}
	for _, script := range patch.Unchanged {
		if path := filepath.Join(c.Out, script.Stem()+source.CompiledEnding); isFile(path) {
			con.warn(path + " is from an earlier patch: the translation no longer changes this script")
		}
	}
}
