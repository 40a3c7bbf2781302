// Package listing reads and writes the text form of AGE scripts that modders
// and translators exchange, which docs/listings.md describes.
package listing

import (
	"strings"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

const (
	firstLine   = "==Binary Information - do not edit=="
	lastLine    = "===="
	labelPrefix = "label_"

	mostWarnings = 20 // of one kind, for one script
)

// typeNames are the words in "(name value)".
var typeNames = map[program.Type]string{
	program.FloatBits:           "float",
	program.GlobalInt:           "global-int",
	program.GlobalFloat:         "global-float",
	program.GlobalString:        "global-string",
	program.GlobalIntPointer:    "global-ptr",
	program.GlobalFloatPointer:  "global-float-ptr",
	program.GlobalStringPointer: "global-string-ptr",
	program.LocalInt:            "local-int",
	program.LocalFloat:          "local-float",
	program.LocalString:         "local-string",
	program.LocalIntPointer:     "local-ptr",
	program.LocalFloatPointer:   "local-float-ptr",
	program.LocalStringPointer:  "local-string-ptr",
	0x8003:                      "0x8003",
	0x8005:                      "0x8005",
	0x8009:                      "0x8009",
	0x800b:                      "0x800b",
}

// charsetOf returns the set in which a listing spells the strings of an opcode.
func charsetOf(p *program.Program, code opcode.Code) *charset.Charset {
	if code.DrawsNoText() {
		return p.Charset.Undrawn()
	}
	return p.Charset
}

// Is reports whether a line near the start of data belongs to a listing's header.
func Is(data []byte) bool {
	const reach = 64 << 10
	// A character that the cut halves only spoils the last line.
	text, _ := program.Text(data[:min(len(data), reach)])
	for line := range program.Lines(strings.ToLower(text)) {
		line = strings.Join(strings.Fields(line), "")
		if strings.HasPrefix(line, "==binaryinformation") || strings.HasPrefix(line, "signature=") {
			return true
		}
	}
	return false
}
