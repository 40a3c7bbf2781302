package scene

import (
	"image"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

const sample = `maid 1
screen 64 48
const PINK #ff00ff
load "a b.png" 1 PINK // a comment
again:
add $i $i 0x1f
jcc $i again -1
`

// code returns what a script means, without where it was written.
func code(t *testing.T, text string) (words []any) {
	t.Helper()
	p, err := Assemble("x.maid", []byte(text))
	require.NoError(t, err)
	for i, in := range p.Instructions {
		words = append(words, in.Code, p.Operands(i))
	}
	return append(words, p.Screen)
}

func TestHowAScriptIsTypedOrSavedChangesNothing(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	require.NoError(t, err)
	for _, variant := range []string{
		strings.ReplaceAll(sample, "\n", "\r\n"), "\ufeff" + sample, utf16, strings.ToUpper(sample),
		strings.TrimSpace(sample),
		strings.ReplaceAll(sample, " ", "\t"), strings.ReplaceAll(sample, " ", " , "),
		strings.ReplaceAll(sample, " ", "\u3000"),
		strings.ReplaceAll(sample, "\n", "  \n\n    "), strings.Replace(sample, "load", "set-texture", 1),
		sample + "exit",
	} {
		assert.Equal(t, code(t, sample), code(t, variant), "%q", variant)
	}
}

func TestLiterals(t *testing.T) {
	p, err := Assemble("x.maid",
		[]byte(`screen 3 2`+"\n"+`draw 010 0xffffffff #102030 -12 4294967295 -2147483648 "a\"\\\n//" 1.5`))
	require.NoError(t, err)
	var values []int32
	for _, o := range p.Operands(0) {
		values = append(values, o.Value)
	}
	assert.Equal(t, []int32{10, -1, 0x102030, -12, -1, -2147483648, 0, 0x3fc00000}, values)
	assert.Equal(t, []string{`a"\\n//`}, p.Strings)
	assert.Equal(t, image.Pt(3, 2), p.Screen)
	assert.Equal(t, opcode.Exit, p.Instructions[1].Code)
}

func TestMistakesAreNamedWithTheirPlace(t *testing.T) {
	for line, want := range map[string]string{
		"drwa 1":            `x.maid:2:1: unknown mnemonic "drwa": did you mean "draw"?`,
		"erase 1":           "x.maid:2:1: erase takes 2 operands (first count), but has 1",
		"jmp nowhere":       `x.maid:2:5: undefined label or constant "nowhere"`,
		`text 0 "open`:      "x.maid:2:8: this string has no closing quote",
		"sleep 4294967296":  "x.maid:2:7: the number",
		"sleep -2147483649": "too large",
		"screen 0 5":        "x.maid:2:8: a side of the canvas is 0",
		"maid 3":            "does not know version 3",
		"const 9 1":         "x.maid:2:7: ",
		"mov 1 2":           "expected a variable",
		"mov $a[0] 1":       "is not an array",
		"text 0 “hello”":    "straight double quotes",
		"re\u00adlease 1":   `unknown mnemonic "re<U+00AD>lease"`,
		"sleep 1\u200b":     `"1<U+200B>" is not a number`,
		"jmp a\u3164":       `"a<U+3164>"`,
		"# a remark":        "a comment starts with //",
		"text 0 \"\xe9\"":   "UTF-8",
	} {
		_, err := Assemble("x.maid", []byte("present\n"+line))
		assert.ErrorContains(t, err, want, line)
	}
}

func TestAVariableThatIsOnlyReadIsNamed(t *testing.T) {
	const never = " is read, but never written"
	for script, want := range map[string][]string{
		"mov $Lives 3\nmov $z 1\nsleep $lifes\nsleep $lifes": {
			`x.maid:3:7: "$lifes"` + never + `: did you mean "$Lives"?`,
		},
		"int $a[3]\nsleep $a[$i]": {`x.maid:2:7: "$a"` + never, `x.maid:2:10: "$i"` + never},

		"sleep $late\nmov $LATE 1":                             nil,
		"global int $gold 5\nsleep $gold":                      nil,
		"int $unused":                                          nil,
		"int $a[3]\nmov $i 1\nmov $a[$i] 2\nsleep $a[0]":       nil,
		"pointer $p\nlookup-array $p $a 0\nmov $p 1\nsleep $a": nil,
	} {
		p, err := Assemble("x.maid", []byte(script))
		require.NoError(t, err)
		assert.Equal(t, want, p.Warnings, script)
	}
}

func TestIs(t *testing.T) {
	for text, want := range map[string]bool{
		sample: true, "// Scene 1\nscreen 4 4\ndrwa 1": true, "text 0 \"Hello\"": true,
		"": false, "Hana:\nWait\n": false, "Wait for me!\nDraw your sword.": false, "maid-input 1\n0 end": false,
	} {
		assert.Equal(t, want, Is([]byte(text)), text)
	}
}

func FuzzAssemble(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte("int $a[3]\nglobal string $s[2] 5\ncopy-inline-int-array $a [1 2]\nconcat $s[$a[$i]] \"x\\\"\" 1.5e3"))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := Assemble("x.maid", data)
		if err != nil {
			require.ErrorAs(t, err, new(*program.Error))
			require.True(t, strings.HasPrefix(err.Error(), "x.maid:"), err)
			return
		}
		require.Equal(t, opcode.Exit, p.Instructions[len(p.Instructions)-1].Code)
	})
}
