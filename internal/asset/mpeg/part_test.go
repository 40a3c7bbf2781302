package mpeg

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var endStart = []byte{0, 0, 1, endCode}

// withHeader gives every sequence header of a video another size, and the rate with a code.
func withHeader(video []byte, width, height, rate uint32) []byte {
	return bytes.ReplaceAll(video, video[:8],
		binary.BigEndian.AppendUint32(slices.Clone(sequenceStart), width<<20|height<<8|1<<4|rate))
}

func TestABareStreamPlaysAsItDoesInPackets(t *testing.T) {
	video, _ := demux(t, small(t))
	want := allFrames(open(t, small(t)))
	for _, padding := range []int{0, 7} {
		m := open(t, append(make([]byte, padding), video...))
		require.NoError(t, m.Damage)
		assert.Equal(t, Info{Size: image.Pt(72, 40), FrameRate: Rate{30, 1}, Frames: 30}, m.Info)
		assert.Equal(t, want, allFrames(m))
	}
	long := open(t, bytes.Repeat(video, 20)) // more than a reader takes at once
	assert.Equal(t, slices.Repeat(want, 20), allFrames(long))
	checkSeeks(t, long, 50)
}

func TestEachPartPlaysAsItDoesAlone(t *testing.T) {
	program := small(t)
	bare, _ := demux(t, program)
	frames, samples := allFrames(open(t, program)), allSamples(open(t, program))
	// The sound outlasts the picture by 19 ms, so the last frame is held for one more.
	held := append(slices.Clone(frames), frames[29])
	silence := func(frames int, less int) [][2]int16 { return make([][2]int16, frames*1470-less) }
	twice := slices.Concat(samples, silence(31, len(samples)), samples)
	junk := bytes.Repeat([]byte("junk"), maxPacketSize)
	for name, c := range map[string]struct {
		files   [][]byte
		frames  []string
		samples [][2]int16
	}{
		"with no end code": {[][]byte{program, program}, slices.Concat(held, frames), twice},
		"with end codes":   {[][]byte{program, endStart, program, endStart}, slices.Concat(held, frames), twice},
		"with junk":        {[][]byte{program, endStart, junk, program, endStart, junk}, slices.Concat(held, frames), twice},
		"with another id": {
			[][]byte{program, bytes.ReplaceAll(program, []byte{0, 0, 1, firstVideoID}, []byte{0, 0, 1, lastVideoID})},
			slices.Concat(held, frames), twice,
		},
		"bare last":  {[][]byte{program, bare}, slices.Concat(held, frames), samples},
		"bare first": {[][]byte{bare, program}, slices.Concat(frames, frames), slices.Concat(silence(30, 0), samples)},
	} {
		t.Run(name, func(t *testing.T) {
			m := open(t, slices.Concat(c.files...))
			require.NoError(t, m.Damage)
			assert.Equal(t, c.frames, allFrames(m))
			assert.True(t, slices.Equal(c.samples, allSamples(m)))
			checkSeeks(t, m, 30)
		})
	}
}

func TestAJoinTakesAllThreeSigns(t *testing.T) {
	video, sound := demux(t, small(t))
	still := mux(video, sound) // its clock never advances
	pack := still[:packHeaderSize]
	systemHeader := slices.Concat(systemStart, []byte{0, 0})
	announced := bytes.ReplaceAll(still, pack, slices.Concat(pack, systemHeader))
	later := slices.Concat(packStart, []byte("\x21\x00\x01\x01\x01\x80\x00\x01"), systemHeader)
	silent := mux(video, nil)
	for name, c := range map[string]struct {
		data  []byte
		parts int
	}{
		"no sequence header": {announced, 1},
		"no system header":   {slices.Concat(silent, silent), 1},
		"no jump":            {slices.Concat(silent, later, silent[packHeaderSize:]), 1},
		"all three":          {slices.Concat(silent, pack, systemHeader, silent[packHeaderSize:]), 2},
	} {
		assert.Len(t, open(t, c.data).parts, c.parts, name)
	}
}

