package syntax

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/maid/internal/script/program"
)

var floatSyntax = regexp.MustCompile(`^[-+]?(\d+\.\d*|\.\d+)([eE][-+]?\d+)?$`)

// LooksLikeNumber reports whether a word can only be meant as a number.
func LooksLikeNumber(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsDigit(first) || strings.ContainsRune("+-.#−", first)
}

// ParseNumber reads a decimal or hex integer, a colour or a float.
func ParseNumber(word string) (program.Operand, error) {
	if digits, isColour := strings.CutPrefix(word, "#"); isColour {
		return parseColour(digits)
	}
	if strings.Contains(word, ".") && floatSyntax.MatchString(word) {
		return parseFloat(word)
	}
	digits, negative := strings.CutPrefix(strings.ToLower(word), "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	base := 10
	if hex, isHex := strings.CutPrefix(digits, "0x"); isHex {
		digits, base = hex, 16
	}
	n, err := strconv.ParseUint(digits, base, 32)
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return program.Operand{}, notA("number", word, "one such as -12, 0x1f, #ff00ff or 1.5")
	case err != nil || (negative && n > -math.MinInt32):
		return program.Operand{}, tooLarge(word, "32 bits: expected -2147483648 to 4294967295")
	case negative:
		n = -n
	}
	return program.Operand{Value: int32(n)}, nil
}

func parseColour(digits string) (program.Operand, error) {
	rgb, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != len("rrggbb") {
		const expected = "six hex digits, as in #ff00ff (a comment starts with //)"
		return program.Operand{}, notA("colour", "#"+digits, expected)
	}
	return program.Operand{Value: int32(rgb)}, nil
}

func parseFloat(word string) (program.Operand, error) {
	f, err := strconv.ParseFloat(word, 32)
	if err != nil {
		return program.Operand{}, tooLarge(word, "a 32-bit float")
	}
	return program.Operand{Type: program.FloatBits, Value: int32(math.Float32bits(float32(f)))}, nil
}

func notA(kind, word, expected string) error {
	return fmt.Errorf("%s is not a %s: expected %s", program.Quote(word), kind, expected)
}

func tooLarge(word, room string) error {
	return fmt.Errorf("the number %s is too large for %s", program.Quote(word), room)
}
