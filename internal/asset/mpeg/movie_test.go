package mpeg

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// small is a second of ffmpeg's testsrc2 at 72x40, with B pictures and Layer II sound.
func small(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/small.mpg")
	require.NoError(t, err)
	return data
}

func tryOpen(data []byte) (*Movie, error) { return Open(bytes.NewReader(data), int64(len(data))) }

func open(t testing.TB, data []byte) *Movie {
	t.Helper()
	m, err := tryOpen(data)
	require.NoError(t, err)
	return m
}

// mux makes a program stream, whose packets use every form of header in turn.
func mux(video, sound []byte) []byte {
	stamps := []string{"\x0f", "\xff\xff\x0f", "\x21aaaa", "\x40b\x31aaaaaaaaa"}
	var file []byte
	for id, track := range [...][]byte{firstSoundID: sound, firstVideoID: video} {
		for data := range slices.Chunk(track, 1000) {
			stamp := stamps[len(file)%7%len(stamps)]
			file = append(file, 0, 0, 1, packCode, 0x21, 0, 1, 0, 1, 0x80, 0, 1, 0, 0, 1, byte(id))
			file = binary.BigEndian.AppendUint16(file, uint16(len(stamp)+len(data)))
			file = append(append(file, stamp...), data...)
		}
	}
	return file
}

func demux(t testing.TB, data []byte) (video, sound []byte) {
	m := open(t, data)
	var tracks [2]bytes.Buffer
	for i, track := range []*track{&m.parts[0].video, &m.parts[0].sound} {
		_, err := tracks[i].ReadFrom(newTrackReader(track))
		require.NoError(t, err)
	}
	return tracks[0].Bytes(), tracks[1].Bytes()
}

func digest(f *Frame) string {
	picture := image.NewNRGBA(image.Rectangle{Max: f.size})
	f.Draw(picture)
	return fmt.Sprintf("%x %v", sha256.Sum256(picture.Pix), f.Damaged)
}

func allFrames(m *Movie) (digests []string) {
	video := m.NewVideo()
	for n := range m.Frames {
		digests = append(digests, digest(video.Frame(n)))
	}
	return digests
}

func allSamples(m *Movie) [][2]int16 {
	samples := make([][2]int16, m.Samples)
	m.NewSound().Read(samples, 0)
	return samples
}

// checkSeeks holds frames and samples taken at random against those taken in order.
func checkSeeks(t *testing.T, m *Movie, tries int) {
	t.Helper()
	frames, samples := allFrames(m), allSamples(m)
	video, sound := m.NewVideo(), m.NewSound()
	random := rand.New(rand.NewPCG(1, 2))
	for range tries {
		n := random.Int64N(m.Frames)
		require.Equal(t, frames[n], digest(video.Frame(n)), "frame %d", n)

		from := random.Int64N(m.Samples + 1)
		got := make([][2]int16, min(1500, m.Samples-from))
		sound.Read(got, from)
		require.True(t, slices.Equal(samples[from:][:len(got)], got), "samples from %d", from)
	}
}

func TestEveryProcessorGivesTheseBytes(t *testing.T) {
	m := open(t, small(t))
	require.NoError(t, m.Damage)
	assert.Equal(t, Info{image.Pt(72, 40), Rate{30, 1}, 30, 44100, 39 * 1152}, m.Info)
	sum := sha256.Sum256(fmt.Append(nil, allFrames(m), allSamples(m)))
	assert.Equal(t, "64205c3ea277a660b5d612494069cb8a", fmt.Sprintf("%x", sum[:16]))
}

func TestSeeking(t *testing.T) { checkSeeks(t, open(t, small(t)), 200) }

func TestPositionsOutsideTheMovie(t *testing.T) {
	m := open(t, small(t))
	frames, video := allFrames(m), m.NewVideo()
	assert.Equal(t, frames[29], digest(video.Frame(1000)))
	assert.Equal(t, frames[0], digest(video.Frame(-1)))

	padded := make([][2]int16, m.Samples+20)
	padded[0], padded[len(padded)-1] = [2]int16{1, 1}, [2]int16{1, 1}
	m.NewSound().Read(padded, -10)
	silence := make([][2]int16, 10)
	assert.Equal(t, slices.Concat(silence, allSamples(m), silence), padded)
}

func TestALongMovieTakesNoMoreMemory(t *testing.T) {
	video, sound := demux(t, small(t))
	held := func(repeats int) int64 {
		data := mux(bytes.Repeat(video, repeats), bytes.Repeat(sound, repeats))
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		m := open(t, data)
		runtime.GC()
		runtime.ReadMemStats(&after)

		require.EqualValues(t, 30*repeats, m.Frames)
		assert.Equal(t, allFrames(open(t, small(t)))[17], digest(m.NewVideo().Frame(m.Frames-13)))
		return int64(after.HeapAlloc) - int64(before.HeapAlloc)
	}
	assert.Less(t, held(1200), held(300)+50<<10)
}

