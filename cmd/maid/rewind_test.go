//go:build linux && !nowindow

package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWindowRollsBackAndRewinds(t *testing.T) {
	scene, recording := writeScene(t, twoPages), filepath.Join(t.TempDir(), "input.txt")
	first, second := lastHash(t, scene, "--shot-page", "1"), lastHash(t, scene, "--shot-page", "2")
	d := play(t, scene, "--record-input", recording)
	d.awaitHash("page 1", first)
	d.xdotool("mousemove", "--window", d.window, "100", "50", "click", "1")
	d.awaitHash("page 2", second)

	d.xdotool("keydown", "shift", "click", "4")
	d.awaitHash("page 1, rolled back to", first)
	d.xdotool("keyup", "shift", "sleep", "1", "click", "1")
	d.awaitHash("page 2 again", second)

	d.xdotool("keydown", "F9")
	d.awaitHash("page 1, rewound to", first)
	d.xdotool("sleep", "0.2", "keyup", "F9")
	d.interrupt()
	assert.NotContains(t, readFile(t, recording), "click", "both clicks were undone")
	assert.NotContains(t, readFile(t, recording), "mouse-left")
}
