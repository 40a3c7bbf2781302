package tiled

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/maid/components"
	"example.com/maid/internal/disk/winpath"
)

// document is one file. All those of a map share their first fault.
type document struct {
	path  winpath.Path
	fault *error
}

// element is one of a TMX file. A JSON file is turned into these too. Asking it for
// a value that is wrong notes a fault, and gives a harmless one. A nil element has nothing.
type element struct {
	name       string
	attributes []attribute
	children   []*element
	content    []byte

	in   *document
	line int
}

type attribute struct{ name, value string }

// fail notes a fault with its place, unless there was an earlier one.
func (e *element) fail(format string, values ...any) {
	if *e.in.fault == nil {
		*e.in.fault = fmt.Errorf("%s:%d: %w", e.in.path, e.line, fmt.Errorf(format, values...))
	}
}

func (e *element) child(name string) *element {
	for c := range e.each(name) {
		return c
	}
	return nil
}

// each yields the children of a name, until there is a fault.
func (e *element) each(name string) iter.Seq[*element] {
	return func(yield func(*element) bool) {
		for i := 0; e != nil && i < len(e.children) && *e.in.fault == nil; i++ {
			if c := e.children[i]; c.name == name && !yield(c) {
				return
			}
		}
	}
}

func (e *element) has(name string) bool { return e.find(name) >= 0 }

func (e *element) find(name string) int {
	if e == nil {
		return -1
	}
	return slices.IndexFunc(e.attributes, func(a attribute) bool { return a.name == name })
}

func (e *element) text(name string) string {
	if at := e.find(name); at >= 0 {
		return e.attributes[at].value
	}
	return ""
}

// class has had two names.
func (e *element) class() string { return cmp.Or(e.text("class"), e.text("type")) }

// within returns a number between two others, or a usual one if there is none.
func (e *element) within(name string, usual, least, most float64) float64 {
	if !e.has(name) {
		return usual
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(e.text(name)), 64)
	switch {
	case err != nil && !errors.Is(err, strconv.ErrRange) || math.IsNaN(n):
		e.fail("the %s's %s, %.40q, is no number", e.name, name, e.text(name))
	case n < least || n > most:
		e.fail("the %s's %s, %.40s, is outside the limit: it must be from %.0f to %.0f",
			e.name, name, e.text(name), least, most)
	default:
		return n
	}
	return usual
}

// number is within for a length or a place.
func (e *element) number(name string, usual float64) float64 {
	return e.within(name, usual, -farthest, farthest)
}

func (e *element) whole(name string, usual, least, most int) int {
	n := e.within(name, float64(usual), float64(least), float64(most))
	if n != math.Floor(n) {
		e.fail("the %s's %s, %v, is no whole number", e.name, name, n)
	}
	return int(n)
}

// needed is whole for a number that must be there.
func (e *element) needed(name string, least, most int) int {
	if !e.has(name) {
		e.fail("the %s has no %s", e.name, name)
	}
	return e.whole(name, least, least, most)
}

func (e *element) flag(name string, usual bool) bool {
	if !e.has(name) {
		return usual
	}
	set, err := strconv.ParseBool(e.text(name))
	if err != nil {
		e.fail("the %s's %s, %.40q, is neither 0 nor 1", e.name, name, e.text(name))
	}
	return set
}

func (e *element) color(name string, usual components.ARGB) components.ARGB {
	if e.text(name) == "" {
		return usual
	}
	c, ok := parseColor(e.text(name))
	if !ok {
		e.fail("the %s's %s, %.40q, is no colour", e.name, name, e.text(name))
	}
	return c
}

// oneOf returns one of some words. The first is the usual one.
func (e *element) oneOf(name string, words ...string) string {
	word := cmp.Or(e.text(name), words[0])
	if !slices.Contains(words, word) {
		e.fail("the %s's %s is %.40q, and maid knows only %s", e.name, name, word, strings.Join(words, ", "))
		return words[0]
	}
	return word
}

// parseXML returns a file's outermost element.
func (l *loader) parseXML(in *document, text []byte) *element {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	open := []*element{{in: in}}
	for l.fault == nil {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		top := open[len(open)-1]
		switch t := token.(type) {
		case xml.StartElement:
			open = append(open, l.openElement(top, t, line, len(open)))
		case xml.CharData:
			top.content = append(top.content, t...)
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) == 1 {
				return top
			}
		case nil:
			top.line, _ = decoder.InputPos()
			if syntax, is := errors.AsType[*xml.SyntaxError](err); is {
				err = errors.New(syntax.Msg)
			}
			top.fail("the XML is damaged: %w", err)
		}
	}
	return nil
}

func (l *loader) openElement(parent *element, start xml.StartElement, line, depth int) *element {
	e := &element{name: start.Name.Local, in: parent.in, line: line}
	for _, a := range start.Attr {
		e.attributes = append(e.attributes, attribute{a.Name.Local, a.Value})
	}
	if e.name == "tile" && (parent.name == "data" || parent.name == "chunk") { // a cell, which is kept as CSV has it
		parent.content = append(append(parent.content, cmp.Or(e.text("gid"), "0")...), ',')
	} else if l.admit(e, depth) {
		parent.children = append(parent.children, e)
	}
	return e
}
