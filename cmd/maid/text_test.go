package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/engine/enginetest"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/script/bytecode"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/need"
	"example.com/maid/internal/tool/translation"
)

// The reader's steps are the page's console blocks, with what they print, and its edits.
func TestTheManualsTranslation(t *testing.T) {
	root, _ := manualPages(t)
	page := readFile(t, root+"/docs/translating.md")
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS("docs/lake", os.DirFS(root+"/docs/lake")))
	side := func(diff, marks string) (text string) {
		for line := range strings.Lines(diff) {
			if strings.Contains(marks, line[:1]) {
				text += line[1:]
			}
		}
		return text
	}
	for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
		switch language, text := block[1], block[2]; language {
		case "console":
			for _, step := range strings.Split(text, "$ maid ")[1:] {
				command, printed, _ := strings.Cut(step, "\n")
				var terminal strings.Builder
				execute(t.Context(), strings.Fields(command), &terminal, &terminal)
				assert.Equal(t, printed, terminal.String(), command)
			}
		case "diff":
			require.Contains(t, readFile(t, "en.po"), side(text, " -"))
			writeFile(t, "en.po", strings.Replace(readFile(t, "en.po"), side(text, " -"), side(text, " +"), 1))
		case "charmap":
			writeFile(t, "en.map", text)
		}
	}
	enginetest.Golden(t, root+"/docs/images/translating.png", readPicture(t, "page.png"))
	assert.Equal(t, readPicture(t, "page_2.png"), readPicture(t, "proof/after_0002.png"))
	assert.Equal(t, []string{"SC0010.BIN"}, namesIn(t, "patch"))

	need.Tools(t, "msgfmt")
	said, err := exec.CommandContext(t.Context(), "msgfmt", "-c", "-o", os.DevNull, "en.po").CombinedOutput()
	require.NoError(t, err, "%s", said)
}

// textWindow has two lines of 20 narrow letters, and objects for 30 glyphs.
const textWindow = `define-adv-text-layout 1 f0 3c 0 0
	set-adv-text-object-range 1 64 1e
	define-adv-text-layout 2 f0 1e 0 40
	set-message-glyph-delay 0
	`

// translated exports a source's text to a file in the current folder, and translates it.
func translated(t *testing.T, source, name string, translations map[string]string) (units []*translation.Unit) {
	t.Helper()
	succeed(t, "text", "export", source, "-o", name)
	file, err := loadTranslation(name)
	require.NoError(t, err)
	for _, u := range file.Units {
		u.Translation = translations[u.Source]
	}
	var content strings.Builder
	require.NoError(t, file.Write(&content))
	writeFile(t, name, content.String())
	return file.Units
}

func TestWhatIsAnEntry(t *testing.T) {
	game := gameOf(t, "SYSTEM4.BIN", textWindow+`set-string (global-string 1) "明朝"
		set-string (global-string 2) "ハナ"
		set-string (global-string 3) "BG01.AGF"
		set-string (local-string 0) "north"
		set-string (local-string 1) "ゴシック"
		set-font (local-string 1)
		set-string (local-string 1) "はい"
		concat (local-string 1) (local-string 1) "{1}"\x0a
		draw-string 5 0 0 (local-string 1)
		string-equals (local-int 0) (local-string 0) "north"
		call-script 1`,
		"TALK.BIN", `set-font (global-string 1)
		comment "a note"
		show-text 2 (global-string 2)
		display-furigana 0 "湖" "みずうみ"
		show-text 0 "で、"
		end-text-line 0
		set-text-color ff
		show-text 0 (global-string 2)
		show-text 0 "です"
		end-text-line 0
		wait-for-input 0
		page 0
		jcc (global-int 9) ffffffff label_1
		show-text 2 "ケン"
		show-text 0 "あ"
		wait-for-input 0
		label_1
		show-text 0 "あ"`)
	t.Chdir(t.TempDir())
	var got []string
	same := map[string]string{}
	for _, u := range translated(t, game, "x.csv", nil) {
		got = append(got, regexp.MustCompile(`/[0-9a-f]{8}`).ReplaceAllString(u.ID, "")+" "+u.Speaker+" "+u.Source)
		same[u.Source] = u.Source
	}
	assert.Equal(t, []string{
		"SYSTEM4  ハナ", "SYSTEM4  はい", "SYSTEM4  {x7b}1}{x0a}",
		"TALK ハナ {湖|みずうみ}で、\n{1}です", "TALK  ケン", "TALK ケン あ", "TALK.2  あ",
	}, got)

	translated(t, game, "x.po", same)
	succeed(t, "text", "import", game, "x.po", "-o", "patch", "--wrap")
	assert.Empty(t, namesIn(t, "patch"))
	assert.Contains(t, succeed(t, "text", "check", game, "x.po"), "no run reached: 2 of 4 on pages (2 of them checked")

	translated(t, game, "x.csv", map[string]string{"ハナ": "=Hana", "{湖|みずうみ}で、\n{1}です": "{1}:\n{lake|L} {page}!"})
	succeed(t, "text", "import", game, "x.csv", "-o", "patch")
	want := "=Hana\n=Hana\n:\nlake\n \n!\nあ\n"
	assert.Equal(t, want, succeed(t, "run", game, "--overlay", "patch", "--transcript", "-"))
	assert.Equal(t, want,
		succeed(t, "run", "TALK", "--game", game, "--boot", "--translation", "x.csv", "--transcript", "-"))
}

