package movie_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/asset/mpeg"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
)

// film has 30 frames of 72x40 in a second, and 1018 ms of sound.
var film, opened = func() ([]byte, *mpeg.Movie) {
	data, err := os.ReadFile("../../asset/mpeg/testdata/small.mpg")
	if err != nil {
		panic(err)
	}
	m, err := mpeg.Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		panic(err)
	}
	return data, m
}()

func frame(n int64) *image.NRGBA {
	picture := image.NewNRGBA(image.Rectangle{Max: opened.Size})
	opened.NewVideo().Frame(n).Draw(picture)
	return picture
}

// start runs a script after making slot 1 red, and showing it.
func start(t *testing.T, script string) *scenetest.Scene {
	t.Helper()
	return startWith(t, script, film)
}

// startWith is start with another file as film.mpg.
func startWith(t *testing.T, script string, film []byte) *scenetest.Scene {
	t.Helper()
	var c runner.Config
	c.Sound = true
	const setUp = "screen 72 40;set-message-glyph-delay 0;" +
		"create 1 72 40 1;fill 1 0 0 72 40 255 #ff0000;draw 1 1 0 0 0 0 0 0;"
	files := scenetest.Files{"film.mpg": film, "cut.mpg": film[:len(film)/2], "junk.mpg": []byte("junk")}
	return scenetest.Start(t, setUp+script, files, c)
}

var red, empty = color.NRGBA{R: 255, A: 255}, color.NRGBA{}

func shows(t *testing.T, s *scenetest.Scene, n int64) {
	t.Helper()
	assert.True(t, bytes.Equal(frame(n).Pix, s.Surface(1).Pix), "frame %d at tick %d", n, s.Ticks()-1)
}

func TestFramesFollowTheClock(t *testing.T) {
	s := start(t, `play-movie-to-surface "film.mpg" 1 0 100;query-surface-stop-time-ms $ms 1;text 0 $ms
		query-movie-surface-active $on 1;text 0 $on;sleep 1110
		query-movie-surface-active $on 1;text 0 $on;sleep 10
		query-movie-surface-active $on 1;text 0 $on;query-surface-stop-time-ms $ms 1;text 0 $ms`)
	assert.Equal(t, red, s.Until(90).Surface(1).NRGBAAt(0, 0))
	for _, step := range [][2]int{{100, 0}, {130, 0}, {140, 1}, {200, 3}, {1110, 29}} {
		shows(t, s.Until(step[0]), int64(step[1]))
	}
	assert.Equal(t, empty, s.Until(1200).Surface(1).NRGBAAt(0, 0))
	assert.Equal(t, "1018 1 1 0 -1", s.Said())
}

func TestFlags(t *testing.T) {
	const cleared, kept, looped = -1, 29, 14
	for _, c := range []struct {
		flags     int
		atTheEnd  int64
		skippable bool
	}{{0, cleared, false}, {2, kept, false}, {4, cleared, true}, {6, kept, true}, {5, looped, false}} {
		script := fmt.Sprintf(`play-modal-movie-to-surface "film.mpg" 1 %d;text 0 "over"`, c.flags)
		played, clicked := start(t, script).Until(1500), start(t, script).Until(100)
		clicked.Tick(components.Tap(components.KeyEnter)...)
		assert.Equal(t, c.skippable, clicked.Said() == "over", "flags %d", c.flags)
		assert.Equal(t, c.atTheEnd != looped, played.Said() == "over", "flags %d", c.flags)
		for _, s := range []*scenetest.Scene{played, clicked} {
			switch {
			case s == clicked && !c.skippable:
				shows(t, s, 3)
			case c.atTheEnd == cleared:
				assert.Equal(t, empty, s.Surface(1).NRGBAAt(0, 0))
			default:
				shows(t, s, c.atTheEnd)
			}
		}
	}
}

func TestAMovieHoldsTheWait(t *testing.T) {
	const script = `play-movie-to-surface "film.mpg" 1 %d 0;wait;text 0 "over"`
	assert.Equal(t, "over", start(t, fmt.Sprintf(script, 0)).Until(0).Said())
	s := start(t, fmt.Sprintf(script, 4))
	assert.Empty(t, s.Until(1010).Said())
	assert.Equal(t, "over", s.Until(1020).Said())
	s = start(t, fmt.Sprintf(script, 4)).Until(50)
	assert.Equal(t, "over", s.Tick(components.Click(1, 1)...).Said())
}

