package runner

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/run/source"
)

func startText(t *testing.T, script, rules string) *Runner {
	src, err := source.FromBytes(nil, "seek.maid", []byte(script), source.Options{})
	require.NoError(t, err, script)
	r, err := New(src, Config{Size: image.Pt(8, 8), Rules: rules, FPS: modelFPS, Workers: 1})
	require.NoError(t, err)
	return r
}

// surfaceScript passes pixels among four slots, by every way that there is.
func surfaceScript(random *rand.Rand) string {
	forms := []string{
		"target S\npresent\ntarget -1", "target S\npresent-range S S\ntarget -1", "target S\nclear\ntarget -1",
		"target S\npresent-range S 4\ntarget -1", "set-present-clear S", "copy S S 0 0 8 8 0 0", "copy S S 0 0 4 4 S S",
		"fill S 0 0 8 8 255 C", "fill S S S 4 4 99 C", "create S 8 8 K", "release S\ncreate S 8 8 K",
		"draw S S 0 0 8 8 0 0", "draw S S 0 0 8 8 S S", "crossfade S S S 1 S 1 0 70", "sleep 20", "sleep 20", "sleep 40",
		"queue-directional-blur-range-transition S S S 2 3 0 0 0 0 50",
	}
	var script strings.Builder
	for slot := range 4 {
		fmt.Fprintf(&script, "create %d 8 8 1\nfill %[1]d 0 0 8 8 255 %d\n", slot, random.IntN(1<<24))
		fmt.Fprintf(&script, "draw %d %[1]d 0 0 8 8 %[1]d 0\n", slot)
	}
	for range 50 {
		for _, letter := range forms[random.IntN(len(forms))] + "\n" {
			if limit := map[rune]int{'S': 4, 'K': 3, 'C': 1 << 24}[letter]; limit > 0 {
				fmt.Fprint(&script, random.IntN(limit))
			} else {
				script.WriteRune(letter)
			}
		}
	}
	return script.String()
}

func TestSeekingLeavesTheSurfacesOfStepping(t *testing.T) {
	for seed := range *scripts {
		random := rand.New(rand.NewPCG(uint64(seed), 8))
		script, ticks, rules := surfaceScript(random), 1+random.IntN(14), []string{"scene", "age"}[seed%2]
		sought, stepped := startText(t, script, rules), startText(t, script, rules)
		require.NoError(t, sought.Seek(t.Context(), ticks, nil), script)
		for range ticks {
			require.NoError(t, stepped.Step(nil))
		}
		require.Equal(t, stepped.Hash(), sought.Hash(), "seed %d", seed)
		for slot, want := range stepped.world.Surfaces.Images() {
			if want != nil {
				require.Equal(t, want.Pix, sought.world.Surfaces.Images()[slot].Pix, "seed %d, slot %d", seed, slot)
			}
		}
	}
}

// fadeInto3 draws a crossfade from red to blue into slot 3, and shows that for a second.
const fadeInto3 = `
create 1 8 8 0
fill 1 0 0 8 8 255 #ff0000
create 2 8 8 0
fill 2 0 0 8 8 255 #0000ff
create 3 8 8 1
draw 1 1 0 0 8 8 0 0
draw 2 2 0 0 8 8 0 0
draw 3 3 0 0 8 8 0 0
crossfade 3 3 1 1 2 1 0 1000
wait
`

func TestSeekingDrawsOnlyWhatLasts(t *testing.T) {
	r, seen := startText(t, fadeInto3, "scene"), map[string]bool{}
	r.Schedule.Add("watch", ecs.SystemFunc(func(*ecs.World) error {
		seen[string(r.world.Surfaces.Images()[3].Pix)] = true
		return nil
	}))
	require.NoError(t, r.Seek(t.Context(), 40, nil))
	assert.Len(t, seen, 3, "the clear surface, and the last two frames")
}

func TestSeekingDrawsWhatASystemLooksAt(t *testing.T) {
	run := func(advance func(*Runner)) string {
		r := startText(t, fadeInto3, "scene")
		r.Schedule.Add("pick", ecs.SystemFunc(func(w *ecs.World) error {
			// Until the crossfade is drawn, object 3 is clear.
			if h, _ := w.Pick(image.Pt(4, 4)); h == 3 && r.Ticks() == 5 {
				w.Draw(9, components.Surface{Source: components.Rect{W: 2, H: 2}}, 0, 0)
			}
			return nil
		}))
		advance(r)
		require.True(t, r.World().Surface.Has(9))
		return r.Hash()
	}
	assert.Equal(t, run(func(r *Runner) {
		for range 40 {
			require.NoError(t, r.Step(nil))
		}
	}), run(func(r *Runner) { require.NoError(t, r.Seek(t.Context(), 40, nil)) }))
}

func TestSeekingDrawsWhatAThumbnailShows(t *testing.T) {
	script := fadeInto3 + `
write-numbered-save-thumbnail $status 1 3
release 3
load-numbered-save-thumbnail $status 1 1
erase 2 2
sleep 500
`
	r := startText(t, script, "scene")
	require.NoError(t, r.Seek(t.Context(), 60, nil))
	assert.Equal(t, []byte{0, 0, 255, 255}, r.Frame().Pix[:4])
}
