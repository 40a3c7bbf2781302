package saves_test

import (
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/width"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/asset/savefile"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
	"example.com/maid/internal/world"
)

var demo = savefile.Game{Signature: "S4IC422 ", Title: "DEMO", Version: 310}

// shorthand makes listings easier to read.
var shorthand = strings.NewReplacer(
	"say ", "show-text 0 ", "-save ", "-save ", "save ", "save-numbered-slot (local-int 0) ",
	"resume ", "load-numbered-slot-and-resume (local-int 0) ", "status", "(local-int 0)",
	"mark-top", "mark-save-resume-frame", "go-on", "continue-save-load-stack-restore",
	"$a", "(global-int 0)", "$b", "(global-int 1)", "$c", "(global-int 2)", "$unsaved", "(global-int 9)",
	"$s", "(global-string 0)",
)

func said(s *scenetest.Scene) string { return width.Fold.String(s.Said()) }

// shelf is a game with a folder of saves, which several runs use in turn.
type shelf struct {
	t    *testing.T
	game gametest.Game
	dir  string
}

// newShelf gives the scripts the ids from 0 on. A picture, 0x10, and a sound, 0x11, follow.
func newShelf(t *testing.T, scripts ...string) *shelf {
	game := gametest.Game{
		Title: demo.Title, Settings: []string{"SAVEVERSION", "310"}, Saved: [6]uint32{4, 1, 2, 1, 1, 1},
		Tracks: []uint32{0x11}, Files: make([]gametest.File, 0x10),
	}
	for id, script := range scripts {
		game.Files[id] = compiled(t, string(rune('A'+id))+".BIN", script)
	}
	pink := picture4x4(color.NRGBA{255, 0, 255, 255})
	game.Files = append(game.Files,
		gametest.File{Name: "PINK.AGF", Data: pink}, gametest.File{Name: "TONE.WAV", Data: gametest.Tone(440, 500)})
	return &shelf{t, game, t.TempDir()}
}

func picture4x4(c color.NRGBA) []byte {
	return gametest.Picture(picture.PNG, 4, 4, func(int, int) color.NRGBA { return c })
}

func compiled(t *testing.T, name, script string) gametest.File {
	return gametest.File{Name: name, Data: scenetest.Compile(t, shorthand.Replace(script))}
}

// run runs the game to its end or, if one is given, a script in it.
func (h *shelf) run(script string) *scenetest.Scene {
	return h.drive(script, func(s *scenetest.Scene) { s.Finish() })
}

func (h *shelf) drive(script string, play func(*scenetest.Scene)) *scenetest.Scene {
	h.t.Helper()
	src, err := source.OpenFS(h.game.FS(), ".", source.Options{})
	if script != "" {
		listing := scenetest.ListingHeader + strings.ReplaceAll(shorthand.Replace(script), ";", "\n")
		src, err = source.FromBytes(h.game.FS(), "test.txt", []byte(listing), source.Options{Game: "."})
	}
	require.NoError(h.t, err)
	s := scenetest.StartWith(h.t, src, runner.Config{}, runner.Options{Keep: runner.Keep{Saves: h.dir}})
	play(s)
	require.NoError(h.t, s.Close())
	return s
}

func (h *shelf) read(name string) []byte {
	data, err := os.ReadFile(filepath.Join(h.dir, name))
	require.NoError(h.t, err)
	return data
}

func (h *shelf) write(name string, data []byte) {
	require.NoError(h.t, os.WriteFile(filepath.Join(h.dir, name), data, 0o666))
}

func (h *shelf) save(name string) *savefile.Save {
	save, err := demo.ReadSave(h.read(name))
	require.NoError(h.t, err)
	return save
}

const (
	workedRoot = `define-adv-text-layout 1 200 100 0 0;add $a $a 1;go-on;add $b $b 1
		call-script 1;mov $c 1;say $a;say $b;say $c`
	workedScene = `mark-top;go-on;page 1;say "one";pause 1;page 1;say "two";call-script 2;pause 1
		page 1;say "three";pause 1`
)

func TestTheWorkedResume(t *testing.T) {
	h := newShelf(t, workedRoot, workedScene, "save 7")
	assert.Equal(t, "one two three 1 1 1", said(h.run("")))
	first := h.save("SAVE07.DAT")
	assert.Equal(t, []savefile.Call{
		{Script: 0, Returns: []int32{}, Message: -1, Callee: 0},
		{Script: 1, Returns: []int32{}, Message: 1, Callee: -1},
	}, first.Calls)
	assert.Equal(t, []int32{1, 1, 0, 0}, first.Integers)

	s := h.run("resume 7")
	assert.Equal(t, "two three 2 1 1", said(s))
	assert.Empty(t, s.Warnings)
	second := h.save("SAVE07.DAT")
	assert.Equal(t, first.Calls, second.Calls)
	assert.Equal(t, []string{"one", "two"}, second.History.Texts, "the resumed page is there once")
}

