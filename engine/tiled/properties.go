package tiled

import (
	"strconv"
	"strings"

	"example.com/maid/components"
)

// Properties are custom properties, by name, as the file spells their values. A member of a
// class goes by "name.member", and an item of a list by "name.0". A property that is
// missing, or is of another kind, reads as zero.
type Properties map[string]string

// Bool returns a truth value.
func (p Properties) Bool(name string) bool { return p[name] == "true" }

// Int returns a whole number, or the id of an object.
func (p Properties) Int(name string) int {
	n, _ := strconv.Atoi(p[name])
	return n
}

// Float returns any number.
func (p Properties) Float(name string) float32 {
	n, _ := strconv.ParseFloat(p[name], 32)
	return float32(n)
}

// Color returns a colour.
func (p Properties) Color(name string) components.ARGB {
	c, _ := parseColor(p[name])
	return c
}

func parseColor(text string) (_ components.ARGB, ok bool) {
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == len("rrggbb") {
		digits = "ff" + digits
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != len("aarrggbb") {
		return 0, false
	}
	return components.ARGB(n), true
}

// properties returns those of some elements, of which the later ones win. It is nil if there are none.
func (l *loader) properties(of ...*element) Properties {
	all := Properties{}
	for _, e := range of {
		l.addProperties(all, "", e)
	}
	if len(all) == 0 {
		return nil
	}
	return all
}

func (l *loader) addProperties(to Properties, prefix string, e *element) {
	for p := range e.child("properties").each("property") {
		l.addProperty(to, prefix+p.text("name"), p)
	}
}

func (l *loader) addProperty(to Properties, name string, p *element) {
	if !l.spend(p, 1+len(name)/64) {
		return
	}
	switch {
	case p.has("value"):
		to[name] = p.text("value")
	case p.text("type") == "class":
		l.addProperties(to, name+".", p)
	case p.text("type") == "list":
		for i, item := range p.children {
			l.addProperty(to, name+"."+strconv.Itoa(i), item)
		}
	default:
		to[name] = string(p.content)
	}
}
