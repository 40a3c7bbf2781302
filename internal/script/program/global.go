package program

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Cell is a global variable that holds an integer, a float or a string.
type Cell struct {
	Kind  Kind
	Index int32
}

func (c Cell) String() string {
	if c.Kind == Int {
		return fmt.Sprintf("%#x", c.Index)
	}
	return fmt.Sprintf("%v:%#x", c.Kind, c.Index)
}

// Compare orders cells by their kinds, and then by their indices.
func (c Cell) Compare(other Cell) int {
	return cmp.Or(cmp.Compare(c.Kind, other.Kind), cmp.Compare(c.Index, other.Index))
}

// Value is what a cell holds. Only the field of the cell's kind counts.
type Value struct {
	Int   int32
	Float float32
	Text  string // in UTF-8
}

// Global is a cell with a value for it. It is written 0x3f=2, float:9=0.5 or string:12=Hana.
type Global struct {
	Cell
	Value
}

func (g Global) String() string {
	switch g.Kind {
	case Float:
		return fmt.Sprintf("%v=%v", g.Cell, g.Float)
	case String:
		return fmt.Sprintf("%v=%s", g.Cell, g.Text)
	}
	return fmt.Sprintf("%v=%d", g.Cell, g.Int)
}

// UnmarshalText is the reverse of String. It also takes "int:", and either base for any integer.
func (g *Global) UnmarshalText(text []byte) error {
	cell, value, found := strings.Cut(string(text), "=")
	if !found {
		return fmt.Errorf("expected CELL=VALUE, as in 0x3f=2, float:9=0.5 or string:12=Hana, but got %q", text)
	}
	*g = Global{}
	if kind, rest, hasKind := strings.Cut(cell, ":"); hasKind {
		if g.Kind, found = map[string]Kind{"int": Int, "float": Float, "string": String}[kind]; !found {
			return fmt.Errorf("expected int, float or string before the colon, but got %q", kind)
		}
		cell = rest
	}
	index, ok := parseInteger(cell)
	if !ok || index < 0 || index >= MaxCells {
		return fmt.Errorf("expected a cell from 0 to %#x, with 0x before a listing's hexadecimal, but got %q",
			MaxCells-1, cell)
	}
	g.Index = int32(index)
	return g.parseValue(value)
}

func (g *Global) parseValue(text string) error {
	switch g.Kind {
	case Float:
		number, err := strconv.ParseFloat(text, 32)
		if g.Float = float32(number); err != nil {
			return fmt.Errorf("expected a float, but got %q", text)
		}
	case String:
		if g.Text = text; !utf8.ValidString(text) || len(text) > MaxStringSize {
			return fmt.Errorf("expected UTF-8 text of at most %d bytes", MaxStringSize)
		}
	default:
		number, ok := parseInteger(text)
		if g.Int = int32(number); !ok || number < math.MinInt32 || number > math.MaxUint32 {
			return fmt.Errorf("expected an integer of 32 bits, but got %q; see float:CELL and string:CELL", text)
		}
	}
	return nil
}

// parseInteger reads decimal, in which a leading 0 means nothing, or hexadecimal after 0x.
func parseInteger(text string) (number int64, ok bool) {
	base := 10
	if strings.HasPrefix(strings.ToLower(strings.TrimLeft(text, "+-")), "0x") {
		base = 0
	}
	number, err := strconv.ParseInt(text, base, 64)
	return number, err == nil
}