func TestSubroutinesAndSetUp(t *testing.T) {
	h := newShelf(t,
		`page 1;call-script 3;go-on;page 1;call label_0;say "root";exit;label_0;call-script 1;say "back";ret`,
		`go-on;call label_0;say "scene";exit;label_0;page 1;say "page";save 1;ret`,
		"", `go-on;say "set-up";page 1`)
	h.game.Files[4] = compiled(t, "CALLBACK_LOAD.BIN", `go-on;say "callback"`)
	assert.Equal(t, "set-up page scene back root", said(h.run("")))
	calls := h.save("SAVE01.DAT").Calls
	assert.Equal(t, savefile.Call{Returns: []int32{0}, Message: 1, Callee: 1}, calls[0])
	assert.Equal(t, "callback set-up page scene back root", said(h.run("resume 1")))
	assert.Equal(t, calls, h.save("SAVE01.DAT").Calls)
}

func TestOnlyTheFirstCellsAreKept(t *testing.T) {
	h := newShelf(t, `mov $a 5;mov $unsaved 6;set-string $s "姫";save 0`)
	h.run("")
	assert.Equal(t, []string{"\x95\x50", ""}, h.save("SAVE00.DAT").Strings)
	s := h.run(`mov $unsaved 7;mov $b 8;load-numbered-slot-data-only status 0
		say status;say $a;say $b;say $unsaved;say $s`)
	assert.Equal(t, "0 5 0 0 姫", said(s))
}

func TestSlotsAreSavedAsOfTheLastPage(t *testing.T) {
	h := newShelf(t, `load 10 1 -1;load 10 2 0;load 10 3 ff00ff;load 10 4 -1;release 4;create 5 4 4 0
		set-surface-persistence-flags 1 1;draw 7 1 0 0 4 4 0 0;page 1
		load 10 6 -1;set-surface-persistence-flags 3 3;play-bgm 2;sfx-load 11 4;save 0`)
	h.run("")
	save := h.save("SAVE00.DAT")
	assert.Equal(t, []savefile.Surface{
		{Resource: 0x10, Reload: 1},
		{Resource: 0x10, Colorkey: 0xff000000},
		{Resource: 0x10, Colorkey: 0xffff00ff, Reload: 1, SecondFlag: 1},
		{Resource: -1},
		{Resource: -1, Drawn: 1},
		{Resource: -1},
	}, save.Surfaces[1:7])
	assert.EqualValues(t, 2, save.Track)
	assert.Equal(t, [10]int32{4: 0x11}, save.Effects)

	s := h.run("draw 8 1 0 0 4 4 9 9;load-numbered-slot-data-only status 0;get-current-bgm-track $a;say $a;present")
	assert.Equal(t, "2", said(s))
	assert.EqualValues(t, 0xff00ff, s.Pixel(1, 1))
	assert.EqualValues(t, 0, s.Pixel(10, 10))
	assert.Zero(t, s.Surface(3).NRGBAAt(0, 0).A)
	assert.Zero(t, s.Inner().Surfaces.Size(2))
}

func TestPlayTime(t *testing.T) {
	h := newShelf(t, "go-on;page 1;jcc $a label_0 ffffffff;mov $a 1;save 1;exit;label_0;sleep 4b0;save 2")
	h.run("")
	save := h.save("SAVE01.DAT")
	save.Stamp.Played = 3725
	data, err := demo.WriteSave(save)
	require.NoError(t, err)
	h.write("SAVE01.DAT", data)
	h.run("sleep 2a94;resume 1") // 10,900 ms
	assert.EqualValues(t, 3727, h.save("SAVE02.DAT").Stamp.Played)
}

const query = `query-numbered-save-metadata status 1 (local-int 1) (local-int 2) (local-int 3) (local-int 4) ` +
	`(local-int 5) (local-int 6) (local-int 7);say status;say (local-int 1);say (local-int 2)
	say (local-int 3);say (local-int 4);say (local-int 5);say (local-int 6);say (local-int 7)`

