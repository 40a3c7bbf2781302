package mpeg

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/testkit/need"
)

// ffmpeg runs that program as a filter.
func ffmpeg(t testing.TB, input []byte, arguments string) []byte {
	t.Helper()
	need.Tools(t, "ffmpeg")
	command := exec.Command("ffmpeg", strings.Fields("-v error "+arguments+" -")...)
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	output, err := command.Output()
	require.NoError(t, err)
	return output
}

// planar returns a frame as ffmpeg's yuv420p.
func planar(f *Frame) (samples []byte) {
	for i := range f.planes {
		size := planeSize(f.size, i)
		for y := range size.Y {
			samples = append(samples, f.planes[i].from(image.Pt(0, y))[:size.X]...)
		}
	}
	return samples
}

func psnr(a, b []byte) float64 {
	squares := 0.0
	for i := range a {
		difference := float64(a[i]) - float64(b[i])
		squares += difference * difference
	}
	return 10 * math.Log10(255*255*float64(len(a))/squares)
}

func TestPicturesAgainstFFmpeg(t *testing.T) {
	weights := "8" + strings.Repeat(",9,40,23", 21)
	for name, source := range map[string]string{
		"B pictures":  "testsrc2=s=280x352:r=30 -t 1 -bf 2",
		"odd size":    "testsrc=s=121x75:r=25 -t 2 -bf 3 -q:v 3",
		"tiny":        "testsrc=s=3x2:r=24 -t 1",
		"long group":  "mandelbrot=s=96x64:r=60:maxiter=200 -t 10 -g 600 -q:v 2",
		"noise":       "testsrc2=s=96x64,noise=alls=100:allf=t -t 1 -bf 1 -qmin 1 -q:v 1",
		"fast motion": "testsrc2=s=320x240,scroll=h=0.11:v=-0.07 -t 1 -bf 2 -me_range 200 -dia_size 4",
		"slices":      "testsrc2=s=200x120 -t 1 -bf 2 -ps 200 -scplx_mask 0.5 -b:v 300k",
		"closed":      "testsrc2=s=96x64 -t 2 -bf 2 -flags +cgop -sc_threshold 1000000000",
		"weights":     "testsrc2=s=96x64 -t 1 -intra_matrix " + weights + " -inter_matrix " + weights,
		"still":       "color=red:s=1280x96 -t 1 -bf 2",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			data := ffmpeg(t, nil, "-f lavfi -i "+source+" -c:v mpeg1video -f mpeg")
			want := ffmpeg(t, data, "-f mpeg -i - -vf setpts=N/TB -fps_mode passthrough -pix_fmt yuv420p -f rawvideo")
			m := open(t, data)
			require.NoError(t, m.Damage)
			video, worst := m.NewVideo(), math.Inf(1)
			for n := range m.Frames {
				require.False(t, video.Frame(n).Damaged, "frame %d", n)
				got := planar(video.Frame(n))
				require.GreaterOrEqual(t, len(want), len(got), "frame %d", n)
				worst = min(worst, psnr(got, want))
				want = want[len(got):]
			}
			assert.Empty(t, len(want), "bytes of further frames")
			assert.Greater(t, worst, 45.0)
			t.Logf("the worst frame is within %.1f dB", worst)
		})
	}
}

// checkSound holds a sound track against ffmpeg's decoder in floats.
func checkSound(t *testing.T, sound []byte, decoder string, channels int) {
	t.Helper()
	want := ffmpeg(t, sound, "-f mp3 -c:a "+decoder+" -i - -f s16le")
	video, _ := demux(t, small(t))
	m := open(t, mux(video, sound))
	require.NoError(t, m.Damage)
	require.EqualValues(t, len(want)/2/channels, m.Samples)
	loudest := 0
	for i, pair := range allSamples(m) {
		for side, got := range pair {
			sample := int16(binary.LittleEndian.Uint16(want[2*(i*channels+side%channels):]))
			require.InDelta(t, sample, got, 1, "sample %d", i)
			loudest = max(loudest, int(got))
		}
	}
	assert.Greater(t, loudest, 2000)
	checkSeeks(t, m, 20)
}

