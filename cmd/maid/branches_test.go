package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGlobalsAreSetAfterTheStartUp(t *testing.T) {
	const scene = `show-text 0 (global-int 1f)
		show-text 0 (global-string 2)
		mul-float (local-float 0) (global-float 3) 4
		float-to-int (local-int 0) (local-float 0)
		sleep 64
		show-text 0 (local-int 0)
		wait-for-input 0`
	game := gameOf(t, "SYSTEM4.BIN", setUpWindow+"mov (global-int 1f) 7\ncall-script 1", "SC1.BIN", scene)
	run := []string{"run", "SC1", "--game", game, "--boot", "--transcript", "-"}
	assert.Regexp(t, "^７\n+０\n$", maid(t, run...).stdout)
	run = append(run, "--global", "31=5", "--global", "0x1f=2", "--global", "string:2=a=,", "--global", "float:3=0.75")
	assert.Equal(t, "２\na=,\n３\n", maid(t, run...).stdout)
	assert.Equal(t, "３\n", maid(t, append(run, "--from", "4")...).stdout)

	for text, want := range map[string]string{
		"5": "CELL=VALUE", "3f3c=1": "with 0x", "16777216=1": "a cell from 0",
		"5=1.5": "float:", "5=0x100000000": "32 bits", "float:5=x": "a float", "text:5=x": "int, float or string",
	} {
		assert.Contains(t, refuse(t, statusUsage, "run", "--global", text), want)
	}
}

func TestInspectAndSweepSetGlobals(t *testing.T) {
	scene := writeScene(t, "maid 2\nglobal int $g 4\nif $g == 9\ncall-script \"gone.maid\"\nend")
	assert.Equal(t, "exit=1\n", succeed(t, "sweep", scene))
	assert.Contains(t, findFaults(t, scene, "--global", "4=9"), "ERROR=1")
	assert.Contains(t, refuse(t, statusFailed, "inspect", scene, "--global", "4=9"), "gone.maid")
}

const sectionedScene = `eq (local-int 0) (global-int 5) 1
	jcc (local-int 0) label_1 ffffffff
	eq (local-int 0) (global-int 5) 2
	jcc (local-int 0) label_2 ffffffff
	exit
	wait-for-input 0
	label_1
	wait-for-input 0
	exit
	label_2
	string-equals (local-int 0) (global-string 6) "a b"
	jcc (local-int 0) ffffffff label_3
	wait-for-input 0
	call-script 63
	label_3
	exit`

func TestSweepEntersEverySection(t *testing.T) {
	game := gameOf(t, "SYSTEM4.BIN", setUpWindow+"mov (global-int 5) 1\ncall-script 1", "SC1.BIN", sectionedScene)
	report := findFaults(t, game, "--boot", "--branches")
	assert.Regexp(t, `^SC1.BIN: ERROR with --global 0x5=2 --global 'string:0x6=a b'\n +SC1.BIN\+.*\n`+
		`SC1.BIN: no run reached 1 page, the first at SC1.BIN\+0x1d\n`+
		"sections entered by global 0x5: 3 of 3\npages that no run reached: 1 of 3\nexit=3, ERROR=1\n$", report)
	fault := regexp.MustCompile(`\n +(.*)`).FindStringSubmatch(report)[1]
	assert.Contains(t, refuse(t, statusFailed,
		"run", "SC1", "--game", game, "--boot", "--global", "0x5=2", "--global", "string:0x6=a b"), fault)

	pinned := findFaults(t, game, "--boot", "--branches", "--global", "5=2")
	assert.Contains(t, pinned, "ERROR with --global 0x5=2 --global 'string:0x6=a b'\n")
	assert.Regexp(t, `0x5: 1 of 3, and not the one at SC1.BIN\+0x\w+`, pinned)
	assert.Contains(t, pinned, "\npages that no run reached: 2 of 3\n")
	refuse(t, statusUsage, "sweep", game, "--branches", "--choices")
}

