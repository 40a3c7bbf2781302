package audio_test

import (
	"encoding/binary"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/audio"
	"example.com/maid/internal/testkit/need"
)

func ffmpeg(t testing.TB, dir, arguments string) {
	need.Tools(t, "ffmpeg")
	command := exec.CommandContext(t.Context(), "ffmpeg", strings.Fields("-v error "+arguments)...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s", output)
}

// lively has two unlike sides, and bursts of noise that call for short windows.
const lively = `-f lavfi -i aevalsrc=0.3*sin(2000*t)+0.3*random(0)*lt(mod(t\,.3)\,.05)` +
	`|0.3*sin(3000*t*t)+0.1*random(1):d=1.2 -f lavfi -i color=s=32x32:d=0.04`

func TestSamplesAreThoseOfFFmpeg(t *testing.T) {
	const exact, rounded = 0, 2
	cases := []struct {
		options string
		rate    int64
		within  int
	}{
		{"-f ogg -c:a libvorbis", 44100, rounded},
		{"-f ogg -c:a libvorbis -map 1", 44100, rounded}, // cover art
		{"-f ogg -c:a libvorbis -output_ts_offset 90", 44100, rounded},
		{"-f ogg -c:a libvorbis -output_ts_offset 0.01", 44100, rounded},
		{"-f ogg -c:a libvorbis -metadata comment=" + strings.Repeat("x", 70_000), 44100, rounded},
		{"-f ogg -c:a libvorbis -ac 6", 48000, rounded},
		{"-f ogg -c:a libvorbis -ac 8", 48000, rounded},
		{"-f ogg -c:a flac", 44100, exact},
		{"-f ogg -c:a flac -ac 6 -sample_fmt s16", 24000, rounded},
		{"-f mp3", 44100, rounded},
		{"-f mp3 -q:a 2 -write_xing 0", 48000, rounded},
		{"-f mp3 -b:a 32k -id3v2_version 0", 22050, rounded},
		{"-f mp3 -b:a 160k", 22050, rounded},
		{"-f mp3", 11025, rounded},
		{"-f mp2", 44100, rounded},
		{"-f mp2 -b:a 64k", 22050, rounded},
		{"-f wav -c:a mp2", 48000, rounded},
		{"-f flac", 48000, exact},
		{"-f flac -sample_fmt s16 -frame_size 100", 12345, exact},
		{"-f flac -ac 6", 176400, rounded},
		{"-f wav -c:a pcm_u8", 8000, exact},
		{"-f wav -c:a pcm_s24le -rf64 always", 96000, exact},
		{"-f wav -c:a pcm_f32le -ac 6", 48000, rounded},
		{"-f wav -c:a pcm_alaw", 8000, exact},
		{"-f wav -c:a pcm_mulaw", 11025, exact},
		{"-f wav -c:a adpcm_ms", 22050, exact},
		{"-f wav -c:a libmp3lame", 44100, rounded},
	}
	// Starting ffmpeg is what takes the time, so one run makes all the files, and one decodes them.
	dir, encode, inputs, outputs := t.TempDir(), lively, "", ""
	for i, c := range cases {
		encode += fmt.Sprintf(" -map 0 %s -ar %d %d.snd", c.options, c.rate, i)
		inputs += fmt.Sprintf(" -i %d.snd", i)
		outputs += fmt.Sprintf(" -map %d:a -ac 2 -f s16le %[1]d.raw", i)
	}
	ffmpeg(t, dir, encode)
	ffmpeg(t, dir, inputs+outputs)

	for i, c := range cases {
		t.Run(fmt.Sprintf("%.50s", c.options), func(t *testing.T) {
			want := readRaw(t, filepath.Join(dir, fmt.Sprint(i, ".raw")))
			got := decode(t, read(t, filepath.Join(dir, fmt.Sprint(i, ".snd"))), c.rate)
			require.Equal(t, len(want), len(got))
			assert.LessOrEqual(t, greatestDifference(want, got), c.within)
		})
	}
}

func readRaw(t *testing.T, path string) []audio.Sample {
	raw := read(t, path)
	samples := make([]audio.Sample, len(raw)/audio.SampleSize)
	_, err := binary.Decode(raw, binary.LittleEndian, samples)
	require.NoError(t, err)
	return samples
}

func greatestDifference(a, b []audio.Sample) (greatest int) {
	for i := range a {
		for side := range a[i] {
			difference := int(a[i][side]) - int(b[i][side])
			greatest = max(greatest, difference, -difference)
		}
	}
	return greatest
}
