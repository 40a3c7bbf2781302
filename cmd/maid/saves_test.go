package main

import (
	"flag"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var kills = flag.Int("kills", 4, "how many runs each test of a killed run kills")

// savingScene writes every kind of file in each tick.
const savingScene = `screen 8 8
global int $count 5
create 1 8 8 0
again:
add $count $count 1
store-shared-profile-int $count
save-numbered-slot $status 0
write-numbered-save-thumbnail $status 0 1
copy-numbered-save $status 0 1
text 9 $count
sleep 1
jmp again
`

const openingScene = `screen 8 8
load-numbered-slot-data-only $a 0
load-numbered-slot-data-only $b 1
load-numbered-save-thumbnail $c 0 1
load-numbered-save-thumbnail $d 1 1
text 9 $a
text 9 $b
text 9 $c
text 9 $d
`

func TestSavesOfAKilledRunAllOpen(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "save.maid", savingScene)
	writeFile(t, "open.maid", openingScene)
	random := rand.New(rand.NewPCG(2, uint64(*kills)))
	for n := range *kills {
		cmd := process(t, "run", "save.maid", "--frames", "999999999", "--saves", "saves", "--transcript", "-")
		killAfter(t, cmd, time.Duration(random.Int64N(int64(time.Second/5))), true)
		got := maid(t, "run", "open.maid", "--saves", "saves", "--transcript", "-")
		require.Equal(t, "0\n0\n0\n0\n", got.stdout, "kill %d", n)
		require.Empty(t, got.stderr, "kill %d", n)
	}
}

func TestAVersion1ProfileGoesIntoTheSaves(t *testing.T) {
	t.Chdir(t.TempDir())
	const profile = `{"maid_profile": 1, "integers": {"5": 2}, "strings": {"0": "Hana ♥"}}`
	writeFile(t, "p.json", profile)
	writeFile(t, "s.maid", strings.ReplaceAll(`global int $n 5;global string $s 0
		load-shared-profile-int $n;load-shared-profile-string $s;text 9 $n;text 9 $s`, ";", "\n"))
	run := []string{"run", "s.maid", "--saves", "saves", "--transcript", "-"}
	assert.Equal(t, "2\nHana ♥\n", succeed(t, append(run, "--profile", "p.json")...))
	assert.Equal(t, "2\nHana ♥\n", succeed(t, run...))
	assert.Equal(t, profile, readFile(t, "p.json"))
}

func TestRunKeepsSavesInMemoryUnlessAsked(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "save.maid", savingScene)
	succeed(t, "run", "save.maid", "--frames", "2")
	files, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Len(t, files, 1)
}
