package main

import (
	"image/color"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
)

func compile(t *testing.T, listing string) []byte {
	t.Helper()
	in := writeFile(t, t.TempDir()+"/in.txt", scenetest.ListingHeader+listing)
	return []byte(succeed(t, "asm", in, "-o", "-"))
}

func gradient(format *picture.Format, w, h int, alpha uint8) []byte {
	return gametest.Picture(format, w, h, func(x, y int) color.NRGBA {
		return color.NRGBA{uint8(x), uint8(2 * y), 99, alpha}
	})
}

const (
	systemScript = `set-tick-presentation 1
		load-shared-profile-int (global-int 5)
		add (global-int 5) (global-int 5) 1
		store-shared-profile-int (global-int 5)
		show-text 9 (global-int 5)
		run-mounted-append-autoruns
		call-script 2
		call-script 3
		show-text 9 "おわり"`

	titleScript = `set-texture 4 1 ffffffff
		draw-texture 0 1 0 0 a0 78 0 0
		register-joy-callback 4 label_2
		label_1
		poll-joy-callback-input
		dispatch-joy-callbacks
		sleep 1
		jcc (local-int 0) ffffffff label_1
		exit
		label_2
		mov (local-int 0) 1
		ret`

	// Wide characters take the same room in both forms of the scene.
	sceneListing = `set-texture 4 1 ffffffff
		set-texture 1000001 2 ffffffff
		draw-texture 0 1 0 0 a0 78 0 0
		draw-texture 1 2 0 0 20 20 10 10
		set-anim-transform-abs 1 0 c8 33 0 0
		play-bgm 2
		define-adv-text-layout 1 a0 28 0 50
		set-adv-text-object-range 1 64 20
		set-text-render-mode 0
		show-text 0 "夜の湖"
		wait-for-input 0
		play-voice 6
		mark-frame-yield`
	sceneScript = `screen 160 120
		load "room.png" 1 -1
		load "cat.png" 2 -1
		draw 0 1 0 0 160 120 0 0
		draw 1 2 0 0 32 32 16 16
		translate-to 1 0 200 51 0 0
		define-adv-text-layout 1 160 40 0 80
		set-adv-text-object-range 1 100 32
		set-text-render-mode 0
		text 0 "夜の湖"
		pause 0
		wait`
)

func smallGame(t *testing.T) string {
	return gametest.Game{
		Title: "湖", Settings: []string{"SCREENX", "160", "SCREENY", "120"}, Tracks: []uint32{5},
		Files: []gametest.File{
			{Name: "SYSTEM4.BIN", Data: compile(t, systemScript)}, gametest.Placeholder,
			{Name: "TITLE.BIN", Data: compile(t, titleScript)}, {Name: "SC0000.BIN", Data: compile(t, sceneListing)},
			{Name: "ROOM.AGF", Data: gradient(picture.AGF, 1, 1, 255)}, {Name: "BGM002.OGG", Data: gametest.OggTone},
			{Name: "VOICE.WAV", Data: gametest.Tone(1000, 100)},
			{Name: "SP0001.BIN", Data: compile(t, "label_1\njmp label_1")},
			{Name: "INIT.BIN", Data: compile(t, `show-text 9 "init"`)},
		},
		Packs: [][]gametest.File{{
			{Name: "AUTORUN.BIN", Data: compile(t, `show-text 9 "pack"`)},
			{Name: "CAT.AGF", Data: gradient(picture.AGF, 32, 32, 128)},
		}},
		Loose: []gametest.File{{Name: "room.agf", Data: gradient(picture.BMP, 160, 120, 255)}},
	}.Write(t)
}

