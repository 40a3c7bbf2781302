package runner_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/service/story"
)

// The saves in this folder come from a reader who took the second option, with the seed 77.
const released = "testdata/released"

// reading is a run of that folder's story.
type reading struct {
	*runner.Runner
	said, warnings strings.Builder
}

// startReleased makes some replacements in the story first.
func startReleased(t *testing.T, oldAndNew ...string) *reading {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS(released)))
	script, err := os.ReadFile(filepath.Join(folder, "story.maid"))
	require.NoError(t, err)
	script = []byte(strings.NewReplacer(oldAndNew...).Replace(string(script)))
	src, err := source.FromBytes(os.DirFS(folder), "story.maid", script, source.Options{})
	require.NoError(t, err)

	r := new(reading)
	var c runner.Config
	c.Script.Choose, c.Script.Transcript = []int{2}, &r.said
	c.Script.Warn = func(warning string) { r.warnings.WriteString(warning) }
	r.Runner, err = runner.Start(t.Context(), src, c, runner.Options{Keep: runner.Keep{Saves: folder}})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, r.Close()) })
	return r
}

func (r *reading) load(t *testing.T, name string) error {
	if name == "slot" {
		return r.Load(1)
	}
	data, err := os.ReadFile(filepath.Join(released, name+".state"))
	require.NoError(t, err)
	state, err := snapshot.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	return r.Resume(runner.Saved{State: state})
}

func (r *reading) pixel(x, y int) components.RGB {
	c := r.Frame().RGBAAt(x, y)
	return components.RGB(c.R)<<16 | components.RGB(c.G)<<8 | components.RGB(c.B)
}

func TestASaveOfVersion1LoadsAtItsPage(t *testing.T) {
	edits := map[string][]string{
		"same":       nil,
		"typos":      {"Teh", "The", "wide", "broad", "Wait for", "Wait on"},
		"a new page": {`say "The river`, "say \"It is dusk.\"\nsay \"The river"},
	}
	for name, first := range map[string]string{
		"choice": "Which way?", "reveal": "Ann", "fade": "On the far", "slot": "On the far", "part": "On the far", "end": "",
	} {
		for edit, oldAndNew := range edits {
			t.Run(name+", "+edit, func(t *testing.T) {
				r := startReleased(t, oldAndNew...)
				require.NoError(t, r.load(t, name))
				require.NoError(t, r.Step(nil))
				require.NoError(t, r.Finish(t.Context(), 1000))
				assert.Equal(t, edit != "same", r.warnings.Len() > 0, r.warnings.String())
				if said := r.said.String(); first == "" {
					assert.Empty(t, said)
				} else {
					assert.True(t, strings.HasPrefix(said, first), said)
					assert.True(t, strings.HasSuffix(said, "luck 290 coins 3 visits 1 alpha 200\n"), said)
				}
				assert.Equal(t, []components.RGB{0xff0000, 0x00ff00, 0x0000ff, 0xffffff},
					[]components.RGB{r.pixel(5, 5), r.pixel(55, 5), r.pixel(105, 5), r.pixel(195, 5)},
					"two pictures, the background in the place of an erased one, and the script's own object")
			})
		}
	}
}

func TestASaveOfVersion1KeepsItsPartOfALongText(t *testing.T) {
	r := startReleased(t)
	require.NoError(t, r.load(t, "part"))
	require.NoError(t, r.Step(nil))
	passages := story.Passages(r.Script().History)
	assert.Contains(t, passages[len(passages)-1].Text, "to the sea.")
}

func TestASaveOfVersion1IsRefusedIfItsChoiceIsGone(t *testing.T) {
	for _, name := range []string{"reveal", "slot"} {
		r := startReleased(t, `choice "Which way?"`, "exit\nchoice")
		assert.ErrorContains(t, r.load(t, name), "no longer leads to its page")
		assert.Zero(t, r.Ticks())
	}
}
