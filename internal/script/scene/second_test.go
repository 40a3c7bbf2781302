package scene_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/scene"
	"example.com/maid/internal/script/syntax"
	"example.com/maid/internal/testkit/scenetest"
)

// says runs a script of version 2, in which "out X" prints X.
func says(t *testing.T, script string, files scenetest.Files) string {
	t.Helper()
	script = "maid 2;" + strings.ReplaceAll(script, "out ", "text -1 ")
	return scenetest.Start(t, script, files, runner.Config{Size: image.Pt(1, 1)}).Finish().Said()
}

func TestStatementsOfVersion2(t *testing.T) {
	for _, c := range []struct{ script, want string }{
		{`out (1 + 2 * 3);out ((1 + 2) * -3);out (7 / 2 - 7 % 2);out (1 / 0)`, "7 -9 2 0"},
		{`out (not 1 == 2);out (2 and 3);out (0 or 0);out (1 < 2 == 1)`, "1 1 0 1"},
		{`int $a = 5, $a-b = 9 $b = 2;out ($a-1);out ($a-b);out ($a-$b);out (-$b)`, "4 9 3 -2"},
		{`int $a[2] $i = 9;out ($i < 2 and $a[$i]);out ($i > 2 or random(0))`, "0 1"},
		{`int $a[3] = [4 5];$a[$a[0] - 2] = $a[1] + 1;out "{$a[0]}{$a[1]}{$a[2]}"`, "456"},
		{`float $f = 3 / 2.0;int $n = $f * 3;out $n;out ($f > 1.25);out (-$f < -1)`, "4 1 1"},
		{`string $s = "a" + "b" + 1;out $s;out ($s == "ab1");out ($s != "ab1")`, "ab1 1 0"},
		{`string $s = "{{1}}";out "{$s} {{{1 + 1}}} {"x" + \"y\"} // \"\n"`, `{1} {2} xy // "\n`},
		{`const N (2 * 3);int $a[N+1];for $i in N-2..N;out $i;end;out LATE;const LATE 8`, "4 5 8"},
		{`int $n = 3;for $i in 0..$n;$n = 1;out $i;end;for $i in 5..2;out 9;end`, "0 1 2"},
		{`for $i in 0..9;if $i == 1;continue;else if $i == 3;break;else;out $i;end;end`, "0 2"},
		{`int $n;while 1;$n = $n + 1;int $fresh;$fresh = $fresh + $n;out $fresh;if $n == 2;break;end;end`, "1 2"},
		{`greet "Hana" (1 + 1);proc greet string $s $n;out "{$s}{$n}";return;out 9;end`, "Hana2"},
		{`int $n = 7;proc p $n;$n = $n + 1;out $n;end;p $n;out $n`, "8 7"},
		{`for $i in 0..2;p;end;proc p;for $i in 5..7;out $i;end;end`, "5 6 5 6"},
		{`proc down $n string $s;if $n;down ($n - 1) "{$s}{$n}";end;out "{$n}{$s}";end;down 2 "."`, "0.21 1.2 2."},
		{`proc a $n;for $i in 0..$n;b $i;out $i;end;end;proc b $n;a $n;end;a 3`, "0 0 1 0 0 1 2"},
		{`int $x;top:;add $x $x 1;jcc ($x < 3) top -1;AND $x $x 2;out $x;IF(1);out 5;END`, "2 5"},
	} {
		assert.Equal(t, c.want, says(t, c.script, nil), c.script)
	}
}

func TestAFileIsIncludedOnce(t *testing.T) {
	files := scenetest.Files{
		"lib/a.maid": []byte("\ufeffmaid 2\r\nint $a = 1\r\ninclude \"B.maid\"\r\ninclude \"../test.maid\""),
		"lib/b.maid": []byte("include \"a.maid\"\ntext -1 $a\nproc fail\n  load \"gone.png\" 1 -1\nend"),
		"test.maid":  nil,
	}
	assert.Equal(t, "1 2", says(t, `include "lib\a.maid";include "lib/b.maid";out ($a + 1)`, files))

	err := scenetest.Start(t, `maid 2;include "lib/a.maid";fail`, files, runner.Config{}).Step(nil)
	assert.Regexp(t, `^lib/b.maid:4:3: .*gone.png.*\n +load "gone.png" 1 -1\n +\^\n +called from test.maid:3:1$`, err)
}