func TestASceneHasItsCallersWindow(t *testing.T) {
	const (
		windows = `define-adv-text-layout 1 60 20 0 0
			set-adv-text-object-range 1 1000 1f4
			define-adv-text-layout 8 280 168 0 0
			set-adv-text-object-range 8 2000 1f4
			call-script 1
			`
		inMode   = "eq (local-int 0) (global-int 0) 6\njcc (local-int 0) ffffffff label_1\ncall-script 2\nlabel_1\n"
		wide     = "set-default-gfx-object-slot 8\n"
		long     = "text 0 \"むかしむかし、湖のほとりに村がありました。\"\npause 0\n"
		asksMode = "eq (local-int 0) (global-int 0) 6\njcc (local-int 0) label_1 ffffffff\n" +
			"set-default-gfx-object-slot 1\nlabel_1\n"
		inMenu = "label_1\njcc (local-int 1) ffffffff label_2\ncall-script 3\njmp label_1\n" +
			"label_2\ncall-script 4\njmp label_1"
	)
	for name, scripts := range map[string][3]string{
		"by its id":             {"call-script 2", wide + "call-script 3", long},
		"though it would fit":   {"call-script 2", wide + "call-script 3", "text 0 \"村\"\npause 0"},
		"by a variable":         {"call-script 2", wide + "call-script (global-int 9)", long},
		"in a mode":             {inMode, wide + "call-script (global-int 9)", asksMode + long},
		"from a menu":           {"call-script 2", wide + inMenu, long},
		"from one that is gone": {"call-script 2", wide + "set-default-gfx-object-slot 1", long},
		"through another":       {wide + "call-script 2", "call-script 3", long},
		"past another's calls":  {"call-script 2", wide + "call-script 4\ncall-script 3", long},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			game := gameOf(t, "SYSTEM4.BIN", windows+scripts[0], "TITLE.BIN", menuLoop, "NOVEL.BIN", scripts[1],
				"SN1.BIN", scripts[2], "MENU.BIN", menuLoop)
			units := translated(t, game, "same.po", nil)
			require.Len(t, units, 1)
			translated(t, game, "same.po", map[string]string{units[0].Source: units[0].Source})
			succeed(t, "text", "check", game, "same.po")

			const line = "Once there was a village by a lake."
			translated(t, game, "en.po", map[string]string{units[0].Source: line})
			succeed(t, "text", "check", game, "en.po")
			succeed(t, "text", "import", game, "en.po", "--wrap", "-o", "en")
			assert.Contains(t, succeed(t, "disasm", "en/SN1.BIN"), line)

			translated(t, game, "long.po", map[string]string{units[0].Source: strings.Repeat(line, 30)})
			assert.Contains(t, maid(t, "text", "check", game, "long.po").stdout, "overflow")
		})
	}
}

func TestNoSceneSeesWhatAnotherLeft(t *testing.T) {
	t.Chdir(t.TempDir())
	const scene = "text 2 (global-string 1)\ntext 2 (global-int 5000)\ntext 1 \"雨\"\npause 1\n" +
		"set-string (global-string 1) \"乙\"\nmov (global-int 5000) 3"
	const startUp = setUpWindow + "define-adv-text-layout 2 100 30 0 0\nmov (global-int 9000) 1\ncall-script 1"
	game := gameOf(t, "SYSTEM4.BIN", startUp, "TITLE.BIN", menuLoop, "SC1.BIN", scene,
		"SC2.BIN", scene, "SC3.BIN", scene)
	succeed(t, "text", "export", game, "-o", "a.po", "--workers", "1")
	assert.Equal(t, 3, strings.Count(readFile(t, "a.po"), "０\n"))
}

func TestAFailedStartUpIsTheFaultOfEachScene(t *testing.T) {
	t.Chdir(t.TempDir())
	game := gameOf(t, "SYSTEM4.BIN", setUpWindow+"call-script 63", "SC1.BIN", shortTalk, "SC2.BIN", shortTalk)
	assert.Regexp(t, `^SC1.BIN: ERROR\n +SYSTEM4.BIN(?s:.*)4 of 4\nERROR=2\n$`,
		findFaults(t, game, "--boot", "--branches"))
	translated(t, game, "a.po", map[string]string{"B": "C"})
	assert.Contains(t, maid(t, "text", "check", game, "a.po").stderr, "a run stopped early: SYSTEM4.BIN")
}

func TestBranchesFollowACopyAndANarrowRange(t *testing.T) {
	t.Chdir(t.TempDir())
	for script, flags := range map[string]string{
		`global int $g 5;int $l = $g;if $l == 1;say "a";end;if $l == 2;call-script "gone";end`: "--global 0x5=2",
		`global int $g 5;proc part $n;if $n == 1;say "a";call-script "gone";end;end;part $g`:   "--global 0x5=1",
		`global float $f 7;if $f > 0.25 and $f < 0.5;say "a";call-script "gone";end`:           "--global float:0x7=0.375",
	} {
		writeStory(t, "a.maid", script)
		report := findFaults(t, "a.maid", "--branches")
		assert.Contains(t, report, "ERROR with "+flags, script)
		assert.Contains(t, report, "pages that no run reached: 0 of 1", script)
	}
}
