// Package profile keeps what a game remembers from one run to the next: chosen
// global variables, and which files were ever opened.
package profile

import (
	"fmt"
	"path"
	"strings"

	"example.com/maid/internal/script/program"
)

// MaxSize is the most that a profile may hold, in bytes of text plus entrySize for each value.
const MaxSize = 32 << 20

const entrySize = 16

var errFull = fmt.Errorf("the profile would pass its limit of %d MiB", MaxSize>>20)

// Profile belongs to one run at a time.
type Profile struct {
	integers map[int32]int32 // by global cell
	strings  map[int32]string
	opened   map[program.Resource]bool
	size     int
}

// New returns an empty profile.
func New() *Profile {
	return &Profile{integers: map[int32]int32{}, strings: map[int32]string{}, opened: map[program.Resource]bool{}}
}

// HasValues reports whether a script has stored anything in the profile.
func (p *Profile) HasValues() bool { return len(p.integers)+len(p.strings) > 0 }

// MarkOpened records that a script has opened a file.
func (p *Profile) MarkOpened(r program.Resource) { p.opened[key(r)] = true }

// key is the same for all spellings of a file's name. It leaves out the
// script's folder, which depends on where maid was started.
func key(r program.Resource) program.Resource {
	if r.Name == "" {
		return program.Resource{ID: r.ID}
	}
	return program.Resource{Name: path.Clean(strings.ToLower(strings.ReplaceAll(r.Name, `\`, "/")))}
}

func (p *Profile) setInteger(cell, value int32) error {
	return set(p, p.integers, cell, value, func(int32) int { return 0 })
}

func (p *Profile) setString(cell int32, value string) error {
	return set(p, p.strings, cell, value, func(s string) int { return len(s) })
}

func set[T any](p *Profile, values map[int32]T, cell int32, value T, sizeOf func(T) int) error {
	size := p.size + entrySize + sizeOf(value)
	if old, ok := values[cell]; ok {
		size -= entrySize + sizeOf(old)
	}
	if size > MaxSize {
		return errFull
	}
	values[cell], p.size = value, size
	return nil
}
