package enginetest

import (
	"image"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

func TestAGoldenRunNamesTheFirstFrameThatDiffers(t *testing.T) {
	game := func(ink components.ARGB) *engine.Engine {
		e, err := engine.New(engine.Config{Size: image.Pt(8, 8)})
		require.NoError(t, err)
		e.AddSystem("paint", ecs.SystemFunc(func(w *ecs.World) error {
			if w.Input().JustPressed(components.KeySpace) {
				w.Spawn(0, components.Surface{}, components.Color{ARGB: ink})
			}
			return nil
		}))
		return e
	}
	record := func(text string) { require.NoError(t, os.WriteFile("run.txt", []byte(text), 0o644)) }
	t.Chdir(t.TempDir())
	record("maid-input 1\n3 down space\n5 end\n")
	t.Setenv(updateVariable, "")
	assert.ErrorContains(t, replay("run.txt", game(0xffff0000)), "no golden file run.frames")
	t.Setenv(updateVariable, "1")
	require.NoError(t, replay("run.txt", game(0xffff0000)))
	t.Setenv(updateVariable, "")

	assert.ErrorContains(t, replay("run.txt", game(0xffff0100)), "frame 3 is the first")
	assert.FileExists(t, "run.got.png")
	assert.NoError(t, replay("run.txt", game(0xffff0000)))
	assert.NoFileExists(t, "run.got.png")

	record("maid-input 1\n3 down space\n4 end\n")
	assert.ErrorContains(t, replay("run.txt", game(0xffff0000)), "ends after 5 frames, not 6")
	record("maid-input 1\n3 down space\n9 end\n")
	assert.ErrorContains(t, replay("run.txt", game(0xffff0000)), "past its 6 frames")
}
