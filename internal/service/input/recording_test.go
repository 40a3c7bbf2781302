package input

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	textunicode "golang.org/x/text/encoding/unicode"

	"example.com/maid/components"
)

const sample = `maid-input 1
fps 30
seed 0
size 320x240
rules age

// Turn two pages.
10 click 5 -6
10 tap enter
20 down 0x45  # by scan code
21 wheel down
90 end
`

func parse(t *testing.T, text string) *Recording {
	t.Helper()
	r, err := Parse("in.txt", strings.NewReader(text))
	require.NoError(t, err)
	return r
}

func write(t *testing.T, r *Recording) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, r.Write(&out))
	return out.String()
}

func TestParse(t *testing.T) {
	r := parse(t, sample)
	assert.Equal(t, Header{FPS: 30, Seed: new(uint32(0)), Size: image.Pt(320, 240), Rules: "age"}, r.Header)
	assert.Equal(t, 90, r.Last)
	assert.Equal(t, slices.Concat(components.Click(5, -6), components.Tap(components.KeyEnter)), r.Events(10))
	assert.Empty(t, r.Events(11))
	assert.Equal(t, []components.Event{{Kind: components.KeyDown, Key: 0x45}}, r.Events(20))
	assert.Equal(t, []components.Event{{Kind: components.WheelTurn, Wheel: -120}}, r.Events(21))
}

func TestKeyNamesMatchTheScanCodes(t *testing.T) {
	for name, key := range map[string]components.Key{
		"escape": components.KeyEscape, "backspace": components.KeyBackspace, "enter": components.KeyEnter,
		"ctrl": components.KeyLeftCtrl, "z": components.KeyZ, "space": components.KeySpace,
		"page-up": components.KeyPageUp, "page-down": components.KeyPageDown,
		"up": components.KeyArrowUp, "down": components.KeyArrowDown,
		"left": components.KeyArrowLeft, "right": components.KeyArrowRight,
	} {
		assert.Equal(t, name, control(key).String())
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, err := textunicode.UTF16(textunicode.LittleEndian, textunicode.UseBOM).NewEncoder().String(sample)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"crlf":             strings.ReplaceAll(sample, "\n", "\r\n"),
		"cr":               strings.ReplaceAll(sample, "\n", "\r"),
		"byte-order mark":  "\ufeff" + sample,
		"utf-16":           utf16,
		"upper case":       strings.ToUpper(sample),
		"tabs":             strings.ReplaceAll(sample, " ", "\t"),
		"commas":           strings.ReplaceAll(sample, " ", ", "),
		"wide spaces":      strings.ReplaceAll(sample, " ", "\u3000"),
		"no final newline": strings.TrimSpace(sample),
		"spaced size":      strings.Replace(sample, "320x240", "320 x 240", 1),
		"leading zeros":    strings.ReplaceAll(sample, "\n10 ", "\n010 "),
	} {
		assert.Equal(t, parse(t, sample), parse(t, text), name)
	}
}

func TestEveryControlSurvivesWriting(t *testing.T) {
	var r Recording
	for c := range control(len(controlNames)) {
		r.Add(int(c), c.event(true), c.event(false))
	}
	r.Add(1000)
	assert.Equal(t, &r, parse(t, write(t, &r)))
}

func TestNewerWordsRaiseTheVersion(t *testing.T) {
	for line, version := range map[string]string{
		"down f12": "1", "down 0xff": "1", "down keypad-7": "3", "up meta": "3",
		"down finger 1 -2 3": "3", "move finger 255 0 0": "3", "up finger 0 1 2": "3", "hold finger 4 5 6": "3",
	} {
		text := "maid-input " + version + "\n\n5 " + line + "\n5 end\n"
		assert.Equal(t, text, write(t, parse(t, text)))
	}
	assert.Equal(t, parse(t, "maid-input 3\n5 down finger 1 2 3\n5 up finger 1 2 3\n5 end"),
		parse(t, "maid-input 3\n5 tap finger 1 2 3\n5 end"))
}

func TestAFileOfEachVersionOpensAndIsWrittenAlike(t *testing.T) {
	for version := 1; version <= Version; version++ {
		file, err := os.ReadFile(fmt.Sprintf("testdata/version%d.txt", version))
		require.NoError(t, err)
		assert.Equal(t, string(file), write(t, parse(t, string(file))))
	}
}

