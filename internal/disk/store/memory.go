package store

import (
	"fmt"
	"io/fs"
	"maps"
	"math"
	"slices"
	"time"
)

type memory struct {
	content *map[string]string
	written map[string]time.Time
}

// Memory returns files that lie in a map, by name, for one goroutine at a time. The map
// may be nil, or part of a world's state that a restore replaces.
func Memory(content *map[string]string) Dir { return memory{content, map[string]time.Time{}} }

func (memory) Path(name string) string { return name }

func (memory) Address() string { return "memory" }

func (m memory) List() ([]string, error) { return slices.Sorted(maps.Keys(*m.content)), nil }

func (m memory) Read(name string, limit int64) ([]byte, error) {
	if int64(len((*m.content)[name])) > limit {
		return nil, tooLarge(name, limit)
	}
	return m.Head(name, math.MaxInt64)
}

func tooLarge(path string, limit int64) error {
	return fmt.Errorf("cannot read %s: it is past the limit of %d bytes", path, limit)
}

func (m memory) Head(name string, n int64) ([]byte, error) {
	data, found := (*m.content)[name]
	if !found {
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
	return []byte(data[:min(n, int64(len(data)))]), nil
}

func (m memory) Written(name string) (time.Time, error) {
	_, err := m.Head(name, 0)
	return m.written[name], err
}

func (m memory) Write(name string, data []byte) error { return m.WriteDated(name, data, time.Now()) }

func (m memory) WriteDated(name string, data []byte, written time.Time) error {
	if *m.content == nil {
		*m.content = map[string]string{}
	}
	(*m.content)[name], m.written[name] = string(data), written
	return nil
}

func (m memory) Update(name string, merge func() ([]byte, error)) error {
	data, err := merge()
	if err != nil {
		return err
	}
	return m.Write(name, data)
}

func (m memory) Remove(name string) error {
	_, err := m.Head(name, 0)
	delete(*m.content, name)
	delete(m.written, name)
	return err
}
