package runner

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/testkit/naive"
)

var scripts = flag.Int("scripts", 300, "how many random scripts to check under each rule set")

// Each letter of a form stands for a kind of operand.
var (
	stillForms = []string{
		"draw hsxxwwxx", "draw hs0000xx", "draw hs00wwxx", "draw hs00wwxx", "color hmac", "color hmac",
		"position hxxx", "translate hxxx",
		"erase hn", "clone hh", "swap-gfx-objects hh", "load fs!", "create sppk", "release s",
		"fill sxxwwAC", "copy ssxxwwxx", "sleep t",
	}
	timedForms = []string{
		"fade httac", "translate-to httxxx", "cells httnnm", "loop-cells htnn", "loop-color htac",
		"loop-translate htxxx", "stop-loops h",
		"set-object-animation-detached hk", "sleep t", "sleep t", "wait", "hold T", "finish",
		"camera hnxxx", "camera-translate xxx",
		"camera-translate-to ttxxx",
	}
	targetForms = []string{
		"target s", "target !", "target !", "clear", "present", "present-range hn",
		"set-present-clear m", "set-tick-presentation k",
		"begin", "end", "end", "crossfade hshnhnTt", "clear-gfx-command-queue", "erase-all",
	}
	warpForms = []string{
		"anchor hxxx", "scale hzzz", "rotate h001d", "rotate hnnnd", "scale-to httzzz",
		"rotate-to htt001d", "loop-scale htzzz",
		"loop-rotate ht001", "camera-scale zzz", "camera-scale-to ttzzz",
	}
)

func operand(random *rand.Rand, kind rune) int {
	oneOf := func(choices ...int) int { return choices[random.IntN(len(choices))] }
	switch kind {
	case 'h':
		return oneOf(-2147483648, -7, -6, 0, 1, 2, 3, 4, 100000, 2147483647)
	case 's', 'm':
		return random.IntN(5)
	case 'f', 'k':
		return random.IntN(3)
	case 'n':
		return random.IntN(7) - 1
	case 'x':
		return random.IntN(30) - 8
	case 'w':
		return random.IntN(28) - 2
	case 'p':
		return 1 + random.IntN(40)
	case 't':
		return oneOf(-20, 0, 20, 40, 33, 100, 170)
	case 'T':
		return oneOf(0, 40, 70)
	case 'a':
		return oneOf(-1, 255, 300, random.IntN(256), random.IntN(256))
	case 'A':
		return oneOf(0, 255, random.IntN(256))
	case 'c':
		return oneOf(-1, 0xffffff, random.IntN(1<<24))
	case 'C':
		return random.IntN(1 << 24)
	case 'z':
		return oneOf(0, 100, -100, 50, 200, random.IntN(300))
	case 'd':
		return oneOf(90, 180, random.IntN(720)-360)
	case '!':
		return -1
	}
	return int(kind - '0')
}

// randomScene is a script in both forms, with its pictures.
type randomScene struct {
	size     image.Point
	script   []naive.Instruction
	pictures []*naive.Picture
	text     string
	source   *source.Source
	files    fstest.MapFS
}

func newRandomScene(t testing.TB, random *rand.Rand) randomScene {
	s, files := randomScene{size: image.Pt(9+random.IntN(34), 5+random.IntN(24))}, fstest.MapFS{}
	for i, alphas := range [][]int{{255}, {0, 255}, nil} {
		s.pictures = append(s.pictures, naive.Noise(random, image.Pt(4+random.IntN(44), 4+random.IntN(30)), alphas...))
		var file bytes.Buffer
		require.NoError(t, png.Encode(&file, s.pictures[i].NRGBA()))
		files[fmt.Sprint(i)] = &fstest.MapFile{Data: file.Bytes()}
	}
	forms := append([]string{}, stillForms...)
	for _, more := range [][]string{timedForms, timedForms, targetForms, warpForms} {
		if random.IntN(2) == 0 {
			forms = append(forms, more...)
		}
	}
	lines := []string{
		"load 00!", "load 11!", "load 22!", "create 3ppk", "draw hs00ppxx", "draw hs00ppxx",
		"draw hs00ppxx", "draw hs00ppxx",
	}
	for range 60 {
		lines = append(lines, forms[random.IntN(len(forms))])
	}
	for _, line := range lines {
		name, kinds, _ := strings.Cut(line, " ")
		in := naive.Instruction{Name: name}
		for _, kind := range kinds {
			in.Args = append(in.Args, operand(random, kind))
		}
		s.add(in)
	}
	var err error
	s.files = files
	s.source, err = source.FromBytes(files, "random.maid", []byte(s.text), source.Options{})
	require.NoError(t, err, s.text)
	return s
}

func (s *randomScene) add(in naive.Instruction) {
	s.script = append(s.script, in)
	operands := strings.Trim(fmt.Sprint(in.Args), "[]")
	switch in.Name {
	case "load":
		operands = `"` + strings.Replace(operands, " ", `" `, 1)
	case "begin":
		in.Name = opcode.BeginStatement.String()
	case "end":
		in.Name = opcode.EndStatement.String()
	}
	s.text += in.Name + " " + operands + "\n"
}

const modelFPS = 50

func TestRandomScriptsMatchTheModelInEveryFrame(t *testing.T) {
	pixels, exact := 0, 0
	for seed := range *scripts {
		random := rand.New(rand.NewPCG(uint64(seed), 5))
		scene, kernels := newRandomScene(t, random), raster.Kernels()
		for _, rules := range []string{"scene", "age"} {
			r, err := New(scene.source, Config{
				Size: scene.size, Rules: rules, FPS: modelFPS, Workers: 1 + random.IntN(8),
				Kernel: kernels[random.IntN(len(kernels))],
			})
			require.NoError(t, err)
			r.world.Host.Raster.Tile = image.Pt(4+random.IntN(40), 1+random.IntN(12))
			r.world.Host.Raster.Occlusion = raster.Occlusion(random.IntN(3))
			model := naive.NewModel(scene.script, scene.pictures, scene.size, rules == "age")
			for after := 0; after < 12; {
				model.Tick(r.Ticks() * 1000 / modelFPS)
				require.NoError(t, r.Step(nil))
				require.NoError(t, model.Canvas.Check(r.Frame().Pix), "seed %d, %s rules, frame %d of\n%s",
					seed, rules, r.Ticks()-1, scene.text)
				if model.Ended() {
					after++
				}
				for _, p := range model.Canvas.Pixels {
					pixels++
					if p.Slack == 0 {
						exact++
					}
				}
			}
		}
	}
	assert.Greater(t, float64(exact)/float64(pixels), 0.95, "the model must demand most pixels exactly")
}

func TestSeekingGivesTheFramesOfStepping(t *testing.T) {
	for seed := range 100 {
		random := rand.New(rand.NewPCG(uint64(seed), 6))
		scene, ticks := newRandomScene(t, random), random.IntN(30)
		start := func() (*Runner, error) {
			return New(scene.source, Config{Size: scene.size, Rules: []string{"scene", "age"}[seed%2], FPS: modelFPS})
		}
		sought, err := start()
		require.NoError(t, err)
		require.NoError(t, sought.Seek(t.Context(), ticks, nil))
		stepped, err := start()
		require.NoError(t, err)
		for stepped.Ticks() < ticks+5 {
			if stepped.Ticks() >= ticks {
				require.Equal(t, stepped.Hash(), sought.Hash(), "seed %d", seed)
				require.NoError(t, sought.Step(nil))
			}
			require.NoError(t, stepped.Step(nil))
		}
	}
}
