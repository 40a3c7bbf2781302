package story_test

import (
	"image"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/testkit/scenetest"
)

// startFiles takes a story and the further files that follow it, each after a bar and its name.
func startFiles(t *testing.T, all string) *scenetest.Scene {
	parts, folder := strings.Split(all, "|"), scenetest.Files{"red": files["red"], "blue": files["blue"]}
	for i := 1; i < len(parts); i += 2 {
		folder[parts[i]] = []byte(strings.ReplaceAll("maid 2;"+parts[i+1], ";", "\n"))
	}
	return scenetest.Start(t, "maid 2;screen 320 240;"+parts[0], folder, runner.Config{})
}

// readTo runs until a page with some word has begun.
func readTo(s *scenetest.Scene, word string) *scenetest.Scene {
	for !strings.Contains(s.Said(), word) && !s.Done() {
		s.Tick()
	}
	return s
}

func TestASaveGoesOnInAnEditedStory(t *testing.T) {
	const (
		tell  = `proc tell string $t;say $t;end;`
		count = `proc count $n;if $n > 0;count ($n - 1);end;say "n{$n}";end;`
		lost  = "no longer in the story"
	)
	for name, c := range map[string]struct{ before, at, after, want, notice string }{
		"a typo elsewhere": {`say "a";say "b";say "Teh end"`, "b", `say "a";say "b";say "The end"`, "b The end", ""},
		"that very line":   {`say "a";say "b";say "c"`, "b", `say "a";say "Ann" "other";say "c"`, "Ann other c", ""},
		"reworded, with a line before it": {
			`say "a";say "The lake is stil";say "c"`, "lake",
			`say "a";say "new";say "The lake is still";say "c"`, "The lake is still c", "",
		},
		"every line, as by a translator": {
			`int $n = 1;say "a";say "b";say "c"`, "b", `int $n = 1;say "x";say "y";say "z"`, "y z", "",
		},
		"a lost line":       {`say "a";say "b";say "c"`, "b", `say "a";say "c"`, "a c", lost},
		"a lost first line": {`say "a";say "b"`, "a", `say "b"`, "b", lost},
		"a line lost from a branch": {
			`say "a";if 0;say "no";else;say "b";say "c";end`, "b", `say "a";if 0;say "no";else;say "c";end`, "a c", lost,
		},
		"a line lost after a jump": {
			`jmp on;say "no";exit;on:;say "b";say "c"`, "b", `jmp on;say "no";exit;on:;say "c"`, "c", lost,
		},
		"a lost call":      {tell + `tell "a";tell "b";tell "c"`, "b", tell + `tell "a";tell "c"`, "a c", lost},
		"a reworded call":  {tell + `tell "a";tell "b";tell "c"`, "b", tell + `tell "a";tell "B!";tell "c"`, "B! c", ""},
		"pages that swap":  {`say "a";say "b";say "c"`, "b", `say "a";say "c";say "b"`, "b", "passed over"},
		"one of equal":     {`say "-";say "x";say "-";say "-";say "y"`, "x -", `say "-";say "x";say "-";say "-";say "z"`, "- - z", ""},
		"into an include":  {`say "a";say "b";say "c"`, "b", `say "a";include "p";say "d"|p|say "b";say "c"`, "b c d", ""},
		"into a proc":      {`say "a";say "b";say "c"`, "b", `proc p;say "b";end;say "a";p;say "c"`, "b c", ""},
		"out of a proc":    {`proc p;say "b";end;say "a";p;say "c"`, "b", `say "a";say "b";say "c"`, "b c", ""},
		"a renamed script": {`call-script "p";say "c"|p|say "a";say "b"`, "b", `call-script "q";say "c"|q|say "a";say "b"`, "b c", ""},
		"into a called script": {
			`int $n;$n = 4;say "a";say "b{$n}";say "c"`, "b",
			`say "a";call-script "p";say "c"|p|int $n;say "b{$n}"`, "b4 c", "",
		},
		"variables": {
			`int $a = 1, $list[2] = [1 2];string $s;global int $g 1;$a = 2;$s = "s";$g = 3;say "x";say "y"`, "x",
			`int $new = 7;float $a;global int $g 9;int $list[3] = [0 0 5];string $s;say "x";` +
				`say "{$new} {$a > 1.5} {$s} {$g} {$list[1]} {$list[2]}"`, "x 7 1 s 3 2 5", "",
		},
		"a loop": {
			`int $n = 3;for $i in 0..$n;say "i{$i}";end`, "i1", `say "new";int $n;for $i in 0..$n;say "i{$i}";end`, "i1 i2", "",
		},
		"a new loop":  {`say "a";say "b"`, "b", `say "a";for $i in 5..7;say "b";end`, "b b", ""},
		"a recursion": {count + `count 2`, "n1", `int $x = 1;` + count + `count 2;say "e"`, "n1 n2 e", ""},
		"a subroutine": {
			`call s;say "c";exit;s:;say "b";ret`, "b", `say "a";call s;say "d";exit;s:;say "b";ret`, "b d", "",
		},
		"a label in a variable": {
			`int $to = on;say "a";jmp $to;say "no";on:;say "b"`, "a",
			`int $to = on;say "a";jmp $to;say "no";say "never";on:;say "b"`, "a b", "",
		},
		"a pointer": {
			`int $a[3] = [4 5 6];pointer $p;lookup-array $p $a 1;say "a";say $p`, "a",
			`int $z[9] $a[3];pointer $p;say "a";say $p`, "a 5", "",
		},
		"a line for the look": {
			`say "a";say $box.lines`, "a", `$box.lines = 2;say "a";say $box.lines`, "a 2", "",
		},
		"a look that has changed since": {
			`$box.lines = 2;say "0";$box.lines = 1;say "a";say $box.lines`, "a",
			`$box.lines = 2;say "00";$box.lines = 1;say "a";say $box.lines`, "a 1", "",
		},
		"a sleep": {
			`int $n;say "a";$n = $n + 1;text -1 "z";sleep 500;say $n`, "z",
			`int $n;say "a";$n = $n + 1;text -1 "z";sleep 500;say $n;say "e"`, "1 e", "",
		},
		"a choice with another option": {
			`say "a";choice "Which way?";option "left";say "l";end`, "Which",
			`say "a";choice "Which way?";option "right";say "r";option "left";say "l";end`, "Which way? right r", "",
		},
		"a rewritten line below a new branch": {
			`int $x;say "a";say "She smiles";say "c"`, "smiles",
			`int $x;say "a";if $x;say "You die";exit;end;say "No word";say "c"`, "No word c", "",
		},
		"a rewritten line below a new option": {
			`say "a";choice;option "Kiss";say "She smiles";end`, "smiles",
			`say "a";choice;option "Run";say "You die";option "Kiss";say "No word";end`, "No word", "",
		},
		"a say that becomes a call": {`say "One";say "Two more"`, "Two", tell + `tell "One";tell "Two more"`, "Two more", ""},
		"a renamed parameter": {
			`proc p $n;say "n{$n}";end;p 2`, "n2", `proc p $m;say "n{$m}";end;p 2;say "e"`, "n2 e", "",
		},
		"a constant for a proc": {
			tell + `const T "Teh";tell T`, "Teh", tell + `const T "The";tell T`, "The", "",
		},
		"a name that a proc had": {
			`proc p;int $n = 99;end;p;say "a";say "b"`, "a", `int $n = 7;say "a";say $n`, "a 7", "",
		},
		"a global in another's cell": {
			`global int $a 1;$a = 5;say "a";say "b"`, "a", `global int $a 2;global int $b 1;say "a";say "{$a} {$b}"`, "a 5 0", "",
		},
		"chapters that jumps put in another order": {
			`say "0";jmp two;one:;say "one";jmp out;two:;say "two";jmp one;out:`, "two",
			`say "0";jmp one;one:;say "one";jmp two;two:;say "two";jmp out;out:`, "two", "passed over",
		},
		"a look from a constant in a proc": {
			`const N 2;proc p;$box.lines = N;end;p;say "a";say $box.lines`, "a",
			`const N 4;proc p;$box.lines = N;end;p;say "a";say $box.lines`, "a 4", "",
		},
		"a look that a later line has set": {
			`$box.lines = 2;say "0";$box.lines = 1;say "a";say $box.lines`, "a",
			`$box.lines = 4;say "0";$box.lines = 1;say "a";say $box.lines`, "a 1", "",
		},
		"a look whose line is gone": {`$box.picture = "red";say "a";say "b"`, "a", `say "a";say "({$box.picture})"`, "a ()", ""},
		"a loop over the look": {
			`for $box.lines in 1..4;say "n{$box.lines}";end`, "n2", `for $box.lines in 1..4;say "n{$box.lines}";end;say "e"`, "n2 n3 e", "",
		},
		"the end": {`say "a"`, "never", `say "a";say "b"`, "", "had ended"},
	} {
		loaded := readTo(startFiles(t, c.before), c.at).Fork(startFiles(t, c.after)).Finish()
		assert.Equal(t, c.want, loaded.Said(), name)
		notices := strings.Join(loaded.Warnings, "\n")
		assert.Contains(t, notices, c.notice, name)
		assert.Equal(t, c.notice == "", notices == "", "%s: %s", name, notices)
	}
}

