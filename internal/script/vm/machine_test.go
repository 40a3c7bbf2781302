package vm

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestIntegers(t *testing.T) {
	for line, want := range map[string]string{
		"add 2147483647 1":           "-2147483648",
		"sub 3 5":                    "-2",
		"mul 65536 65537":            "65536",
		"div -7 2":                   "-3",
		"div 5 0":                    "0",
		"div -2147483648 -1":         "-2147483648",
		"mod -1 18":                  "-1",
		"mod 5 0":                    "0",
		"mod -2147483648 -1":         "0",
		"and 6 3":                    "2",
		"or 6 3":                     "7",
		"sar -8 33":                  "-4",
		"shl 1 63":                   "-2147483648",
		"eq 2 2":                     "1",
		"ne 2 2":                     "0",
		"lt -1 0":                    "1",
		"lte 1 1":                    "1",
		"gr -1 0":                    "0",
		"gre 0 1":                    "0",
		"check-bit 4 2":              "1",
		"absolute-value -5":          "5",
		"absolute-value -2147483648": "-2147483648",
		"sqrt 17":                    "4",
	} {
		name, operands, _ := strings.Cut(line, " ")
		// Through pointers, an instruction leaves the quick path for plain operands.
		var indirect, pointers string
		for i, operand := range strings.Fields(operands) {
			indirect += fmt.Sprintf("mov $v[%d] %s;mov $i%[1]d %[1]d;", i, operand)
			pointers += fmt.Sprintf(" $v[$i%d]", i)
		}
		says(t, map[string]string{
			name + " $r " + operands + ";say $r":                               want,
			"int $v[3];" + indirect + name + " $v[$i0]" + pointers + ";say $v": want,
		})
	}
	says(t, map[string]string{
		"bit-set $r 4;bit-set $r 0;bit-reset $r 4;bit-set $r 32;say $r":     "1",
		"random $r 32768;say $r;random $r 32768;say $r;random $r 10;say $r": "41 18467 4",
	})
}

func TestFloats(t *testing.T) {
	says(t, map[string]string{
		"float $f;div-float $f 7 2;mul-float $f $f 2.5;float-to-int $r $f;say $r":            "8",
		"float $f;div-float $f 0 0;float-to-int $r $f;say $r;ne-float $r $f $f;say $r":       "-2147483648 1",
		"float $f;sub-float $f 16777217 16777216;mov $r $f;say $r;lt-float $r 0.5 $f;say $r": "1 1",
	})
}

func TestArraysQueuesAndStacks(t *testing.T) {
	const abc, show = "int $a[3] $b[3] $c[3];copy-inline-int-array $a [5 1 5];", ";say $c[0];say $c[1];say $c[2]"
	says(t, map[string]string{
		abc + "copy-dwords $a $c 3" + show:                                                        "5 1 5",
		abc + "copy-dwords $a $c 3;copy-dwords $c $c[1] 2" + show:                                 "5 5 1",
		abc + "fill-int-array $c 9 3;zero-int-range $c[1] 1" + show:                               "9 0 9",
		abc + "sort-indices-by-key-sum $c $a $b 3" + show:                                         "1 0 2",
		abc + "pointer $p;lookup-array-2d $p $c 1 2 0;mov $p 7" + show:                            "0 0 7",
		abc + "pointer $p;lookup-array-negative $p $c[2] 1;mov $p 7" + show:                       "0 7 0",
		"enqueue-int 3 1;enqueue-int 3 2;try-dequeue-int 3 $ok $v;say $ok;say $v":                 "1 1",
		"push-int-stack 3 1;push-int-stack 3 2;try-pop-int-stack 3 $ok $v;say $v":                 "2",
		"mov $v 8;push-int-stack 0 1;reset-int-stack 0;try-pop-int-stack 0 $ok $v;say $ok;say $v": "0 8",
		"int $box[4] $r[8] $x[2] $y[2];copy-inline-int-array $r [0 9 0 9 0 9 0 9];mov $x[1] 20;" +
			"mov $i -1;find-hit-rectangle $i $box 29 9 $r $x $y 2;say $i;" +
			"find-hit-rectangle $i $box 29 9 $r $x $y 2;say $i": "1 -1",
	})
}

