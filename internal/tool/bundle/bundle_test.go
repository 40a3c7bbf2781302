package bundle

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gomono"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/tool/translation"
)

var silence = string(gametest.WAV(8000, make([]int16, 100)))

// enter goes into a new folder with some scripts, and with a picture under each other name.
func enter(t *testing.T, scripts map[string]string, pictures ...string) {
	files := fstest.MapFS{}
	for name, script := range scripts {
		files[name] = &fstest.MapFile{Data: []byte(script)}
	}
	for i, name := range pictures {
		shade := func(int, int) color.NRGBA { return color.NRGBA{R: uint8(10 + i), A: 255} }
		files[name] = &fstest.MapFile{Data: gametest.Picture(picture.PNG, 4, 4, shade)}
	}
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS(".", files))
}

func needs(t *testing.T, script string, more ...string) (Needs, error) {
	src, err := source.Open(script, source.Options{})
	require.NoError(t, err)
	return FindNeeds(t.Context(), src, runner.Config{}, more...)
}

func assertFiles(t *testing.T, n Needs, want ...string) {
	t.Helper()
	var files []string
	for _, file := range n.Files {
		files = append(files, filepath.ToSlash(filepath.Clean(file)))
	}
	assert.ElementsMatch(t, want, slices.Compact(slices.Sorted(slices.Values(files))))
}

