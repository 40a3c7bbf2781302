package main

import (
	"context"
	"path/filepath"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/tool/web"
)

type webCmd struct {
	Out string `short:"o" required:"" placeholder:"DIR" help:"The folder to write."`
	workFlags
}

func (webCmd) Help() string {
	return `Needs Go. A scene's page also needs maid's source, and gets the files that the script names or
that a trial run opens. They are listed, since anyone who has the page can read them.

Pages are several times faster with Go 1.27, which is fetched once unless GOTOOLCHAIN forbids it.

Examples:

	maid web ./mygame -o site
	maid web story.maid -o site --module ~/src/maid --title "The lake"
	maid web story.maid -o site --with faces --font NotoSans.ttf --translation de.po`
}

func (c webCmd) Run(ctx context.Context, con *console) error {
	if !isFileName(c.Out) {
		return usagef("--out needs the name of a folder")
	}
	w, err := c.open(ctx, con, false)
	if err != nil {
		return err
	}
	files, err := w.site(ctx, con)
	if err != nil {
		return err
	}
	for i := range files {
		files[i].Path = filepath.Join(c.Out, files[i].Path)
	}
	return writeAll(ctx, con, files)
}

// site returns the files of the work's page.
func (w work) site(ctx context.Context, con *console) ([]outfile.Content, error) {
	tool, err := w.tool(ctx)
	if err != nil {
		return nil, err
	}
	builder := web.Builder{Title: w.title, Warn: con.warn, Tell: func(message string) { con.notef("%s", message) }}
	if w.scene == nil {
		return builder.ForProgram(ctx, tool)
	}
	return builder.ForScene(ctx, tool, w.scene)
}