func TestStartAndSpeed(t *testing.T) {
	shows(t, start(t, `play-movie-to-surface-at-position "film.mpg" 1 2 0 500`).Until(0), 15)
	shows(t, start(t, `play-movie-to-surface-at-position "film.mpg" 1 2 0 99999`).Until(50), 29)
	s := start(t, `play-movie-to-surface "film.mpg" 1 0 0;sleep 100;set-movie-playback-rate 1 200`)
	shows(t, s.Until(200), 9)
}

func TestASlotLosesItsMovie(t *testing.T) {
	for _, edit := range []string{"create 1 72 40 0", "release 1"} {
		s := start(t, `play-movie-to-surface "film.mpg" 1 1 0;sleep 50;`+edit+
			";query-surface-stop-time-ms $ms 1;text 0 $ms")
		assert.Equal(t, "-1", s.Until(20).Fork(s).Until(100).Said(), edit)
	}
}

func TestASmallerSurfaceClips(t *testing.T) {
	s := start(t, `create 1 9 50 0;play-movie-to-surface "film.mpg" 1 0 0`).Until(0)
	assert.Equal(t, frame(0).NRGBAAt(8, 39), s.Surface(1).NRGBAAt(8, 39))
	assert.Equal(t, empty, s.Surface(1).NRGBAAt(8, 40))
}

func listen(s *scenetest.Scene, ticks int) (mix []sound.Sample) {
	for range ticks {
		mix = append(mix, s.Tick().Sound()...)
	}
	return mix
}

func TestSound(t *testing.T) {
	own := make([][2]int16, 44100)
	opened.NewSound().Read(own, 0)
	isOwn := func(got sound.Sample, want [2]int16) bool { return got == want }
	mix := listen(start(t, `play-movie-to-surface "film.mpg" 1 0 100`), 110)
	assert.Equal(t, make([]sound.Sample, 4410), mix[:4410])
	assert.True(t, slices.EqualFunc(mix[4410:], own, isOwn))

	fast := listen(start(t, `play-movie-to-surface "film.mpg" 1 0 0;set-movie-playback-rate 1 200`), 10)
	assert.EqualValues(t, own[6000], fast[3000])

	for script, heard := range map[string]bool{
		`play-movie-to-surface "film.mpg" 1 0x30000 0`:                             false,
		`set-audio-route-enabled 1 0;play-movie-to-surface "film.mpg" 1 0 0`:       false,
		`set-audio-route-enabled 1 0;play-movie-to-surface "film.mpg" 1 0x40000 0`: true,
	} {
		silence := make([]sound.Sample, 4410)
		assert.Equal(t, heard, !slices.Equal(silence, listen(start(t, script), 10)), script)
	}
}

func TestMask(t *testing.T) {
	const script = `create 2 72 40 1;fill 2 0 0 72 40 255 #102030;draw 5 2 0 0 0 0 0 0
		play-movie-mask-transition 1 1 5 1 -8 4 72 30 %d "film.mpg" 100 500;wait;text 0 "over"`
	alpha := func(s *scenetest.Scene, x, y int) uint8 { return s.Surface(1).NRGBAAt(x, y).A }
	s := start(t, fmt.Sprintf(script, 1)).Until(50)
	assert.Equal(t, color.NRGBA{0x10, 0x20, 0x30, 0}, s.Surface(1).NRGBAAt(0, 4))
	assert.EqualValues(t, 255, alpha(s, 0, 3), "outside the area")

	s.Until(340).Tick(components.Click(1, 1)...) // which does not end it
	for x := range 64 {
		green := uint32(frame(15).NRGBAAt(x+8, 16).G)
		require.EqualValues(t, 0xff1020*green>>24, alpha(s, x, 20))
	}
	assert.Empty(t, s.Until(590).Said())
	assert.Equal(t, "over", s.Until(600).Said())
	assert.EqualValues(t, 254, alpha(s, 0, 4))

	s = start(t, fmt.Sprintf(script, 0))
	assert.EqualValues(t, 254, alpha(s.Until(0), 0, 4))
	assert.EqualValues(t, 0, alpha(s.Until(600), 0, 4))
}

