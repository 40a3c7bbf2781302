package bundle

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gomono"

	"example.com/maid/internal/script/opcode"
)

// The starts of files that have to be converted.
const (
	m4a   = "\x00\x00\x00\x18ftypM4A \x00\x00\x02\x00M4A isom"
	mp4   = "\x00\x00\x00\x18ftypisom\x00\x00\x02\x00isommp41"
	avif  = "\x00\x00\x00\x18ftypavif\x00\x00\x00\x00avifmif1"
	woff2 = "wOF2\x00\x01\x00\x00"
)

func TestAFileThatCannotBeReadIsFoundWhetherOrNotAPathLeadsThere(t *testing.T) {
	for _, c := range []struct{ line, file, data, want string }{
		{`scene "a.avif"`, "a.avif", avif, "avifdec"},
		{`show a "a.png"`, "a.png", silence, "not an image"},
		{`show hana "sad"`, "hana sad.png", avif, "avifdec"},
		{`load "a" 1 -1`, "a", "", "the file is empty"},
		{`set-cursor-resource "a.cur"`, "a.cur", "\x00\x00\x02\x00", "cut short"},
		{`music "a.m4a"`, "a.m4a", m4a, "ffmpeg"},
		{`sound "a.m4a"`, "a.m4a", m4a, "ffmpeg"},
		{`say "Hi" voice "a.m4a"`, "a.m4a", m4a, "ffmpeg"},
		{`play-voice "a.m4a"`, "a.m4a", m4a, "ffmpeg"},
		{`play-bgm 7`, "BGM007.OGG", m4a, "ffmpeg"},
		{`play-movie-to-surface "a.mp4" 1 6 0`, "a.mp4", mp4, "mpeg1video"},
		{`$box.picture = "a.avif"`, "a.avif", avif, "avifdec"},
		{`$plate.font = "a.woff2"`, "a.woff2", woff2, "woff2_decompress"},
		{`backdrop "a.png"`, "a.png", avif, "avifdec"},
		{`backdrop "a.avif"`, "a.avif", avif, "avifdec"},
		{"string $font = \"a.ttf\"\n$box.font = $font", "a.ttf", woff2, "woff2_decompress"},
	} {
		for _, condition := range []string{"0", "1"} {
			t.Run(c.line+" if "+condition, func(t *testing.T) {
				enter(t, map[string]string{c.file: c.data, "s.maid": twoBranches + "if " + condition + "\n" + c.line + "\nend\nend"})
				n, err := needs(t, "s.maid")
				err = errors.Join(append(n.Missing, err)...)
				require.Error(t, err)
				assert.Regexp(t, fmt.Sprintf(`^s.maid:13:\d+: %s: .*%s`, c.file, c.want), err.Error())
				assert.NotContains(t, err.Error(), "\ns.maid:", "it is told once")
			})
		}
	}
}

func TestAPoseInAVariableIsCheckedWhereItIsNamed(t *testing.T) {
	for _, ending := range []string{".png", ".avif"} {
		script := strings.Replace(twoBranches, ".png", ending, 1) + "if 0\nmood \"sad\"\nend\nend"
		enter(t, map[string]string{"hana sad" + ending: avif, "s.maid": script})
		n, err := needs(t, "s.maid")
		require.NoError(t, err)
		require.Len(t, n.Missing, 1)
		assert.Regexp(t, `^s.maid:13:\d+: hana sad`+ending+`: .*avifdec`, n.Missing[0].Error())
	}
}

func TestTheTitlesFilesAreRead(t *testing.T) {
	enter(t, map[string]string{"a.m4a": m4a, "s.maid": "maid 2\nstory \"T\" cover \"a.png\" music \"a.m4a\""}, "a.png")
	require.NoError(t, os.Truncate("a.png", 45)) // which leaves the header
	n, err := needs(t, "s.maid")
	require.NoError(t, err)
	require.Len(t, n.Missing, 2)
	assert.Regexp(t, `^s.maid:2:1: a.png: .*cut short`, n.Missing[0].Error())
	assert.Regexp(t, `^s.maid:2:1: a.m4a: .*ffmpeg`, n.Missing[1].Error())
}

func TestWhatARunPutsUpWithIsNotRefused(t *testing.T) {
	film, err := os.ReadFile("../../asset/mpeg/testdata/small.mpg")
	require.NoError(t, err)
	enter(t, map[string]string{
		"cut.wav": silence[:len(silence)-21], "cut.mpg": string(film[:len(film)*2/3]), "a.ttf": string(gomono.TTF),
		"texture.avif": avif, "notes.txt": "private",
		"s.maid": `maid 2
			$box.font = "a.ttf"
			string $file = "a.png"
			scene $file
			$file = "cut.wav"
			sound $file
			$file = "notes.txt"
			music "cut.wav"
			play-movie-to-surface "cut.mpg" 1 6 0
			` + opcode.Lookup(0x345).Name + ` "texture.avif" 0 0
			say "Hello"`,
	}, "a.png")
	n, err := needs(t, "s.maid")
	require.NoError(t, err)
	assert.Empty(t, n.Missing)
	assertFiles(t, n, "s.maid", "a.ttf", "a.png", "cut.wav", "cut.mpg", "texture.avif")
}

// An opcode that is added with another word for its file would go unchecked.
func TestEachOperandThatNamesAFileHasItsUse(t *testing.T) {
	for code := range opcode.Code(0x2000) {
		info := opcode.Lookup(code)
		if info == nil || info.Status == opcode.NoOp || statementUses[code] != 0 {
			continue
		}
		for _, o := range info.Operands {
			if o.Role == opcode.RoleResource && operandUses[o.Name] == 0 {
				assert.Contains(t, []string{"script", "library", "resource"}, o.Name, info.Name)
			}
		}
	}
}
