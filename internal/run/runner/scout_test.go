package runner_test

import (
	"bytes"
	"fmt"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
)

func shaded(n int) []byte {
	return gametest.Picture(picture.AGF, 8+n, 8, func(x, y int) color.NRGBA {
		return color.NRGBA{uint8(x / 4 * 9 * n), uint8(y / 4 * 90), 0, uint8(255 - x*y)}
	})
}

// gameOfPictures has a script, and then pictures of which one is cut short and one has a plane that does not fit.
func gameOfPictures(t *testing.T) gametest.Game {
	g := gametest.Game{Files: []gametest.File{{Name: "MAIN.BIN", Data: scenetest.Compile(t, "exit")}}}
	for n := range 8 {
		g.Files = append(g.Files, gametest.File{Name: fmt.Sprintf("P%d.AGF", n), Data: shaded(n)})
	}
	cut, misfit := &g.Files[1].Data, g.Files[2].Data
	*cut = (*cut)[:len(*cut)-3]
	misfit[bytes.Index(misfit, []byte("ACIF"))+24]++
	return g
}

// loadsAndPages ends in a loop, so that the line at which the steps run out tells what its last load has cost.
func loadsAndPages(random *rand.Rand) string {
	var lines []string
	load := func() {
		slot, key := 1+random.IntN(3), []string{"ffffffff", "0"}[random.IntN(2)]
		lines = append(lines, fmt.Sprintf("add (local-int 1) %x 1", random.IntN(9)),
			fmt.Sprintf("set-texture (local-int 1) %x %s", slot, key),
			fmt.Sprintf("draw-texture %x %x 0 0 10 8 %x 0", slot, slot, slot))
	}
	for range 12 {
		lines = append(lines, `show-text 0 "page"`, "wait-for-input 0")
		for range random.IntN(3) {
			load()
		}
	}
	load()
	return scenetest.ListingHeader + strings.Join(lines, "\n") + "\nlabel_00000001\n" +
		strings.Repeat("add (local-int 2) (local-int 2) 1\n", 96) + "jmp label_00000001\n"
}

func TestLookingAheadChangesNothing(t *testing.T) {
	game, taken, warnings := gameOfPictures(t), 0, ""
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 1))
		script := loadsAndPages(random)
		c := runner.Config{Workers: 1 + random.IntN(2), Script: interpreter.Config{MaxSteps: 200_000, Interactive: true}}
		plain, scouted := scenetest.StartIn(t, game, script, c), scenetest.StartIn(t, game, script, c)
		scouted.LookAhead()
		var err error
		for err == nil {
			require.Less(t, plain.Ticks(), 5000)
			events := [][]components.Event{
				nil, nil, nil, {{Kind: components.PointerMove, X: random.Int32N(8)}},
				{{Kind: components.ButtonDown}, {Kind: components.ButtonUp}},
			}[random.IntN(5)]
			err = plain.Step(events)
			require.Equal(t, fmt.Sprint(err), fmt.Sprint(scouted.Step(events)), "seed %d", seed)
			require.True(t, bytes.Equal(plain.Frame().Pix, scouted.Frame().Pix), "seed %d", seed)
			require.Equal(t, plain.Warnings, scouted.Warnings, "seed %d", seed)
			if seed%3 != 0 { // otherwise the two race
				scouted.AwaitScout()
			}
			if err == nil && plain.Ticks()%10 == 0 {
				require.True(t, bytes.Equal(storedState(t, plain), storedState(t, scouted)), "seed %d", seed)
			}
		}
		require.ErrorContains(t, err, "STEP-LIMIT")
		require.NoError(t, scouted.Close())
		taken, warnings = taken+scouted.PicturesTakenEarly(), warnings+strings.Join(plain.Warnings, "\n")
	}
	assert.Greater(t, taken, 30)
	assert.Contains(t, warnings, "cut short")
	assert.Contains(t, warnings, "does not fit")
}

func storedState(t *testing.T, s *scenetest.Scene) []byte {
	taken, err := s.Snapshot()
	require.NoError(t, err)
	data, err := taken.Encode()
	require.NoError(t, err)
	return data
}

func TestAScriptThatTheScoutReadsWarnsOnlyWhenItIsCalled(t *testing.T) {
	folder := fstest.MapFS{
		"main.maid":  {Data: []byte("maid 2\nsay \"one\"\ncall-script \"empty.maid\"\nscene \"a.agf\"\nsay \"two\"\n")},
		"empty.maid": {},
		"a.agf":      {Data: shaded(1)},
	}
	var warnings []string
	src, err := source.OpenFS(folder, "main.maid", source.Options{Warn: func(w string) { warnings = append(warnings, w) }})
	require.NoError(t, err)
	s := scenetest.StartSource(t, src, runner.Config{Script: interpreter.Config{Interactive: true}})
	s.LookAhead()
	for range 50 {
		s.Tick().AwaitScout()
	}
	assert.Empty(t, warnings)
	for s.Pages() < 2 {
		s.Tick(components.Event{Kind: components.ButtonDown}, components.Event{Kind: components.ButtonUp}).AwaitScout()
	}
	assert.Equal(t, []string{"empty.maid is empty"}, warnings)
	assert.Equal(t, 1, s.PicturesTakenEarly())
}
