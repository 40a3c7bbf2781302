package charset

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// WithMap returns the code page with characters put on other codes, as a
// translation does for letters that the game's own lacks. The map is a JSON
// object, or has a pair on each line. A pair is a character, and the code that
// it takes or the character whose code that is.
func (c *Charset) WithMap(text string) (*Charset, error) {
	if c.table == nil {
		return nil, fmt.Errorf("%v has every character, and takes no map", c)
	}
	m := charMap{base: c, codes: map[rune]uint16{}, chars: map[uint16]rune{}}
	read := m.readLines
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		read = m.readJSON
	}
	if err := read(text); err != nil {
		return nil, err
	}
	t := &table{runes: c.table().runes, codes: maps.Clone(c.table().codes)}
	mapped := c.withTable(t)
	mapped.substitutes = map[rune]rune{}
	for code, char := range m.chars {
		if substitute := t.runes[code]; substitute != utf8.RuneError {
			mapped.substitutes[char] = substitute
			if t.codes[substitute] == code {
				delete(t.codes, substitute)
			}
		}
		t.runes[code] = char
	}
	for char, code := range m.codes {
		// Chinese maps are lists of common characters, some of which the code page has after all.
		// Their tools move only those that it lacks, and their fonts have the others in both places.
		_, hasOwn := t.codes[char]
		if !hasOwn || !unicode.Is(unicode.Han, char) || !unicode.Is(unicode.Han, mapped.substitutes[char]) {
			t.codes[char] = code
		}
	}
	undrawn := &table{runes: c.table().runes, codes: maps.Clone(c.table().codes)}
	maps.Copy(undrawn.codes, t.codes)
	mapped.undrawn = c.withTable(undrawn)
	return mapped, nil
}

func (c *Charset) withTable(t *table) *Charset {
	return &Charset{name: c.name + " with its map", leads: c.leads, table: func() *table { return t }}
}

// Undrawn returns the set for strings that the font of a map never draws. There every code is still
// the code page's own character, and a character whose code was given away can still be written.
func (c *Charset) Undrawn() *Charset { return cmp.Or(c.undrawn, c) }

// Substitutes returns, for each character of a map, the one whose code it took. A
// font that matches the map has the first's glyph in the place of the second's.
func (c *Charset) Substitutes() map[rune]rune { return c.substitutes }

// Unmapped returns decoded text as it would be without a map.
func (c *Charset) Unmapped(text string) string {
	return strings.Map(func(char rune) rune {
		if substitute, ok := c.substitutes[char]; ok {
			return substitute
		}
		return char
	}, text)
}

// charMap is a map as it is read.
type charMap struct {
	base  *Charset
	codes map[rune]uint16
	chars map[uint16]rune
}

var (
	mapLine   = regexp.MustCompile(`^(\S+?)[ \t]*[ \t=,;][ \t]*([^ \t]+)(?:[ \t]+#.*)?$`)
	hexCode   = regexp.MustCompile(`^(?i:0x)?([[:xdigit:]]{2}|[[:xdigit:]]{4})$`)
	codePoint = regexp.MustCompile(`^[Uu]\+([[:xdigit:]]{4,6})$`)
)

func (m charMap) readLines(text string) error {
	lineEnds := strings.NewReplacer("\r\n", "\n", "\r", "\n")
	for n, line := range strings.Split(lineEnds.Replace(text), "\n") {
		line = strings.Trim(line, " \t\ufeff")
		if line == "" || line[0] == '#' {
			continue
		}
		err := errors.New("expected a character and its code, as in: é F040")
		if !utf8.ValidString(line) {
			err = errors.New("this is not UTF-8: save the file as UTF-8")
		} else if pair := mapLine.FindStringSubmatch(line); pair != nil {
			err = m.add(pair[1], pair[2])
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", n+1, err)
		}
	}
	return nil
}

func (m charMap) readJSON(text string) error {
	var pairs map[string]string
	if err := json.Unmarshal([]byte(text), &pairs); err != nil {
		return fmt.Errorf("expected a JSON object of strings: %w", err)
	}
	for _, first := range slices.Sorted(maps.Keys(pairs)) {
		if err := m.add(first, pairs[first]); err != nil {
			return err
		}
	}
	return nil
}

func (m charMap) add(first, second string) error {
	// A table file has the code first.
	if hexCode.MatchString(first) {
		first, second = second, first
	}
	char, err := parseChar(first)
	if err != nil {
		return err
	}
	code, err := m.parseCode(second)
	if err != nil || m.base.table().runes[code] == char {
		return err
	}
	rival, taken := m.chars[code]
	earlier, placed := m.codes[char]
	switch {
	case char < utf8.RuneSelf || code < utf8.RuneSelf:
		return errors.New("ASCII cannot be mapped, since scripts compute with it")
	case taken && rival != char:
		return fmt.Errorf("%#U and %#U both take the code %X", rival, char, code)
	case placed && earlier != code:
		return fmt.Errorf("%#U takes both %X and %X", char, earlier, code)
	}
	m.chars[code], m.codes[char] = char, code
	return nil
}

func parseChar(word string) (rune, error) {
	if match := codePoint.FindStringSubmatch(word); match != nil {
		if number, _ := strconv.ParseInt(match[1], 16, 32); utf8.ValidRune(rune(number)) {
			return rune(number), nil
		}
	}
	for _, spelling := range []string{word, norm.NFC.String(word)} {
		if chars := []rune(spelling); len(chars) == 1 && chars[0] != utf8.RuneError {
			return chars[0], nil
		}
	}
	return 0, fmt.Errorf("expected one character, or its number as in U+00E9, but got %q", word)
}

func (m charMap) parseCode(word string) (uint16, error) {
	match := hexCode.FindStringSubmatch(word)
	if match == nil {
		substitute, err := parseChar(word)
		if err != nil {
			return 0, err
		}
		if substitute < utf8.RuneSelf {
			return uint16(substitute), nil
		}
		code, ok := m.base.table().codes[substitute]
		if !ok {
			return 0, fmt.Errorf("%v has no character %#U, so it has no code to give", m.base, substitute)
		}
		return code, nil
	}
	code, _ := strconv.ParseUint(match[1], 16, 16)
	lead, trail := byte(code>>8), byte(code)
	isSingle := lead == 0 && !m.base.leads[trail]
	isPair := m.base.leads[lead] && trail >= 0x40 && trail != 0x7f && trail != 0xff
	if !isSingle && !isPair {
		return 0, fmt.Errorf("%s is not a code in %v", word, m.base)
	}
	return uint16(code), nil
}
