package op

import (
	"fmt"
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/scene"
	"example.com/maid/internal/script/vm"
)

// handlersOnly is the environment of a script that needs nothing but handlers.
type handlersOnly struct {
	vm.Environment
	handlers vm.Handlers
}

func (e handlersOnly) Handler(code opcode.Code) vm.Handler { return e.handlers[code] }
func (handlersOnly) Now() components.Millis                { return 0 }
func (handlersOnly) FastForward() bool                     { return false }

func start(t testing.TB, script string, handlers vm.Handlers) *vm.Machine {
	p, err := scene.Compile("test", []byte(script), scene.Options{})
	require.NoError(t, err)
	return vm.New(p, handlersOnly{handlers: handlers}, vm.Config{})
}

// read returns what the handler of a script's one opcode gets.
func read[O vm.Operands[O]](t *testing.T, script string) (got O) {
	require.NoError(t, start(t, script, vm.Do(func(_ *vm.Machine, o O) { got = o })).Run())
	return got
}

func TestOperandsArriveByNameAndType(t *testing.T) {
	source := components.Rect{X: 3, Y: 4, W: 5, H: 6}
	assert.Equal(t,
		Draw{Handle: 1, Slot: 2, Source: source, At: image.Pt(7, 8)},
		read[Draw](t, "mov $x 7\ndraw 1 2 3 4 5 6 $x 8"))

	timing := components.Timing{Delay: 10, Duration: 20}
	assert.Equal(t,
		ScaleTo{Handle: 1, Timing: timing, Scale: components.Vector{X: 0.5, Y: 2, Z: 0.125}},
		read[ScaleTo](t, "scale-to 1 10 20 50 200 12.5"))

	assert.True(t, read[Fill](t, "fill 1 5 5 -3 2 0 0").Area.Empty())
}

func TestAModeThatAGELacksIsNormal(t *testing.T) {
	const multiply = int(components.ModeMultiply)
	for _, n := range []int{multiply, multiply + 1, multiply + 256, multiply - 256, 256, -1} {
		operands := fmt.Sprintf(" 1 %d 0 0", n)
		assert.Equal(t, components.ModeNormal, read[Color](t, "color"+operands).Mode, n)
		assert.Equal(t, components.ModeNormal, read[SetPolygonColor](t, "set-polygon-color"+operands).Mode, n)
		assert.Equal(t, components.ModeNormal, read[SetLineImageColor](t, "set-text-line-images-color"+operands).Mode, n)
	}
}

func TestAColourIsClampedOrCompleted(t *testing.T) {
	assert.EqualValues(t, 0xff102030, AlphaRGB{300, 0x102030}.Or(0))
	assert.EqualValues(t, 0x40102030, AlphaRGB{64, -1}.Or(0xff102030))
	assert.EqualValues(t, 0x80000001, AlphaRGB{-1, 1}.Or(0x80102030))
	assert.EqualValues(t, 0x00ffffff, AlphaRGB{-1, -1}.Clamped())
}

func TestABadOperandKeepsTheHandlerFromRunning(t *testing.T) {
	m := start(t, "release 1000", vm.Do(func(*vm.Machine, Release) { t.Error("it ran") }))
	assert.ErrorContains(t, m.Run(), "test:1:1: slot 1000 is outside the limit")
}

func TestArraysAreConvertedAndChecked(t *testing.T) {
	const arrays = "int $n[3]\nfloat $f[3]\ncopy-inline-int-array $n [1 2 3]\nmov $f[1] -2.5\n"
	var ints []int32
	var floats []float32
	copies := vm.Do(func(_ *vm.Machine, o CreatePolygon) {
		floats, ints = o.Xs.Read(nil, o.Count), o.Alphas.Read(nil, o.Count)
	})
	require.NoError(t, start(t, arrays+"create-polygon 1 $n $f $f $f $n $f $f 3 0", copies).Run())
	assert.Equal(t, []float32{1, 2, 3}, floats)
	assert.Equal(t, []int32{0, -2, 0}, ints)

	err := start(t, arrays+"create-polygon 1 $n $f $f $f $n $f $f 4 0", copies).Run()
	assert.ErrorContains(t, err, "index 3 is outside the array")
	assert.Empty(t, floats)
}

const drawLoop = "tick:\nmov $i 1000\nloop:\ndraw $i 1 0 0 8 8 $i $i\nsub $i $i 1\njcc $i loop -1\nsleep 0\njmp tick"

var drawn Draw

func TestReadingOperandsAllocatesNothing(t *testing.T) {
	m := start(t, drawLoop, vm.Do(func(_ *vm.Machine, o Draw) { drawn = o }))
	assert.Zero(t, testing.AllocsPerRun(3, func() { _ = m.Run() }))
}

// BenchmarkDraw reads the operands of 1,000 instructions.
func BenchmarkDraw(b *testing.B) {
	m := start(b, drawLoop, vm.Do(func(_ *vm.Machine, o Draw) { drawn = o }))
	for b.Loop() {
		require.NoError(b, m.Run())
	}
}
