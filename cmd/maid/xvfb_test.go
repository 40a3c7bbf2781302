//go:build linux && !nowindow

package main

import (
	"crypto/sha256"
	"fmt"
	"image"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/maid/internal/testkit/xvfb"
)

// desktop is a virtual X server with one maid window on it.
type desktop struct {
	t      *testing.T
	server *xvfb.Server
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
	return onDesktop(t, append([]string{"play"}, args...)...)
}

// onDesktop starts a server, and on it a command line that opens a window.
func onDesktop(t *testing.T, args ...string) *desktop {
	d := &desktop{t: t, server: xvfb.Start(t)}
	d.maid = process(t, args...)
	d.maid.Env = append(d.maid.Env, d.server.Env...)
	d.maid.Dir = d.server.Home
	d.maid.Stdout, d.maid.Stderr = &d.stdout, &d.stderr
	d.open(d.server.Window)
	return d
}

// open starts the command, and gives the keyboard to the window that find comes up with.
func (d *desktop) open(find func() string) {
	require.NoError(d.t, d.maid.Start())
	d.t.Cleanup(func() { _ = d.maid.Wait() })
	d.await("the window", func() bool {
		d.window = find()
		return d.window != ""
	})
	d.xdotool("windowfocus", d.window)
}

func (d *desktop) xdotool(args ...string) { d.server.Xdotool(args...) }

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
func (d *desktop) picture() *image.RGBA { return d.server.Picture(d.window) }

// interrupt presses Ctrl-C, and returns what was printed.
func (d *desktop) interrupt() string {
	require.NoError(d.t, d.maid.Process.Signal(os.Interrupt))
	require.ErrorContains(d.t, d.maid.Wait(), "exit status 1")
	return d.stdout.String()
}
