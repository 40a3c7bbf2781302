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
//go:generate ffmpeg -y -f lavfi -i sine=330:d=0.5 -bitexact -ar 8000 -metadata LOOPSTART=1000 testdata/flac.oga
//go:generate ffmpeg -y -f lavfi -i sine=330:d=0.48 -bitexact -ar 24000 -b:a 32k testdata/tone.mp2

const rate = 44100

func read(t testing.TB, path string) []byte {
	file, err := os.ReadFile(path)
	require.NoError(t, err)
	return file
}

func stored(t testing.TB, name string) []byte { return read(t, "testdata/"+name) }

func storedFiles(t testing.TB) (files [][]byte) {
	entries, err := os.ReadDir("testdata")
	require.NoError(t, err)
	for _, entry := range entries {
		if !entry.IsDir() {
			files = append(files, stored(t, entry.Name()))
		}
	}
	return append(files, slices.Concat(gametest.OggTone, stored(t, "surround.opus"), stored(t, "surround.ogg")))
}

func decodeDamaged(t *testing.T, file []byte, rate int64) (samples []audio.Sample, damage error) {
	c, err := audio.Parse(file)
	require.NoError(t, err)
	samples = make([]audio.Sample, c.Length(rate))
	return samples, c.NewReader().Read(samples, 0, rate, false)
}

