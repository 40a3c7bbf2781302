package audio_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/audio"
)

//go:generate ffmpeg -y -f lavfi -i sine=330:d=2 -bitexact -b:a 16k -application lowdelay -page_duration 200000 -metadata LOOPSTART=60000 testdata/celt.opus
//go:generate ffmpeg -y -f lavfi -i sine=330:d=2 -bitexact -b:a 8k -application voip testdata/silk.opus
//go:generate ffmpeg -y -f lavfi -i sine=330:d=0.5 -bitexact -ac 6 -b:a 64k -frame_duration 60 testdata/surround.opus

const (
	opusRate = 48_000

	// In the first page of a stream.
	opusVersionAt, opusChannelsAt, opusPreSkipAt, opusGainAt = 36, 37, 38, 44
	opusFamilyAt, opusCodersAt, opusSourcesAt                = 46, 47, 49
)

func withHeader(file []byte, at int, with ...byte) []byte {
	return audio.WithOggChecksums(patched(file, at, with...))
}

// byLibopus has ffmpeg decode some files. Its own decoder of SILK is further from the reference.
func byLibopus(t *testing.T, files ...[]byte) (samples [][]audio.Sample) {
	dir, inputs, outputs := t.TempDir(), "", ""
	for i, file := range files {
		require.NoError(t, os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".opus")), file, 0o600))
		inputs += fmt.Sprintf(" -c:a libopus -request_sample_fmt flt -i %d.opus", i)
		if file[opusChannelsAt] == 1 {
			outputs += " -af pan=stereo|c0=c0|c1=c0" // -ac 2 would make it softer
		}
		outputs += fmt.Sprintf(" -map %d:a -ac 2 -f s16le %[1]d.raw", i)
	}
	ffmpeg(t, dir, inputs+outputs)
	for i := range files {
		samples = append(samples, readRaw(t, filepath.Join(dir, fmt.Sprint(i, ".raw"))))
	}
	return samples
}

func TestOpusIsThatOfFFmpeg(t *testing.T) {
	const celt, hybrid, silk = "CELT", "hybrid", "SILK"
	const stereo = `aevalsrc=0.3*sin(2000*t)+0.2*random(0)*lt(mod(t\,.3)\,.05)|0.3*sin(3000*t*t):d=2.03:s=48000`
	const six = `aevalsrc=.2*sin(1000*t)|.2*sin(2000*t)|.2*sin(3000*t)|.2*sin(400*t)|.2*sin(5000*t)|.2*sin(6000*t):d=2.03`
	cases := []struct{ mode, options string }{
		{celt, "-map 0"},
		{celt, "-map 0 -b:a 500k -frame_duration 120"},
		{celt, "-map 0 -frame_duration 2.5"},
		{celt, "-map 0 -frame_duration 5 -ar 24000"},
		{celt, "-map 0 -frame_duration 10"},
		{celt, "-map 0 -frame_duration 40 -vbr off"},
		{celt, "-map 0 -output_ts_offset 90"},
		{celt, "-map 0 -c:a opus -strict -2"},
		{celt, "-map 1"},
		{celt, "-map 1 -frame_duration 40"},
		{celt, "-map 1 -frame_duration 60 -vbr off"},
		{celt, "-map 1 -frame_duration 100 -b:a 1500k"},
		{celt, "-map 1 -af aformat=channel_layouts=3.0"},
		{celt, "-map 1 -af aformat=channel_layouts=7.1"},
		{hybrid, "-map 0 -application voip -b:a 28k"},
		{hybrid, "-map 0 -application voip -b:a 20k -ac 1 -frame_duration 10"},
		{silk, "-map 0 -application voip -b:a 8k -frame_duration 10"}, // which a fresh decoder turns into noise
		{silk, "-map 0 -application voip -b:a 20k -cutoff 8000"},
		{silk, "-map 0 -application voip -b:a 12k -cutoff 6000 -ac 1 -frame_duration 40"},
		{silk, "-map 0 -application voip -b:a 10k -cutoff 8000 -frame_duration 60"},
		{silk, "-map 0 -application voip -b:a 16k -cutoff 8000 -frame_duration 120 -fec 1 -packet_loss 20"},
	}
	dir, encode := t.TempDir(), "-f lavfi -i "+stereo+" -f lavfi -i "+six
	for i, c := range cases {
		encode += fmt.Sprintf(" %s %d.opus", c.options, i)
	}
	ffmpeg(t, dir, encode)
	files := make([][]byte, len(cases))
	for i := range files {
		files[i] = read(t, filepath.Join(dir, fmt.Sprint(i, ".opus")))
	}

	for i, want := range byLibopus(t, files...) {
		t.Run(cases[i].options, func(t *testing.T) {
			var modes []string
			audio.WithOpusPackets(files[i], func(_ int, packet []byte) []byte {
				modes = append(modes, [...]string{silk, silk, silk, hybrid, celt}[min(packet[0]>>5, 4)])
				return packet
			})
			require.Contains(t, modes, cases[i].mode)

			got := decode(t, files[i], opusRate)
			require.Equal(t, len(want), len(got))
			assert.LessOrEqual(t, greatestDifference(want, got), 2)
		})
	}
}

