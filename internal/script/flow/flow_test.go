package flow_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/script/flow"
	"example.com/maid/internal/script/listing"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/testkit/scenetest"
)

var shorthand = strings.NewReplacer(
	"G1", "(global-int 1)", "G2", "(global-int 2)", "G3", "(global-int 3)", "L0", "(local-int 0)",
	"L1", "(local-int 1)", "P0", "(local-ptr 0)", "@", "label_", "NEXT", "ffffffff", "GOAL", "bit-set (local-int 3) 0",
	";", "\n",
)

func assemble(t *testing.T, code string) (p *program.Program, goals []int) {
	t.Helper()
	p, err := listing.Assemble("a.txt", []byte(scenetest.ListingHeader+shorthand.Replace(code)), nil)
	require.NoError(t, err, code)
	for i, in := range p.Instructions {
		if in.Code == opcode.BitSet {
			goals = append(goals, i)
		}
	}
	return p, goals
}

// noWorld is enough for scripts that only compute.
type noWorld struct{ vm.Environment }

func (noWorld) Now() components.Millis { return 0 }

func reaches(t *testing.T, p *program.Program, goal int, globals []program.Global) (reached bool) {
	t.Helper()
	m := vm.New(p, noWorld{}, vm.Config{Globals: globals, MaxSteps: 10_000})
	m.Watch([]int{goal}, func(int) { reached = true })
	_ = m.Run() // an endless loop is no matter
	return reached
}

func zeros(g *flow.Graph) (globals []program.Global) {
	for _, cell := range g.Cells() {
		globals = append(globals, program.Global{Cell: cell})
	}
	return globals
}

func TestGlobalsLeadToTheGoal(t *testing.T) {
	const guarded = ";jcc L0 NEXT @9;GOAL;@9;exit"
	for code, want := range map[string]string{
		"eq L0 7 G1" + guarded:                                                                  "[0x1=7]",
		"mov L0 G2" + guarded:                                                                   "[0x2=1]",
		"gr L0 G1 9;lt L1 G1 b;and L0 L0 L1" + guarded:                                          "[0x1=10]",
		"eq L0 G1 3;eq L1 G2 4;and L0 L0 L1" + guarded:                                          "[0x1=3 0x2=4]",
		"sub L1 G1 64;eq L0 L1 5" + guarded:                                                     "[0x1=105]",
		"sub L1 0 1;eq L0 G1 L1" + guarded:                                                      "[0x1=-1]",
		"div L1 G1 a;eq L0 L1 3" + guarded:                                                      "[0x1=30]",
		"check-bit L0 G1 4" + guarded:                                                           "[0x1=16]",
		"lookup-array P0 G1 10;eq L0 P0 2" + guarded:                                            "[0x11=2]",
		"lookup-array-2d P0 G1 2 3 1;eq L0 P0 2" + guarded:                                      "[0x8=2]",
		`string-equals L0 (global-string 4) "雨"` + guarded:                                      "[string:0x4=雨]",
		"eq-float L0 (global-float 4) (float 3fc00000)" + guarded:                               "[float:0x4=1.5]",
		"mov G2 G1;eq L0 G2 6" + guarded:                                                        "[0x1=6]",
		"eq L0 G1 1;jcc L0 @1 NEXT;eq L0 G1 2;jcc L0 @1 @9;@1;GOAL;@9;exit":                     "[0x1=1]",
		"@1;eq L0 G1 5;jcc L0 NEXT @2;GOAL;@2;add L1 L1 1;lt L0 L1 3;jcc L0 @1 NEXT;exit":       "[0x1=5]",
		"begin-value-switch;add-value-switch-case 0 @9;value-switch-jump G1 @1;@1;GOAL;@9;exit": "[0x1=1]",
		"begin-value-switch;add-value-switch-case 8 @1;value-switch-jump G1 @9;@1;GOAL;@9;exit": "[0x1=8]",
	} {
		p, goals := assemble(t, code)
		g := flow.New(p)
		globals, found := g.WayTo(goals[0]).Globals(zeros(g), nil)
		assert.True(t, found && reaches(t, p, goals[0], globals), code)
		assert.Equal(t, want, fmt.Sprint(globals), code)
	}
}