func decode(t *testing.T, file []byte, rate int64) []audio.Sample {
	samples, damage := decodeDamaged(t, file, rate)
	require.NoError(t, damage)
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
	mp2 := stored(t, "tone.mp2")
	id3 := []byte("ID3\x04\x00\x00\x00\x00\x00\x04\xff\xfb\x90\x00")
	trailer := append([]byte("TAG"), make([]byte, 125)...)
	for name, c := range map[string]struct {
		file          []byte
		millis, hertz int // the pitch near the end
	}{
		"MP3":                  {mp3, 500, 330},
		"MP3 with tags":        {slices.Concat(id3, make([]byte, 99), mp3, trailer), 500, 330},
		"MP3 files end to end": {slices.Concat(mp3, mp3), 1000, 330},
		"MP2 files with tags":  {slices.Concat(id3, mp2, trailer, id3, mp2, trailer), 960, 330},
		"FLAC":                 {flac, 500, 330},
		"FLAC with a tag":      {slices.Concat(id3, flac), 500, 330},
		"5.1":                  {surround, 500, 330},
		"no end flag":          {stored(t, "no-end.ogg"), 2000, 330},
		"chained":              {bytes.Repeat(gametest.OggTone, 3), 1500, 440},
		"chained, unlike":      {slices.Concat(surround, gametest.OggTone), 1000, 440},
		"chained Opus":         {slices.Concat(stored(t, "silk.opus"), stored(t, "surround.opus")), 2500, 330},
		"chained codecs":       {slices.Concat(stored(t, "celt.opus"), stored(t, "flac.oga"), gametest.OggTone), 3000, 440},
		"chained, with tags":   {slices.Concat(surround, trailer, gametest.OggTone), 1000, 440},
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

func TestAFileWithAPartMissingPlaysWhatIsThere(t *testing.T) {
	opus, wave := stored(t, "celt.opus"), gametest.Tone(330, 2000)
	pageAt := len(opus)/2 + bytes.Index(opus[len(opus)/2:], []byte("OggS"))
	for _, c := range []struct {
		cause  string
		file   []byte
		millis int
	}{
		{"^the sound ends early: .*the \"data\" chunk claims 88200 bytes", wave[:len(wave)-44_101], 999},
		{"^the sound ends early: .*ends inside a page", opus[:pageAt+100], 1017},
		{"^the sound ends early: .*ends before the stream's last page", opus[:pageAt+10], 997},
		{"^part of the sound is left out: .*a page should start here", patched(opus, pageAt, 0), 1817},
		{"^the sound ends early: .*ends inside a page", slices.Concat(stored(t, "surround.ogg"), gametest.OggTone[:500]), 500},
	} {
		samples, err := decodeDamaged(t, c.file, rate)
		assert.Regexp(t, c.cause, err)
		assert.Equal(t, c.millis, len(samples)*1000/rate, c.cause)
		assert.Greater(t, level(samples, 330, c.millis-150), 1000.0, c.cause)
	}
}

func TestAnOggFileThatIsCutAnywherePlaysItsWholePackets(t *testing.T) {
	for name, ownRate := range map[string]int64{"silk.opus": opusRate, "surround.opus": opusRate, "loop.ogg": rate, "flac.oga": 8000} {
		file := stored(t, name)
		whole, longest, lengths := decode(t, file, ownRate), 0, 0
		for size := 1; size < len(file); size += 29 {
			c, err := audio.Parse(file[:size])
			if err != nil {
				require.Zero(t, longest, "%s is refused at %d bytes, though it played with fewer", name, size)
				continue
			}
			got := make([]audio.Sample, c.Length(ownRate))
			require.NotEmpty(t, got)
			if err := c.NewReader().Read(got, 0, ownRate, false); bytes.HasPrefix(file[size:], []byte("OggS")) {
				require.NoError(t, err, "it is just like a recording with no flag on its last page")
			} else {
				require.ErrorContains(t, err, "the sound ends early: ")
			}
			require.Zero(t, greatestDifference(got, whole), "%s at %d bytes", name, size)
			require.GreaterOrEqual(t, len(got), longest)
			if len(got) > longest {
				longest, lengths = len(got), lengths+1
			}
		}
		assert.Greater(t, lengths, 4, "%s has fewer pages of sound than that", name)
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	const blockAlignAt = 32
	opus := stored(t, "surround.opus")
	for cause, file := range map[string][]byte{
		"is empty":                  nil,
		`starts with "hi"`:          []byte("hi"),
		"block align of 99":         patched(stored(t, "padded.wav"), blockAlignAt, 99),
		"checksum":                  patched(gametest.OggTone, 500, 1, 2, 3),
		"its metadata":              stored(t, "tone.flac")[:30],
		"no whole block":            stored(t, "tone.mp3")[:250],
		"ends inside a page":        opus[:100],
		"but 0 are left":            gametest.Tone(440, 10)[:44],
		"claims no channels":        withHeader(opus, opusChannelsAt, 0),
		"how they are coded":        withHeader(opus, opusFamilyAt, 0),
		"1 coded streams":           withHeader(opus, opusCodersAt, 1),
		"channel 0 from a stream":   withHeader(opus, opusSourcesAt, 6),
		"a silent Ogg Theora movie": bytes.Replace(gametest.OggTone, []byte("\x01vorbis"), []byte("\x80theora"), 1),
	} {
		_, err := audio.Parse(file)
		assert.ErrorContains(t, err, cause)
	}
}

// mp3Blocks returns some silent blocks of one header and size.
func mp3Blocks(header string, size, count int) []byte {
	return bytes.Repeat(patched(make([]byte, size), 0, []byte(header)...), count)
}

func TestAKindThatCannotBePlayedIsNamedWithACommand(t *testing.T) {
	const encodingAt, bitsAt, flacBitsAt = 20, 34, 20
	wave, opus := gametest.Tone(440, 10), stored(t, "surround.opus")
	for _, c := range []struct {
		kind string
		file []byte
	}{
		{"a WAVE sound in GSM", patched(wave, encodingAt, 0x31)},
		{"a WAVE sound in encoding 0x99 at 16 bits", patched(wave, encodingAt, 0x99)},
		{"a WAVE sound in 3-bit ADPCM", patched(stored(t, "ima.wav"), bitsAt, 3)},
		{"an AVI movie", patched(wave, 8, []byte("AVI LIST")...)},
		{"a 32-bit FLAC sound", patched(stored(t, "tone.flac"), flacBitsAt, 0x01, 0xf0)},
		{"an Ogg Speex sound", bytes.Replace(opus, []byte("OpusHead"), []byte("Speex   "), 1)},
		{"an Ogg file", bytes.Replace(opus, []byte("OpusHead"), []byte("Whatever"), 1)},
		{"an ambisonic Ogg Opus sound", withHeader(opus, opusFamilyAt, 2)},
		{"an Ogg Opus sound of 9 channels", withHeader(opus, opusChannelsAt, 9)},
		{"an MP3 sound with intensity stereo", mp3Blocks("\xff\xf3\x80\x54", 208, 1)},
		{"an MP3 sound with intensity stereo", mp3Blocks("\xff\xfb\x94\x54", 384, 9)},
		{"an MP3 sound at 8 kHz", mp3Blocks("\xff\xe3\x18\xc4", 72, 9)},
		{"an MP3 sound with a free bit rate", mp3Blocks("\xff\xfb\x04\x04", 500, 9)},
		{"an AAC sound", []byte("ID3\x04\x00\x00\x00\x00\x00\x00\xff\xf1\x50\x80\x01\x7f\xfc")},
	} {
		_, err := audio.Parse(c.file)
		require.Error(t, err, c.kind)
		assert.Regexp(t, "^"+c.kind+" cannot be read; convert it with: ", err.Error())
	}
}

func TestAStrayHeaderOfIntensityStereoCostsOnlyItsBlock(t *testing.T) {
	const size = 384
	file := patched(mp3Blocks("\xff\xfb\x94\x44", size, 200), 50*size+3, 0x54)
	samples, err := decodeDamaged(t, file, 48_000)
	assert.ErrorContains(t, err, "intensity stereo")
	assert.Len(t, samples, 200*1152)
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
	f.Fuzz(checkAnyFile)
}

func checkAnyFile(t *testing.T, file []byte) {
	if c, err := audio.Parse(audio.WithOggChecksums(file)); err == nil {
		checkSeeking(t, c, rand.New(rand.NewPCG(1, 2)), 4)
	}
}
