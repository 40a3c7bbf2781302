package runner

import (
	"fmt"
	"io/fs"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/run/source"
)

// readerOf returns what reads the files that components name: those of fsys or,
// without it, those that the source's first script could name.
func readerOf(fsys fs.FS, src *source.Source) func(name string) ([]byte, error) {
	const maxFileSize = 1 << 30
	return func(name string) ([]byte, error) {
		switch {
		case name == "":
			return nil, fmt.Errorf("it names no file: %w", fs.ErrNotExist)
		case fsys != nil:
			file, err := winpath.In(fsys, ".").Find(name)
			if err != nil {
				return nil, err
			}
			return file.Read(maxFileSize)
		case src != nil:
			return src.Read(src.Entry().Asset(name))
		}
		return nil, fmt.Errorf("%s: %w, since Config.Files is not set", name, fs.ErrNotExist)
	}
}