func TestASaveOfAnotherStoryIsRefused(t *testing.T) {
	saved, err := readTo(startFiles(t, `say "One";say "Two";say "Three"`), "Two").Snapshot()
	require.NoError(t, err)
	for _, script := range []string{`say "Up";say "Down";say "Left"`, `say "Up"`, `sleep 10`} {
		assert.ErrorContains(t, startFiles(t, script).Restore(saved), "nothing in common", script)
	}
}

func TestAPageThatStartsAgainIsCountedAndRememberedOnce(t *testing.T) {
	long := `say "Ann" "` + strings.Repeat("A long page goes on. ", 20) + `"`
	whole := startFiles(t, `say "a";`+long+`;say "c"`).Finish()
	for reading := startFiles(t, `say "a";`+long+`;say "b"`).Tick(); !strings.HasSuffix(reading.Said(), "b"); reading.Tick() {
		if reading.Ticks()%37 != 0 && !reading.Script().Dialogue.Waiting() {
			continue
		}
		loaded := reading.Fork(startFiles(t, `say "a";`+long+`;say "c"`)).Finish()
		require.Equal(t, story.Passages(whole.Script().History), story.Passages(loaded.Script().History))
		require.Equal(t, whole.Pages(), loaded.Pages(), "tick %d", reading.Ticks())
	}
}