// pack writes the bundle of a plan, and reads it again.
func pack(t *testing.T, p Plan, more ...string) (*Story, []byte) {
	var err error
	p.Needs, err = needs(t, p.Script, more...)
	require.NoError(t, err)
	b, err := New(t.Context(), p)
	require.NoError(t, err)
	var packed bytes.Buffer
	require.NoError(t, b.Write(&packed))
	story, err := Read(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	require.NoError(t, err)
	return story, packed.Bytes()
}

// contents returns all the members of an archive as one text.
func contents(t *testing.T, packed []byte) string {
	zipped, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	require.NoError(t, err)
	var all strings.Builder
	for _, member := range zipped.File {
		data, err := fs.ReadFile(zipped, member.Name)
		require.NoError(t, err)
		fmt.Fprintf(&all, "%s\n%s\n", member.Name, data)
	}
	return all.String()
}

func TestAScriptNeedsWhatAnyBranchNamesAndNothingElse(t *testing.T) {
	enter(t, map[string]string{
		"s.maid": `maid 2
			include "part.maid"
			int $n = 2
			load "face{$n}.png" 1 -1
			say "notes.txt"
			choice
			option "Stay"
			option "Go" if 0
				scene "Art\\Lake.PNG"
				play-bgm 7
				call-script "next/chapter"
				load "gone.png" 1 -1
			end`,
		"part.maid":    "say \"Hello\"",
		"next/chapter": "load \"../bare\" 1 -1\ncall-script \"../s.maid\"",
		"notes.txt":    "private", "BGM007.OGG": silence,
	}, "art/lake.png", "face1.png", "face2.png", "bare", "unused.png")

	n, err := needs(t, "s.maid")
	require.NoError(t, err)
	assertFiles(t, n, "s.maid", "part.maid", "face2.png", "art/lake.png", "BGM007.OGG", "next/chapter", "bare")
	assert.Regexp(t, `^s.maid:4:.*".png" is no file.*--with$`, errors.Join(n.Doubts...).Error())
	require.Len(t, n.Missing, 1)
	assert.Regexp(t, `^s.maid:12:.*gone.png`, n.Missing[0].Error())
}

const twoBranches = `maid 2
	character hana "Hana" pictures "hana {}.png"
	proc backdrop string $file
		scene $file
	end
	proc mood string $pose
		show hana $pose
	end
	choice
	option "Stay"
	option "Go"
`

func TestAMissingFileIsFoundOnAnyBranch(t *testing.T) {
	for _, line := range []string{
		`scene "gone.png"`, `show a "gone"`, `show hana "gone"`, `say "Hi" voice "gone.ogg"`, `music "gone.ogg"`,
		`sound "gone.wav"`, `$box.picture = "gone"`, `$plate.font = "gone.ttf"`, `call-script "gone.maid"`,
		`backdrop "gone.png"`, `scene "/gone.png"`,
		"end\nstory \"A\" cover \"gone.png\"\nif 1", "end\nstory \"A\" music \"gone.ogg\"\nif 1",
	} {
		enter(t, map[string]string{"s.maid": twoBranches + line + "\nend"})
		n, err := needs(t, "s.maid")
		err = errors.Join(append(n.Missing, err)...)
		require.Error(t, err, line)
		assert.Regexp(t, fmt.Sprintf(`^s.maid:%d:.*gone`, 12+strings.Count(line, "story")), err.Error())
		assert.NotContains(t, err.Error(), "\ns.maid:", "it is told once")
	}
}

func TestAStoryThatFailsOnALaterOptionIsRefused(t *testing.T) {
	enter(t, map[string]string{"s.maid": twoBranches + `mood "angyr"
		option "Run"
			mood "sda"
		end
		story "A" cover "gone.png"`})
	_, err := needs(t, "s.maid")
	require.Error(t, err)
	assert.Regexp(t, `(?s)^s.maid:16:.*gone.png.*\ns.maid:7:.*hana angyr.png.*--choose 2\ns.maid:7:.*sda.*--choose 3$`,
		err.Error())
}

func TestWhatOnlyALaterOptionOpensIsTaken(t *testing.T) {
	enter(t, map[string]string{"s.maid": twoBranches + `int $n = 2
		mood "sad{$n}"
		show hana "sad2"
		scene "lake{$n}.png"
		end`}, "hana sad2.png", "lake2.png", "lake3.png")
	n, err := needs(t, "s.maid")
	require.NoError(t, err)
	assertFiles(t, n, "s.maid", "hana sad2.png", "lake2.png")
	require.Len(t, n.Doubts, 1, "the pattern's tail is none")
	assert.Regexp(t, `^s.maid:15:`, n.Doubts[0].Error())
}

func TestAChapterInAnotherFolderHasNoDoubtOfItsCallersPattern(t *testing.T) {
	enter(t, map[string]string{
		"s.maid":      twoBranches + "call-script \"next/b.maid\"\nend",
		"next/b.maid": "maid 2\nstring $pose = \"sad\"\nshow hana $pose",
	}, "hana sad.png")
	n, err := needs(t, "s.maid")
	require.NoError(t, err)
	assert.Empty(t, n.Doubts)
}

func TestAScriptInAVariableIsSearchedWhereNoPathLeads(t *testing.T) {
	enter(t, map[string]string{
		"s.maid": "maid 2\nstring $next = \"b.maid\"\nif 0\ncall-script $next\nend",
		"b.maid": `call-script "c"`, "c": `load "a.png" 1 -1`,
	}, "a.png")
	n, err := needs(t, "s.maid")
	require.NoError(t, err)
	assertFiles(t, n, "s.maid", "b.maid", "c", "a.png")
}

func TestALongStoryIsTriedToItsEndAndWarnsOnce(t *testing.T) {
	const choice = "choice\noption \"a\"\n$n = $n + 1\noption \"b\"\noption \"c\"\nend\n"
	enter(t, map[string]string{"s.maid": "maid 2\nscreen 64 64\nint $n\n" + strings.Repeat(choice, trialRepeats/2) +
		"u00417E30 1 2\nscene \"{$n * 0}.png\""}, "0.png")
	src, err := source.Open("s.maid", source.Options{})
	require.NoError(t, err)
	var config runner.Config
	warnings := 0
	config.Script.SkipUnimplemented, config.Script.Warn = true, func(string) { warnings++ }
	n, err := FindNeeds(t.Context(), src, config)
	require.NoError(t, err)
	assertFiles(t, n, "s.maid", "0.png")
	assert.Equal(t, 1, warnings)
}

func TestChoicesThatNeverEndAreTriedForAWhile(t *testing.T) {
	for _, last := range []string{"", "while 1\nsleep 16\nend"} {
		enter(t, map[string]string{"s.maid": `maid 2
			int $n
			while 1
				choice
				option "More"
					$n = $n + 1
				option "Rest"
					` + last + `
				end
			end`})
		_, err := needs(t, "s.maid")
		assert.NoError(t, err)
	}
}

func TestWordsForTheReaderNameNoFile(t *testing.T) {
	enter(t, map[string]string{"s.maid": twoBranches + `
		say "private.png"
		string $note = "I have lost photo.png"
		say $note
		$box.picture = ""
		end`}, "private.png")
	n, err := needs(t, "s.maid")
	require.NoError(t, err)
	assert.Empty(t, n.Missing)
	assertFiles(t, n, "s.maid")
}

func TestTheTitlesFilesAndPosesInVariablesAreTaken(t *testing.T) {
	enter(t, map[string]string{"title.ogg": silence, "s.maid": twoBranches + `
		mood "sad"
		end
		story "A" cover "cover.png" music "title.ogg"`}, "cover.png", "hana sad.png", "hana unused.png")
	n, err := needs(t, "s.maid")
	require.NoError(t, err)
	assertFiles(t, n, "s.maid", "cover.png", "title.ogg", "hana sad.png")
}

func TestAnAddedFolderBringsNoHiddenFileButWhatItsScriptsName(t *testing.T) {
	enter(t, map[string]string{
		"s.maid": "exit", "more/.env": "", "more/.git/config": "", "more/c.maid": `load "../b.png" 1 -1`,
	}, "more/deep/a.png", "b.png")
	n, err := needs(t, "s.maid", "more")
	require.NoError(t, err)
	assertFiles(t, n, "s.maid", "more/deep/a.png", "more/c.maid", "b.png")
}

func TestCommentsStayAtHomeAndSavesStillFit(t *testing.T) {
	enter(t, map[string]string{
		"s.maid": "\ufeff// secret\r\nmaid 2 // secret\r\ninclude \"part.inc\"\r\n\r\n" +
			"call-script \"old\"\r\ncall-script \"listed.txt\"\r\nsay \"http://a\" // secret",
		"part.inc": `say "{"//"}" // secret`,
		"old":      "sleep 1 // secret",
		"listed.txt": "==Binary Information - do not edit==\nsignature = SYS4450\nlocal_vars = { 1 1 1 1 1 1 }\n====\n" +
			"/* secret */\nexit // secret",
		"more/later.maid": "exit // secret",
	})
	story, packed := pack(t, Plan{Script: "s.maid"}, "more")
	assert.NotContains(t, contents(t, packed), "secret")

	onDisk, err := source.Open("s.maid", source.Options{})
	require.NoError(t, err)
	written, bare := onDisk.Entry(), story.Source.Entry()
	assert.Equal(t, written.Outline.Digest(), bare.Outline.Digest())
	assert.Equal(t, written.Instructions, bare.Instructions, "with their lines and columns")
	digests := func(src *source.Source) (all []uint64) {
		for p, err := range src.Reachable {
			require.NoError(t, err)
			all = append(all, p.Digest())
		}
		return all
	}
	assert.Equal(t, digests(onDisk), digests(story.Source))
}

func TestTranslationsAreOfferedWithoutTheirNotes(t *testing.T) {
	enter(t, map[string]string{"s.maid": "maid 2\nsay \"One\"\nsay \"Two\""})
	src, err := source.Open("s.maid", source.Options{})
	require.NoError(t, err)
	project, err := translation.Open(t.Context(), src.Scripts(), translation.Config{})
	require.NoError(t, err)
	entries, plan := project.Entries(), Plan{Script: "s.maid"}
	for _, file := range [][2]string{
		{"text.po", `# secret
			msgid ""
			msgstr "Last-Translator: secret\nLanguage: de\n"

			#. secret
			#: secret.maid:2
			msgctxt "%s"
			msgid "One"
			msgstr "Eins"

			#, fuzzy
			msgctxt "%s"
			msgid "Two"
			msgstr "secret"`},
		{"fr.csv", "id,source,translation,status,secret\n%s,One,Un,,secret\n%s,Two,secret,obsolete"},
	} {
		require.NoError(t, os.WriteFile(file[0], fmt.Appendf(nil, file[1], entries[0].ID, entries[1].ID), 0o666))
		parsed, err := translation.Read(file[0])
		require.NoError(t, err)
		plan.Translations = append(plan.Translations, parsed)
	}
	story, packed := pack(t, plan, ".")
	assert.NotContains(t, contents(t, packed), "secret")

	offered := story.Source.Languages()
	require.Len(t, offered, 3)
	assert.Same(t, story.Source, offered[0])
	for i, want := range [][2]string{{"", "One"}, {"de", "Eins"}, {"fr", "Un"}} {
		assert.Equal(t, want[0], offered[i].Language().Tag)
		assert.Subset(t, offered[i].Entry().Strings, []string{want[1], "Two"})
	}
}

// countingReader counts the bytes that are read.
type countingReader struct {
	io.ReaderAt
	bytes int
}

func (c *countingReader) ReadAt(data []byte, at int64) (int, error) {
	c.bytes += len(data)
	return c.ReaderAt.ReadAt(data, at)
}

func TestOnlyWhatIsAskedForIsRead(t *testing.T) {
	const size = 1 << 20
	enter(t, map[string]string{"s.maid": "exit", "film.mpg": strings.Repeat("a", size) + "end"})
	_, packed := pack(t, Plan{Script: "s.maid"}, "film.mpg")
	counted := &countingReader{ReaderAt: bytes.NewReader(packed)}
	story, err := Read(counted, int64(len(packed)))
	require.NoError(t, err)
	film, err := story.Source.Stream(story.Source.Entry().Asset("FILM.mpg"))
	require.NoError(t, err)
	end := make([]byte, 3)
	_, err = film.ReadAt(end, size)
	require.NoError(t, err)
	assert.Equal(t, "end", string(end))
	assert.Less(t, counted.bytes, size/16)
}

func TestAScriptThatFailsAtOnceIsRefused(t *testing.T) {
	enter(t, map[string]string{"s.maid": `load "gone.png" 1 -1`})
	_, err := needs(t, "s.maid")
	assert.ErrorContains(t, err, "s.maid:1:")
}

func TestAScriptThatNeverEndsIsTriedForAWhile(t *testing.T) {
	enter(t, map[string]string{"s.maid": "again:\nsleep 16\njmp again"})
	n, err := needs(t, "s.maid")
	require.NoError(t, err)
	assertFiles(t, n, "s.maid")
}

func TestABundleDrawsWhatTheDiskDoes(t *testing.T) {
	const script = "my story/場面.maid"
	enter(t, map[string]string{"mono.ttf": string(gomono.TTF), script: `
		load "../ART/a.png" 1 -1
		random $x 90
		draw 1 1 0 0 0 0 $x 0
		text 0 "Hello"`}, "art/a.png")
	config := runner.Config{Size: image.Pt(300, 200), FPS: 30, Seed: new(uint32(5)), Rules: "age"}
	var err error
	config.Script.Fonts, err = text.LoadFonts("mono.ttf")
	require.NoError(t, err)
	onDisk, err := source.Open(script, source.Options{})
	require.NoError(t, err)
	want := lastFrame(t, onDisk, config)

	story, packed := pack(t, Plan{Script: script, Fonts: []string{"mono.ttf"}, Config: config})
	assert.NotContains(t, contents(t, packed), t.Name(), "the folders above stay private")

	t.Chdir(t.TempDir())
	assert.Equal(t, want, lastFrame(t, story.Source, story.Config))
	assert.Equal(t, 30, story.Config.FPS)
	assert.Equal(t, "age", story.Config.Rules)
}

func lastFrame(t *testing.T, src *source.Source, config runner.Config) string {
	r, err := runner.New(src, config)
	require.NoError(t, err)
	require.NoError(t, r.Finish(t.Context(), 0))
	return r.Hash()
}

func TestAnAbsolutePathIsRefused(t *testing.T) {
	enter(t, nil, "a.png")
	whole, err := filepath.Abs("a.png")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile("s.maid", []byte(`load "`+filepath.ToSlash(whole)+`" 1 -1`), 0o666))
	n, err := needs(t, "s.maid")
	require.NoError(t, err)
	assert.Len(t, n.Missing, 1)
	_, err = New(t.Context(), Plan{Script: "s.maid", Needs: n})
	assert.ErrorContains(t, err, "absolute path")
}

func TestAFileInAVariableIsKnownByItsEnding(t *testing.T) {
	for _, name := range strings.Fields("a.ogg a.oga a.opus a.wav a.mp2 a.mp3 a.flac a.m1v a.woff") {
		t.Run(name, func(t *testing.T) {
			enter(t, map[string]string{name: "", "s.maid": "maid 2\nstring $m = \"" + name + "\"\nif 0\nmusic $m\nend"})
			n, err := needs(t, "s.maid")
			require.NoError(t, err)
			assertFiles(t, n, "s.maid", name)
		})
	}
}
