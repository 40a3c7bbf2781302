// Namegen writes names.txt: each language's tag, and its name for itself.
package main

import (
	"fmt"
	"log"
	"os"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language/display"
)

func main() {
	var text []byte
	for _, tag := range display.Self.Supported.Tags() {
		name := display.Self.Name(tag)
		if tag.String() == "sr-Latn" {
			name = "srpski" // which x/text takes for Serbo-Croatian
		}
		if name != "" {
			first, size := utf8.DecodeRuneInString(name)
			text = fmt.Appendf(text, "%v %c%s\n", tag, unicode.ToTitle(first), name[size:])
		}
	}
	text = fmt.Appendln(text, "nb Norsk bokmål") // which it lists as "no"
	if err := os.WriteFile("names.txt", text, 0o644); err != nil {
		log.Fatal(err)
	}
}
