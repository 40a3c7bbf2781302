//go:build linux && !nowindow

package window_test

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/engine"
	"example.com/maid/engine/window"
	"example.com/maid/internal/testkit/xvfb"
)

// scriptVariable, if set, makes the test binary show the script that it holds.
// Show needs the main goroutine, and a process of its own.
const scriptVariable = "WINDOW_TEST_SCRIPT"

func TestMain(m *testing.M) {
	if os.Getenv(gameVariable) != "" {
		fmt.Print(showGame())
		return
	}
	script := os.Getenv(scriptVariable)
	if script == "" {
		os.Exit(m.Run())
	}
	e, err := engine.OpenFS(fstest.MapFS{"s.maid": {Data: []byte(script)}}, "s.maid", engine.Config{})
	if err == nil {
		err = window.Show(e, window.Options{Title: "A test"})
	}
	fmt.Print(err)
}

func TestShowWaitsForThePlayerAndReturnsTheRunsError(t *testing.T) {
	const script = `screen 200 100
		draw 1 99 0 0 0 0 0 0
		color 1 0 255 #204080
		pause 0
		color 1 0 255 #802040
		pause 0
		release 1000`
	server := xvfb.Start(t)
	var returned strings.Builder
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(append(os.Environ(), server.Env...), scriptVariable+"="+script)
	child.Stdout = &returned
	require.NoError(t, child.Start())
	t.Cleanup(func() { _ = child.Wait() })

	require.Eventually(t, func() bool { return server.Window() != "" }, time.Minute, 50*time.Millisecond)
	id := server.Window()
	server.Xdotool("windowfocus", id)
	for _, page := range []color.RGBA{{0x20, 0x40, 0x80, 255}, {0x80, 0x20, 0x40, 255}} {
		shown := func() bool { return server.Picture(id).RGBAAt(5, 5) == page }
		require.Eventually(t, shown, time.Minute, 50*time.Millisecond)
		assert.Equal(t, image.Rect(0, 0, 200, 100), server.Picture(id).Rect)
		assert.Equal(t, "A test", server.Xdotool("getwindowname", id))
		server.Xdotool("mousemove", "--window", id, "50", "50", "click", "1")
	}
	require.NoError(t, child.Wait())
	assert.Contains(t, returned.String(), "s.maid:7:")
}
