// Package outfile writes files that appear whole or not at all, and that never
// replace what the user would miss. Every file is made through a [Guard].
//
// The bytes go to a draft, a hidden file beside the destination, which takes its
// name only when they are complete and on the disk. So a failure or an interruption
// leaves an earlier file as it was. Missing folders are made, a symbolic link is
// written through, and a replaced file keeps its permissions.
//
// A pipe or a device, such as /dev/stdout, cannot be replaced, and gets the
// bytes as they come.
package outfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/maid/internal/disk/winpath"
)

// File is an output on its way to its name. It is not buffered. The usual
// pattern defers Discard and ends with Commit.
type File struct {
	guard *Guard
	at    place // as it was at the start
	file  *os.File

	inBatch  bool // it is one of a [Folder]'s many
	closed   bool
	finished bool
}

// Create starts the file at path.
func (g *Guard) Create(path string) (*File, error) {
	at, err := locateFile(path)
	if err == nil {
		err = g.check(at)
	}
	if err != nil {
		return nil, explain(path, err)
	}
	f := &File{guard: g, at: at}
	if err := f.open(); err != nil {
		return nil, f.explain(err)
	}
	g.setPending(f, true)
	return f, nil
}

func (f *File) open() (err error) {
	if f.Replaces() {
		// Opening it also refuses a read-only file, which a rename would not.
		f.file, err = winpath.OpenFile(f.at.path, os.O_WRONLY|os.O_APPEND)
		if err != nil || f.at.isDevice() {
			return err
		}
		_ = f.file.Close()
	}
	folder := filepath.Dir(f.at.path)
	if err := f.guard.prepare(folder); err != nil {
		return err
	}
	if f.file, err = drafts.create(folder, filepath.Ext(f.at.given)); err != nil {
		return err
	}
	if f.Replaces() {
		_ = f.file.Chmod(f.at.nearest.Mode().Perm()) // some file systems have no permissions
	}
	return nil
}

// Write implements [io.Writer].
func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.explain(err)
}

// Seek implements [io.Seeker]. It fails on a pipe or a device.
func (f *File) Seek(offset int64, whence int) (int64, error) {
	if f.at.isDevice() {
		return 0, f.explain(errors.New("this format needs a regular file"))
	}
	n, err := f.file.Seek(offset, whence)
	return n, f.explain(err)
}

// Draft returns the name under which the bytes lie until Commit, so that
// another program can write them. It has the destination's ending.
func (f *File) Draft() string { return f.file.Name() }

// Replaces reports whether Commit takes the place of an earlier file.
func (f *File) Replaces() bool { return f.at.exists() }

// Close ends the writing but leaves the choice of Commit or Discard open, so
// that many files can wait without holding a descriptor each.
func (f *File) Close() error {
	if f.closed {
		return nil
	}
	// Waiting for the disk is too slow for many files, unless a power cut could
	// lose both an old one and the new.
	if !f.at.isDevice() && (f.Replaces() || !f.inBatch) {
		if err := f.file.Sync(); err != nil {
			return f.explain(err)
		}
	}
	err := f.file.Close()
	f.closed = err == nil
	return f.explain(err)
}

// Commit gives the file its name. If it fails, the file is discarded.
func (f *File) Commit() error {
	if f.finished {
		return f.explain(fs.ErrClosed)
	}
	defer f.Discard()
	if err := f.Close(); err != nil || f.at.isDevice() {
		return err
	}
	if err := f.verify(); err != nil {
		return err
	}
	if err := drafts.publish(f.Draft(), f.at.path); err != nil {
		return f.explain(err)
	}
	if !f.inBatch {
		syncFolder(filepath.Dir(f.at.path))
	}
	return nil
}

// verify asks the guard again, since the command may have read the earlier file
// in the meantime.
func (f *File) verify() error {
	if f.at.isDevice() {
		return nil
	}
	now, err := locateFile(f.at.given)
	if err == nil {
		err = f.guard.check(now)
	}
	if err == nil {
		err = f.guard.checkRenewal(now, f.Draft())
	}
	return f.explain(err)
}

// Discard drops what was written. After Commit it does nothing.
func (f *File) Discard() {
	if f.finished {
		return
	}
	f.finished = true
	_ = f.file.Close()
	drafts.remove(f.Draft())
	f.guard.setPending(f, false)
}

func (f *File) explain(err error) error { return explain(f.at.given, err) }

// explain puts the user's name for a file in the place of its draft's.
func explain(path string, err error) error {
	switch cause := err.(type) {
	case nil, *Refusal:
		return err
	case *fs.PathError:
		err = cause.Err
	case *os.LinkError:
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// Write makes the file at path from what fill writes, which is buffered.
func (g *Guard) Write(path string, fill func(io.Writer) error) error {
	f, err := g.Create(path)
	if err != nil {
		return err
	}
	return f.complete(fill)
}

// WriteBytes makes the file at path from data.
func (g *Guard) WriteBytes(path string, data []byte) error {
	return g.Write(path, Bytes(path, data).Write)
}

// complete adds what fill writes, which is buffered, and commits the file.
func (f *File) complete(fill func(io.Writer) error) error {
	defer f.Discard()
	buffered := bufio.NewWriterSize(f, 64<<10)
	if err := fill(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return f.Commit()
}