func TestLayer2AgainstFFmpeg(t *testing.T) {
	const source = "-f lavfi -i aevalsrc=0.4*sin(90000*t*t)+random(0)/5|sin(900*t)*random(1)/2:d=0.4 "
	for encoding, channels := range map[string]int{
		"-ar 44100 -b:a 384k":       2,
		"-ar 44100 -b:a 128k":       2,
		"-ar 48000 -b:a 192k -ac 1": 1,
		"-ar 44100 -b:a 64k":        2,
		"-ar 32000 -b:a 48k -ac 1":  1,
		"-ar 22050 -b:a 96k":        2,

		"-ar 44100 -b:a 112k -c:a libtwolame -mode joint_stereo -error_protection 1": 2,
	} {
		t.Run(encoding, func(t *testing.T) {
			t.Parallel()
			checkSound(t, ffmpeg(t, nil, source+encoding+" -f mp2"), "mp2float", channels)
		})
	}
}

// layer1Frames makes frames of random subbands, since ffmpeg cannot encode Layer I.
// They are 44.1 kHz at 448 kbit/s, in stereo and joint stereo by turns.
func layer1Frames(count int) (sound []byte) {
	random := rand.New(rand.NewPCG(7, 8))
	for n := range count {
		padding, joint := n%2, n/2%2
		frame, at := make([]byte, 484+4*padding), 0
		write := func(bits, value int) {
			for ; bits > 0; bits, at = bits-1, at+1 {
				frame[at/8] |= byte(value >> (bits - 1) & 1 << (7 - at%8))
			}
		}
		write(16, 0xffff)
		write(16, 0xe010|padding<<9|joint<<6)

		var sizes []int // of each sample in a slot
		scales := 0
		const subbands = 32
		for band := range subbands {
			coded := 2
			if joint == 1 && band >= 8 {
				coded = 1
			}
			for range coded {
				allocation := random.IntN(15) * (random.IntN(3) / 2)
				write(4, allocation)
				if allocation > 0 {
					sizes = append(sizes, allocation+1)
					scales += 2 / coded
				}
			}
		}
		for range scales {
			write(6, 12+random.IntN(20))
		}
		for range 12 {
			for _, size := range sizes {
				write(size, random.IntN(1<<size-1))
			}
		}
		sound = append(sound, frame...)
	}
	return sound
}

func TestLayer1AgainstFFmpeg(t *testing.T) { checkSound(t, layer1Frames(40), "mp1float", 2) }

func TestLayer3IsLeftOut(t *testing.T) {
	video, _ := demux(t, small(t))
	m := open(t, mux(video, ffmpeg(t, nil, "-f lavfi -i anoisesrc=d=1:seed=1 -id3v2_version 0 -f mp3")))
	assert.Zero(t, m.Samples)
	assert.ErrorContains(t, m.Damage, "the sound is left out, since it is MP3; convert it with: ffmpeg")
}

// BenchmarkPlay decodes 1280x720 at 6 Mbit/s to RGBA, with its sound.
func BenchmarkPlay(b *testing.B) {
	data := ffmpeg(b, nil, "-f lavfi -i testsrc2=s=1280x720:r=30,noise=alls=8:allf=t -f lavfi "+
		"-i anoisesrc=r=44100 -t 10 -ac 2 -c:v mpeg1video -b:v 6M -bf 2 -c:a mp2 -f mpeg")
	for b.Loop() {
		m := open(b, data)
		video, picture := m.NewVideo(), image.NewNRGBA(image.Rectangle{Max: m.Size})
		for n := range m.Frames {
			video.Frame(n).Draw(picture)
		}
		allSamples(m)
	}
	b.ReportMetric(10*float64(b.N)/b.Elapsed().Seconds(), "x-real-time")
}
