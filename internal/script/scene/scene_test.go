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

func assemble(data []byte) (*program.Program, error) { return Compile("x.maid", data, Options{}) }

// code returns what a script means, without where it was written.
func code(t *testing.T, text string) (words []any) {
	t.Helper()
	p, err := assemble([]byte(text))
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
	p, err := assemble([]byte(`screen 3 2` + "\n" + `draw 010 0xffffffff #102030 -12 4294967295 -2147483648 "a\"\\\n//" 1.5`))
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
		"drwa 1":                     `x.maid:2:1: unknown mnemonic "drwa": did you mean "draw"?`,
		"erase 1":                    "x.maid:2:1: erase takes 2 operands (first count), but has 1",
		"jmp nowhere":                `x.maid:2:5: undefined label or constant "nowhere"`,
		`text 0 "open`:               "x.maid:2:8: this string has no closing quote",
		"sleep 4294967296":           "x.maid:2:7: the number",
		"sleep -2147483649":          "too large",
		"screen 0 5":                 "x.maid:2:8: a side of the canvas is 0",
		"maid 3":                     "does not know version 3",
		"const 9 1":                  "x.maid:2:7: ",
		"mov 1 2":                    "expected a variable",
		"mov $a[0] 1":                "is not an array",
		"text 0 “hello”":             "straight double quotes",
		"re\u00adlease 1":            `unknown mnemonic "re<U+00AD>lease"`,
		"sleep 1\u200b":              `"1<U+200B>" is not a number`,
		"jmp a\u3164":                `"a<U+3164>"`,
		"# a remark":                 "a comment starts with //",
		"sleep (1)":                  `x.maid:2:7: found "("`,
		"int $a = 1":                 `x.maid:2:8: found "="`,
		"$a = 1":                     `x.maid:2:1: unknown mnemonic "$a": this statement needs "maid 2"`,
		"if $a > 1":                  `x.maid:2:1: unknown mnemonic "if": this statement needs "maid 2"`,
		"mov $a$b":                   `x.maid:2:5: "$a$b" cannot be a variable`,
		"maid 1":                     "x.maid:2:1: the version must be the first instruction",
		"int $a[N]\nconst N 1":       `x.maid:2:8: "N" is not defined yet`,
		"mov $a 1\nint $a":           `x.maid:3:5: "$a" is already in use on line 2`,
		"int $a[2]\nsleep $a[0 + 1]": "x.maid:3:9: expected one value and then ]",
		"text 0 \"\xe9\"":            "UTF-8",
	} {
		_, err := assemble([]byte("present\n" + line))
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
		p, err := assemble([]byte(script))
		require.NoError(t, err)
		assert.Equal(t, want, p.Warnings, script)
	}
}

// A snapshot of anything but a story fits only its script's digest, so these, which the first release gave, must stay.
func TestDigestsStay(t *testing.T) {
	for script, want := range map[string]uint64{
		"": 0x394df3465e630deb,
		`int $a[3];float $f;const FIRST "one";top:;concat $s "{two}" LATE;const LATE "three";` +
			`mov $a[$a[$i]] $a-1;mov $f 1.5;copy-inline-int-array $a [1 top];` +
			`jcc $a[ 2 ]top past;exit;past:`: 0x7d23f98d0aa7a56c,
		`maid 1;global int $g[2] 5;pointer $p;mov $p[0] $g[1];exit`:                   0xd62638742e2f651d,
		`maid 2;int $a[2];text 0 "a{$a[$a[0]]}";const LATE "b";if $a;text 0 LATE;end`: 0x316787bb903306d6,
	} {
		p, err := assemble([]byte(strings.ReplaceAll(script, ";", "\n")))
		require.NoError(t, err)
		assert.Equal(t, want, p.Digest(), script)
	}
}

func TestInstructionsThatVersion1AddsHaveTheirOwnPlaces(t *testing.T) {
	p, err := assemble([]byte("int $a[2]\n  mov $i $a[$i]\n// the end\n"))
	require.NoError(t, err)
	var places []string
	for index := range p.Instructions {
		places = append(places, p.Place(index).String())
	}
	assert.Equal(t, []string{"x.maid:2:10", "x.maid:2:3", "x.maid:3:1"}, places)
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
		p, err := assemble(data)
		if err != nil {
			require.ErrorAs(t, err, new(*program.Error))
			require.True(t, strings.HasPrefix(err.Error(), "x.maid:"), err)
			return
		}
		require.Equal(t, opcode.Exit, p.Instructions[len(p.Instructions)-1].Code)
	})
}
