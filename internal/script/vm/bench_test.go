package vm

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/internal/script/program"
)

// BenchmarkLoop runs a body 100,000 times in each tick.
func BenchmarkLoop(b *testing.B) {
	for name, body := range map[string]string{
		"integers": "add $a $a $i;mul $b $a 3;and $c $b 255",
		"arrays":   "and $j $i 63;mov $cells[$j] $i;add $a $a $cells[$j]",
		"floats":   "add-float $f $f 1.5;mul-float $g $f $i",
		"strings":  `concat $s "a" "b";string-equals $a $s "ab"`,
		"calls":    "call sub",
		"scripts":  "call-script 1",
	} {
		b.Run(name, func(b *testing.B) {
			script := "int $cells[64];float $f $g;string $s;tick:;mov $i 100000;loop:;" + body +
				";sub $i $i 1;jcc $i loop -1;sleep 0;jmp tick;sub:;ret"
			env := &testEnv{scripts: map[int32]*program.Program{1: assemble(b, "mov $a 1")}}
			m := New(assemble(b, script), env, Config{})
			b.ReportAllocs()
			for b.Loop() {
				require.NoError(b, m.Run())
			}
		})
	}
}
