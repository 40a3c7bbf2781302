// Package xvfb gives a test a virtual X server, on which to look at a window
// and to press its keys.
package xvfb

import (
	"bufio"
	"encoding/binary"
	"image"
	"image/color"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/internal/testkit/need"
)

// Server runs until its test ends.
type Server struct {
	// Env leads a process to the server, and away from the sound server and the
	// profiles of the person who runs the test.
	Env  []string
	Home string

	t *testing.T
}

// Start skips the test if a program is missing, as [need.Tools] does.
func Start(t *testing.T) *Server {
	t.Helper()
	need.Tools(t, "xvfb-run", "xdotool", "xwd")
	server := exec.Command("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1024x24 -noreset",
		"sh", "-c", `echo "DISPLAY=$DISPLAY"; echo "XAUTHORITY=$XAUTHORITY"; cat`)
	keepAlive, err := server.StdinPipe()
	require.NoError(t, err)
	told, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() {
		_ = keepAlive.Close()
		_ = server.Wait()
	})

	home := t.TempDir()
	s := &Server{Home: home, t: t, Env: []string{
		"HOME=" + home, "XDG_CONFIG_HOME=" + home, "WAYLAND_DISPLAY=",
		"PULSE_SERVER=unix:" + home + "/none", "ALSA_CONFIG_PATH=" + os.DevNull,
	}}
	lines := bufio.NewScanner(told)
	for range 2 {
		require.True(t, lines.Scan(), "xvfb-run did not start")
		s.Env = append(s.Env, lines.Text())
	}
	return s
}

func (s *Server) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), name, args...)
	cmd.Env = append(os.Environ(), s.Env...)
	return cmd
}

// Window returns the id of maid's window, or "" while there is none.
func (s *Server) Window() string { return s.search("--class", "maid") }

// WindowNamed is [Server.Window] for the window with a title.
func (s *Server) WindowNamed(title string) string {
	return s.search("--name", "^"+regexp.QuoteMeta(title)+"$")
}

func (s *Server) search(by, pattern string) string {
	found, _ := s.command("xdotool", "search", "--onlyvisible", by, pattern).Output()
	return strings.TrimSpace(string(found))
}

// Xdotool runs that program, and returns what it prints.
func (s *Server) Xdotool(args ...string) string {
	s.t.Helper()
	out, err := s.command("xdotool", args...).CombinedOutput()
	require.NoError(s.t, err, "%s", out)
	return strings.TrimSpace(string(out))
}

// Picture returns what the server shows in a window.
func (s *Server) Picture(window string) *image.RGBA {
	dump, err := s.command("xwd", "-silent", "-nobdrs", "-id", window).Output()
	require.NoError(s.t, err)
	field := func(i int) int { return int(binary.BigEndian.Uint32(dump[4*i:])) }
	width, height := field(4), field(5)
	pixelSize, stride := field(11)/8, field(12)
	pixels := dump[len(dump)-height*stride:]
	m := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			p := pixels[y*stride+x*pixelSize:]
			m.SetRGBA(x, y, color.RGBA{p[2], p[1], p[0], 255})
		}
	}
	return m
}
