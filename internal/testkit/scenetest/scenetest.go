// Package scenetest runs small scripts for the tests of the opcodes' services.
package scenetest

import (
	"bytes"
	"image"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/bytecode"
	"example.com/maid/internal/testkit/gametest"
)

// FPS makes a tick 10 ms.
const FPS = 100

// ListingHeader turns the lines after it into a listing.
const ListingHeader = "==Binary Information - do not edit==\nsignature = SYS4422 \n" +
	"local_vars = { 40 8 8 8 8 8 }\n====\n"

// Files are what a script can name.
type Files map[string][]byte

// Scene is a run that a test steps.
type Scene struct {
	*runner.Runner
	Warnings []string

	t          testing.TB
	transcript strings.Builder
}

// Start prepares a script, whose statements semicolons may separate.
func Start(t testing.TB, script string, files Files, c runner.Config) *Scene {
	t.Helper()
	folder := fstest.MapFS{}
	for name, data := range files {
		folder[name] = &fstest.MapFile{Data: data}
	}
	return StartSource(t, open(t, folder, script, source.Options{}), c)
}

// StartIn is Start for a script that runs in a game.
func StartIn(t testing.TB, game gametest.Game, script string, c runner.Config) *Scene {
	t.Helper()
	return StartSource(t, open(t, game.FS(), script, source.Options{Game: "."}), c)
}

// Compile returns the bytecode of a listing's statements.
func Compile(t testing.TB, statements string) []byte {
	t.Helper()
	src := open(t, fstest.MapFS{}, ListingHeader+statements, source.Options{})
	compiled, err := bytecode.Encode(src.Entry(), nil)
	require.NoError(t, err)
	return compiled
}

// Source opens a script that names no file.
func Source(t testing.TB, script string) *source.Source {
	t.Helper()
	return open(t, fstest.MapFS{}, script, source.Options{})
}

func open(t testing.TB, folder fstest.MapFS, script string, o source.Options) *source.Source {
	t.Helper()
	src, err := source.FromBytes(folder, "test.maid", []byte(strings.ReplaceAll(script, ";", "\n")), o)
	require.NoError(t, err)
	return src
}

// StartSource prepares any source.
func StartSource(t testing.TB, src *source.Source, c runner.Config) *Scene {
	t.Helper()
	return StartWith(t, src, c, runner.Options{})
}

// StartWith is StartSource with a host's options.
func StartWith(t testing.TB, src *source.Source, c runner.Config, o runner.Options) *Scene {
	t.Helper()
	s := &Scene{t: t}
	c.FPS, c.Script.Transcript = FPS, &s.transcript
	c.Script.Warn = func(warning string) { s.Warnings = append(s.Warnings, warning) }
	var err error
	s.Runner, err = runner.Start(t.Context(), src, c, o)
	require.NoError(t, err)
	return s
}

// Run runs a script that names no file to its end.
func Run(t testing.TB, script string) *Scene {
	t.Helper()
	return Start(t, script, nil, runner.Config{}).Finish()
}

// Tick runs one tick with some input.
func (s *Scene) Tick(events ...components.Event) *Scene {
	s.t.Helper()
	require.NoError(s.t, s.Step(events))
	return s
}

// Until runs through the tick of a time.
func (s *Scene) Until(millis int) *Scene {
	s.t.Helper()
	for s.Ticks() <= millis*FPS/1000 {
		s.Tick()
	}
	return s
}

// Finish runs to the end.
func (s *Scene) Finish() *Scene {
	s.t.Helper()
	require.NoError(s.t, s.Runner.Finish(s.t.Context(), 10_000))
	return s
}

// Fork makes another run of the script go on from here, by way of a snapshot's bytes.
func (s *Scene) Fork(other *Scene) *Scene {
	s.t.Helper()
	taken, err := s.Snapshot()
	require.NoError(s.t, err)
	data, err := taken.Encode()
	require.NoError(s.t, err)
	decoded, err := snapshot.Decode(bytes.NewReader(data))
	require.NoError(s.t, err)
	require.NoError(s.t, other.Restore(decoded))
	return other
}

// Said returns the strings that were shown so far, separated by spaces.
func (s *Scene) Said() string {
	return strings.ReplaceAll(strings.TrimSuffix(s.transcript.String(), "\n"), "\n", " ")
}

// Pixel returns a colour of the frame.
func (s *Scene) Pixel(x, y int) components.RGB {
	c := s.Frame().RGBAAt(x, y)
	return components.RGB(c.R)<<16 | components.RGB(c.G)<<8 | components.RGB(c.B)
}

// Surface returns the picture in a slot.
func (s *Scene) Surface(slot components.Slot) *image.NRGBA {
	return s.Inner().Surfaces.Images()[slot].NRGBA()
}

// Places returns the corner of each visible object, from back to front.
func (s *Scene) Places() (corners []image.Point) {
	for o := range s.Objects() {
		corners = append(corners, image.Pt(int(o.Place.X), int(o.Place.Y)))
	}
	return corners
}
