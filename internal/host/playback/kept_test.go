package playback

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/testkit/scenetest"
)

const (
	fork = `maid 2;screen 320 240;set-message-glyph-delay 0;global int $endings 0;say "At the fork.";choice;` +
		`option "Left";load-shared-profile-int $endings;$endings = $endings + 1;` +
		`option "Right";load-shared-profile-int $endings;$endings = $endings + 10;end;` +
		`store-shared-profile-int $endings;say "Endings: {$endings}."`
	enter, down = components.KeyEnter, components.KeyArrowDown
)

// assertBothEndings checks the page, the disk, and a replay that has no profile.
func (r reading) assertBothEndings(folder string) {
	assert.Equal(r.t, "Endings: 11.", r.last())
	require.NoError(r.t, r.Runner().Flush())
	stored, err := os.ReadFile(filepath.Join(folder, "profile.json"))
	require.NoError(r.t, err)
	assert.Contains(r.t, string(stored), `"0": 11`)

	var text bytes.Buffer
	require.NoError(r.t, r.Runner().Recording().Write(&text))
	recording, err := input.Parse("input", &text)
	require.NoError(r.t, err)
	replay := scenetest.Start(r.t, fork, nil, runner.Config{})
	require.NoError(r.t, replay.Replay(recording))
	assert.Equal(r.t, r.Runner().Hash(), replay.Finish().Hash())
}

func TestLoadingASlotKeepsTheProfile(t *testing.T) {
	folder := t.TempDir()
	first := read(t, fork, folder).tap(f2, enter, enter, enter)
	require.Equal(t, "Endings: 1.", first.last())
	require.NoError(t, first.Runner().Flush())
	read(t, fork, folder).tap(f3, enter, enter, down, enter).assertBothEndings(folder)
}

func TestRollingBackKeepsTheProfile(t *testing.T) {
	folder := t.TempDir()
	r := read(t, fork, folder).tap(enter, enter, components.KeyPageUp, down, enter)
	r.assertBothEndings(folder)

	// These run again through the tick that went back, and store nothing.
	r.goBack(1)
	r.send().assertBothEndings(folder)
	reloaded, err := r.Runner().Reloader()(t.Context(), scenetest.Source(t, fork), nil)
	require.NoError(t, err)
	r.adopt(reloaded)
	r.send().assertBothEndings(folder)
}

func TestWithoutAStoredProfileRollingBackIsExact(t *testing.T) {
	assert.Equal(t, "Endings: 10.", read(t, fork, "").tap(enter, enter, components.KeyPageUp, down, enter).last())
}
