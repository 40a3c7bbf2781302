package main

import (
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/disk/winpath"
)

func TestRunsThatShareAProfileLoseNoValue(t *testing.T) {
	const runs, each, frameSize = 3, 15, 256 * 256 * 3 / 2
	t.Chdir(t.TempDir())
	var commands []*exec.Cmd
	var videos []io.Reader
	for run := range runs {
		var declarations, stores strings.Builder
		for i := range each {
			fmt.Fprintf(&declarations, "global int $v%d %d\n", i, 1000*run+i)
			fmt.Fprintf(&stores, "mov $v%d 1\nstore-shared-profile-int $v%[1]d\nsleep 1\n", i)
		}
		script := writeFile(t, fmt.Sprint(run, ".maid"), "screen 256 256\n"+declarations.String()+stores.String())
		cmd := process(t, "run", script, "--profile", "p.json", "--record", "-", "--frames", fmt.Sprint(each+2))
		video, err := cmd.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		commands, videos = append(commands, cmd), append(videos, video)
	}
	// Taking a frame of each at a time keeps them in step, so that they save at the same moments.
	for more := true; more; time.Sleep(210 * time.Millisecond) {
		more = false
		for _, video := range videos {
			taken, _ := io.CopyN(io.Discard, video, frameSize)
			more = more || taken > 0
		}
	}
	for _, cmd := range commands {
		require.NoError(t, cmd.Wait())
	}
	assert.Len(t, decode[struct{ Integers map[int]int }](t, readFile(t, "p.json")).Integers, runs*each)
}

func TestOutputsThatDifferInLetterCaseNeverShareAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	line := []string{"run", writeFile(t, "s.maid", "screen 8 8"), "--shot", "a.png", "--save-state", "A.PNG"}
	if winpath.IgnoresCase {
		assert.Contains(t, refuse(t, statusUsage, line...), "it is also named as an input or as another output")
		assert.Len(t, tree(t), 1)
	} else {
		succeed(t, line...)
		assert.Len(t, tree(t), 3)
	}
}
