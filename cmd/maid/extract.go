package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"example.com/maid/internal/asset/game"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/program"
)

type extractCmd struct {
	memberFlags
	Output string `short:"o" required:"" placeholder:"DIR" help:"The folder to write into."`
}

func (extractCmd) Help() string {
	return `Files come out as the game would read them, so a loose file wins over its archive.
One that cannot be read is reported, and the others are still written.

Examples:

	maid extract game -o all
	maid extract game SC0000.BIN 'BG*.AGF' -o work`
}

func (c extractCmd) Run(ctx context.Context, con *console) error {
	if c.Output == "" || c.Output == standardOutput {
		return usagef("--output needs the name of a folder")
	}
	g, members, err := c.pick(con)
	if err != nil {
		return err
	}
	folders := g.Folders()
	con.guard.ReadsGame(folders[len(folders)-1].String())
	into, err := con.guard.Folder(c.Output)
	if err != nil {
		return err
	}
	defer into.Sync()
	bar := con.progress("files", len(members))
	defer bar.close()
	failed := newFailures(func(message string) { con.notef("maid: %s", message) })
	written := map[string]game.ID{}
	for _, r := range members {
		if err := ctx.Err(); err != nil {
			return err
		}
		bar.add(1)
		if first, taken := written[winpath.Fold(r.Name)]; taken {
			con.warn(fmt.Sprintf("%v is left out: resource %v has the same name", r, first))
			continue
		}
		from, err := g.Locate(r)
		if err == nil {
			err = c.checkPlace(r)
		}
		if err != nil {
			failed.add(err)
			continue
		}
		if err := into.Write(r.Name, copyOf(from)); err != nil {
			return err
		}
		written[winpath.Fold(r.Name)] = r.ID
	}
	if failed.count > 0 {
		return fmt.Errorf("%d of %d files could not be extracted", failed.count, len(members))
	}
	return nil
}

// checkPlace refuses a name that would lead out of the folder: that of a device
// on Windows, or of a link that is there already.
func (c extractCmd) checkPlace(r game.Member) error {
	if !filepath.IsLocal(r.Name) || program.Printable(r.Name) != r.Name {
		return fmt.Errorf("%v: the name is not fit for a file", r)
	}
	path := filepath.Join(c.Output, r.Name)
	if info, err := os.Lstat(path); err == nil && !winpath.HoldsBytes(info) {
		return fmt.Errorf("%v: %s is in the way, and is not a regular file", r, path)
	}
	return nil
}

func copyOf(from game.Location) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := from.WriteTo(w)
		return err
	}
}