func TestSomeGoalsHaveNoGlobals(t *testing.T) {
	for _, code := range []string{
		"eq L0 G1 1;jcc L0 NEXT @9;eq L0 G1 2;jcc L0 NEXT @9;GOAL;@9;exit",
		"mov G1 0;jcc G1 NEXT @9;GOAL;@9;exit",
		"jcc G3 NEXT @9;GOAL;@9;exit",
	} {
		p, goals := assemble(t, code)
		g := flow.New(p)
		_, found := g.WayTo(goals[0]).Globals(zeros(g), []program.Global{{Cell: program.Cell{Index: 3}}})
		assert.False(t, found, code)
	}
	p, goals := assemble(t, "exit;GOAL")
	assert.Nil(t, flow.New(p).WayTo(goals[0]))
}

func TestSections(t *testing.T) {
	const parts = ";@1;GOAL;exit;@2;GOAL;exit"
	for code, want := range map[string]int{
		"eq L0 G1 1;jcc L0 @1 NEXT;eq L0 G1 2;jcc L0 @2 NEXT;GOAL;exit":                                          3,
		"lt L0 G1 5;jcc L0 @1 NEXT;lt L0 G1 9;jcc L0 @2 NEXT":                                                    2,
		"begin-value-switch;add-value-switch-case 4 @2;value-switch-jump G1 @1":                                  2,
		"eq L0 G1 1;jcc L0 @1 NEXT;eq L0 G2 2;jcc L0 @2 NEXT":                                                    0,
		"random G1 3;eq L0 G1 1;jcc L0 @1 NEXT;eq L0 G1 2;jcc L0 @2 NEXT":                                        0,
		"jcc 1 @1 NEXT;eq L0 G1 1;jcc L0 @1 NEXT;eq L0 G1 2;jcc L0 @2 NEXT":                                      0,
		"call @3;exit;@3;ne L0 G1 1;jcc L0 NEXT @1;ne L0 G1 2;jcc L0 NEXT @2;ne L0 G1 3;jcc L0 @1 NEXT;GOAL;ret": 3,
	} {
		p, _ := assemble(t, code+parts)
		g := flow.New(p)
		require.Len(t, g.Sections(), want, code)
		for _, s := range g.Sections() {
			globals, found := g.WayInto(s).Globals(zeros(g), nil)
			assert.True(t, found && reaches(t, p, s.Start, globals), code)
		}
	}
}

// randomScript nests comparisons of three globals with the numbers from 1 to 3.
func randomScript(r *rand.Rand, labels *int, depth int) string {
	if depth == 0 || r.IntN(5) == 0 {
		return "GOAL;"
	}
	*labels += 2
	other, end := *labels, *labels+1
	condition := fmt.Sprintf("%s L0 G%d %d", []string{"eq", "ne", "lt", "gr"}[r.IntN(4)], 1+r.IntN(3), 1+r.IntN(3))
	return fmt.Sprintf("%s;jcc L0 NEXT @%d;%sjmp @%d;@%[2]d;%[5]s@%[4]d;GOAL;",
		condition, other, randomScript(r, labels, depth-1), end, randomScript(r, labels, depth-1))
}

func TestGlobalsAreFoundWhereverTryingAllWouldFindSome(t *testing.T) {
	for seed := range uint64(40) {
		code := randomScript(rand.New(rand.NewPCG(seed, 0)), new(int), 4)
		p, goals := assemble(t, code)
		var possible []int
		for n := range int32(5 * 5 * 5) {
			var globals []program.Global
			for i, v := range []int32{n % 5, n / 5 % 5, n / 25} {
				cell := program.Cell{Index: int32(i + 1)}
				globals = append(globals, program.Global{Cell: cell, Value: program.Value{Int: v}})
			}
			m := vm.New(p, noWorld{}, vm.Config{Globals: globals})
			m.Watch(goals, func(goal int) { possible = append(possible, goal) })
			require.NoError(t, m.Run())
		}
		g := flow.New(p)
		for _, goal := range goals {
			globals, found := g.WayTo(goal).Globals(zeros(g), nil)
			require.Equal(t, slices.Contains(possible, goal), found, "seed %d, goal %d", seed, goal)
			require.Equal(t, found, reaches(t, p, goal, globals), "seed %d, goal %d", seed, goal)
		}
	}
}