func TestQuery(t *testing.T) {
	h := newShelf(t, query)
	assert.Equal(t, "1 0 0 0 0 0 0 0", said(h.run("")))
	stamp := savefile.Stamp{Year: 2024, Month: 2, Day: 29, Hour: 13, Minute: 5, Second: 9, Played: 3725}
	data, err := demo.WriteSave(&savefile.Save{Stamp: stamp, Calls: make([]savefile.Call, 1)})
	require.NoError(t, err)
	h.write("save01.dat", data)
	assert.Equal(t, "0 2024 2 29 13 5 9 3725", said(h.run("")))
	h.game.Title = "Another"
	assert.Equal(t, "2 0 0 0 0 0 0 0", said(h.run("")))
}

func TestDeleteAndCopy(t *testing.T) {
	for files, want := range map[string]string{"DAT STH": "0 0", "STH": "1 1", "DAT": "2 2", "": "2 2"} {
		h := newShelf(t, "copy-numbered-save status 1 c7;say status;delete-numbered-save status 1;say status")
		for _, ending := range strings.Fields(files) {
			h.write("SAVE01."+ending, []byte(ending))
		}
		assert.Equal(t, want, said(h.run("")), files)
		for _, ending := range strings.Fields(files) {
			assert.Equal(t, ending, string(h.read("SAVE199."+ending)))
			assert.NoFileExists(t, filepath.Join(h.dir, "SAVE01."+ending))
		}
	}
}

func TestThumbnails(t *testing.T) {
	h := newShelf(t, `load 10 1 -1;write-numbered-save-thumbnail status 1 1;say status
		write-numbered-save-thumbnail status 2 2;say status;write-numbered-save-thumbnail status -1 1;say status
		load-numbered-save-thumbnail status 1 2;say status;load-numbered-save-thumbnail status 2 2;say status
		load-numbered-save-thumbnail status 3 2;say status`)
	h.write("SAVE03.STH", []byte("BM?"))
	s := h.run("")
	assert.Equal(t, "0 2 1 0 1 2", said(s))
	assert.Equal(t, s.Surface(1).Pix, s.Surface(2).Pix)
}

func TestADamagedSaveIsReportedAndLeft(t *testing.T) {
	h := newShelf(t, "go-on;save 1")
	h.run("")
	whole := h.read("SAVE01.DAT")
	for _, damaged := range [][]byte{whole[:len(whole)-1], whole[:len(whole)/2], []byte("notes"), {}} {
		h.write("SAVE01.DAT", damaged)
		s := h.run("mov $a 5;resume 1;say status;say $a")
		assert.Equal(t, "1 5", said(s))
		require.Len(t, s.Warnings, 1)
		assert.Contains(t, s.Warnings[0], "SAVE01.DAT")
		assert.Equal(t, damaged, h.read("SAVE01.DAT"))
	}
	h.write("SAVE01.DAT", []byte("notes"))
	assert.Equal(t, "1 1", said(h.run("save 1;say status;save -1;say status")))
	assert.Equal(t, "notes", string(h.read("SAVE01.DAT")))
}

func TestTicksThatDoNotCountLeaveTheDiskAlone(t *testing.T) {
	h := newShelf(t, "mov $a 1;save 1")
	h.drive("", func(s *scenetest.Scene) { assert.True(t, s.Tick().Script().UsedSaves()) })
	before := h.read("SAVE01.DAT")
	s := h.drive(`mov $a 2;save 1;copy-numbered-save status 1 2;delete-numbered-save status 1
		mov $a 3;sleep 1
		load-numbered-slot-data-only status 2;say $a;load-numbered-slot-data-only status 1;say status`,
		func(s *scenetest.Scene) {
			undo := s.Omit(world.OmitFiles)
			s.Tick()
			undo()
			assert.False(t, s.Script().UsedSaves())
			s.Finish()
		})
	assert.Equal(t, "3 0", said(s), "only the disk is left")
	assert.Equal(t, before, h.read("SAVE01.DAT"))
	assert.NoFileExists(t, filepath.Join(h.dir, "SAVE02.DAT"))
}

func TestTheProfileIsShared(t *testing.T) {
	const recall = `load-shared-profile-int $a;say $a;load-shared-profile-string $s;say $s
		is-catalog-resource-unlocked status 10;say status;add $a $a 1;store-shared-profile-int $a`
	h := newShelf(t, `mov $a 3;store-shared-profile-int $a;set-string $s "姫"
		store-shared-profile-string $s;load 10 1 0`)
	h.run("")
	stored, err := demo.ReadProfile(h.read("SAVE.DAT"))
	require.NoError(t, err)
	assert.Equal(t, map[int32]string{0: "\x95\x50"}, stored.Strings)
	assert.Len(t, stored.Opened[0], 0x12)
	assert.Equal(t, "3 姫 1", said(h.run(recall)))

	h.write("SAVE.DAT", []byte("damaged"))
	for _, want := range []string{"3 姫 1", "4 姫 1"} {
		s := h.run(recall)
		assert.Equal(t, want, said(s))
		require.Len(t, s.Warnings, 1)
		assert.Contains(t, s.Warnings[0], "SAVE.BAK is used instead")
		assert.Equal(t, "damaged", string(h.read("SAVE.DAT")))
	}
}