func TestTypedTextKeepsItsCaseAndItsCommentMarks(t *testing.T) {
	r := parse(t, "maid-input 2\n5 TYPE \"A, #b//\\n\" # a name\n9 end")
	var typed []rune
	for _, e := range r.Events(5) {
		typed = append(typed, e.Rune)
	}
	assert.Equal(t, "A, #b//\n", string(typed))
	assert.True(t, r.TypesAfter(4))
	assert.False(t, r.TypesAfter(5))
}

func TestDamageIsRefusedWithItsLine(t *testing.T) {
	const head = "maid-input 1\n"
	for text, want := range map[string]string{
		"":                   "in.txt:1: not an input recording",
		"\x89PNG\r\n":        "in.txt:1: not an input recording",
		"\n\nmaid-input 4\n": "in.txt:3: the recording has version 4",
		head + "5 click\n": `in.txt:2: the recording is cut short: ` +
			`its last line must give the last tick, as in "5 end"`,
		head + "5 click\n4 end":        "in.txt:3: tick 4 comes after tick 5",
		head + "5 end\n6 click":        "in.txt:3: nothing may follow",
		head + "5 tap entre":           `in.txt:2: no key or button is named "entre"; the nearest is "enter"`,
		head + "5 down finger 0":       "in.txt:2: expected the finger's number, x and y",
		head + "5 move finger 256 1 2": "in.txt:2: expected a finger from 0 to 255, found 256",
		head + "5 up finger 0 1 y":     "in.txt:2: expected a position in pixels",
		head + "5 click 1":             "in.txt:2: expected the pointer's x and y",
		head + "5 move 1.5 2":          `in.txt:2: expected a position in pixels as a whole number, found "1.5"`,
		head + "-1 end":                "in.txt:2: expected a tick from 0",
		head + "5 \x1b[2J":             `found "\x1b[2j"`,
		head + "5 type Ann":            "in.txt:2: expected one text in straight double quotes",
		head + "5 type “Ann”":          "in.txt:2: expected one text in straight double quotes",
		head + `5 type "A" "B"`:        "in.txt:2: expected one text",
		head + `5 type # "A"`:          "in.txt:2: expected one text",
		head + "5 axis 0 40000":        "in.txt:2: expected a tilt from -32768",
		head + "fps 0":                 "in.txt:2: expected frames a second from 1",
		head + "fps 30\nfps 60":        "in.txt:3: fps is given twice",
		head + "size 0x600":            "in.txt:2: expected a side from 1",
		head + "rules mine":            "in.txt:2: expected the rules scene or age",
		head + "click 1 2":             "in.txt:2: expected fps, seed, size, rules, or a tick",
		strings.Repeat("x", 100_000):   "in.txt:1: the line is too long",
	} {
		_, err := Parse("in.txt", strings.NewReader(text))
		assert.ErrorContains(t, err, want)
	}
}

func TestARecordingCutAnywhereIsRefused(t *testing.T) {
	whole := strings.TrimSpace(write(t, parse(t, sample)))
	for n := range len(whole) {
		_, err := Parse("in.txt", strings.NewReader(whole[:n]))
		assert.Error(t, err, whole[:n])
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte("maid-input 1\n0 right-click\n0 down joystick-3\n1 wheel 7\n1 move 1 2\n2 up mouse-left\n2 end"))
	f.Add([]byte("maid-input 2\n0 type \"名#\\n\"\n0 axis 1 -30000\n1 side-wheel left\n2 end"))
	f.Fuzz(func(t *testing.T, text []byte) {
		r, err := Parse("in.txt", bytes.NewReader(text))
		if err != nil {
			require.Regexp(t, `^in\.txt:\d+: `, err.Error())
			require.False(t, strings.ContainsFunc(err.Error(), unicode.IsControl))
			return
		}
		require.Equal(t, r, parse(t, write(t, r)))
		s := newDesk()
		for _, tick := range slices.Compact(slices.Clone(r.ticks)) {
			s.feed(components.Millis(tick), r.Events(tick))
			s.TakeAny()
			s.PollActions()
		}
	})
}