func mistakes(script string) string {
	_, err := scene.Compile("a", []byte("maid 2\n"+strings.ReplaceAll(script, ";", "\n")), scene.Options{})
	return fmt.Sprint(err)
}

func TestMistakesOfVersion2(t *testing.T) {
	for script, want := range map[string]string{
		`int $gold;$gold = $golt + 1`:      `a:3:9: unknown variable "$golt": did you mean "$gold"?`,
		`int $a = $a`:                      `a:2:10: unknown variable`,
		`int $a;int $A`:                    `a:3:5: "$A" is already declared on line 2`,
		`proc p;int $own;end;$own = 1`:     `a:5:1: unknown variable`,
		`int $a = "x"`:                     `a:2:10: this is a string: expected a whole number`,
		`int $a = "x" * 2`:                 `a:2:14: * does not apply to a string`,
		`int $a = "x" == 2`:                `compares a string with a number`,
		`int $a = (1 +`:                    `a:2:14: the line ends too soon: expected a number`,
		`int $a = (1`:                      `a:2:10: this bracket is not closed`,
		`int $a;if $a = 1;end`:             `a:3:7: found "=": expected == to compare`,
		`int $a;sleep $a + 1`:              `an expression goes in parentheses`,
		`int $a[2];$a[2] = 1`:              `index 2 is outside the array`,
		`say "a {1"`:                       `a:2:8: this { is not closed`,
		`say "a }"`:                        `expected }} for a brace`,
		`say “a”`:                          `straight double quotes`,
		`sya "a"`:                          `did you mean "say"?`,
		`while 1;if 1;end`:                 `a:2:1: this block is not closed`,
		`else`:                             `this else belongs to no block`,
		`if 1;else;else;end`:               `a:4:1: this else belongs to no block`,
		`break`:                            `this break is in no loop`,
		`while 1;proc p;continue;end;end`:  `this continue is in no loop`,
		`return`:                           `this return is in no proc`,
		`proc p $a string $b;end;p 1`:      `p takes 2 operands ($a $b), but has 1`,
		`proc say;end`:                     `is a word of the language`,
		`choice;end`:                       `nothing to choose`,
		`choice;say "a";option "b";end`:    `a:3:1: a choice starts with its first option`,
		`show hana "a.png";hide hanna`:     `did you mean "hana"?`,
		`show hana "a.png";mov hana 1`:     `is written to`,
		`scene lake.png`:                   `a file's name goes in double quotes`,
		`say "a";$box.colour = 1`:          `did you mean "$box.color"?`,
		`say "a";$result = 1`:              `unknown variable`,
		`include "a.maid"`:                 `no folder`,
		strings.Repeat("if 1;", 9999):      `nested past the limit of 256`,
		"if " + strings.Repeat("(", 99999): `nested past the limit of 256`,
		"if " + strings.Repeat("-", 99999): `nested past the limit of 256`,
		"say " + strings.Repeat(`"{`, 999): `nested past the limit of 256`,
	} {
		assert.Contains(t, mistakes(script), want, "%.80s", script)
	}
}

const cast = `character otto "Otto" pictures "otto {}.png";character me "I";show otto "calm";string $mood;`

func TestAStorysMistakesNameWhatWasMeant(t *testing.T) {
	for script, want := range map[string]string{
		`show otto "a" at lft`:          `a:6:18: found "lft": expected left, center or right`,
		`show otto "a" at lft fade 200`: `a:6:18: found "lft": expected left, center or right`,
		`show otto "a" at 10`:           `or both X and Y`,
		`show otto "a" at`:              `the line ends too soon: expected left, center or right`,
		`show otto "a" left`:            `expected at left|center|right`,
		`show otto angry`:               "a:6:11: undefined constant \"angry\": a pose goes in double quotes\n",
		`show otto mood`:                `did you mean "$mood"?`,
		`const SAD "sad";show otto SDA`: `a pose goes in double quotes, or did you mean "sad"?`,
		`scene lake`:                    `a file's name goes in double quotes`,
		`music sea`:                     `a file's name goes in double quotes`,
		`say otto hello`:                `a text goes in double quotes`,
		`say mee "a"`:                   `undefined character "mee": did you mean "me"?`,

		`const fade 1;show otto "a" at 1 fade;show otto "a" at 1 fade fade 2;music none`: `<nil>`,
	} {
		assert.Contains(t, mistakes(cast+script), want, script)
	}
}

