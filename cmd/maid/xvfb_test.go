//go:build linux && !nowindow

package main

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// desktop is a virtual X server with one maid window on it.
type desktop struct {
	t      *testing.T
	env    []string
	window string
	maid   *exec.Cmd
	stdout strings.Builder
	stderr lockedText
}

type lockedText struct {
	sync.Mutex
	text strings.Builder
}

func (l *lockedText) Write(p []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(p)
}

func (l *lockedText) String() string {
	l.Lock()
	defer l.Unlock()
	return l.text.String()
}

// play starts a server, and "maid play" on it.
func play(t *testing.T, args ...string) *desktop {
	needTools(t, "xvfb-run", "xdotool", "xwd")
	server := exec.Command("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1024x24 -noreset",
		"sh", "-c", `echo "DISPLAY=$DISPLAY"; echo "XAUTHORITY=$XAUTHORITY"; cat`)
	keepAlive, err := server.StdinPipe()
	require.NoError(t, err)
	told, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() { _, _ = keepAlive.Close(), server.Wait() })

	// The test must reach no sound server or profile of the person who runs it.
	home := t.TempDir()
	d := &desktop{t: t, env: []string{
		"HOME=" + home, "XDG_CONFIG_HOME=" + home, "PULSE_SERVER=unix:" + home + "/none", "ALSA_CONFIG_PATH=" + os.DevNull, "WAYLAND_DISPLAY=",
	}}
	for lines := bufio.NewScanner(told); len(d.env) < 7; d.env = append(d.env, lines.Text()) {
		require.True(t, lines.Scan(), "xvfb-run did not start")
	}
	d.maid = process(t, append([]string{"play"}, args...)...)
	d.maid.Env, d.maid.Dir, d.maid.Stdout, d.maid.Stderr = append(d.maid.Env, d.env...), home, &d.stdout, &d.stderr
	require.NoError(t, d.maid.Start())
	t.Cleanup(func() { _ = d.maid.Wait() })
	d.await("the window", func() bool {
		found, _ := d.command("xdotool", "search", "--onlyvisible", "--class", "maid").Output()
		d.window = strings.TrimSpace(string(found))
		return d.window != ""
	})
	d.xdotool("windowfocus", d.window)
	return d
}

func (d *desktop) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.t.Context(), name, args...)
	cmd.Env = append(os.Environ(), d.env...)
	return cmd
}

func (d *desktop) xdotool(args ...string) {
	d.t.Helper()
	out, err := d.command("xdotool", args...).CombinedOutput()
	require.NoError(d.t, err, "%s", out)
}

func (d *desktop) await(what string, done func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		require.False(d.t, time.Now().After(deadline), "gave up waiting for %s; maid said: %s", what, &d.stderr)
	}
}

func (d *desktop) awaitHash(what, hash string) {
	d.t.Helper()
	d.await(what, func() bool { return fmt.Sprintf("%x", sha256.Sum256(d.picture().Pix)) == hash })
}

// picture returns what the server shows in the window.
func (d *desktop) picture() *image.RGBA {
	dump, err := d.command("xwd", "-silent", "-nobdrs", "-id", d.window).Output()
	require.NoError(d.t, err)
	field := func(i int) int { return int(binary.BigEndian.Uint32(dump[4*i:])) }
	width, height, pixelSize, stride := field(4), field(5), field(11)/8, field(12)
	pixels, m := dump[len(dump)-height*stride:], image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			p := pixels[y*stride+x*pixelSize:]
			m.SetRGBA(x, y, color.RGBA{p[2], p[1], p[0], 255})
		}
	}
	return m
}

// interrupt presses Ctrl-C, and returns what was printed.
func (d *desktop) interrupt() string {
	require.NoError(d.t, d.maid.Process.Signal(os.Interrupt))
	require.ErrorContains(d.t, d.maid.Wait(), "exit status 1")
	return d.stdout.String()
}
