package syntax

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCommentsAreLeftOutAndStringsAreNot(t *testing.T) {
	for _, code := range []string{
		``, `maid 2`, `  end`, `$a = ($b / 2)`, `draw [1 2] $x[3]`,
		`say "http://example.com"`, `say "a \" // b"`, `say "a \\"`, `say "{{" "// }}"`,
		`say "{$a + "//"} // {$b}"`, `say "{$a + \"//\"}"`, `say "{i}a // b{/i}"`,
		`character hana "Hana" pictures "art//{}.png"`, `text 0 "{ // a brace of version 1"`,
	} {
		for _, comment := range []string{``, `//secret`, ` // "secret`, "\t// {secret} // \"more\""} {
			assert.Equal(t, "\n"+code+"\n\n", WithoutComments("// first\r\n"+code+comment+"\r//last"), comment)
		}
	}
}
