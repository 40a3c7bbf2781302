package scene_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// The generator makes each piece of a script together with a closure that does what it means. The
// closures are the plain interpreter that the compiled script is held against.

// model is a running script.
type model struct {
	globals [3]int32
	array   [4]int32
	own     []int32 // the parameter and the counters of the running call
	random  uint32
	out     []string
}

type expression struct {
	text  string
	level int // of its loosest operator: 0 for or, and 7 for none
	eval  func(*model) int32
}

// outcome is how a statement ends.
type outcome int

const (
	goesOn outcome = iota
	breaks
	continues
	returns
)

type statement struct {
	text string
	run  func(*model) outcome
}

type generator struct {
	*rand.Rand
	own            int // variables in scope
	inLoop, inProc bool
	proc           *statement
}

func truth(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

var binaries = []struct {
	text  string
	level int
	apply func(a, b int32) int32
}{
	{"==", 3, func(a, b int32) int32 { return truth(a == b) }},
	{"!=", 3, func(a, b int32) int32 { return truth(a != b) }},
	{"<", 3, func(a, b int32) int32 { return truth(a < b) }},
	{"<=", 3, func(a, b int32) int32 { return truth(a <= b) }},
	{">", 3, func(a, b int32) int32 { return truth(a > b) }},
	{">=", 3, func(a, b int32) int32 { return truth(a >= b) }},
	{"+", 4, func(a, b int32) int32 { return a + b }},
	{"-", 4, func(a, b int32) int32 { return a - b }},
	{"*", 5, func(a, b int32) int32 { return a * b }},
	{"/", 5, func(a, b int32) int32 { return truth(b != 0) * (a / (b + truth(b == 0))) }},
	{"%", 5, func(a, b int32) int32 { return a % (b + truth(b == 0)) }},
}

// within returns an expression's text, in parentheses if a level needs them.
func (e expression) within(level int) string {
	if e.level < level {
		return "(" + e.text + ")"
	}
	return e.text
}

func (g *generator) cell() (text string, find func(*model) *int32) {
	switch n := g.IntN(4); n {
	case 3:
		index := g.expression(1)
		return fmt.Sprintf("$a[(%s%%4+4)%%4]", index.within(5)),
			func(m *model) *int32 { return &m.array[(index.eval(m)%4+4)%4] }
	default:
		return fmt.Sprintf("$g%d", n), func(m *model) *int32 { return &m.globals[n] }
	}
}

func (g *generator) leaf() expression {
	switch pick := g.IntN(8); {
	case pick == 0:
		return expression{"random(7)", 7, func(m *model) int32 {
			m.random = m.random*214013 + 2531011
			return int32(m.random>>16&0x7fff) % 7
		}}
	case pick <= 2 && g.own > 0:
		n := g.IntN(g.own)
		return expression{fmt.Sprintf("$v%d", n), 7, func(m *model) int32 { return m.own[n] }}
	case pick <= 4:
		text, find := g.cell()
		return expression{text, 7, func(m *model) int32 { return *find(m) }}
	}
	n := []int32{0, 1, 2, 3, -1, 10, 1<<31 - 1, -1 << 31}[g.IntN(8)]
	return expression{fmt.Sprint(n), 6, func(*model) int32 { return n }}
}

func (g *generator) expression(depth int) expression {
	if depth == 0 || g.IntN(5) == 0 {
		return g.leaf()
	}
	a, b := g.expression(depth-1), g.expression(depth-1)
	switch g.IntN(10) {
	case 0:
		return expression{a.within(0) + " or " + b.within(1), 0,
			func(m *model) int32 { return truth(a.eval(m) != 0 || b.eval(m) != 0) }}
	case 1:
		return expression{a.within(1) + " and " + b.within(2), 1,
			func(m *model) int32 { return truth(a.eval(m) != 0 && b.eval(m) != 0) }}
	case 2:
		return expression{"not " + a.within(2), 2, func(m *model) int32 { return truth(a.eval(m) == 0) }}
	case 3:
		return expression{"-" + a.within(6), 6, func(m *model) int32 { return -a.eval(m) }}
	case 4:
		return expression{fmt.Sprintf(`"x{%s}" == "x" + "{%s}"`, a.text, b.text), 3,
			func(m *model) int32 { return truth(a.eval(m) == b.eval(m)) }}
	}
	op, gap := binaries[g.IntN(len(binaries))], []string{"", " "}[g.IntN(2)]
	return expression{a.within(op.level) + gap + op.text + gap + b.within(op.level+1), op.level,
		func(m *model) int32 { return op.apply(a.eval(m), b.eval(m)) }}
}

func (g *generator) block(depth int) statement {
	var lines []string
	var steps []statement
	for range 1 + g.IntN(4) {
		steps = append(steps, g.statement(depth))
		lines = append(lines, steps[len(steps)-1].text)
	}
	return statement{strings.Join(lines, ";"), func(m *model) outcome {
		for _, step := range steps {
			if how := step.run(m); how != goesOn {
				return how
			}
		}
		return goesOn
	}}
}

func leaving(text string, how outcome) statement {
	return statement{text, func(*model) outcome { return how }}
}

func (g *generator) statement(depth int) statement {
	e := g.expression(3)
	switch pick := g.IntN(14); {
	case pick < 3 && depth > 0:
		return g.branches(depth)
	case pick < 5 && depth > 0:
		return g.loop(depth)
	case pick == 5 && g.inLoop:
		return []statement{leaving("break", breaks), leaving("continue", continues)}[g.IntN(2)]
	case pick == 6 && g.inProc:
		return leaving("return", returns)
	case pick == 7:
		return g.call()
	case pick < 11:
		text, find := g.cell()
		return statement{text + " = " + e.text, func(m *model) outcome {
			cell := find(m)
			*cell = e.eval(m)
			return goesOn
		}}
	}
	return statement{"out (" + e.text + ")", func(m *model) outcome {
		m.out = append(m.out, fmt.Sprint(e.eval(m)))
		return goesOn
	}}
}

func (g *generator) branches(depth int) statement {
	first, second := g.expression(2), g.expression(2)
	a, b, c := g.block(depth-1), g.block(depth-1), g.block(depth-1)
	text := fmt.Sprintf("if %s;%s;else if %s;%s;else;%s;end", first.text, a.text, second.text, b.text, c.text)
	return statement{text, func(m *model) outcome {
		switch {
		case first.eval(m) != 0:
			return a.run(m)
		case second.eval(m) != 0:
			return b.run(m)
		}
		return c.run(m)
	}}
}

// loop makes a for, or the while that does the same.
func (g *generator) loop(depth int) statement {
	bound, n := g.expression(1), g.own
	inner := *g
	inner.own++
	inner.inLoop = true
	body := inner.block(depth - 1)
	text := fmt.Sprintf("for $v%d in -1..%s%%3;%s;end", n, bound.within(5), body.text)
	if g.IntN(2) == 0 {
		text = fmt.Sprintf("if 1;int $v%d = -2, $to%[1]d = %s%%3;"+
			"while $v%[1]d+1 < $to%[1]d;$v%[1]d = $v%[1]d+1;%[3]s;end;end",
			n, bound.within(5), body.text)
	}
	return statement{text, func(m *model) outcome {
		for i, to := int32(-1), bound.eval(m)%3; i < to; i++ {
			m.own = append(m.own[:n:n], i)
			switch body.run(m) {
			case breaks:
				return goesOn
			case returns:
				return returns
			}
		}
		return goesOn
	}}
}

// call calls the proc, which calls itself with a parameter that falls to 0.
func (g *generator) call() statement {
	text := "p 2"
	if g.inProc {
		text = "p ($v0 - 1)"
	}
	return statement{text, func(m *model) outcome {
		outer, n := m.own, int32(2)
		if g.inProc {
			n = outer[0] - 1
		}
		m.own = []int32{n}
		if n > 0 {
			g.proc.run(m)
		}
		m.own = outer
		return goesOn
	}}
}

func TestRandomScriptsDoWhatAPlainInterpreterDoes(t *testing.T) {
	for seed := range uint64(300) {
		random, proc := rand.New(rand.NewPCG(seed, 16)), new(statement)
		*proc = (&generator{Rand: random, own: 1, inProc: true, proc: proc}).block(2)
		main := (&generator{Rand: random, proc: proc}).block(3)
		script := "int $g0 $g1 $g2 $a[4];proc p $v0;if $v0 == 0;return;end;" + proc.text + ";end;" + main.text +
			`;out "{$g0} {$g1} {$g2}"`

		m := &model{random: 1}
		main.run(m)
		want := strings.Join(append(m.out, fmt.Sprint(m.globals[0], m.globals[1], m.globals[2])), " ")
		require.Equal(t, want, says(t, script, nil), strings.ReplaceAll(script, ";", "\n"))
	}
}