func TestReadMarksAreKept(t *testing.T) {
	h := newShelf(t, `page 1;pause 1;page 1;page 1;pause 1`)
	h.run("")
	marks, err := demo.ReadMarks(h.read("RT.DAT"))
	require.NoError(t, err)
	assert.Equal(t, savefile.ReadMarks{0: {true, false, false}}, marks)
	for script, flags := range h.run("exit").Script().ReadText.Scripts {
		assert.Equal(t, marks[script.ID], flags)
	}

	h.write("RT.DAT", []byte("damaged"))
	assert.Len(t, h.run("").Warnings, 1)
	assert.Equal(t, "damaged", string(h.read("RT.DAT")))

	h.write("RT.BAK", demo.WriteMarks(savefile.ReadMarks{7: {true}}))
	assert.Contains(t, h.run("").Warnings[0], "RT.BAK is used instead")
	marks, err = demo.ReadMarks(h.read("RT.BAK"))
	require.NoError(t, err)
	assert.Equal(t, savefile.ReadMarks{0: {true, false, false}, 7: {true}}, marks, "the old marks and the new")
}

func TestSettingsAreKept(t *testing.T) {
	h := newShelf(t)
	h.game.Settings = append(h.game.Settings, "NOSETMUSIC", "3")
	h.write("SYS4REG.INI", []byte("[display]\r\nGamma=7\r\n[message]\r\nMesWinAlpha=99\r\n"))
	h.run("set-audio-route-enabled 1 0;set-audio-volume 2 1388;set-message-glyph-delay 32")
	file := string(h.read("SYS4REG.INI"))
	for _, line := range []string{"Gamma=7", "Music=-1", "Volume2=5000", "Volume0=-1", "MessageSpeed=50"} {
		assert.Contains(t, file, "\r\n"+line+"\r\n")
	}
	s := h.run(`get-audio-route-enabled 1 $a;say $a;get-audio-volume 2 $a;say $a
		get-message-glyph-delay $a;say $a;set-audio-route-enabled 1 1`)
	assert.Equal(t, "0 5000 50", said(s))
	assert.Contains(t, string(h.read("SYS4REG.INI")), "\r\nMusic=2\r\n")
}

func TestASaveWritesTheSettingsToo(t *testing.T) {
	h := newShelf(t, "set-audio-volume 2 1388;save-numbered-slot $a 1")
	h.drive("", func(s *scenetest.Scene) {
		s.Finish()
		assert.Contains(t, string(h.read("SYS4REG.INI")), "\r\nVolume2=5000\r\n", "a crash now would not lose it")
	})
}

func TestASaveSucceedsThoughTheSettingsCannotBeWritten(t *testing.T) {
	h := newShelf(t, "sleep a;set-audio-volume 2 1388;save-numbered-slot $a 1;say $a")
	h.drive("", func(s *scenetest.Scene) {
		inTheWay := filepath.Join(h.dir, "SYS4REG.INI")
		require.NoError(t, os.MkdirAll(inTheWay, 0o777))
		assert.Equal(t, "0", said(s.Finish()))
		assert.Contains(t, strings.Join(s.Warnings, "\n"), "SYS4REG.INI")
		require.NoError(t, os.Remove(inTheWay))
	})
}

func TestGoingBackKeepsTheSettingsAndTheReadMarks(t *testing.T) {
	h := newShelf(t, `sleep a;get-audio-volume 2 $a;say $a;page 1;pause 1;page 1;set-audio-volume 2 1388;sleep a`)
	for _, goesOn := range []bool{false, true} {
		h.dir = t.TempDir()
		s := h.drive("", func(s *scenetest.Scene) {
			start, err := s.Tick().Snapshot()
			require.NoError(t, err)
			require.NoError(t, s.Finish().Resume(runner.Saved{State: start}))
			if goesOn {
				s.Tick()
				assert.Equal(t, "-1 5000", said(s))
				assert.Equal(t, []bool{true, false}, s.Script().ReadText.Scripts[program.Asset{}])
			}
		})
		assert.Empty(t, s.Warnings)
		assert.Contains(t, string(h.read("SYS4REG.INI")), "\r\nVolume2=5000\r\n")
		marks, err := demo.ReadMarks(h.read("RT.DAT"))
		require.NoError(t, err)
		assert.Equal(t, savefile.ReadMarks{0: {true, false}}, marks)
	}
}