func TestStrings(t *testing.T) {
	says(t, map[string]string{
		`string $s;concat $s "é" 12;concat $s $s $s;say $s;cp932-character-length $n $s;say $n`: "é12é12 6",
		`string-to-int $n " -42x";say $n;string-to-int $n "99999999999";say $n`:                 "-42 2147483647",
		`string $s;cp932-substring $s "あいうえ" 1 2;say $s;string-equals $n $s "いう";say $n`:        "いう 1",

		age + "say fffffff4;say (float 3fc00000);" +
			"toString (local-string 0) fffffff4;say (local-string 0)": "－１２ １？５０００００ -12",
		age + `byte-string-length (local-int 0) "あｱA";say (local-int 0)`:       "４",
		age + `half-byte-string-length (local-int 0) "あいA";say (local-int 0)`:  "２",
		age + `byte-substring (local-string 0) "あいう" 2 2;say (local-string 0)`: "い",
	})
}

func TestControl(t *testing.T) {
	says(t, map[string]string{
		"call sub;say 2;call -1;exit;sub:;say 1;ret":   "1 2",
		"jcc 0 a -1;say 1;jcc 5 a b;b:;say 2;a:":       "1",
		"mov $t far;jmp $t;say 1;far:;say 2;ret;say 3": "2",
		"begin-value-switch;add-value-switch-case 3 a;add-value-switch-case 3 b;" +
			"value-switch-jump 3 c;a:;say 1;b:;say 2;c:": "2",
		age + `begin-value-switch;add-value-switch-case "3" label_1;` +
			`value-switch-jump 3 label_2;label_1;say "ascii";label_2;exit`: "",
		"get-monotonic-time-ms $t;say $t;sleep 0;sleep 25;get-monotonic-time-ms $t;say $t": "0 40",
		"begin-timed-callback-sequence;append-relative-timed-callbacks 30 3 due -1;" +
			"run-timed-callback-sequence -1;exit;" +
			"due:;get-monotonic-time-ms $t;say $t;ret": "30 60",
	})
}

func TestScriptsShareOnlyGlobals(t *testing.T) {
	const counter = "|global int $g 7;add $g $g 1;add $n $n 1;say $n;say $g"
	says(t, map[string]string{
		"call-script 1;call-script 1" + counter:                                                          "1 1 1 2",
		"preload-script-slot 1 30;call-preloaded-script-slot 30;call-preloaded-script-slot 30" + counter: "1 1 2 2",
		"run-mounted-append-autoruns" + counter:                                                          "1 1",
		"call-script 1;say 1|throw-exit-request":                                                         "",
		"global int $g 7;say $g;mov $g 5;get-initial-root-run $first;jcc $first -1 end;exit-script;end:": "0 restart 0",
	})
}

func TestFaultsNameTheirCauseAndPlace(t *testing.T) {
	for text, want := range map[string]string{
		"a:;jmp a":                          "test:2:1: STEP-LIMIT",
		"a:;call a":                         "256",
		"call-script 0":                     "40",
		"say 1;jmp 2":                       "test:2:1",
		"int $a[2];mov $i 2;mov $a[$i] 1":   "test:3:5",
		"random $r 0":                       "test:1:1",
		"call-script 9":                     "no such script",
		"call-preloaded-script-slot 3":      "test:1:1",
		"wait":                              "not implemented",
		age + "mov (global-int 7fffffff) 1": "test:5:1",
		age + "mov 1 1":                     "test:5:1",
		`string $s;set-string $s "ab";a:;concat $s $s $s;jmp a`: "test:4:1",
	} {
		_, err := run(t, text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestAnErrorListsTheCallsThatLedToIt(t *testing.T) {
	_, err := run(t, "say 1;call-script 1", ";;call sub;sub:;random $r 0")
	require.Error(t, err)
	assert.Regexp(t, `(?s)^test:5:1.*test:3:1.*test:2:1`, err.Error())
}
