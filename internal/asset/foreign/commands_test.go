package foreign_test

import (
	"bytes"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/audio"
	"example.com/maid/internal/asset/foreign"
	"example.com/maid/internal/asset/mpeg"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/testkit/need"
)

// run runs a command of ffmpeg in a folder, and returns the file that its last word names.
func run(t *testing.T, dir, line string) []byte {
	t.Helper()
	words := strings.Fields(strings.ReplaceAll(line, `"`, ""))
	need.Tools(t, words[0])
	command := exec.Command(words[0], words[1:]...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s\n%s", line, output)
	file, err := os.ReadFile(filepath.Join(dir, words[len(words)-1]))
	require.NoError(t, err)
	return file
}

// follow does what a refusal says, and returns the converted file.
func follow(t *testing.T, file []byte, refusal error) []byte {
	t.Helper()
	_, line, found := strings.Cut(refusal.Error(), "convert it with: ")
	require.True(t, found, refusal)
	require.Regexp(t, `^\w+( [-\w.:]+| "[\w*=:,]+")+$`, line, "words that mean the same in every shell")
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, regexp.MustCompile(`\bin\.\w+`).FindString(line)), file, 0o600))
	return run(t, dir, line)
}

func openMovie(file []byte) (*mpeg.Movie, error) {
	return mpeg.Open(bytes.NewReader(file), int64(len(file)))
}

// forEach has ffmpeg make a file with each set of options, and passes it on with the name that it should get.
func forEach(t *testing.T, source string, names map[string]string, check func(t *testing.T, file []byte, name string)) {
	for options, name := range names {
		t.Run(strings.ReplaceAll(options, ":", ""), func(t *testing.T) {
			t.Parallel()
			check(t, run(t, t.TempDir(), "ffmpeg "+source+" "+options), name)
		})
	}
}

func TestTheAdviceConvertsAPicture(t *testing.T) {
	forEach(t, "-f lavfi -i testsrc=s=32x16 -frames:v 1", map[string]string{
		"a.tiff": "TIFF", "a.ico": "ICO", "a.jp2": "JPEG 2000", "a.tga": "TGA", "-rle 0 a.tga": "TGA",
		"a.qoi": "QOI", "a.ppm": "PPM", "a.pgm": "PGM", "a.ljpg": "lossless JPEG", "a.pcx": "PCX",
		"-pix_fmt gray a.tga": "TGA", "-pix_fmt gray -rle 0 a.tga": "TGA", "-pix_fmt pal8 a.tga": "TGA",
	}, func(t *testing.T, file []byte, name string) {
		_, err := picture.Decode(file)
		require.ErrorContains(t, err, name)
		img, err := picture.Decode(follow(t, file, err))
		require.NoError(t, err)
		assert.Equal(t, image.Pt(32, 16), img.Rect.Size())
	})
}

func TestTheAdviceShowsLinearLightAtItsBrightness(t *testing.T) {
	file := run(t, t.TempDir(), "ffmpeg -f lavfi -i color=0x808080:s=8x8,format=rgb24 -frames:v 1 a.exr")
	_, err := picture.Decode(file)
	require.ErrorContains(t, err, "OpenEXR")
	img, err := picture.Decode(follow(t, file, err))
	require.NoError(t, err)
	assert.InDeltaSlice(t, []byte{188, 188, 188, 255}, img.Pix[:4], 1, "half of white's light, in sRGB")
}

func TestTheAdviceConvertsASound(t *testing.T) {
	forEach(t, "-f lavfi -i sine=d=1", map[string]string{
		"a.m4a": "M4A", "a.aac": "AAC", "a.wma": "in.wma", "a.aiff": "AIFF", "a.au": "AU", "a.caf": "CAF",
		"a.ac3": "AC-3", "a.webm": "WebM", "a.mka": "in.mka", "a.wv": "WavPack", "a.tta": "TTA", "a.w64": "Wave64",
		"-f mp4 a.m4a": "in.m4a",
	}, func(t *testing.T, file []byte, name string) {
		err := foreign.Refuse(file, foreign.Sound)
		require.ErrorContains(t, err, name)
		sound, err := audio.Parse(follow(t, file, err))
		require.NoError(t, err)
		assert.InDelta(t, 1000, sound.Length(1000), 60)
	})
}

func TestTheAdviceConvertsAMovie(t *testing.T) {
	forEach(t, "-f lavfi -i testsrc=s=32x16:d=1 -f lavfi -i sine=d=1", map[string]string{
		"a.mp4": "MP4", "a.mov": "QuickTime", "a.webm": "WebM", "a.mkv": "in.mkv", "a.avi": "AVI", "a.wmv": "in.wmv",
		"a.flv": "FLV", "a.ogv": "Ogg movie", "a.ts": "transport stream", "a.gif": "GIF", "a.vob": "MPEG-2",
		"a.m2v": "MPEG-2", "-c:v mpeg2video a.mpg": "MPEG-2", "-c:a ac3 -ac 6 a.mpg": "AC-3", "-c:a mp3 a.mpg": "MP3",
		"a.h264": "H.264", "-aud 1 a.h264": "H.264", "a.hevc": "H.265",
	}, func(t *testing.T, file []byte, name string) {
		m, err := openMovie(file)
		if err == nil {
			err = m.Damage
		}
		require.ErrorContains(t, err, name)
		m, err = openMovie(follow(t, file, err))
		require.NoError(t, err)
		require.NoError(t, m.Damage)
		assert.InDelta(t, 1000, m.Milliseconds(), 100)
	})
}

func TestTheAdviceMakesAMoviesPixelsSquare(t *testing.T) {
	forEach(t, "-f lavfi -i testsrc=s=720x480:d=0.1", map[string]string{
		"-aspect 16:9 a.vob": "(853,480)", "-aspect 4:3 a.vob": "(640,480)", "-vf setsar=0 a.h264": "(720,480)",
	}, func(t *testing.T, file []byte, size string) {
		_, err := openMovie(file)
		require.Error(t, err)
		m, err := openMovie(follow(t, file, err))
		require.NoError(t, err)
		assert.Equal(t, size, m.Size.String())
	})
}

func TestTheManualsLineKeepsAMoviesColours(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/movies.md")
	require.NoError(t, err)
	line := regexp.MustCompile(`(?m)^ffmpeg [^\r\n]*`).FindString(string(manual))
	require.Equal(t, "convert it with: "+line, foreign.Advice(foreign.Movie, "mp4"))

	for _, matrix := range []string{"bt709", "smpte170m"} {
		dir := t.TempDir()
		run(t, dir, "ffmpeg -f lavfi -i color=0x20c040:s=32x32:d=0.2,format=rgb24 -vf scale=out_color_matrix="+matrix+
			" -colorspace "+matrix+" -pix_fmt yuv420p in.mp4")
		m, err := openMovie(run(t, dir, line))
		require.NoError(t, err)
		frame := image.NewNRGBA(image.Rectangle{Max: m.Size})
		m.NewVideo().Frame(0).Draw(frame)
		assert.InDeltaSlice(t, []byte{0x20, 0xc0, 0x40}, frame.Pix[:3], 4, matrix)
	}
}