func TestWrappingFitsTheWindowAndMovesNoInstruction(t *testing.T) {
	game := gameOf(t, "SYSTEM4.BIN", textWindow+"call-script 1", "TALK.BIN", `page 0
		show-text 0 "一"
		wait-for-input 0
		end-text-line 0
		show-text 0 "二"
		wait-for-input 0
		page 0
		call label_1
		jcc (global-int 9) ffffffff label_2
		page 0
		show-text 0 "四"
		wait-for-input 0
		label_2
		exit
		label_1
		show-text 0 "三"
		wait-for-input 0
		ret`)
	t.Chdir(t.TempDir())
	translated(t, game, "x.po", map[string]string{
		"一": "one two three four five", "二": "six", "三": "aaaaaaaaaaaaaaaaaaaaaaaa bbbb cccc",
		"四": "a\nb\nc",
	})
	got := maid(t, "text", "check", game, "x.po")
	assert.Equal(t, statusFailed, got.status)
	assert.Regexp(t, `^(x.po:\d+:1: TALK/\w+: overflow: .*not fit.*\n){2}.*overflow: .*glyph objects.*\nentries`,
		got.stdout)
	assert.Contains(t, maid(t, "run", game, "--translation", "x.po").stderr, "does not fit")

	succeed(t, "text", "check", game, "x.po", "--wrap")
	succeed(t, "text", "import", game, "x.po", "--wrap", "-o", "patch")
	assert.Equal(t,
		outcome{stdout: "one two three four\nfive\nsix\naaaaaaaaaaaaaaaaaaaa\naaaa bbbb\ncccc\n"},
		maid(t, "run", game, "--overlay", "patch", "--transcript", "-", "--shot-pages", "pages"))
	assert.Len(t, namesIn(t, "pages"), 5)

	succeed(t, "extract", game, "TALK.BIN", "-o", "old")
	counted := func(path string) (offsets []int32) {
		p, err := bytecode.Decode(path, []byte(readFile(t, path)), nil)
		require.NoError(t, err)
		for _, in := range p.Instructions {
			if in.Code == opcode.Page || in.Code == opcode.Call {
				offsets = append(offsets, in.Offset)
			}
		}
		return offsets
	}
	old, patched := counted("old/TALK.BIN"), counted("patch/TALK.BIN")
	assert.Equal(t, old, patched[:len(old)])
	assert.Len(t, patched, len(old)+3)
}

func TestImportReportsEveryErrorAndWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	page := func(text string) string { return `show-text 0 "` + text + "\"\nwait-for-input 0\n" }
	writeFile(t, "in/A.BIN", string(compile(t, page("a")+page("b")+page("c")+`set-string (local-string 0) "d"`)))
	writeFile(t, "in/B.BIN", string(compile(t, page("e")+page("f"))))
	translated(t, "in", "x.po", map[string]string{"a": "fine", "b": "é 这", "c": "{2}", "d": "a\nb", "e": "E", "f": "F"})
	writeFile(t, "in/B.BIN", string(compile(t, page("changed")+page("f"))))

	said := refuse(t, statusFailed, "text", "import", "in", "x.po", "-o", "patch")
	for _, want := range []string{
		"encoding: CP932 lacks U+00E9 'é', U+8FD9", "has no {2}", "this is a string", ": stale: ",
	} {
		assert.Regexp(t, `(?m)^x.po:\d+:1: [AB]/\w+.*`+regexp.QuoteMeta(want), said)
	}
	assert.NoDirExists(t, "patch")
	assert.Regexp(t, `(?s)font: no font has U\+8FD9.*B.BIN\+0x0: B/\w+: untranslated`,
		maid(t, "text", "check", "in", "x.po").stdout)

	succeed(t, "text", "export", "in/B.BIN", "-o", "x.po")
	assert.Contains(t, readFile(t, "x.po"), "#, fuzzy")
	assert.Contains(t, readFile(t, "x.po"), `"fine"`)
	assert.Contains(t, maid(t, "text", "import", "in/B.BIN", "x.po", "-o", "patch").stderr,
		"1 translation, marked fuzzy")
	assert.Equal(t, "changed\nF\n", succeed(t, "run", "patch/B.BIN", "--transcript", "-"))

	writeFile(t, "x.po", "not a PO file")
	refuse(t, statusFailed, "text", "export", "in", "-o", "x.po")
	assert.Equal(t, "not a PO file", readFile(t, "x.po"))
	refuse(t, statusUsage, "text", "export", "in", "-o", "x.txt")
}

