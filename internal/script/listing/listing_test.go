package listing

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/script/bytecode"
	"example.com/maid/internal/script/opcode"
)

const header = "==Binary Information - do not edit==\nsignature = SYS4422 \nlocal_vars = { 4 1 1 1 1 1 }\n====\n\n"

const example = header + `copy-local-array (local-int 0) [7 ffffffff]
call label_00000060
exit

label_00000060
u0041A7B0 1
show-text 0 "あA"
ret
`

var exampleBytes, _ = hex.DecodeString(strings.Join(strings.Fields(`
	53595334 34323220 04000000 01000000 01000000 01000000 01000000 01000000
	1c000000 01000000 17000000 00000000 18000000 01000000 18000000 64000000
	09000000 00000000 00000000 14000000 8f000000 00000000 09000000 02000000
	71000000 00000000 01000000 6e000000 00000000 00000000 02000000 12000000
	05000000 7d5fbeff ffffffff 02000000 07000000 ffffffff 09000000 05000000`), ""))

func compile(t *testing.T, text string, codePage *charset.Charset) []byte {
	t.Helper()
	p, err := Assemble("x.txt", []byte(text), codePage)
	require.NoError(t, err)
	data, err := bytecode.Encode(p, codePage)
	require.NoError(t, err)
	return data
}

func decompile(t *testing.T, data []byte, codePage *charset.Charset) string {
	t.Helper()
	p, err := bytecode.Decode("X.BIN", data, codePage)
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, Write(&text, p))
	return text.String()
}

func TestTheExampleBothWays(t *testing.T) {
	assert.Equal(t, exampleBytes, compile(t, example, nil))
	assert.Equal(t, example, decompile(t, exampleBytes, nil))
}

func TestWhatTheCommunityToolRejectsOrMisreads(t *testing.T) {
	for _, oldNew := range [][2]string{
		{"\n", "\r\n"},
		{"==Binary", "\ufeff==Binary"},
		{"SYS4422 ", "SYS4422"},
		{"ffffffff", "-1"},
		{"[7", "[0x7"},
		{"\nexit", "\n\texit // the end"},
		{"\nret", "\n/* two\nlines */\nret"},
		{"call label_00000060", "call label_60"},
		{"u0041A7B0", "reset-adv-text-layout"},
	} {
		changed := strings.ReplaceAll(example, oldNew[0], oldNew[1])
		assert.Equal(t, exampleBytes, compile(t, changed, nil), "%q", oldNew[1])
	}
}

func TestNewerListingsGiveTheSameBytes(t *testing.T) {
	for newer, older := range map[string]string{
		"i1a2 (global-int 5)":              "u00428010 (global-int 5)",
		"save-int (global-int 5)":          "u00428010 (global-int 5)",
		"I20C":                             "present",
		"i002":                             "exit",
		"lea (local-ptr 0) (global-int 5)": "u00414A60 (local-ptr 0) (global-int 5)",
		"menu-bind 1 label_50\nlabel_50":   "u00427FD0 1 5",
	} {
		assert.Equal(t, compile(t, header+older, nil), compile(t, header+newer, nil), newer)
	}
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	for line, want := range map[string]string{
		"jmp label_1":        "x.txt:6:5: undefined label",
		`show-text 0 "é"`:    "x.txt:6:14: CP932 has no character U+00E9",
		"mov (local-int 0)":  "x.txt:6:1: mov takes 2 operands",
		"i029":               `x.txt:6:1: unknown mnemonic "i029"`,
		"save-itn 1":         `did you mean "save-int"`,
		"i1a2":               "x.txt:6:1: i1a2 takes 1 operand",
		"sleep 100000000":    "x.txt:6:7: the number",
		"sleep (locl-int 0)": "x.txt:6:8: unknown operand type",
	} {
		_, err := Assemble("x.txt", []byte(header+line), nil)
		assert.ErrorContains(t, err, want)
	}
}

func TestBareOffsetsAreWarnedOf(t *testing.T) {
	p, err := Assemble("x.txt", []byte(header+"add-value-switch-case 1 5\nexit\n"), nil)
	require.NoError(t, err)
	require.Len(t, Warnings(p), 1)
	assert.Contains(t, Warnings(p)[0], "x.txt:6")
}

func TestOtherEncodings(t *testing.T) {
	gbk, err := charset.Named("GBK")
	require.NoError(t, err)
	text := header + "show-text 0 \"你们\"\n"
	data := compile(t, text, gbk)
	assert.True(t, bytes.Contains(data, []byte{0xc4 ^ 0xff, 0xe3 ^ 0xff}))
	assert.Equal(t, text, decompile(t, data, gbk))

	wide := strings.Replace(text, "SYS4422", "SYS5501", 1)
	assert.Equal(t, wide, decompile(t, compile(t, wide, nil), nil))
}

func randomListing(random *rand.Rand, ops []*opcode.Info) string {
	types := strings.Fields("float global-int global-float global-string global-ptr global-string-ptr " +
		"local-int local-float local-string local-ptr local-float-ptr local-string-ptr 0x8003")
	text := header
	for i, op := range ops {
		text += fmt.Sprintf("label_%x\n%s", i, op.Listing)
		for k, operand := range op.Operands {
			switch kind := random.IntN(4); {
			case op.TakesList(k):
				text += fmt.Sprintf(" %x", random.Perm(random.IntN(4)))
			case operand.Role == opcode.RoleTarget && kind > 0:
				text += fmt.Sprintf(" label_%x", random.IntN(len(ops)))
			case kind == 1:
				text += ` "語"`
				for range random.IntN(7) {
					text += fmt.Sprintf(`\x%02x`, 1+random.IntN(255))
				}
			case kind == 2:
				text += fmt.Sprintf(" %x", random.Uint32()>>random.IntN(32))
			default:
				text += fmt.Sprintf(" (%s %x)", types[random.IntN(len(types))], random.Uint32()>>random.IntN(32))
			}
		}
		text += "\n"
	}
	return text
}

func TestRandomProgramsOfEveryOpcodeSurviveARoundTrip(t *testing.T) {
	require.Len(t, opcode.All(), 574)
	for seed := range uint64(20) {
		random, ops := rand.New(rand.NewPCG(seed, 7)), append([]*opcode.Info{}, opcode.All()...)
		random.Shuffle(len(ops), func(i, k int) { ops[i], ops[k] = ops[k], ops[i] })
		first := compile(t, randomListing(random, ops), nil)
		require.Equal(t, first, compile(t, decompile(t, first, nil), nil), "seed %d", seed)
	}
}

func TestACutScriptIsRefusedByName(t *testing.T) {
	for length := range exampleBytes {
		_, err := bytecode.Decode("X.BIN", exampleBytes[:length], nil)
		assert.ErrorContains(t, err, "X.BIN", "%d bytes", length)
	}
}

func FuzzListing(f *testing.F) {
	f.Add(example)
	f.Add(header + "show-text 0 \"a\"\\x22\"b\" /* c */\njcc (global-int 1) 0 -1")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Assemble("x.txt", []byte(text), nil)
		if err != nil {
			return
		}
		if data, err := bytecode.Encode(p, nil); err == nil {
			require.Equal(t, data, compile(t, decompile(t, data, nil), nil))
		}
	})
}

func FuzzBytecode(f *testing.F) {
	f.Add(exampleBytes)
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := bytecode.Decode("X.BIN", data, nil); err == nil {
			tidy := compile(t, decompile(t, data, nil), nil)
			require.Equal(t, tidy, compile(t, decompile(t, tidy, nil), nil))
		}
	})
}
