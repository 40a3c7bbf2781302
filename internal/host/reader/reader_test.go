package reader_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gomono"

	"example.com/maid/components"
	"example.com/maid/internal/asset/audio"
	"example.com/maid/internal/host/reader"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/testkit/scenetest"
)

const (
	fork   = `say "A" "one";say "two";choice "Which?";option "x";say "took x";option "y";say "took y";end;say "last"`
	titled = `story "Tale";keep int $times;say "read {$times} times";` + fork + `;$times = $times + 1`
	long   = `for $i in 0..300;say "A" "page {$i}";end`
)

func TestTheTitleStartsContinuesAndComesBack(t *testing.T) {
	folder, src := t.TempDir(), storyOf(t, titled, nil)
	r := readIn(t, src, folder)
	assert.Equal(t, reader.Spoken{Text: "Tale\nContinue", Options: []string{"Start", "Load", "Settings", "Quit"}, Lit: "Start"}, r.Reader().Spoken())
	assert.Zero(t, r.tap(escape, f2, f4).Runner().Ticks())
	assert.Equal(t, "two", r.tap(enter, enter, enter).page())
	assert.Equal(t, "Continue", r.tap(escape).click("Title").Reader().Spoken().Lit)
	assert.Equal(t, "two", r.tap(enter).page())
	assert.Equal(t, "Tale", r.tap(enter, enter, enter, enter).heading())
	assert.Equal(t, "read 1 times", r.click("Start").page())
	r.replays(src)

	r.tap(enter).Reader().Leave()
	next := readIn(t, src, folder)
	assert.Equal(t, "one", next.click("Continue").page())
	assert.True(t, next.tap(escape).click("Title", "Quit").Over())
}

func TestSlotsHavePagesAndAskBeforeTheyAreReplaced(t *testing.T) {
	folder := t.TempDir()
	r := readIn(t, storyOf(t, fork, nil), folder).tap(f2).click("Page 1", "11,")
	assert.FileExists(t, filepath.Join(folder, "story11.slot"))
	assert.Equal(t, "Replace this save?", r.tap(enter, f2).click("11,").heading())
	r.click("No")
	assert.Equal(t, "one", r.Runner().Preview(11).Line)
	r.click("11,", "Yes")
	assert.Equal(t, "two", r.Runner().Preview(11).Line)

	assert.Equal(t, "took x", r.tap(components.KeyQ, enter, enter).page())
	assert.Equal(t, "two", r.tap(components.KeyL, enter).page())
	assert.Equal(t, "Which?", r.Runner().Preview(runner.FirstAutoSlot).Line)
	r.tap(f3, up, left, left, down, right, right, enter)
	assert.Equal(t, int32(2), r.Runner().Script().Story.State().Options())
	assert.Zero(t, r.wait(5).Runner().SavedAt(runner.FirstAutoSlot-1), "a loaded choice is not saved again")
}

func TestASlotShowsItsPicture(t *testing.T) {
	r := read(t, `scene #ff0000;say "one"`).tap(f2, right, enter, f3)
	for name, area := range r.Reader().Buttons() {
		if strings.HasPrefix(name, "2") {
			assert.Equal(t, color.RGBA{R: 255, A: 255}, r.shown.At(area.Min.X+area.Dx()/5, area.Min.Y+area.Dy()*2/5))
			return
		}
	}
	t.Fail()
}

func TestTheReadersKeys(t *testing.T) {
	src := storyOf(t, fork, nil)
	r := readIn(t, src, "")
	withBox := r.Runner().Hash()
	assert.NotEqual(t, withBox, r.tap(components.KeyH).Runner().Hash())
	assert.Empty(t, r.tap(components.KeyPrintScreen).TakeReaderFrame().Covers)
	assert.Equal(t, withBox, r.clickAt(image.Pt(300, 100)).Runner().Hash(), "a click only brings the box back")
	assert.Equal(t, "two", r.tap(components.KeySpace).page())
	assert.Equal(t, "took y", r.tap(components.KeyNumpadEnter, down, enter).page())

	assert.Equal(t, "one", r.wheel(1).wheel(1).tap(components.KeyPageUp).page())
	assert.Equal(t, "took y", r.wheel(-1).wheel(-1).tap(components.KeyPageDown).page(), "with the choice that was made")
	assert.Equal(t, "took y", r.wheel(-1).page())
	assert.Equal(t, "took x", r.wheel(1).tap(enter).wheel(-1).page())
	r.replays(src)
}