func TestAGameIsPlayedFromItsTitleToItsEnd(t *testing.T) {
	game, out := smallGame(t), t.TempDir()
	walk := writeFile(t, out+"/walk.txt", "maid-input 1\n10 tap enter\n70 click 5 5\n90 end\n")
	got := maid(t, "run", game, "--input", walk, "--transcript", "-",
		"--record-audio", out+"/mix.wav", "--profile", out+"/p.json")
	assert.Equal(t, outcome{stdout: "１\npack\n夜の湖\nおわり\n"}, got)

	wav, samples := readFile(t, out+"/mix.wav"), []int16{}
	for i := 44 + 4*22050; len(samples) < 4410; i += 4 {
		samples = append(samples, int16(wav[i])|int16(wav[i+1])<<8)
	}
	assert.InEpsilon(t, gametest.ToneLevel, gametest.Level(samples, 44100, 440), 0.1)

	assert.Equal(t, "２\npack\n",
		succeed(t, "run", game, "--frames", "9", "--transcript", "-", "--profile", out+"/p.json"))
	assert.Equal(t, "１\npack\n", succeed(t, "run", game, "--frames", "9", "--transcript", "-"))
	writeFile(t, out+"/p.json", "{")
	assert.Contains(t, refuse(t, statusFailed, "run", game, "--frames", "1", "--profile", out+"/p.json"), "damaged")
	assert.Equal(t, "{", readFile(t, out+"/p.json"))
	refuse(t, statusUsage, "run", game, "--shot", game+"/shot.png")
}

func TestAGamesSceneEqualsItsSceneScript(t *testing.T) {
	game, scene := smallGame(t), writeScene(t, sceneScript)
	writeFile(t, filepath.Dir(scene)+"/room.png", string(gradient(picture.PNG, 160, 120, 255)))
	writeFile(t, filepath.Dir(scene)+"/cat.png", string(gradient(picture.PNG, 32, 32, 128)))
	want := succeed(t, "run", scene, "--rules", "age", "--hash")
	assert.Equal(t, 14, strings.Count(want, "\n"))
	assert.Equal(t, want, succeed(t, "run", "sc0000", "--game", game, "--hash"))
}

func TestAGameSweeps(t *testing.T) {
	assert.Regexp(t,
		`^SP0001.BIN: STEP-LIMIT\n +SP0001.BIN\+0x0: .*\n1 run stopped at 0x8c .*\nexit=1, STEP-LIMIT=1\n$`,
		findFaults(t, smallGame(t), "--max-steps", "1000000"))
}

func TestAListingIsEditedIntoAnOverlay(t *testing.T) {
	game := smallGame(t)
	t.Chdir(t.TempDir())
	assert.Regexp(t, `0x3 .*SC0000.BIN\n0x4 .*loose +ROOM.AGF\n(?s:.*)0x1000001 .*CAT.AGF`, succeed(t, "ls", game))
	succeed(t, "extract", game, "SC*", "cat.agf", "-o", "work")
	succeed(t, "disasm", "work/SC0000.BIN", "-o", "work/SC0000.txt")
	writeFile(t, "work/SC0000.txt", strings.Replace(readFile(t, "work/SC0000.txt"), "夜の湖", "A lake", 1))
	succeed(t, "asm", "work/SC0000.txt", "-o", "patch/SC0000.BIN")
	assert.Equal(t, "A lake\n", succeed(t, "run", "SC0000", "--game", game, "--overlay", "patch",
		"--shot-page", "1", "--shot", "page.png", "--transcript", "-"))
	assert.Equal(t, lastHash(t, "work/SC0000.txt", "--game", game),
		lastHash(t, "SC0000", "--game", game, "--overlay", "patch"))

	succeed(t, "convert", "work/CAT.AGF", "cat.bmp")
	succeed(t, "convert", "cat.bmp", "cat.png")
	require.Equal(t, readPicture(t, "work/CAT.AGF"), readPicture(t, "cat.png"))
	assert.Contains(t, refuse(t, statusFailed, "asm", writeScene(t, "wait\nload \"a.png\" 1 -1"), "-o", "x.bin"),
		"scene.maid:2:")
	assert.Contains(t, refuse(t, statusFailed, "ls", game+"/DATA1.ALF"), "archive")
}

func TestNoFileIsExtractedOutsideTheFolder(t *testing.T) {
	game := gametest.Game{Files: []gametest.File{
		{Name: "../OUT.TXT"}, {Name: `..\OUT.TXT`}, {Name: "A\x1b[2J"}, {Name: "OK.TXT", Data: []byte("ok")},
	}}.Write(t)
	folder := t.TempDir()
	assert.NotContains(t, refuse(t, statusFailed, "extract", game, "-o", folder+"/in")+succeed(t, "ls", game), "\x1b")
	assert.NoFileExists(t, folder+"/OUT.TXT")
	assert.Equal(t, "ok", readFile(t, folder+"/in/OK.TXT"))
}
