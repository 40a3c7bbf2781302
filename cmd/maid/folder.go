package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/listing"
	"example.com/maid/internal/script/program"
)

// findScripts finds the scripts at a path, of which there must be some.
func (f gameFlags) findScripts(con *console, path string) (*source.Collection, error) {
	options, err := f.options(con)
	if err != nil {
		return nil, err
	}
	found, err := source.FindScripts(path, options)
	if err != nil {
		return nil, err
	}
	for _, warning := range found.Warnings {
		con.warn(warning)
	}
	if len(found.Scripts) == 0 {
		return nil, fmt.Errorf("%s holds no script", path)
	}
	return found, nil
}

// eachScript works on scripts in parallel, under a progress bar. It reports
// every error, and then fails if there was one.
func eachScript[T any](
	ctx context.Context, con *console, scripts []source.Candidate,
	work func(source.Candidate, *source.Source) (T, error),
) ([]T, error) {
	bar := con.progress("scripts", len(scripts))
	outcomes := source.Each(ctx, scripts, 0, bar.step, work)
	bar.close()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	var values []T
	for _, outcome := range outcomes {
		if outcome.Err != nil {
			con.printError(outcome.Err)
		} else {
			values = append(values, outcome.Value)
		}
	}
	if failed := len(scripts) - len(values); failed > 0 {
		return values, fmt.Errorf("%d of %s failed", failed, program.Plural(len(scripts), "script"))
	}
	return values, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// conversion turns the scripts of a folder from one form into the other.
type conversion struct {
	takes    func(source.Kind) bool
	from, to string // the usual endings
	write    func(*source.Source, io.Writer) error
}

// run writes every script that it can, and reports each one that it cannot.
func (c conversion) run(ctx context.Context, con *console, in, out string, f encodingFlag) error {
	if !isFileName(out) {
		return usagef("%s is a folder, so --out must name one too", in)
	}
	found, err := gameFlags{encodingFlag: f}.findScripts(con, in)
	if err != nil {
		return err
	}
	for _, name := range found.Others {
		if strings.EqualFold(filepath.Ext(name), c.from) {
			con.warn(filepath.Join(in, name) + " is left out: it does not start as a script does")
		}
	}
	scripts := slices.DeleteFunc(found.Scripts, func(s source.Candidate) bool { return !c.takes(s.Kind) })
	if len(scripts) == 0 {
		return fmt.Errorf("%s holds no script to convert: all are in the other form already", in)
	}
	if err := source.RefuseNamesakes(scripts); err != nil {
		return err
	}
	into, err := con.guard.Folder(out)
	if err != nil {
		return err
	}
	defer into.Sync()
	warnings, err := eachScript(ctx, con, scripts, func(s source.Candidate, src *source.Source) ([]string, error) {
		write := func(w io.Writer) error { return c.write(src, w) }
		return listing.Warnings(src.Entry()), into.Write(s.Stem()+c.to, write)
	})
	for _, ofScript := range warnings {
		if len(ofScript) > 1 {
			con.warn(ofScript[0] + " (and others, which converting this script alone lists)")
		} else if len(ofScript) == 1 {
			con.warn(ofScript[0])
		}
	}
	return err
}