func TestASceneScriptIsProofreadAndItsTextStaysText(t *testing.T) {
	scene := writeScene(t, "text 0 \"one\"\npause 0\npage 0\ntext 0 \"two\"\npause 0")
	t.Chdir(t.TempDir())
	translated(t, scene, "x.po", map[string]string{"one": "<script>é</script>"})
	succeed(t, "text", "proof", scene, "x.po", "-o", "proof")
	sheet := readFile(t, "proof/index.html")
	assert.Contains(t, sheet, "&lt;script&gt;é")
	assert.Contains(t, sheet, ">untranslated<")
	assert.NotEqual(t, readPicture(t, "proof/before_0001.png"), readPicture(t, "proof/after_0001.png"))

	succeed(t, "text", "show", scene, "3", "-o", "line.png")
	assert.Equal(t, readPicture(t, "proof/after_0002.png"), readPicture(t, "line.png"))
	assert.Contains(t, refuse(t, statusFailed, "text", "import", scene, "x.po", "-o", "patch"), "encoding: CP932 lacks")
	assert.NoFileExists(t, filepath.Join("patch", "scene.BIN"))
}

// A scene picks its part by a variable, and its handlers for hiding the window lie before the parts.
func TestEveryPartOfASceneIsChecked(t *testing.T) {
	const page = "set-texture 2 1 0\ncoroutine-save-yield-handlers label_9 label_9\n" +
		"show-text 0 %q\nwait-for-input 0\nexit\n"
	game := gametest.Game{Files: []gametest.File{
		{Name: "SYSTEM4.BIN", Data: compile(t, textWindow+"call-script 1")},
		{Name: "TALK.BIN", Data: compile(t, `jmp label_1
			label_9
			coroutine-resume
			label_1
			jcc (global-int 1) label_2 ffffffff
			add-value-switch-case 0 label_3
			add-value-switch-case 1 label_4
			value-switch-jump (global-int 2) label_5
			`+fmt.Sprintf("label_3\n"+page+"label_2\n"+page+"label_4\n"+page+"label_5\n"+page+page,
			"a", "b", "c", "d", "dead"))},
		{Name: "ROOM.AGF", Data: gradient(picture.AGF, 8, 8, 255)},
	}}.Write(t)
	t.Chdir(t.TempDir())
	const fillsThePage = "one line\nand another"
	translated(t, game, "x.po", map[string]string{
		"a": fillsThePage, "b": fillsThePage, "c": fillsThePage, "d": fillsThePage, "dead": "x",
	})
	assert.Equal(t,
		outcome{stdout: "entries that no run reached: 4 of 5 on pages (3 of them checked by forcing branches)\n"},
		maid(t, "text", "check", game, "x.po"))
}

func TestOnePartsVariablesMakeNoOverflowInAnother(t *testing.T) {
	game := gameOf(t, "SYSTEM4.BIN", textWindow+"call-script 1", "TALK.BIN", `jcc (global-int 1) label_1 ffffffff
		mov (global-int 2) 1
		exit
		label_1
		show-text 0 "a"
		wait-for-input 0
		end-text-line 0
		jcc (global-int 2) label_2 ffffffff
		page 0
		label_2
		show-text 0 "b"
		wait-for-input 0`)
	t.Chdir(t.TempDir())
	translated(t, game, "x.po", map[string]string{"a": "one\ntwo", "b": "three"})
	succeed(t, "text", "check", game, "x.po")
}
