package savefile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Settings is the lines of a SYS4REG.INI. Those that are not set stay as they are.
// The zero value is an empty file.
type Settings struct{ lines []string }

// ReadSettings takes a file as the original or a text editor saved it.
func ReadSettings(file []byte) (*Settings, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	isBreak := func(r rune) bool { return r == '\r' || r == '\n' }
	return &Settings{strings.FieldsFunc(string(text), isBreak)}, err
}

// Bytes returns the file.
func (s *Settings) Bytes() []byte { return []byte(strings.Join(s.lines, "\r\n") + "\r\n") }

// Get returns a key's number, or otherwise if the file has none.
func (s *Settings) Get(section, key string, otherwise int32) (int32, error) {
	line, _ := s.find(section, key)
	if line < 0 {
		return otherwise, nil
	}
	_, value := splitSetting(s.lines[line])
	n, err := strconv.ParseInt(value, 10, 32)
	if err != nil {
		return otherwise, fmt.Errorf("%s in [%s] is %.20q, not a whole number", key, section, value)
	}
	return int32(n), nil
}

// Has reports whether the file has a key.
func (s *Settings) Has(section, key string) bool {
	line, _ := s.find(section, key)
	return line >= 0
}

// Set changes a key, or adds it.
func (s *Settings) Set(section, key string, value int32) {
	text := fmt.Sprintf("%s=%d", key, value)
	switch line, sectionEnd := s.find(section, key); {
	case line >= 0:
		s.lines[line] = text
	case sectionEnd >= 0:
		s.lines = slices.Insert(s.lines, sectionEnd, text)
	default:
		s.lines = append(s.lines, "["+section+"]", text)
	}
}

// find returns a key's line or, failing that, the line after its section. The other is -1.
func (s *Settings) find(section, key string) (line, sectionEnd int) {
	sectionEnd = -1
	inside := false
	for i, text := range s.lines {
		name, _ := splitSetting(text)
		if strings.HasPrefix(name, "[") {
			inside = strings.EqualFold(strings.Trim(name, "[] \t"), section)
		}
		if inside && strings.EqualFold(name, key) {
			return i, -1
		}
		if inside {
			sectionEnd = i + 1
		}
	}
	return -1, sectionEnd
}

func splitSetting(line string) (name, value string) {
	if comment := strings.IndexAny(line, ";#"); comment >= 0 {
		line = line[:comment]
	}
	name, value, _ = strings.Cut(line, "=")
	return strings.TrimSpace(name), strings.Trim(strings.TrimSpace(value), `"`)
}