func TestACutMovieWarnsOnce(t *testing.T) {
	s := start(t, `play-modal-movie-to-surface "cut.mpg" 1 2;play-modal-movie-to-surface "cut.mpg" 1 2`)
	shows(t, s.Until(100), 3)
	require.Len(t, s.Finish().Warnings, 1)
	assert.Contains(t, s.Warnings[0], "cut.mpg plays as far as it can: the file is cut short")
}

func TestAFileThatIsNoMovie(t *testing.T) {
	err := start(t, `play-movie-to-surface "junk.mpg" 1 0 0`).Step(nil)
	assert.ErrorContains(t, err, "junk.mpg: not a movie: expected MPEG-1")

	game := gametest.Game{Files: []gametest.File{{Name: "JUNK.AGF", Data: []byte("junk")}}}
	s := scenetest.StartIn(t, game, scenetest.ListingHeader+`play-modal-movie-to-surface 0 1 4
		query-surface-stop-time-ms (local-int 0) 1;show-text 0 (local-int 0)`, runner.Config{})
	assert.Equal(t, "０", s.Until(0).Said())
	assert.Len(t, s.Warnings, 1)
}

func TestASnapshotGoesOnWithTheSameFramesAndSound(t *testing.T) {
	const script = `play-movie-to-surface "film.mpg" 1 1 30;create 2 72 40 1;draw 2 2 0 0 0 0 9 9
		play-movie-mask-transition 2 2 1 1 0 0 60 30 1 "film.mpg" 50 700;wait
		set-movie-playback-rate 1 130;play-modal-movie-to-surface "film.mpg" 2 0`
	whole, cut := start(t, script), start(t, script)
	for tick := range 200 {
		if tick%13 == 1 {
			cut = cut.Fork(start(t, script))
		}
		require.Equal(t, whole.Tick().Hash(), cut.Tick().Hash(), "tick %d", tick)
		require.Equal(t, whole.Sound(), cut.Sound(), "tick %d", tick)
	}
}

var joined = slices.Concat(film, []byte("\x00\x00\x01\xb9"), film)

func TestJoinedFilesGoOnInStepAfterASnapshot(t *testing.T) {
	const script = `play-modal-movie-to-surface "film.mpg" 1 2;text 0 "over"`
	whole, cut := startWith(t, script, joined), startWith(t, script, joined)
	var heard []sound.Sample
	for tick := range 206 {
		if tick%13 == 1 {
			cut = cut.Fork(startWith(t, script, joined))
		}
		require.Empty(t, cut.Said(), "tick %d", tick)
		require.Equal(t, whole.Tick().Hash(), cut.Tick().Hash(), "tick %d", tick)
		require.Equal(t, whole.Sound(), cut.Sound(), "tick %d", tick)
		heard = append(heard, cut.Sound()...)
		if tick == 150 {
			shows(t, cut, 45-31)
		}
	}
	const secondPart = 31 * sound.Rate / 30
	assert.True(t, slices.Equal(heard[:sound.Rate], heard[secondPart:][:sound.Rate]))
	assert.Equal(t, "over", cut.Tick().Said())
}

// That is also how joined files look to a snapshot of a release that played only their first part.
func TestASnapshotTakesAMovieOfAnotherLength(t *testing.T) {
	const script = `play-modal-movie-to-surface "film.mpg" 1 2;text 9 "over"`
	shows(t, start(t, script).Until(500).Fork(startWith(t, script, joined)).Until(1500), 45-31)
	assert.Equal(t, "over", startWith(t, script, joined).Until(1500).Fork(start(t, script)).Tick().Tick().Said())
}

func TestAMovieCountsWithItsLargestPart(t *testing.T) {
	// A header for 4095x4095, and an I picture with room for that.
	large := slices.Concat(film, []byte("\x00\x00\x01\xb3\xff\xff\xff\x15\xff\xff\xe0\x18"+
		"\x00\x00\x01\x00\x00\x0f\xff\xf8\x00\x00\x01\x01"), bytes.Repeat([]byte{0xff}, 4000))
	var script string
	for slot := range 4 {
		script += fmt.Sprintf(`play-movie-to-surface "film.mpg" %d 0 0;`, slot+1)
	}
	require.NoError(t, startWith(t, script, large).Step(nil))
	err := startWith(t, script+`play-movie-to-surface "film.mpg" 5 0 0`, large).Step(nil)
	assert.ErrorContains(t, err, "the limit of 64 million pixels")
}
