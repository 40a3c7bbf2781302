package ship

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/host/alert"
	"example.com/maid/internal/tool/bundle"
)

// storyMark ends the file of a program that was shipped with a story. So a copy of maid knows
// what it is for even when the story is gone, as when Windows runs it from within the archive.
const storyMark = "\x00maid: a story goes with this program\x00"

// ownPaths returns where this program is, and where its story would be.
func ownPaths() (self, story string, err error) {
	self, err = os.Executable()
	self = winpath.OnDisk(self).Canonical()
	folder := filepath.Dir(self)
	if isInApp(self) {
		folder = filepath.Join(filepath.Dir(folder), macResources)
	}
	return self, filepath.Join(folder, bundleName), err
}

func isInApp(program string) bool {
	folder := filepath.Dir(program)
	return filepath.Base(folder) == macPrograms && filepath.Base(filepath.Dir(folder)) == "Contents"
}

// IsShipped reports whether this program was shipped to play a story.
func IsShipped() bool {
	self, story, err := ownPaths()
	if err != nil {
		return false
	}
	if _, err := os.Stat(story); err == nil && isInApp(self) {
		return true
	}
	file, size, err := open(self)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it was only read
	end := make([]byte, len(storyMark))
	_, err = file.ReadAt(end, size-int64(len(end)))
	return err == nil && string(end) == storyMark
}

func open(path string) (file *os.File, size int64, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, err
	}
	file, err = winpath.Open(path)
	return file, info.Size(), err
}

// Play plays the story that was shipped with this program, and returns the exit status. It must be
// called from the main goroutine.
func Play(ctx context.Context) int {
	self, story, err := ownPaths()
	if err == nil {
		err = play(ctx, story)
	}
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, err)
	alert.Show(filepath.Base(self), err.Error())
	return 1
}

func play(ctx context.Context, bundlePath string) error {
	const advice = "Unpack the whole archive, and keep its files together."
	file, size, err := open(bundlePath)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is missing.\n%s", bundlePath, advice)
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	story, err := bundle.Read(file, size)
	if err != nil {
		return fmt.Errorf("%s is damaged: %w\n%s", bundlePath, err, advice)
	}
	return story.Play(ctx, bundle.Player{
		Folder: filepath.Dir(bundlePath), Shipped: true,
		Warn: func(message string) { fmt.Fprintln(os.Stderr, "warning:", message) },
	})
}
