package outfile

import (
	"cmp"
	"context"
	"io"
)

// Content is a file to write.
type Content struct {
	Path  string
	Write func(io.Writer) error
}

// Bytes returns the content of a file that is in memory.
func Bytes(path string, data []byte) Content {
	return Content{path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}

// WriteAll writes all the files, or none. It calls progress after each draft.
func (g *Guard) WriteAll(ctx context.Context, files []Content, progress func()) error {
	var drafts []*File
	for _, file := range files {
		draft, err := g.Create(file.Path)
		if err != nil {
			return err
		}
		defer draft.Discard()
		if err := cmp.Or(file.Write(draft), draft.Close(), ctx.Err()); err != nil {
			return err
		}
		drafts = append(drafts, draft)
		progress()
	}
	if err := g.Verify(); err != nil {
		return err
	}
	for _, draft := range drafts {
		if err := draft.Commit(); err != nil {
			return err
		}
	}
	return nil
}
