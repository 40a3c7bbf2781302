package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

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