func TestLength(t *testing.T) {
	assert.EqualValues(t, 333, Info{Frames: 10, FrameRate: Rate{30, 1}}.Milliseconds())
	logo := Info{Frames: 218, FrameRate: Rate{30000, 1001}}
	assert.EqualValues(t, 7273, logo.Milliseconds())
	logo.SampleRate, logo.Samples = 44100, 279*1152
	assert.EqualValues(t, 7288, logo.Milliseconds())
}

func TestSequenceHeader(t *testing.T) {
	video, _ := demux(t, small(t))
	video = bytes.ReplaceAll(video, video[:8], []byte("\x00\x00\x01\xb3\x32\x02\x58\x14"))
	m := open(t, mux(video, nil))
	assert.Equal(t, image.Pt(800, 600), m.Size)
	assert.Equal(t, Rate{30000, 1001}, m.FrameRate)
}

func TestColours(t *testing.T) {
	for yCbCr, want := range map[[3]byte][]byte{
		{16, 128, 128}: {0, 0, 0, 255}, {235, 128, 128}: {255, 255, 255, 255},
		{81, 90, 240}: {255, 0, 0, 255}, {145, 54, 34}: {0, 255, 1, 255},
		{0, 0, 0}: {0, 135, 0, 255}, {255, 255, 255}: {255, 125, 255, 255},
	} {
		got := make([]byte, 12)
		drawRow(got, bytes.Repeat(yCbCr[:1], 3), bytes.Repeat(yCbCr[1:2], 2), bytes.Repeat(yCbCr[2:], 2))
		assert.Equal(t, bytes.Repeat(want, 3), got, "%v", yCbCr)
	}
}

func TestMeansOfBytesInAWord(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		a, b, c, d := random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()
		for shift := 0; shift < 64; shift += 8 {
			lane := func(word uint64) uint64 { return word >> shift & 0xff }
			require.Equal(t, (lane(a)+lane(b)+1)/2, lane(meanOfTwo(a, b)))
			require.Equal(t, (lane(a)+lane(b)+lane(c)+lane(d)+2)/4, lane(meanOfFour(a, b, c, d)))
		}
	}
}

func TestACutMoviePlaysAsFarAsItGoes(t *testing.T) {
	data := small(t)
	whole := allFrames(open(t, data))
	for size := len(data) / 3; size < len(data)*3/4; size += 509 {
		m := open(t, data[:size])
		frames := allFrames(m)
		assert.Error(t, m.Damage)
		sure := max(len(frames)-4, 0) // the last reference and the B pictures before it may suffer
		assert.Equal(t, whole[:sure], frames[:sure], "cut at %d", size)
	}
}

func TestADamagedPictureIsMarkedUntilTheNextKey(t *testing.T) {
	video, _ := demux(t, small(t))
	whole := allFrames(open(t, mux(video, nil)))
	copy(video[200:], "\x00\x00\x00\x00")
	m := open(t, mux(video, nil))
	assert.True(t, m.NewVideo().Frame(0).Damaged)
	assert.True(t, m.NewVideo().Frame(5).Damaged)
	assert.Equal(t, whole[9:], allFrames(m)[9:])
}

func TestSeekingInDamagedMovies(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 20 {
		data := small(t)
		for range 30 {
			data[100+random.IntN(len(data)-100)] = byte(random.Uint32())
		}
		checkSeeks(t, open(t, data), 20)
	}
}

func TestRefusals(t *testing.T) {
	video, sound := demux(t, small(t))
	for want, data := range map[string][]byte{
		"not a movie: the file is empty": nil,
		"an MPEG-2 movie cannot be read": []byte("\x00\x00\x01\xba\x44"),
		"MPEG-2 movie cannot be read; convert it": mux(
			slices.Concat(video[:12], []byte("\x00\x00\x01\xb5\x14"), video[12:100]), nil),
		"cut short at byte 40":        small(t)[:40],
		"the movie has no picture":    mux(nil, sound),
		"a sequence header is damage": mux(video[:9], nil),
	} {
		_, err := tryOpen(data)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzMovie(f *testing.F) {
	video, sound := demux(f, small(f))
	f.Add(small(f)[:6000])
	f.Add(mux(video[:3000], sound[:1000]))
	f.Add(mux(video[:2000], layer1Frames(4)))
	f.Add(slices.Concat(video[:1500], small(f)[:4096], small(f)[:4096], endStart, withHeader(video[:1500], 40, 24, 3)))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := tryOpen(data)
		if err == nil && m.Frames*int64(m.Largest.X*m.Largest.Y) < 1<<25 && m.Samples < 1<<20 {
			checkSeeks(t, m, 3)
		}
	})
}
