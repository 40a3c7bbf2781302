package runner

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/bytecode"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/testkit/gametest"
)

var (
	extremes = []int32{-1, -2, 16, 36, 100, 255, 999, 1000, 16384, 65536, 1 << 24, math.MaxInt32, math.MinInt32}
	floats   = []float32{0.5, -1.5, 1e-30, 1e30, float32(math.Inf(1)), float32(math.NaN())}
)

// programOf reads any bytes as opcodes that maid runs, with awkward operands.
func programOf(data []byte) *program.Program {
	var known []*opcode.Info
	for _, op := range opcode.All() {
		if op.Status != opcode.Missing {
			known = append(known, op)
		}
	}
	next := func() (b int) {
		if len(data) > 0 {
			b, data = int(data[0]), data[1:]
		}
		return b
	}
	p := &program.Program{
		Signature: []program.Signature{"SYS4422 ", "SYS4450 "}[next()%2], Charset: charset.CP932,
		Locals: [...]uint32{9, 9, 9, 9, 9, 9},
	}
	for len(data) > 0 {
		op := known[(next()+next()%2*256)%len(known)]
		operands := make([]program.Operand, len(op.Operands))
		for i, operand := range op.Operands {
			switch b := next(); {
			case op.TakesList(i):
				operands[i] = p.AddArray(extremes[:b%len(extremes)])
			case b < 128 && operand.Role == opcode.RoleOutput:
				operands[i] = program.Operand{Type: program.LocalInt, Value: int32(b % 8)}
			case b < 120 && operand.Role == opcode.RoleTarget && len(p.Instructions) > 0:
				operands[i].Value = p.Instructions[b%len(p.Instructions)].Offset
			case b < 128:
				operands[i].Value = int32(b >> (b % 4 * 2))
			case b < 176:
				operands[i].Value = extremes[b%len(extremes)]
			case b < 188:
				operands[i] = program.Operand{
					Type: program.FloatBits, Value: int32(math.Float32bits(floats[b%len(floats)])),
				}
			case b < 196:
				operands[i] = p.AddString("12\x82\xa0\x81\x42 ab\x82"[b%8:])
			default:
				operands[i] = program.Operand{Type: program.GlobalInt + program.Type(b%12), Value: int32(b / 12 % 4)}
			}
		}
		p.Append(op.Code, 0, 0, operands...)
	}
	return p
}

// FuzzVM runs programs on the VM with all its services, and demands the same
// frames and errors from two kernels.
func FuzzVM(f *testing.F) {
	for op := range 320 {
		for _, operand := range []byte{1, 141} { // small, and the largest
			f.Add(append([]byte{byte(op), byte(op), byte(op / 256)},
				bytes.Repeat([]byte{operand}, opcode.MaxOperands)...))
		}
	}
	art := gametest.Picture(picture.PNG, 9, 7, func(x, y int) color.NRGBA {
		return color.NRGBA{uint8(28 * x), 99, uint8(40 * y), uint8(x * y * 9)}
	})
	prelude := "==Binary Information - do not edit==\nsignature = SYS4422 \nlocal_vars = { 1 1 1 1 1 1 }\n====\n" +
		"set-texture 1 0 -1\ndraw-texture 0 0 0 0 9 7 1 1\ndraw-texture 1 0 0 0 9 7 5 5\n" +
		"define-adv-text-layout 1 30 30 0 0\ncall-script 3\n"
	f.Fuzz(func(t *testing.T, data []byte) {
		script, err := bytecode.Encode(programOf(data), nil)
		require.NoError(t, err)
		game := gametest.Game{
			Files: []gametest.File{
				{Name: "A.BIN", Data: script}, {Name: "A.AGF", Data: art},
				{Name: "A.WAV", Data: gametest.Tone(440, 20)}, {Name: "B.BIN", Data: script},
			},
		}
		src, err := source.FromBytes(game.FS(), "prelude.txt", []byte(prelude), source.Options{Game: "."})
		require.NoError(t, err)
		outcome := func(kernel string) (hashes []string) {
			r, err := New(src, Config{
				Size: image.Pt(33, 20), Rules: []string{"scene", "age"}[len(data)%2], FPS: 20,
				Workers: 1, Kernel: kernel,
				MaxObjects: 5000, MaxPixelBytes: 8 << 20, Sound: true, Script: interpreter.Config{MaxSteps: 300_000},
			})
			require.NoError(t, err)
			for range 6 {
				if err := r.Step(components.Click(int32(r.Ticks()), 3)); err != nil {
					return append(hashes, err.Error())
				}
				hashes = append(hashes, r.Hash())
			}
			return hashes
		}
		require.Equal(t, outcome("go"), outcome("auto"))
	})
}
