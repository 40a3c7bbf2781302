package sound

import (
	"fmt"

	"example.com/maid/internal/asset/clip"
	"example.com/maid/internal/script/program"
)

// Files is where sounds come from.
type Files interface {
	Read(program.Resource) ([]byte, error)
	Key(program.Resource) (string, error) // the same for all names of a file
	Name(program.Resource) string         // for messages
}

// maxCachedBytes bounds the files that are kept in case they are played again.
const maxCachedBytes = 16 << 20

// Clips opens sound files, and is a cache of the latest.
type Clips struct {
	files  Files
	cached map[program.Resource]openFile
	bytes  int
}

type openFile struct {
	clip *clip.Clip
	size int
}

// NewClips returns an empty cache.
func NewClips(files Files) *Clips {
	return &Clips{files: files, cached: map[program.Resource]openFile{}}
}

// Load makes sure that a file holds sound. It also returns the bytes that this
// takes reading, whether it read them now or earlier.
func (c *Clips) Load(file program.Resource) (_ Clip, size int, err error) {
	f, err := c.open(file)
	if err != nil {
		return Clip{}, f.size, err
	}
	return Clip{File: file, Length: f.clip.Length(Rate)}, f.size, nil
}

func (c *Clips) open(file program.Resource) (openFile, error) {
	if f, ok := c.cached[file]; ok {
		return f, nil
	}
	data, err := c.files.Read(file)
	if err != nil {
		return openFile{}, err
	}
	f := openFile{size: len(data)}
	if f.clip, err = clip.Parse(data); err != nil {
		return f, fmt.Errorf("%s: %w", c.files.Name(file), err)
	}
	if c.bytes+f.size > maxCachedBytes {
		clear(c.cached)
		c.bytes = 0
	}
	c.cached[file] = f
	c.bytes += f.size
	return f, nil
}

// same reports whether two names lead to one file.
func (c *Clips) same(a, b program.Resource) bool {
	keyA, errA := c.files.Key(a)
	keyB, errB := c.files.Key(b)
	return errA == nil && errB == nil && keyA == keyB
}
