// Package outfile writes files that appear whole or not at all.
//
// The bytes go to a hidden file beside the destination, which takes its name
// only when they are complete. So a failure or an interruption leaves an
// earlier file as it was. Missing folders are made, a symbolic link is written
// through, and a replaced file keeps its permissions.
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
)

// File is an output on its way to its name. It is not buffered. The usual
// pattern defers Discard and ends with Commit.
type File struct {
	path string // as the user gave it, for messages
	file *os.File

	destination string // what the draft becomes; empty for a pipe or a device
	replaces    bool
	closed      bool
	finished    bool
}

// Create starts the file at path.
func Create(path string) (*File, error) {
	f := &File{path: path}
	if err := f.open(); err != nil {
		return nil, f.explain(err)
	}
	return f, nil
}

func (f *File) open() error {
	if f.path == "" {
		return errors.New("the name is empty")
	}
	earlier, err := os.Stat(f.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	f.replaces = err == nil
	if os.IsPathSeparator(f.path[len(f.path)-1]) || f.replaces && earlier.IsDir() {
		return errors.New("that names a folder, not a file")
	}
	destination, err := followLinks(f.path)
	if err != nil {
		return err
	}
	if f.replaces {
		// Opening it also refuses a read-only file, which a rename would not.
		if f.file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0); err != nil {
			return err
		}
		if isDescriptor(destination) || !earlier.Mode().IsRegular() {
			return nil
		}
		_ = f.file.Close()
	}
	if f.file, err = drafts.create(filepath.Dir(destination), filepath.Ext(f.path)); err != nil {
		return err
	}
	f.destination = destination
	if f.replaces {
		_ = f.file.Chmod(earlier.Mode().Perm()) // some file systems have no permissions
	}
	return nil
}

// followLinks returns the name that path leads to, which need not exist, and
// makes the folder that holds it.
func followLinks(path string) (string, error) {
	for range 255 {
		folder, name := filepath.Split(path)
		folder += "."
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return "", err
		}
		folder, err := filepath.EvalSymlinks(folder)
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		target, err := os.Readlink(path)
		if err != nil || isDescriptor(path) {
			return path, nil
		}
		if !filepath.IsAbs(target) {
			target = folder + string(filepath.Separator) + target
		}
		path = target
	}
	return "", errors.New("too many links")
}

// isDescriptor reports whether path stands for an open file. The shell may
// have pointed it at a regular one, which is not ours to replace.
func isDescriptor(path string) bool {
	linux, _ := filepath.Match("/proc/*/fd/*", path)
	return linux || filepath.Dir(path) == "/dev/fd"
}

// Write implements [io.Writer].
func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.explain(err)
}

// Seek implements [io.Seeker]. It fails on a pipe or a device.
func (f *File) Seek(offset int64, whence int) (int64, error) {
	if f.destination == "" {
		return 0, f.explain(errors.New("this format needs a regular file"))
	}
	n, err := f.file.Seek(offset, whence)
	return n, f.explain(err)
}

// Draft returns the name under which the bytes lie until Commit, so that
// another program can write them. It has the destination's ending.
func (f *File) Draft() string { return f.file.Name() }

// Replaces reports whether Commit takes the place of an earlier file.
func (f *File) Replaces() bool { return f.replaces }

// Close ends the writing but leaves the choice of Commit or Discard open, so
// that many files can wait without holding a descriptor each.
func (f *File) Close() error {
	if f.closed {
		return nil
	}
	if f.replaces && f.destination != "" { // so that a crash cannot lose both the old and the new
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
	if err := f.Close(); err != nil || f.destination == "" {
		return err
	}
	return f.explain(drafts.publish(f.Draft(), f.destination))
}

// Discard drops what was written. After Commit it does nothing.
func (f *File) Discard() {
	if f.finished {
		return
	}
	f.finished = true
	_ = f.file.Close()
	drafts.remove(f.Draft())
}

// explain puts the user's name for the file in the place of the draft's.
func (f *File) explain(err error) error {
	switch cause := err.(type) {
	case nil:
		return nil
	case *fs.PathError:
		err = cause.Err
	case *os.LinkError:
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}

// Write makes the file at path from what fill writes, which is buffered.
func Write(path string, fill func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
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

// WriteBytes makes the file at path from data.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
