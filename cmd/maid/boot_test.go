package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/internal/testkit/gametest"
)

// gameOf makes a game of 64x48 from names and listings in turn.
func gameOf(t *testing.T, namesAndListings ...string) string {
	t.Helper()
	g := gametest.Game{Settings: []string{"SCREENX", "64", "SCREENY", "48"}}
	for i := 0; i < len(namesAndListings); i += 2 {
		g.Files = append(g.Files, gametest.File{Name: namesAndListings[i], Data: compile(t, namesAndListings[i+1])})
	}
	return g.Write(t)
}

const (
	setUpWindow = `set-present-clear 3
		define-adv-text-layout 1 40 30 0 0
		set-adv-text-object-range 1 64 20
		set-message-glyph-delay 0
		`
	menuLoop = `create-texture 1 40 30 0
		fill 1 0 0 40 30 ff ff0000
		draw-texture 0 1 0 0 40 30 0 0
		mov (global-int 5) 9
		label_1
		poll-joy-callback-input
		sleep 1
		jmp label_1`
	shortTalk = "show-text 0 (global-int 5)\nwait-for-input 0\npage 1\nshow-text 0 \"B\"\nwait-for-input 0"
)

func TestBootLeavesWhatTheStartUpLeaves(t *testing.T) {
	const setsSeven = "mov (global-int 5) 7\n"
	want := succeed(t, "run", "TALK", "--hash", "--game", gameOf(t, "TALK.BIN", setUpWindow+setsSeven+shortTalk))
	for name, first := range map[string]string{
		"a logo, then a title": setUpWindow + "call-script 1\ncall-script 2\ncall-script 3\nmov (global-int 5) 8",
		"the scene itself":     setUpWindow + "call-script 2\ncall-script 4\nmov (global-int 5) 8",
		"another scene":        setUpWindow + "call-script 2\ncall-script 5",
		"a loop of its own":    setUpWindow + "call-script 2\nlabel_1\nsleep 1\njmp label_1",
		"a page of its own":    setUpWindow + "call-script 2\nwait-for-input 0\nmov (global-int 5) 8",
		"an end":               setUpWindow + "call-script 2\nthrow-exit-request",
	} {
		game := gameOf(t, "START.BIN", first, "LOGO.BIN", "sleep bb8", "TABLES.BIN", setsSeven, "MENU.BIN", menuLoop,
			"TALK.BIN", shortTalk, "OTHER.BIN", "mov (global-int 5) 6\n"+shortTalk, "INIT.BIN", "mov (global-int 5) 1")
		assert.Equal(t, outcome{stdout: want}, maid(t, "run", "TALK", "--game", game, "--boot", "--hash"), name)
	}
}

func TestBootWithNoStartUpTakesTheUsualNames(t *testing.T) {
	game := gameOf(t, "SYSTEM4.BIN", "exit", "INIT.BIN", "add (global-int 5) (global-int 5) 1",
		"INITCONFIG.BIN", "mov (global-int 5) 2", "TALK.BIN", shortTalk)
	assert.Equal(t, "３\nB\n", succeed(t, "run", "TALK", "--game", game, "--boot", "--transcript", "-"))
}

func TestAFaultInTheStartUpIsReported(t *testing.T) {
	game := gameOf(t, "SYSTEM4.BIN", "call-script 9", "TALK.BIN", shortTalk)
	assert.Contains(t, refuse(t, statusFailed, "run", "TALK", "--game", game, "--boot"), "SYSTEM4.BIN+0x0")
}

func TestSweepFindsScenesByTheirPages(t *testing.T) {
	const lacksOne, lacksTwo = "set-texture 63 1 0\n", "set-texture 62 1 0\nset-texture 63 1 0\n"
	game := gameOf(t, "SYSTEM4.BIN", shortTalk, "TABLES.BIN", "exit", "SG1.BIN", lacksTwo+shortTalk+"\ncall-script 9",
		"SN1.BIN", lacksOne+shortTalk+"\nu00417E30 1 2", "TALK.BIN", shortTalk+"\nu00417E30 1 2", "SC1.BIN", "exit")
	got := maid(t, "sweep", game)
	assert.Regexp(t, `2 runs stopped at 0x4 .*\n1 run stopped at 0x3 .*\nexit=1, ERROR=1, UNIMPLEMENTED=2\n$`,
		got.stdout)
	assert.Regexp(t, `^running 4 scenes; leaving out 2 .*\n.*0x63.*in 2 runs\)\n.*0x62.*in 1 run\)\nmaid: 3 runs failed\n$`, got.stderr)

	assert.Equal(t, "exit=2\n", succeed(t, "sweep", game, "tab*", "sc1"))
	assert.Contains(t, refuse(t, statusFailed, "sweep", game, "SC1", "X*"), `"X*"`)
}
