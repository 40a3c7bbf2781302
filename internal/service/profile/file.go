package profile

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/script/program"
)

// Version is that of the files that Save writes.
const Version = 1

// maxFileSize leaves room for JSON, which may spend six bytes on one.
const maxFileSize = 8 * MaxSize

// stored is a profile as its JSON file has it.
type stored struct {
	stamp
	Integers    map[int32]int32  `json:"integers,omitempty"`
	Strings     map[int32]string `json:"strings,omitempty"`
	OpenedIDs   []int32          `json:"opened_ids,omitempty"`
	OpenedNames []string         `json:"opened_names,omitempty"`
}

// stamp is all that the versions have in common.
type stamp struct {
	Version int `json:"maid_profile"`
}

// DefaultPath returns where the profile of the game or script at source
// belongs, in the user's configuration folder. The empty source is the demo.
func DefaultPath(source string) (string, error) {
	folder, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("no folder for the profile: %w", err)
	}
	name := "demo"
	if source != "" {
		if source, err = filepath.Abs(source); err != nil {
			return "", err
		}
		if target, err := filepath.EvalSymlinks(source); err == nil {
			source = target
		}
		// The hash tells apart games whose folders have one name.
		hash := sha256.Sum256([]byte(source))
		name = fmt.Sprintf("%.40s-%x", strings.Trim(filepath.Base(source), `/\`), hash[:4])
	}
	return filepath.Join(folder, "maid", "profiles", name+".json"), nil
}

// Load reads the profile at path, or returns an empty one if there is no such
// file. After an error, the caller must not save over that file.
func Load(path string) (*Profile, error) {
	data, err := readFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return New(), nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the profile: %w", err)
	}
	p, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %s; the file is kept as it is: mend it, or move it away to start afresh", program.Printable(path), program.Printable(err.Error()))
	}
	return p, nil
}

func readFile(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() > maxFileSize:
		return nil, fmt.Errorf("%s: expected an ordinary file of at most %d MiB", program.Printable(path), maxFileSize>>20)
	}
	return os.ReadFile(path)
}

func parse(data []byte) (*Profile, error) {
	text, err := program.Text(data)
	if err != nil || !utf8.ValidString(text) {
		return nil, errors.New("the profile is damaged: it is not text in UTF-8")
	}
	var file stored
	if err := json.Unmarshal([]byte(text), &file.stamp); err != nil {
		return nil, damaged(text, err)
	}
	if file.Version > Version {
		return nil, fmt.Errorf("the profile has version %d, from a newer maid: expected %d", file.Version, Version)
	}
	if file.Version != Version {
		return nil, fmt.Errorf(`the profile is damaged, or is not one: expected "maid_profile": %d`, Version)
	}
	// A misspelt member would be lost with the next save.
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&file); err != nil {
		return nil, damaged(text, err)
	}
	return file.profile()
}

func damaged(text string, err error) error {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset, err = mismatch.Offset, fmt.Errorf("unexpected %s", mismatch.Value)
	} else {
		return fmt.Errorf("the profile is damaged: %w", err)
	}
	return fmt.Errorf("the profile is damaged on line %d: %w", 1+strings.Count(text[:min(int(offset), len(text))], "\n"), err)
}

func (s stored) profile() (*Profile, error) {
	p := New()
	for cell, value := range s.Integers {
		if err := p.setInteger(cell, value); err != nil {
			return nil, err
		}
	}
	for cell, value := range s.Strings {
		if err := p.setString(cell, value); err != nil {
			return nil, err
		}
	}
	for _, id := range s.OpenedIDs {
		p.MarkOpened(program.Resource{ID: id})
	}
	for _, name := range s.OpenedNames {
		p.MarkOpened(program.Resource{Name: name})
	}
	return p, nil
}

// Save writes the profile to path, whole or not at all.
func (p *Profile) Save(guard *outfile.Guard, path string) error { return guard.Write(path, p.write) }

func (p *Profile) write(w io.Writer) error {
	file := stored{stamp: stamp{Version}, Integers: p.integers, Strings: p.strings}
	for r := range p.opened {
		if r.Name == "" {
			file.OpenedIDs = append(file.OpenedIDs, r.ID)
		} else {
			file.OpenedNames = append(file.OpenedNames, r.Name)
		}
	}
	slices.Sort(file.OpenedIDs)
	slices.Sort(file.OpenedNames)
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(file)
}
