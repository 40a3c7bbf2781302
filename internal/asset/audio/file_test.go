package audio_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/audio"
	"example.com/maid/internal/testkit/gametest"
)

//go:generate ffmpeg -y -f lavfi -i sine=330:d=0.5 -bitexact -ar 22050 testdata/tone.mp3
//go:generate ffmpeg -y -f lavfi -i sine=330:d=0.5 -bitexact -ar 24000 testdata/tone.flac
//go:generate ffmpeg -y -f lavfi -i sine=330:d=0.5 -bitexact -ac 6 -ar 48000 testdata/surround.ogg
//go:generate ffmpeg -y -f lavfi -i sine=330:d=0.5 -bitexact -ar 11025 -c:a adpcm_ms testdata/ms.wav
//go:generate ffmpeg -y -f lavfi -i sine=330:d=0.5 -bitexact -ar 11025 -c:a adpcm_ima_wav testdata/ima.wav

const rate = 44100

func stored(t testing.TB, name string) []byte {
	file, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return file
}

func storedFiles(t testing.TB) (files [][]byte) {
	entries, err := os.ReadDir("testdata")
	require.NoError(t, err)
	for _, entry := range entries {
		if !entry.IsDir() {
			files = append(files, stored(t, entry.Name()))
		}
	}
	return append(files, slices.Concat(gametest.OggTone, stored(t, "surround.ogg")))
}

func decode(t *testing.T, file []byte, rate int64) []audio.Sample {
	c, err := audio.Parse(file)
	require.NoError(t, err)
	samples := make([]audio.Sample, c.Length(rate))
	require.NoError(t, c.NewReader().Read(samples, 0, rate, false))
	return samples
}

// level returns the amplitude of a pitch on the left, in the 100 ms from a time on.
func level(samples []audio.Sample, hertz, millis int) float64 {
	var left []int16
	for _, sample := range samples[millis*rate/1000:][:rate/10] {
		left = append(left, sample[0])
	}
	return gametest.Level(left, rate, hertz)
}

func TestFilesAsPeopleHaveThemPlayForTheirLength(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)

	mp3, flac, surround := stored(t, "tone.mp3"), stored(t, "tone.flac"), stored(t, "surround.ogg")
	id3 := []byte("ID3\x04\x00\x00\x00\x00\x00\x04\xff\xfb\x90\x00")
	trailer := append([]byte("TAG"), make([]byte, 125)...)
	for name, c := range map[string]struct {
		file          []byte
		millis, hertz int // the pitch near the end
	}{
		"MP3":                  {mp3, 500, 330},
		"MP3 with tags":        {slices.Concat(id3, make([]byte, 99), mp3, trailer), 500, 330},
		"MP3 files end to end": {slices.Concat(mp3, mp3), 1000, 330},
		"FLAC":                 {flac, 500, 330},
		"FLAC with a tag":      {slices.Concat(id3, flac), 500, 330},
		"5.1":                  {surround, 500, 330},
		"no end flag":          {stored(t, "no-end.ogg"), 2000, 330},
		"chained":              {bytes.Repeat(gametest.OggTone, 3), 1500, 440},
		"chained, unlike":      {slices.Concat(surround, gametest.OggTone), 1000, 440},
		"Ogg with a trailer":   {slices.Concat(gametest.OggTone, trailer), 500, 440},
		"AOGG":                 {slices.Concat([]byte("AOGG"), make([]byte, 16), surround), 500, 330},
		"size 0":               {stored(t, "size-zero.wav"), 500, 330},
		"size unknown":         {stored(t, "size-unknown.wav"), 500, 330},
		"padded":               {stored(t, "padded.wav"), 500, 330},
	} {
		t.Run(name, func(t *testing.T) {
			samples := decode(t, c.file, rate)
			require.Len(t, samples, c.millis*rate/1000)
			assert.Greater(t, level(samples, c.hertz, c.millis-150), 1000.0)
			assert.Less(t, level(samples, 1000, c.millis-150), 50.0)
		})
	}
	assert.Empty(t, logged.String())
}

