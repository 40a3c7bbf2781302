package runner_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/testkit/scenetest"
	"example.com/maid/internal/world"
)

func TestALongRunStaysWithinTheBudgetAndGoesBackToItsStart(t *testing.T) {
	// Painting makes each snapshot keep a surface of 16 MiB to itself.
	const script = `screen 8 8; create 1 2048 2048 0; draw 1 1 0 0 8 8 0 0
		again:; add $n $n 1; fill 1 0 0 8 8 255 $n; text 0 $n; sleep 500; jmp again`
	s := scenetest.Start(t, script, nil, runner.Config{})
	s.KeepPast()
	hashes := []string{""}
	for range 1500 {
		s.Tick()
		hashes = append(hashes, s.Hash())
		require.LessOrEqual(t, s.PastSize(), runner.RewindBudget)
	}
	assert.Greater(t, s.PastSize(), runner.RewindBudget/2)

	said := s.Said()
	for _, ticks := range []int{1499, 700, 2} {
		require.NoError(t, s.Back(t.Context(), ticks))
		assert.Equal(t, hashes[ticks], s.Hash(), ticks)
	}
	assert.Equal(t, said, s.Said(), "ticks that run again say nothing")
	assert.Greater(t, len(strings.Fields(said)), 20)
}

func TestARunThatCannotBeStoredSaysWhy(t *testing.T) {
	s := scenetest.Start(t, "sleep 1000", nil, runner.Config{})
	world.Resource[func()](s.Inner())
	s.KeepPast()
	s.Until(100)
	assert.ErrorContains(t, s.Back(t.Context(), 2), "func() cannot be stored")
}
