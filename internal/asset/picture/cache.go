package picture

import (
	"image"
	"sync"
)

// Cache keeps decoded pictures by their files' bytes, so it cannot go stale. It is
// safe for concurrent use. A nil Cache keeps nothing.
type Cache struct {
	maxBytes int64

	mutex   sync.Mutex
	entries map[string]*cached
	order   []string // the oldest first
	bytes   int64
}

type cached struct {
	once     sync.Once
	bytes    int64
	picture  *image.NRGBA
	warnings []string
	err      error
}

// NewCache returns a cache of up to some bytes, of files and pixels together.
func NewCache(maxBytes int64) *Cache {
	return &Cache{maxBytes: maxBytes, entries: map[string]*cached{}}
}

// Decode is [DecodeAndWarn], with a picture that is not for writing.
func (c *Cache) Decode(data []byte, warn func(string)) (*image.NRGBA, error) {
	entry := c.entryFor(data)
	entry.once.Do(func() {
		keep := func(warning string) { entry.warnings = append(entry.warnings, warning) }
		entry.picture, entry.err = DecodeAndWarn(data, keep)
	})
	for _, warning := range entry.warnings {
		warn(warning)
	}
	return entry.picture, entry.err
}

func (c *Cache) entryFor(data []byte) *cached {
	if c == nil {
		return new(cached)
	}
	size, err := Measure(data)
	entry := &cached{bytes: int64(len(data)) + 4*int64(size.X)*int64(size.Y)}
	if err != nil || entry.bytes > c.maxBytes {
		return entry
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if known := c.entries[string(data)]; known != nil {
		return known
	}
	for c.bytes+entry.bytes > c.maxBytes {
		c.bytes -= c.entries[c.order[0]].bytes
		delete(c.entries, c.order[0])
		c.order[0] = ""
		c.order = c.order[1:]
	}
	key := string(data)
	c.entries[key], c.order = entry, append(c.order, key)
	c.bytes += entry.bytes
	return entry
}
