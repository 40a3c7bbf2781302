//go:build linux && !nowindow

package main

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestANameIsTypedInTheWindowAndReplays(t *testing.T) {
	const greets = "screen 640 200\nstring $name\n%s\ntext 0 $name\npause 0\n"
	scene := writeScene(t, fmt.Sprintf(greets, `edit-fullwidth-string-dialog $name "Eve"`))
	greeted := lastHash(t, writeScene(t, fmt.Sprintf(greets, `set-string $name "Ann"`)), "--shot-page", "1")
	blank := lastHash(t, writeScene(t, "screen 640 200\n"))

	recording := filepath.Join(t.TempDir(), "input.txt")
	d := play(t, scene, "--hash", "--record-input", recording)
	d.await("the box", func() bool { return fmt.Sprintf("%x", sha256.Sum256(d.picture().Pix)) != blank })
	for _, key := range []string{"A", "n", "x", "BackSpace", "n"} {
		before := d.picture()
		d.xdotool("key", key)
		d.await("the key "+key, func() bool { return !assert.ObjectsAreEqual(before, d.picture()) })
	}
	d.xdotool("key", "Return")
	d.awaitHash("the greeting", greeted)

	played := d.interrupt()
	assert.Contains(t, readFile(t, recording), `type "\n"`)
	assert.Equal(t, played, succeed(t, "run", scene, "--input", recording, "--hash"))
}
