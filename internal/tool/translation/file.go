package translation

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/program"
)

// File is a translator's PO or CSV file.
type File struct {
	Path  string
	Units []*Unit

	format  fileFormat
	header  []string // a PO file's first entry as it stood, or the CSV columns that a user added
	trailer []string // the comments after a PO file's last entry
	byID    map[string]*Unit

	statedLanguage string // in a PO file's header
}

// Unit is an entry as a file has it.
type Unit struct {
	ID, Place, Speaker  string
	Source, Translation string
	Status              Status
	Note                string // maid's, on an entry that has no place

	line int
	extras

	// Of a script's own unit.
	isName   bool // it is a speaker's
	isSpoken bool // its speaker is written in the source, and not found by a run
}

// extras are what people and their tools have added to a unit.
type extras struct {
	kept     []string // comment lines, or the cells of the added columns
	flags    []string // of a PO file, but for fuzzy
	previous []string // the lines of a PO file that give an earlier source, without their marks
}

func (u *Unit) holdsWork() bool {
	return u.Translation != "" || u.flags != nil || !isBlank(strings.Join(u.kept, ""))
}

func (u *Unit) isUsed() bool { return u.Status == Current && u.Translation != "" }

// Status says whether a unit's translation is to be used.
type Status string

// The statuses, as a CSV file spells them.
const (
	Current       Status = ""
	Fuzzy         Status = "fuzzy"    // it awaits review, as after its source has changed
	Obsolete      Status = "obsolete" // the scripts no longer have its source
	ObsoleteFuzzy Status = "obsolete fuzzy"
)

func (s Status) isFuzzy() bool    { return s == Fuzzy || s == ObsoleteFuzzy }
func (s Status) isObsolete() bool { return s == Obsolete || s == ObsoleteFuzzy }

func (s Status) madeObsolete() Status {
	if s.isFuzzy() {
		return ObsoleteFuzzy
	}
	return Obsolete
}

type fileFormat struct {
	read    func(f *File, text string) error
	write   func(f *File, w io.Writer) error
	isSheet bool
}

var formats = map[string]fileFormat{
	".po":  {readPO, writePO, false},
	".pot": {readPO, writePO, false},
	".csv": {readCSV, writeCSV, true},
}

// ErrEnding is the cause when a file's name tells no format.
var ErrEnding = errors.New("expected a name that ends in .po or .csv")

// NewFile returns an empty file, of the format that its name ends in.
func NewFile(path string) (*File, error) {
	format, ok := formats[strings.ToLower(filepath.Ext(path))]
	if !ok {
		return nil, fmt.Errorf("%s: %w", path, ErrEnding)
	}
	return &File{Path: path, format: format, byID: map[string]*Unit{}}, nil
}

// Parse returns the translation in a file's bytes. Its name tells the format, and perhaps the language.
func Parse(name string, data []byte) (*File, error) {
	f, err := NewFile(name)
	if err == nil {
		err = f.parse(data)
	}
	if err == nil && len(f.Units) == 0 {
		err = fmt.Errorf("%s holds no entry", name)
	}
	return f, err
}

// Read is [Parse] for a file on the disk.
func Read(path string) (*File, error) {
	if _, err := NewFile(path); err != nil {
		return nil, err
	}
	data, err := winpath.OnDisk(path).Read(program.MaxFileSize)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Load reads the file at its path, which may be empty.
func (f *File) Load() error {
	data, err := winpath.OnDisk(f.Path).Read(program.MaxFileSize)
	if err != nil {
		return err
	}
	return f.parse(data)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (f *File) parse(data []byte) error {
	text, err := program.Text(data)
	if err != nil {
		return fmt.Errorf("%s: %w", f.Path, err)
	}
	text = lineEnds.Replace(text)
	for n, line := range strings.Split(text, "\n") {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return f.errorf(n+1, `this is not text in UTF-8: save the file so, as Excel's "CSV UTF-8" does`)
		}
	}
	if isBlank(text) {
		return nil
	}
	return f.format.read(f, text)
}

// Write writes the file's content.
func (f *File) Write(w io.Writer) error { return f.format.write(f, w) }

func (f *File) placeOf(line int) program.Place {
	return program.Place{File: f.Path, Line: line, Column: 1}
}

func (f *File) errorf(line int, format string, args ...any) error {
	return &program.Error{Place: f.placeOf(line), Err: fmt.Errorf(format, args...)}
}

func (f *File) add(u *Unit) error {
	if first, taken := f.byID[u.ID]; taken {
		return f.errorf(u.line, "the entry %s is here a second time, after line %d", u.ID, first.line)
	}
	f.byID[u.ID] = u
	f.Units = append(f.Units, u)
	return nil
}