func TestAHotspotFollowsItsLabel(t *testing.T) {
	const script = `register-hotspot-callbacks 0 0 9 9 -1 -1 clicked;arm-hotspot-wait;say "a";exit;` +
		`clicked:;text -1 "hit";ret`
	loaded := play(t, script).Fork(play(t, `int $n = 1;`+script)).Until(200)
	assert.Equal(t, "a a hit", loaded.Tick(components.Click(2, 2)...).Said())
}

func TestASaveShowsAPictureAsItIsNow(t *testing.T) {
	const script = `maid 2;screen 320 240;scene "blue";show a "face";show b "face" at 5 5;say "a";say "b"`
	open := func(face []byte) *scenetest.Scene {
		folder := scenetest.Files{"blue": files["blue"], "face": face}
		if face == nil {
			delete(folder, "face")
		}
		return scenetest.Start(t, script, folder, runner.Config{Script: interpreter.Config{Interactive: true}})
	}
	reading := open(files["red"]).Until(100)
	redrawn := reading.Fork(open(plain(green, 60, 200)))
	assert.Equal(t, open(plain(green, 60, 200)).Until(110).Hash(), redrawn.Tick().Hash())
	assert.Equal(t, image.Pt(130, 40), redrawn.Places()[1])

	gone := reading.Fork(open(nil)).Tick()
	assert.Equal(t, blue, gone.Pixel(10, 10))
	assert.Contains(t, gone.Warnings[0], "face")
}

func TestASaveInAFadeEndsUpAsTheStoryDoes(t *testing.T) {
	const script = `say "a";scene "blue" fade 50;show a "red" fade 50;show a "blue" at 9 9 fade 50;show b "red";hide a fade 50;`
	want := startFiles(t, script+`say "c"`).Finish()
	for reading := startFiles(t, script+`say "b"`).Tick(); reading.Said() == "a"; reading.Tick() {
		loaded := reading.Fork(startFiles(t, script+`say "c"`)).Finish()
		require.Equal(t, want.Hash(), loaded.Hash(), "tick %d", reading.Ticks())
		require.Equal(t, want.World().Len(), loaded.World().Len())
	}
}
