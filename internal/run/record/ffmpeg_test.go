package record

import (
	"context"
	"encoding/json"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/testkit/need"
)

func needFFmpeg(t *testing.T) {
	t.Helper()
	need.Tools(t, "ffmpeg", "ffprobe")
}

type probed struct {
	Streams []struct {
		Kind          string `json:"codec_type"`
		Width, Height int
		Pixels        string `json:"pix_fmt"`
	}
	Format struct {
		Duration float64 `json:",string"`
	}
}

func probe(t *testing.T, path string) (p probed) {
	t.Helper()
	out, err := exec.Command("ffprobe", "-v", "error", "-show_streams", "-show_format", "-of", "json",
		"file:"+path).Output()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(out, &p))
	return p
}

func TestFFprobeFindsSizeAndLength(t *testing.T) {
	needFFmpeg(t)
	t.Chdir(t.TempDir())
	for path, size := range map[string]image.Point{
		"a.GIF": {33, 21}, "a.y4m": {33, 21}, "-y.mp4": {64, 48}, "-f/pipe:1 絵.mp4": {34, 22},
	} {
		sink, err := Video(t.Context(), path, configFor(t, size, 60))
		require.NoError(t, err)
		require.NoError(t, addNumbered(sink, size, 90))
		require.NoError(t, sink.Commit())

		got := probe(t, path)
		require.Len(t, got.Streams, 1, path)
		assert.Equal(t, size, image.Pt(got.Streams[0].Width, got.Streams[0].Height), path)
		assert.InDelta(t, 1.5, got.Format.Duration, 0.005, path)
	}
	assert.Equal(t, []string{"-f", "-y.mp4", "a.GIF", "a.y4m"}, names(t, "."))
}

func TestAnOddSizeIsPaddedForBrowsers(t *testing.T) {
	needFFmpeg(t)
	for _, size := range []image.Point{{33, 22}, {34, 21}} {
		path, warned := t.TempDir()+"/a.mp4", ""
		config := configFor(t, size, 60)
		config.Warn = func(message string) { warned = message }
		sink, err := Video(t.Context(), path, config)
		require.NoError(t, err)
		require.NoError(t, addNumbered(sink, size, 2))
		require.NoError(t, sink.Commit())

		got := probe(t, path).Streams[0]
		assert.Equal(t, []any{34, 22, "yuv420p"}, []any{got.Width, got.Height, got.Pixels})
		assert.Contains(t, warned, "to 34x22")
	}
}

func TestVideoCarriesSound(t *testing.T) {
	needFFmpeg(t)
	t.Chdir(t.TempDir())
	size, tone := image.Pt(16, 16), make([]sound.Sample, sound.Rate/10)
	for i := range tone {
		tone[i][0] = int16(8000 * math.Sin(float64(i)/10))
	}
	sink, err := Video(t.Context(), "a.mp4", configFor(t, size, 10))
	require.NoError(t, err)
	for n := range 10 {
		require.NoError(t, sink.Add(Frame{Picture: numbered(size, n), Sound: tone}))
	}
	require.NoError(t, sink.Commit())

	got := probe(t, "a.mp4")
	require.Len(t, got.Streams, 2)
	assert.Equal(t, "audio", got.Streams[1].Kind)
	assert.InDelta(t, 1, got.Format.Duration, 0.05)
	assert.Equal(t, []string{"a.mp4"}, names(t, "."))
}

func TestTroubleWithFFmpegKeepsTheEarlierFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-ins for ffmpeg are shell scripts")
	}
	for name, c := range map[string]struct{ script, want string }{
		"missing":        {"", "ffmpeg is not on the path"},
		"fails at once":  {"echo no such codec >&2; exit 3", "ffmpeg failed: exit status 3\nno such codec"},
		"fails at last":  {"/bin/cat >/dev/null; echo disk full >&2; exit 1", "disk full"},
		"reads nothing":  {"exit 0", "stopped reading"},
		"writes nothing": {"/bin/cat >/dev/null", "wrote nothing"},
		"interrupted":    {"exec /bin/sleep 60", "killed"},
	} {
		t.Run(name, func(t *testing.T) {
			tools, size := t.TempDir(), image.Pt(200, 200)
			if c.script != "" {
				require.NoError(t, os.WriteFile(filepath.Join(tools, "ffmpeg"), []byte("#!/bin/sh\n"+c.script), 0o777))
			}
			t.Setenv("PATH", tools)
			t.Chdir(t.TempDir())
			require.NoError(t, os.WriteFile("a.mp4", []byte("old"), 0o666))
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()

			sink, err := Video(ctx, "a.mp4", configFor(t, size, 60))
			if err == nil {
				if name == "interrupted" {
					time.AfterFunc(20*time.Millisecond, interrupt)
				}
				if err = addNumbered(sink, size, 20); err == nil {
					err = sink.Commit()
				}
				sink.Discard()
			}
			assert.ErrorContains(t, err, c.want)
			assert.Equal(t, []string{"a.mp4"}, names(t, "."))
			assert.Equal(t, "old", string(read(t, "a.mp4")))
		})
	}
}