// The sums are those of ffmpeg's samples, and hold on every processor.
func TestIntegerFormatsAreExact(t *testing.T) {
	for name, c := range map[string]struct {
		rate int64
		sum  string
	}{
		"tone.flac": {24000, "a1072369"},
		"ms.wav":    {11025, "04d3f1db"},
		"ima.wav":   {11025, "a4179042"},
	} {
		pcm := audio.AppendPCM(nil, decode(t, stored(t, name), c.rate))
		assert.Equal(t, c.sum, fmt.Sprintf("%08x", crc32.ChecksumIEEE(pcm)), name)
	}
}

func TestAnEmptySoundDoesNotPlayItsTags(t *testing.T) {
	file := append(gametest.WAV(rate, nil), "LIST\x04\x00\x00\x00INFO"...)
	assert.Empty(t, decode(t, file, rate))
}

func patched(file []byte, at int, with ...byte) []byte {
	file = slices.Clone(file)
	copy(file[at:], with)
	return file
}

func TestARefusalNamesItsCause(t *testing.T) {
	const encodingAt, blockAlignAt = 20, 32
	for cause, file := range map[string][]byte{
		"is empty":          nil,
		`starts with "hi"`:  []byte("hi"),
		"encoding 0x31":     patched(gametest.Tone(440, 10), encodingAt, 0x31),
		"block align of 99": patched(stored(t, "padded.wav"), blockAlignAt, 99),
		"no Vorbis stream":  bytes.Replace(gametest.OggTone, []byte("\x01vorbis"), []byte("OpusHea"), 1),
		"checksum":          patched(gametest.OggTone, 500, 1, 2, 3),
		"its metadata":      stored(t, "tone.flac")[:30],
		"intensity stereo":  patched(make([]byte, 208), 0, 0xff, 0xf3, 0x80, 0x54),
		"no whole block":    stored(t, "tone.mp3")[:250],
	} {
		_, err := audio.Parse(file)
		assert.ErrorContains(t, err, cause)
	}
}

// checkSeeking holds a reader that goes on against new ones that start at the same places.
func checkSeeking(t *testing.T, c *audio.File, random *rand.Rand, reads int) {
	kept := c.NewReader()
	position := int64(0)
	for range reads {
		if random.IntN(4) == 0 {
			position = random.Int64N(2*c.Length(rate) + 1)
		}
		size := random.IntN(3000)
		got, want := make([]audio.Sample, size), make([]audio.Sample, size)
		err := kept.Read(got, position, rate, true)
		require.Equal(t, c.NewReader().Read(want, position, rate, true), err)
		require.True(t, slices.Equal(want, got), "at %d", position)
		position += int64(size)
	}
}

func TestSamplesDoNotDependOnWhatWasReadBefore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, file := range storedFiles(t) {
		for damage := range 4 {
			if damage > 0 {
				file = patched(file, len(file)-1-random.IntN(len(file)/4), byte(random.Uint32()))
			}
			c, err := audio.Parse(file)
			if damage == 0 {
				require.NoError(t, err)
			}
			if err == nil {
				checkSeeking(t, c, random, 12)
			}
		}
	}
}

func TestAClipOfAFunctionIsResampledAndLoops(t *testing.T) {
	ramp := audio.FromFunc(10, 3, func(dst []audio.Sample, position int64) error {
		for i := range dst {
			dst[i][0] = 100 * (int16(position) + int16(i))
		}
		return nil
	})
	got := make([]audio.Sample, 6)
	require.NoError(t, ramp.NewReader().Read(got, 2, 20, true))
	assert.Equal(t, []audio.Sample{{100}, {150}, {200}, {100}, {0}, {50}}, got)
}

func FuzzParse(f *testing.F) {
	for _, file := range storedFiles(f) {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if c, err := audio.Parse(audio.WithOggChecksums(file)); err == nil {
			checkSeeking(t, c, rand.New(rand.NewPCG(1, 2)), 4)
		}
	})
}
