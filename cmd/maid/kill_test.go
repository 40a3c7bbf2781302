//go:build linux && !nowindow

package main

import (
	"bufio"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/testkit/xvfb"
)

var kills = flag.Int("kills", 4, "how many runs each test of a killed run kills")

// countingScene stores a higher number in each tick, and then prints it.
const countingScene = `screen 64 48
global int $count 5
load-shared-profile-int $count
again:
add $count $count 1
store-shared-profile-int $count
text 9 $count
sleep 1
jmp again
`

func TestAKilledRunLosesNothing(t *testing.T) {
	server := xvfb.Start(t)
	t.Chdir(t.TempDir())
	writeFile(t, "s.maid", countingScene)
	outputs := []string{"out/shot.png", "out/run.gif", "out/mix.wav"}
	flags := []string{
		"s.maid", "--profile", "out/p.json", "--transcript", "-",
		"--shot", outputs[0], "--record", outputs[1], "--record-audio", outputs[2],
	}
	// A short run that gets to its end writes the same bytes again.
	short := slices.Concat([]string{"run", "--frames", "20"}, flags)
	began := time.Now()
	require.NoError(t, process(t, short...).Run())
	shortTakes := time.Since(began)
	earlier := map[string]string{}
	for _, name := range outputs {
		earlier[name] = readFile(t, name)
	}

	random := rand.New(rand.NewPCG(1, uint64(*kills)))
	floor := storedCount(t)
	for n := range *kills {
		args := slices.Concat([]string{"run", "--frames", "999999999", "--fps", "1000"}, flags)
		if n%2 == 1 {
			args[0] = "play"
		}
		// Half the runs are killed in full swing, and the others as they start or end.
		inFullSwing := n%4 < 2
		delay := time.Duration(random.Int64N(int64(time.Second)))
		if inFullSwing {
			delay += time.Second
		} else if args[0] == "run" {
			args = short
			delay %= shortTakes
		}
		cmd := process(t, args...)
		cmd.Env = append(cmd.Env, server.Env...)
		floor = max(floor, killAfter(t, cmd, delay, inFullSwing))

		require.GreaterOrEqual(t, storedCount(t), floor, "kill %d of %s", n, args[0])
		floor = storedCount(t)
		for name, content := range earlier {
			require.Equal(t, content, readFile(t, name), "kill %d of %s", n, args[0])
		}
	}
	succeed(t, short...)
	left, err := filepath.Glob("out/.*")
	require.NoError(t, err)
	assert.Empty(t, left)
}

// killAfter returns the last number that a run printed a second or more before its end.
func killAfter(t *testing.T, cmd *exec.Cmd, delay time.Duration, fromFirstTick bool) (due int) {
	printed, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	lines := bufio.NewScanner(printed)
	if fromFirstTick {
		require.True(t, lines.Scan())
	}
	lastDue := time.Now().Add(delay - time.Second)
	defer time.AfterFunc(delay, func() { _ = cmd.Process.Signal(os.Kill) }).Stop()
	for lines.Scan() {
		if time.Now().Before(lastDue) {
			due, err = strconv.Atoi(lines.Text())
			require.NoError(t, err)
		}
	}
	if err := cmd.Wait(); err != nil {
		require.EqualError(t, err, "signal: killed")
	}
	t.Logf("%s was killed after %v, with %d due", cmd.Args[1], delay, due)
	return due
}

func storedCount(t *testing.T) int {
	return decode[struct{ Integers map[int]int }](t, readFile(t, "out/p.json")).Integers[5]
}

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