func TestAPoseForNoCharacterIsWarnedOf(t *testing.T) {
	for script, want := range map[string][]string{
		cast + `show oto "angry"`: {
			`test.maid:6:6: "oto" is no character with pictures, so "angry" names a file: did you mean "otto"?`,
		},
		cast + `show oto "angry.png"`:       nil,
		`show otto "calm";show oto "angry"`: nil,
	} {
		p, err := compileSecond(script)
		require.NoError(t, err)
		assert.Equal(t, want, p.Warnings, script)
	}
}

func TestAllMistakesComeAtOnceAndCauseNoOthers(t *testing.T) {
	var places []string
	for line := range strings.Lines(mistakes(`int $a = (;if $a +;$b = $a;end;choice;option "x";if 1;option;end;nop`)) {
		if place, _, ok := strings.Cut(line, ": "); ok && line[0] != ' ' {
			places = append(places, place)
		}
	}
	assert.Equal(t, []string{"a:2:11", "a:3:8", "a:4:1", "a:8:1", "a:9:7", "a:11:1"}, places)
	assert.Equal(t, syntax.MaxErrors, strings.Count(mistakes(strings.Repeat("nop;", 500)), "unknown mnemonic"))
}

func TestAScriptWithoutTheVersionHasNoneOfIt(t *testing.T) {
	assert.Equal(t, "{1}", scenetest.Run(t, `text -1 "{1}"`).Said())
	_, err := scene.Compile("a", []byte(`say "a"`), scene.Options{})
	require.ErrorContains(t, err, `unknown mnemonic "say": this statement needs "maid 2"`)
}

func FuzzVersion2(f *testing.F) {
	f.Add("int $a[2] = [1 2] $b = -$a[0] % 2\nfor $i in 0..$b\nif not $i or random(2)\ncontinue\nelse\nbreak\nend\nend")
	f.Add("proc p $n string $s\nfloat $f = 1.5e1\np ($n - 1) \"{$s + \"}}\"}\"\nreturn\nend\nconst A (1)\nx:\njmp x")
	f.Add("scene \"a\" fade 1\nshow b \"c\" at 1 2\nchoice \"d\"\noption \"e\" if b\nsay \"f\" \"g\"\nend\nhide b")
	f.Add("screen 1 1\nglobal int $g[2] 5\npointer $p\nlookup-array $p $g 1\n$p[0] = #00ff00\ninclude \"x\"")
	f.Fuzz(func(t *testing.T, script string) {
		include := func(_, name string) (string, []byte, error) { return name, []byte(script), nil }
		p, err := scene.Compile("a", []byte("maid 2\n"+script), scene.Options{Include: include, Trace: true})
		if err != nil {
			require.Regexp(t, `^.*:\d+:\d+: `, err.Error())
			return
		}
		for index := range p.Instructions {
			for _, o := range p.Operands(index) {
				require.LessOrEqual(t, o.Type, program.InlineArray, "a label was never placed")
			}
		}
	})
}

func BenchmarkCompile100000Lines(b *testing.B) {
	const block = `if $gold >= %d and not $seen
  $gold = $gold - random(3) * 2
  say $name "I have {$gold} coins, and this is line %[1]d."
else
  choice "And now?"
  option "Tea" if $gold > 1
    show hana "hana.png" at 10 ($gold + 2) fade 300
  option "Nothing"
  end
end
`
	script := []byte("maid 2\nint $gold $seen\nstring $name\n")
	for i := range 10_000 {
		script = fmt.Appendf(script, block, i)
	}
	for b.Loop() {
		_, err := scene.Compile("a", script, scene.Options{})
		require.NoError(b, err)
	}
}