func TestSkipStopsAtUnreadText(t *testing.T) {
	lines := ""
	for i := range 100 {
		lines += fmt.Sprintf(`say "page %d";`, i)
	}
	r := read(t, lines).tap(components.KeyTab)
	assert.Equal(t, "page 0", r.page())
	r.tap(enter, enter, enter).wheel(1).wheel(1).wheel(1)
	assert.Equal(t, "page 3", r.tap(components.KeyTab).wait(30).page())
	assert.False(t, r.Runner().Script().Dialogue.Skip())

	control := components.Tap(components.KeyLeftCtrl)
	assert.Equal(t, "page 3", r.wheel(1).wheel(1).send(control[0]).wait(30).send(control[1]).page())
	r.tap(escape).click("Settings", "Skip unread text: Off").tap(escape, escape)
	held := r.send(control[0]).wait(30).send(control[1]).page()
	assert.NotEqual(t, "page 3", held)
	assert.Equal(t, held, r.wait(30).page())
}

func TestAChoiceTakesNoClickInItsFirstMoment(t *testing.T) {
	r := read(t, fork).tap(enter, enter)
	y := r.Runner().Script().Story.Offered()[1].Area.Min
	assert.Equal(t, "Which?", r.clickAt(y).page())
	assert.Equal(t, "took y", r.wait(20).clickAt(y).page())
}

func TestSettingsOutlastTheRunAndEveryWayBack(t *testing.T) {
	folder, src := t.TempDir(), storyOf(t, fork, nil)
	r := readIn(t, src, folder).tap(components.KeyQ)
	small := r.Runner().Hash()
	r.tap(escape).click("Settings", "Text size: 100%", "Text size: 115%", "Music: 100%, −", "Close", "Close")
	large := r.Runner().Hash()
	assert.NotEqual(t, small, large)
	assert.Equal(t, large, r.tap(components.KeyL, enter).Runner().Hash())
	r.tap(enter).wheel(1).replays(src)
	assert.Equal(t, large, r.Runner().Hash())

	next := readIn(t, src, folder)
	assert.Equal(t, large, next.Runner().Hash())
	assert.Contains(t, next.tap(escape).click("Settings").Reader().Buttons(), "Music: 90%")

	require.NoError(t, os.WriteFile(filepath.Join(folder, "reader.json"), []byte("{"), 0o666))
	damaged := readIn(t, src, folder)
	assert.Equal(t, small, damaged.Runner().Hash())
	assert.Contains(t, damaged.notes[0], "reader.json")
}

func TestTheLanguageChangesOnThePageAndIsKept(t *testing.T) {
	for _, head := range []string{`story "Tale";`, ""} {
		english, folder := storyOf(t, head+`say "one";say "two";say "three"`, nil), t.TempDir()
		words := source.Language{Tag: "de", Name: "Deutsch", Words: map[string]string{"Close": "Zu", "Tale": "Sage"}}
		german := storyOf(t, head+`say "eins";say "zwei";say "drei"`, nil).
			Translated(words, func(p *program.Program) *program.Program { return p })
		source.Offer(english, german)

		r := readIn(t, english, folder).in(reader.Window{Size: image.Pt(640, 720)})
		if head != "" {
			r.click("Start")
		}
		r.tap(enter, escape).click("Settings", "Language: Original", "Language: Deutsch", "Language: Original", "Zu", "Save", "1,")
		assert.Equal(t, "zwei", r.Runner().Preview(1).Line)
		assert.Equal(t, "zwei", r.page())
		assert.Equal(t, "drei", r.tap(enter).page())
		assert.Equal(t, []string{"saved in slot 1"}, r.notes)

		next := readIn(t, english, folder)
		if head != "" {
			assert.Equal(t, "Sage", r.tap(enter).heading())
			next.click("Start")
		}
		assert.Equal(t, "eins", next.page())

		next.tap(escape).click("Settings", "Language: Deutsch", "Close")
		if asked := readIn(t, german, folder); head == "" {
			assert.Equal(t, "eins", asked.page(), "a translation that is asked for wins")
		}
	}
}

