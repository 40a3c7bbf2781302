package translation

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/listing"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// placeOrID matches an id, SCRIPT:LINE or SCRIPT+0xOFFSET, and a line by itself.
var placeOrID = regexp.MustCompile(`^(?:(.*):)?(\d{1,9})$|^(.*)\+0x([0-9a-f]{1,7})$`)

// ScriptIn returns the script that an id or a place names, if it names one.
func ScriptIn(entry string) []string {
	match := placeOrID.FindStringSubmatch(entry)
	switch {
	case match == nil:
		return []string{scriptOf(entry)}
	case match[1]+match[3] != "":
		return []string{scriptName(match[1] + match[3])}
	}
	return nil
}

// Find returns the entry that has an id, or the first page that ends at or after a place. The lines
// of a compiled script are those of its listing.
func (p *Project) Find(entry string) (*Entry, error) {
	scripts, err := p.only()
	if err != nil {
		return nil, err
	}
	s := scripts[max(0, slices.IndexFunc(scripts, func(s *script) bool { return s.candidate.Start == nil }))]
	entries, wanted := p.Entries(), func(e *Entry) bool { return e.ID == entry }
	switch match := placeOrID.FindStringSubmatch(entry); {
	case match == nil:
	case hasLiterals(s.Entry()) && match[2] != "":
		file := scriptName(cmp.Or(match[1], s.Entry().Name))
		number, _ := strconv.Atoi(match[2])
		wanted = func(e *Entry) bool {
			return e.operand == inSource && e.literals[0].Role != syntax.Speaker &&
				scriptName(e.Place.File) == file && isPathOf(match[1], e.Place.File) && e.Place.Line >= number
		}
	default:
		index, err := indexAt(s.Entry(), match[2], match[4])
		if err != nil {
			return nil, err
		}
		entries, wanted = s.entries, func(e *Entry) bool { return e.isPage() && e.to > index }
	}
	if i := slices.IndexFunc(entries, wanted); i >= 0 {
		return entries[i], nil
	}
	return nil, fmt.Errorf("%s has no entry at %s", s.candidate.Name, program.Quote(entry))
}

// isPathOf reports whether a file is in the folder that a name has before it, if it has one.
func isPathOf(name, file string) bool {
	folder := filepath.Dir(name)
	return folder == "." || strings.HasSuffix(winpath.Fold(filepath.Dir(file)), winpath.Fold(folder))
}

// indexAt returns the first instruction at or after a line or, without one, an offset.
func indexAt(p *program.Program, line, offset string) (int, error) {
	if line == "" {
		words, _ := strconv.ParseInt(offset, 16, 32) // the pattern has checked both numbers
		index, _ := p.IndexAt(int32(words))
		return index, nil
	}
	if p.Source == "" {
		var text bytes.Buffer
		err := listing.Write(&text, p)
		if err == nil {
			p, err = listing.Assemble(p.Name, text.Bytes(), p.Charset)
		}
		if err != nil {
			return 0, err
		}
	}
	number, _ := strconv.Atoi(line)
	for i, in := range p.Instructions {
		if int(in.Line) >= number {
			return i, nil
		}
	}
	return len(p.Instructions), nil
}
