package vm

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFloatsAreRoundedOnce(t *testing.T) {
	assert.Equal(t, float32(33554436), addFloats(33554434, 0x1p-40))
	assert.Equal(t, float32(1+0x1p-23), divideFloats(2130706814, 2130706433))
	assert.Equal(t, float32(math.Inf(-1)), divideFloats(-1, 0))
	assert.Equal(t, float32(0), divideFloats(1, math.Inf(1)))
	says(t, map[string]string{
		age + "add-float (local-int 0) 2000002 (float 2b800000);sub (local-int 0) (local-int 0) 2000000;" +
			"say (local-int 0)": "４",
	})

	random := rand.New(rand.NewPCG(3, 4))
	operand := func() float64 {
		if random.IntN(2) == 0 {
			return float64(int32(random.Uint32()) | 1)
		}
		return math.Ldexp(float64(random.IntN(1<<random.IntN(24))|1), random.IntN(80)-60)
	}
	for range 20_000 {
		a, b := operand(), operand()
		x, y := new(big.Rat).SetFloat64(a), new(big.Rat).SetFloat64(b)
		sum, _ := new(big.Rat).Add(x, y).Float32()
		product, _ := new(big.Rat).Mul(x, y).Float32()
		quotient, _ := new(big.Rat).Quo(x, y).Float32()
		found := [...]float32{addFloats(a, b), multiplyFloats(a, b), divideFloats(a, b)}
		require.Equal(t, [...]float32{sum, product, quotient}, found, "%v and %v", a, b)
	}
}

func TestAFloatPointerGivesAnIntegerFromSYS4443(t *testing.T) {
	const script = age + "mov-float (local-float 0) (float c0200000);" +
		"take-address (local-float-ptr 0) (local-float 0);mov (local-int 0) (local-float-ptr 0);say (local-int 0)"
	says(t, map[string]string{strings.Replace(script, "4422", "4443", 1): "－２"})
	_, err := run(t, strings.Replace(script, "4422", "4438", 1))
	assert.ErrorContains(t, err, "is a float pointer")
}

func TestBoxesOverlapWithTheirEdges(t *testing.T) {
	const box = "int $box[4];copy-inline-int-array $box [0 10 0 10];"
	says(t, map[string]string{
		box + "boxes-overlap $r $box 0 0 $box 10 10;say $r": "1",
		box + "boxes-overlap $r $box 0 0 $box 11 10;say $r": "0",
	})
}

func TestABeatCatchesUp(t *testing.T) {
	const beat = "dispatch-timed-catchup-callback;"
	const end = beat + beat + `say $missed;exit;late:;add $missed $missed 1;ret;due:;say "due";say $missed;ret`
	says(t, map[string]string{
		beat + "register-timed-catchup-callback 10 due late;" + end:    "0",
		"register-timed-catchup-callback 20 due late;sleep 70;" + end:  "due 2 2",
		"register-timed-catchup-callback 0 due late;sleep 10;" + end:   "due 9 9",
		"register-timed-catchup-callback 1 due late;sleep 1000;" + end: "due 128 128",
		"register-timed-catchup-callback 10 -1 late;sleep 30;" + end:   "2",
	})
}

func TestTheLibraryHasOnlyKnownFunctions(t *testing.T) {
	const start = "int $cells[2];mov $cells 18;mov $r 5;load-agerc-module 9;"
	const call = ";call-agerc-export 7 $r $cells 1 $cells 0;say $r"
	env := &testEnv{}
	m := New(assemble(t, start+`set-agerc-export 7 "_SetNameLenMax@20"`+call), env, Config{})
	require.NoError(t, m.Run())
	assert.Equal(t, []string{"0"}, env.said)
	assert.EqualValues(t, 18, m.NameLimit())

	for text, want := range map[string]string{
		`set-agerc-export 7 "_FindClash"` + call: `no function "_FindClash"`,
		`set-agerc-export 100 "_FindClash"`:      "expected 0 to 99",
		call:                                     "not bound",
	} {
		_, err := run(t, start+text)
		assert.ErrorContains(t, err, want)
	}
}

func TestTheGameVersionHasADefault(t *testing.T) {
	for setting, want := range map[string]string{"": "1.00", "2.03": "2.03"} {
		env := &testEnv{}
		m := New(assemble(t, "string $s;get-game-version $s;say $s"), env, Config{GameVersion: setting})
		require.NoError(t, m.Run())
		assert.Equal(t, []string{want}, env.said)
	}
}

func TestANoOpWarnsOnce(t *testing.T) {
	env, err := run(t, "disable-light 0;disable-light 1;say 1")
	require.NoError(t, err)
	assert.Equal(t, []string{"test:1:1: disable-light does nothing: maid draws no 3D scene"}, env.warnings)
	assert.Equal(t, []string{"1"}, env.said)
}