func tone(t *testing.T) []byte {
	var file bytes.Buffer
	wav, err := audio.NewWAVWriter(&file, sound.Rate)
	require.NoError(t, err)
	require.NoError(t, wav.Write(slices.Repeat([]sound.Sample{{1000, 1000}}, sound.Rate/2)))
	return file.Bytes()
}

func TestTheTitleHasMusicAndTheHistoryReplaysAVoice(t *testing.T) {
	src := storyOf(t, `story "T" music "a.wav";say "A" "spoken" voice "a.wav";say "silent"`, scenetest.Files{"a.wav": tone(t)})
	r := readIn(t, src, "")
	level := func() int16 { return r.Sound()[0][0] }
	assert.Equal(t, int16(1000), r.wait(40).Sound()[0][0], "it loops")
	r.click("Settings").tap(left, left, left, left, left)
	assert.InDelta(t, 316, level(), 1)
	r.click("Close", "Start").tap(enter, f4)
	assert.Zero(t, level())
	r.tap(up, enter)
	assert.Equal(t, int16(1000), level())
	r.tap(escape)
	assert.Zero(t, level())
}

func TestACoverThatCannotBeReadIsNamed(t *testing.T) {
	r := readIn(t, storyOf(t, `story "T" cover "a.png";say "one"`, scenetest.Files{"a.png": []byte("words")}), "")
	assert.Contains(t, strings.Join(r.notes, "\n"), "a.png: not an image")
}

func TestAGamepadReachesEveryScreen(t *testing.T) {
	const bottom, rightFace, shoulder, back, start = 0, 1, 4, 8, 9
	r := read(t, titled).pad(bottom, bottom, bottom)
	assert.Equal(t, "one", r.pad(shoulder).page())
	assert.Equal(t, "History", r.pad(back).heading())
	r.pad(rightFace, start)
	for _, name := range []string{"Save", "Load", "History", "Settings", "Help"} {
		assert.Equal(t, name, r.pad(bottom).heading())
		r.pad(rightFace).lean(32767)
	}
	assert.Equal(t, "Tale", r.lean(32767).pad(bottom).heading())
}

func TestAPhoneShowsTheStoryBelowTheCanvas(t *testing.T) {
	src := storyOf(t, titled, nil)
	r := readIn(t, src, "").in(phone)
	fitFingers := func() {
		for name, area := range r.Reader().Buttons() {
			assert.GreaterOrEqual(t, min(area.Dx(), area.Dy()), 80, "%q of %s", name, r.heading())
		}
	}
	fitFingers()
	text := image.Pt(400, 800)
	r.click("Start").clickAt(text).clickAt(text).clickAt(image.Pt(400, 100)).wait(20)
	assert.Equal(t, "Which?", r.clickAt(image.Pt(390, 170)).page(), "the story's own buttons are away")
	assert.Equal(t, []string{"x", "y", "Back"}, r.Reader().Spoken().Options[:3])
	fitFingers()
	assert.Equal(t, "took y", r.click("y").page())
	assert.Equal(t, make([]byte, 3), slices.Clone(r.Runner().Frame().Pix[4*(300*640+320):][:3]), "nor is its box")
	r.click("Menu")
	for _, name := range []string{"Save", "Load", "History", "Settings", "Help"} {
		r.click(name)
		fitFingers()
		r.click("Close")
	}
	r.click("Close").replays(src)

	upright := r.Runner().Hash()
	r.in(reader.Window{Size: image.Pt(1440, 780), Scale: 2, IsTouched: true})
	assert.NotEqual(t, upright, r.Runner().Hash(), "on its side it has the box again")
	r.click("Back")
	fitFingers()
	assert.Equal(t, "took x", r.wait(20).click("x").page())
}

