package sound

import (
	"fmt"

	"example.com/maid/internal/asset/audio"
	"example.com/maid/internal/script/program"
)

// Files is where sounds come from.
type Files interface {
	Read(program.Asset) ([]byte, error)
	Key(program.Asset) (string, error) // the same for all names of a file
	Name(program.Asset) string         // for messages
}

// maxCachedBytes bounds the files that are kept in case they are played again.
const maxCachedBytes = 16 << 20

// Library opens sound files, and is a cache of the latest.
type Library struct {
	MaxBytes int // of the cache, which has room for the latest file in any case

	files  Files
	cached map[program.Asset]openFile
	bytes  int
}

type openFile struct {
	clip *audio.File
	size int
}

// NewLibrary returns an empty cache.
func NewLibrary(files Files) *Library {
	return &Library{MaxBytes: maxCachedBytes, files: files, cached: map[program.Asset]openFile{}}
}

// Load makes sure that a file holds sound. It also returns the bytes that this
// takes reading, whether it read them now or earlier.
func (c *Library) Load(file program.Asset) (_ File, size int, err error) {
	f, err := c.open(file)
	if err != nil {
		return File{}, f.size, err
	}
	return File{File: file, Length: f.clip.Length(Rate)}, f.size, nil
}

// LoopProblem tells of a file's loop tag that is ignored.
func (c *Library) LoopProblem(file program.Asset) error {
	if f, err := c.open(file); err == nil && f.clip.LoopProblem() != nil {
		return fmt.Errorf("%s: %w", c.files.Name(file), f.clip.LoopProblem())
	}
	return nil
}

func (c *Library) open(file program.Asset) (openFile, error) {
	if f, ok := c.cached[file]; ok {
		return f, nil
	}
	data, err := c.files.Read(file)
	if err != nil {
		return openFile{}, err
	}
	f := openFile{size: len(data)}
	if f.clip, err = audio.Parse(data); err != nil {
		return f, fmt.Errorf("%s: %w", c.files.Name(file), err)
	}
	if c.bytes+f.size > c.MaxBytes {
		clear(c.cached)
		c.bytes = 0
	}
	c.cached[file] = f
	c.bytes += f.size
	return f, nil
}

// same reports whether two names lead to one file.
func (c *Library) same(a, b program.Asset) bool {
	keyA, errA := c.files.Key(a)
	keyB, errB := c.files.Key(b)
	return errA == nil && errB == nil && keyA == keyB
}
