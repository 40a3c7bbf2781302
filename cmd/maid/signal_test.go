//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/testkit/need"
)

func TestAnInterruptOrAClosedPipeLeavesNoFile(t *testing.T) {
	for _, interrupt := range []bool{true, false} {
		folder := t.TempDir()
		cmd := process(t, "run", "--frames", "9999999", "--hash", "--record", folder+"/run.gif", "--shot",
			folder+"/shot.png")
		var messages strings.Builder
		cmd.Stderr = &messages
		hashes, err := cmd.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		require.True(t, bufio.NewScanner(hashes).Scan())
		if interrupt {
			require.NoError(t, cmd.Process.Signal(os.Interrupt))
		} else {
			require.NoError(t, hashes.Close())
		}
		assert.ErrorContains(t, cmd.Wait(), "exit status 1")
		assert.Equal(t, interrupt, messages.Len() > 0, "a closed pipe is no news: %s", &messages)
		left, err := os.ReadDir(folder)
		require.NoError(t, err)
		assert.Empty(t, left)
	}
}

func TestFFprobeReadsEachVideoAtItsSizeAndLength(t *testing.T) {
	need.Tools(t, "ffmpeg", "ffprobe")
	t.Chdir(t.TempDir())
	scene := writeScene(t, "screen 64 48\ndraw 1 9 0 0 9 9 0 0\ncolor 1 0 255 #ff8000\nloop-translate 1 1000 50 30 0")
	for _, name := range []string{"run.gif", "run.y4m", "-run.mp4"} {
		succeed(t, "run", scene, "--frames", "120", "--record", name)
		facts, err := exec.Command("ffprobe", "-v", "error", "-select_streams", "v", "-show_entries",
			"stream=width,height:format=duration", "-of", "csv=p=0", "./"+name).Output()
		require.NoError(t, err)
		assert.Equal(t, "64,48\n2.000000\n", string(facts), name)
	}
}