func TestALongHistoryScrollsEveryWay(t *testing.T) {
	r := read(t, long)
	for r.Runner().Pages() < 200 {
		require.NoError(t, r.Runner().Step(components.Tap(enter)))
	}
	first := func() (page int) {
		_, err := fmt.Sscanf(r.Reader().Spoken().Text, "History\nA\npage %d", &page)
		require.NoError(t, err)
		assert.Less(t, r.Reader().Objects(), 50)
		return page
	}
	r.tap(f4)
	assert.Contains(t, r.Reader().Spoken().Text, "page 199")
	for name, scroll := range map[string]func(){
		"wheel": func() { r.wheel(3) },
		"keys":  func() { r.tap(components.KeyPageUp, components.KeyPageUp) },
		"held":  func() { r.send(components.Tap(up)[0]).wait(60).send(components.Tap(up)[1]) },
		"drag":  func() { r.drag(image.Pt(300, 100), image.Pt(310, 300)) },
	} {
		before := first()
		scroll()
		assert.Less(t, first(), before, name)
	}
	r.clickAt(image.Pt(596, 200))
	assert.InDelta(t, 100, first(), 15, "the bar")
	r.tap(components.KeyHome)
	assert.Zero(t, first())
}

func TestTheScreensHaveTheStorysFont(t *testing.T) {
	files := scenetest.Files{"mono.ttf": gomono.TTF}
	plain := read(t, `story "T";say "one"`)
	mono := readIn(t, storyOf(t, `story "T";$button.font = "mono.ttf";say "one"`, files), "")
	assert.NotEqual(t, plain.shown.Pix, mono.shown.Pix)
}

func TestAGameKeepsItsKeysWhileNoStoryIsTold(t *testing.T) {
	r := read(t, `sleep 100000;say "one"`)
	assert.False(t, r.tap(escape, components.KeyH).Reader().IsOpen())
	assert.Len(t, r.Runner().Recording().Events(4), 2)
}

// Whatever the reader does, in a window of any shape, the changes add up to the frame of a new
// layer, the story never fails, and its recording replays.
func TestRandomReading(t *testing.T) {
	keys := []components.Key{
		enter, enter, escape, up, down, left, right, f2, f3, f4, components.KeyH, components.KeyQ, components.KeyL,
		components.KeyPageUp, components.KeyPageDown, components.KeyEnd, components.KeyTab, components.KeyA,
	}
	sizes := []image.Point{{640, 360}, {390, 720}, {720, 390}, {1, 1}, {30, 7}, {9, 400}, {2000, 20}}
	src := storyOf(t, titled, nil)
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 1))
		r := readIn(t, src, "")
		point := func() image.Point { return image.Pt(random.IntN(r.shown.Rect.Dx()), random.IntN(r.shown.Rect.Dy())) }
		for step := range 60 {
			switch random.IntN(12) {
			case 0:
				r.in(reader.Window{Size: sizes[random.IntN(len(sizes))], IsTouched: random.IntN(2) == 0})
			case 1:
				r.drag(point(), point())
			case 2:
				r.wheel(random.Int32N(5) - 2)
			case 3, 4, 5:
				r.clickAt(point())
			default:
				r.tap(keys[random.IntN(len(keys))])
			}
			r.Reader().DropLayer()
			want := r.TakeReaderFrame()
			covered := image.NewRGBA(want.Pixels.Rect)
			draw.Draw(covered, want.Covers, want.Pixels, want.Covers.Min, draw.Src)
			require.True(t, slices.Equal(covered.Pix, r.shown.Pix), "seed %d, step %d", seed, step)
		}
		assert.NotContains(t, fmt.Sprint(r.notes), "not ", "seed %d", seed)
		if r.Runner().Ticks() > 0 {
			r.replays(src)
		}
	}
}

func TestNoViewGivesAwayWhatFollowsAWait(t *testing.T) {
	r := read(t, `say "It{w} was{w} Otto.";say "next"`)
	for _, told := range []string{"It", "It was", "It was Otto."} {
		assert.Equal(t, told, r.Reader().Spoken().Text)
		assert.Equal(t, told, r.tap(components.KeyQ).Runner().Preview(runner.QuickSlot).Line)
		assert.Equal(t, "History\n"+told, r.tap(f4).Reader().Spoken().Text)
		r.tap(escape, enter)
	}
}

func TestAChoiceThatComesAgainKeepsItsSlot(t *testing.T) {
	r := read(t, fork+";"+fork).tap(enter, enter).wait(60)
	r.tap(components.KeyPageUp).wait(5).tap(enter).wait(60)
	assert.Equal(t, "Which?", r.page())
	assert.Zero(t, r.Runner().SavedAt(runner.FirstAutoSlot-1))
	r.tap(enter, enter, enter, enter, enter).wait(5)
	assert.Equal(t, "Which?", r.Runner().Preview(runner.FirstAutoSlot-1).Line)
}