// TestJoinedFilesAgainstFFmpeg holds each part against what ffmpeg makes of it, at the movie's size and rates.
func TestJoinedFilesAgainstFFmpeg(t *testing.T) {
	parts := []struct {
		picture, sound string
		rate           int64
		frames         int64 // of the movie's 30 a second
	}{
		{"s=96x64:r=25:d=1", "f=440:r=22050:d=0.5", 25, 30},
		{"s=200x150:r=30:d=0.5", "f=300:r=48000:d=0.96", 30, 29},
		{"s=49x33:r=24:d=1", "f=500:r=44100:d=0.9", 24, 30},
	}
	for _, container := range []string{"mpeg", "mpeg1video"} {
		t.Run(container, func(t *testing.T) {
			t.Parallel()
			var files [][]byte
			for _, p := range parts {
				files = append(files, ffmpeg(t, nil, "-f lavfi -i testsrc="+p.picture+" -f lavfi -i sine="+p.sound+
					" -bf 2 -q:v 2 -f "+container))
			}
			m := open(t, slices.Concat(files...))
			require.NoError(t, m.Damage)
			assert.Equal(t, image.Pt(200, 150), m.Largest)
			video, samples, start := m.NewVideo(), allSamples(m), int64(0)
			for i, p := range parts {
				const size = 96 * 64 * 3 / 2
				want := ffmpeg(t, files[i], "-i - -vf setpts=N/TB,scale=96:64:flags=bilinear+accurate_rnd "+
					"-fps_mode passthrough -f rawvideo")
				count := int64(len(want) / size)
				length := count * 30 / p.rate
				if container == "mpeg" {
					length = p.frames
					checkTone(t, samples[start*1600:], ffmpeg(t, files[i], "-i - -ar 48000 -f s16le"))
				}
				for n := range length {
					shown := min(n*p.rate/30, count-1)
					require.Greater(t, psnr(planar(video.Frame(start+n)), want[shown*size:]), 40.0, "part %d, frame %d", i, n)
				}
				start += length
			}
			assert.Equal(t, start, m.Frames)
			checkSeeks(t, m, 30)
		})
	}
}

// checkTone holds the start of some samples against a low tone of one channel. That is about
// 4000 loud, so a shift by two samples would show.
func checkTone(t *testing.T, got [][2]int16, want []byte) {
	t.Helper()
	worst := 0.0
	for i := range len(want)/2 - 100 { // ffmpeg's resampler rings at the end
		worst = max(worst, math.Abs(float64(got[i][0])-float64(int16(binary.LittleEndian.Uint16(want[2*i:])))))
	}
	assert.Less(t, worst, 100.0)
}

func TestASizeMayChangeWithinAStream(t *testing.T) {
	video, sound := demux(t, small(t))
	other := slices.Concat(video, withHeader(video, 80, 48, 3), video)
	m := open(t, mux(other, sound))
	require.NoError(t, m.Damage)
	assert.EqualValues(t, 30+36+30, m.Frames)
	assert.Equal(t, allFrames(open(t, other)), allFrames(m))
}

func TestPictureAndSoundStartByTheirStamps(t *testing.T) {
	made := func(pictureAt, soundAt float64) *Movie {
		return open(t, ffmpeg(t, nil, fmt.Sprintf("-itsoffset %v -f lavfi -i testsrc=s=32x32:r=30:d=1 "+
			"-itsoffset %v -f lavfi -i sine=d=1 -fps_mode passthrough -f mpeg", pictureAt, soundAt)))
	}
	together, lateSound, latePicture := made(0, 0), made(0, 0.5), made(0.5, 0)
	const encodersDelay = 481
	gap := lateSound.Samples - together.Samples
	assert.InDelta(t, 44100/2-encodersDelay, gap, 2)
	assert.True(t, slices.Equal(append(make([][2]int16, gap), allSamples(together)...), allSamples(lateSound)))
	assert.Equal(t, allFrames(together), allFrames(lateSound))

	frames := allFrames(together)
	assert.Equal(t, append(slices.Repeat(frames[:1], 16), frames...), allFrames(latePicture))
	assert.Equal(t, together.Samples, latePicture.Samples)
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	const source = "-f lavfi -i testsrc=s=32x32:r=30:d=1 -f lavfi -i sine=r=48000:d=1 "
	program := small(t)
	bare, _ := demux(t, program)
	for want, data := range map[string][]byte{
		"the sound is left out, since it is AC-3, DTS or PCM; convert it": ffmpeg(t, nil, source+"-c:a ac3 -f mpeg"),
		"on is left out: an MPEG-2 movie cannot be read; convert it":      slices.Concat(program, ffmpeg(t, nil, source+"-f vob")),
		"an MPEG-2 movie cannot be read; convert it":                      slices.Concat(bare, ffmpeg(t, nil, source+"-f mpeg2video")),
	} {
		m := open(t, data)
		assert.ErrorContains(t, m.Damage, want)
		assert.EqualValues(t, 30, m.Frames, want)
	}
}

func TestTheLimitOnParts(t *testing.T) {
	video, _ := demux(t, small(t))
	pair := slices.Concat(withHeader(video[:100], 16, 16, 3), withHeader(video[:100], 16, 16, 5))
	m := open(t, bytes.Repeat(pair, maxClips))
	assert.ErrorIs(t, m.Damage, errTooManyClips)
	assert.Len(t, m.clips, maxClips)
}
