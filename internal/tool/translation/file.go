package translation

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/program"
)

// File is a translator's PO or CSV file.
type File struct {
	Path  string
	Units []*Unit

	format fileFormat
	header []string // a PO file's first entry as it stood, or the CSV columns that a user added
	byID   map[string]*Unit

	statedLanguage string // in a PO file's header
}

// Unit is an entry as a file has it.
type Unit struct {
	ID, Place, Speaker  string
	Source, Translation string
	Status              Status
	Note                string // maid's, on an entry that has no place

	line int
	kept []string // a user's comment lines, or the cells of the added columns
}

// Status says whether a unit's translation is to be used.
type Status string

// The statuses, as a CSV file spells them.
const (
	Current  Status = ""
	Fuzzy    Status = "fuzzy"    // it awaits review, as after its source has changed
	Obsolete Status = "obsolete" // the scripts no longer have its source
)

type fileFormat struct {
	read  func(f *File, text string) error
	write func(f *File, w io.Writer) error
}

var formats = map[string]fileFormat{
	".po":  {readPO, writePO},
	".pot": {readPO, writePO},
	".csv": {readCSV, writeCSV},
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

// Update makes the file list some units, each with what the file had for its id.
// Of the rest, those for which replaced is false stay as they are. The others
// go, unless they hold someone's work: a unit in whose place a new one stands
// hands it on as fuzzy, and any other becomes obsolete.
func (f *File) Update(units []*Unit, replaced func(*Unit) bool) {
	fresh := map[string]*Unit{}
	newcomers := map[string]*Unit{} // by place
	for _, u := range units {
		fresh[u.ID] = u
		if old := f.byID[u.ID]; old != nil {
			u.takeOver(old)
		} else if u.Place != "" {
			newcomers[u.Place] = u
		}
	}
	var others, obsolete []*Unit
	for _, old := range f.Units {
		switch heir := newcomers[old.Place]; {
		case fresh[old.ID] != nil:
		case !replaced(old):
			others = append(others, old)
		case old.Translation == "" && isBlank(strings.Join(old.kept, "")):
		case heir != nil && old.Status != Obsolete:
			heir.takeOver(old)
			heir.Status = Fuzzy
			delete(newcomers, old.Place)
		default:
			old.Status = Obsolete
			obsolete = append(obsolete, old)
		}
	}
	f.Units = slices.Concat(others, units, obsolete)
	slices.SortStableFunc(f.Units[:len(others)+len(units)], func(a, b *Unit) int {
		return strings.Compare(scriptOf(a.ID), scriptOf(b.ID))
	})
	clear(f.byID)
	for _, u := range f.Units {
		f.byID[u.ID] = u
	}
}

func (u *Unit) takeOver(old *Unit) {
	u.Translation, u.kept = old.Translation, old.kept
	if old.Status == Fuzzy {
		u.Status = Fuzzy
	}
}