// padded lays a packet of one frame out as counted frames, with 300 bytes of padding.
func padded(_ int, packet []byte) []byte {
	return slices.Concat([]byte{packet[0] | 3, 0xc1, 255, 46}, packet[1:], make([]byte, 300))
}

func TestOpusThatFFmpegDoesNotWriteIsThatOfFFmpeg(t *testing.T) {
	celt, silk, surround := stored(t, "celt.opus"), stored(t, "silk.opus"), stored(t, "surround.opus")
	paused := func(i int, packet []byte) []byte {
		if i >= 10 && i < 25 {
			return packet[:1]
		}
		return packet
	}
	names := []string{"gain", "loss", "long pre-skip", "padding", "pause in CELT", "pause in SILK", "moved channels"}
	files := [][]byte{
		withHeader(celt, opusGainAt, 0x80, 0x06),
		withHeader(celt, opusGainAt, 0x00, 0xf4),
		withHeader(celt, opusPreSkipAt, 0x00, 0x0f),
		audio.WithOpusPackets(celt, padded),
		audio.WithOpusPackets(celt, paused),
		audio.WithOpusPackets(silk, paused),
		withHeader(surround, opusSourcesAt, 4, 255, 1, 4),
	}
	for i, want := range byLibopus(t, files...) {
		got := decode(t, files[i], opusRate)
		require.Equal(t, len(want), len(got), names[i])
		if names[i] == "pause in CELT" { // what fills it differs between the versions of libopus
			want, got = want[opusRate:], got[opusRate:]
		}
		assert.LessOrEqual(t, greatestDifference(want, got), 2, names[i])
	}
}

func TestADamagedPacketOfOpusIsSilentAndTheRestPlays(t *testing.T) {
	const damaged, size, preSkip = 30, 960, 120
	whole := audio.WithOpusPackets(stored(t, "celt.opus"), padded)
	want := decode(t, whole, opusRate)
	var mark []byte
	overrun := audio.WithOpusPackets(whole, func(i int, packet []byte) []byte {
		if i == damaged {
			mark, packet = packet[:30], packet[:200]
		}
		return packet
	})
	for cause, file := range map[string][]byte{
		"a packet is damaged": overrun,
		"checksum is wrong":   patched(whole, bytes.Index(whole, mark)+9, 0x55, 0xaa),
	} {
		got, err := decodeDamaged(t, file, opusRate)
		assert.Regexp(t, "^part of the sound is silent: offset .*"+cause, err)
		require.Len(t, got, len(want))
		start := damaged*size - preSkip
		assert.Zero(t, greatestDifference(want[:start], got))
		assert.Equal(t, make([]audio.Sample, size), got[start:][:size])
		assert.LessOrEqual(t, greatestDifference(want[start+20*size:], got[start+20*size:]), 2)

		c, err := audio.Parse(file)
		require.NoError(t, err)
		checkSeeking(t, c, rand.New(rand.NewPCG(1, 2)), 60)
	}
}

func TestOpusIsTheSameFromEveryPlace(t *testing.T) {
	file := slices.Concat(stored(t, "celt.opus"), stored(t, "silk.opus"))
	want := decode(t, file, opusRate)
	c, err := audio.Parse(file)
	require.NoError(t, err)
	backward, got := c.NewReader(), make([]audio.Sample, 5000)
	for at := len(want) - len(got); at >= 0; at -= len(got) {
		require.NoError(t, backward.Read(got, int64(at), opusRate, false))
		require.Zero(t, greatestDifference(got, want[at:]), "at %d", at)
	}
}

func FuzzOpus(f *testing.F) {
	for _, name := range []string{"celt.opus", "silk.opus", "surround.opus"} {
		f.Add(stored(f, name))
	}
	f.Fuzz(checkAnyFile)
}

// BenchmarkOpus gives the time for a second of sound, and for the costliest jump.
func BenchmarkOpus(b *testing.B) {
	dir := b.TempDir()
	ffmpeg(b, dir, "-f lavfi -i anoisesrc=d=20:c=pink:seed=1 -f lavfi -i anoisesrc=d=20:c=pink:seed=2 "+
		"-filter_complex amerge -b:a 128k music.opus")
	c, err := audio.Parse(read(b, filepath.Join(dir, "music.opus")))
	require.NoError(b, err)
	tick := make([]audio.Sample, rate/60)
	b.Run("second", func(b *testing.B) {
		reader, at := c.NewReader(), int64(0)
		for b.Loop() {
			for range 60 {
				require.NoError(b, reader.Read(tick, at, rate, true))
				at += int64(len(tick))
			}
		}
	})
	b.Run("jump", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, c.NewReader().Read(tick, (5*audio.OpusGroup-1000)*rate/opusRate, rate, true))
		}
	})
}
