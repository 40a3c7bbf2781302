// Package reader is what a window gives the reader of a story: a title, a bar of buttons, a menu, the
// history, slots, settings and help, and on a phone the text and the options. They are objects in a
// world of their own, which the usual systems draw on a clear canvas of the window's size. That lies
// over the story's frame, and enters no frame, hash, shot or snapshot.
package reader

import (
	"example.com/maid/components"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/service/story"
)

// Player plays the story for a [Reader]. What can fail tells the user why, and reports whether it worked.
type Player interface {
	Runner() *runner.Runner
	UpdateRate() int
	RollBack()
	RollForward()
	Save(runner.SaveSlot) bool
	Load(runner.SaveSlot) bool
	Restart() bool
	ChangeLanguage(*source.Source) bool
	Quit()
	Tell(message string)
}

// Reader takes its share of the player's events, and shows what is open.
type Reader struct {
	player Player
	window Window
	layout layout

	own      screen    // the story's: the bar and, on a phone, the text
	open     []*screen // over that, the front one last
	isHiding bool      // the box, the options and the bar
	notice   notice

	choices        choices
	asksFullScreen bool
	retoldAt       int // the tick by which the page shows in a language that was just chosen
	saved          savedPlace
	hands          hands
	passed         []components.Event // to the story, in this update
	chosen         []int              // by a screen reader
	sounds         sounds

	layer *layer // nil until it is needed
	seen  moment // by the front screen's sheet
	stale staleness
}

// New returns a reader with no screen open.
func New(p Player) *Reader {
	r := &Reader{player: p, saved: savedPlace{slots: map[int]runner.SaveSlot{}}}
	r.own = screen{build: r.buildStory, focus: nowhere}
	return r
}

// Start reads the settings that were kept, and opens the title of a story that is yet to begin.
func (r *Reader) Start() {
	r.readChoices()
	if r.run().IsAtStart() {
		r.showTitle()
	}
}

func (r *Reader) run() *runner.Runner              { return r.player.Runner() }
func (r *Reader) script() *interpreter.Interpreter { return r.run().Script() }

func (r *Reader) hasStory() bool {
	return r.script() != nil && (r.script().Story.State().Begun || r.run().HasTitle())
}

// isTelling reports whether the story has the player's attention. If not, it may be a small part of a
// game, which has its own uses for Escape and the like.
func (r *Reader) isTelling() bool {
	s := r.script().Story
	return r.run().HasTitle() || s.Telling().Text != "" || s.State().Options() > 0 || s.HasPictures()
}

// front returns the screen that takes the input.
func (r *Reader) front() *screen {
	if len(r.open) == 0 {
		return &r.own
	}
	return r.open[len(r.open)-1]
}

func (r *Reader) isAtTitle() bool { return len(r.open) > 0 && r.open[0].kind == title }

// IsOpen reports whether a screen lies over the story.
func (r *Reader) IsOpen() bool { return len(r.open) > 0 && r.hasStory() }

// HoldsStory reports whether the story is to stand still. One with a title goes on behind a screen for as
// long as it only waits for the reader, so that its music does too.
func (r *Reader) HoldsStory() bool {
	if !r.IsOpen() || r.run().Ticks() == r.retoldAt-1 && !r.isAtTitle() {
		return false
	}
	d := r.script().Dialogue
	waits := d.Waiting() || r.script().Story.Phase() == story.Appearing
	return !r.run().HasTitle() || r.isAtTitle() || !waits || d.FastForward() || r.run().Replaying()
}

// Preferences returns what the story is to know of the reader.
func (r *Reader) Preferences() settings.Preferences {
	p := r.choices.preferences
	p.Switch(settings.HasReader, true)
	p.Switch(settings.BoxAway, r.isHiding || r.layout.isUpright)
	p.Switch(settings.OptionsAway, r.isHiding || r.layout.isPhone)
	return p
}

// show opens a screen over the others.
func (r *Reader) show(s *screen) {
	if len(r.open) == 0 && r.run().HasTitle() {
		r.stopTurning()
	}
	r.open, r.isHiding = append(r.open, s), false
	r.changeScreen()
}

// stopTurning switches Skip and Auto off.
func (r *Reader) stopTurning() {
	if r.script().Dialogue.Skip() {
		r.tap(story.SkipKey)
	}
	if r.script().Dialogue.Auto() {
		r.tap(story.AutoKey)
	}
}

// goBack closes the front screen, unless that is the title.
func (r *Reader) goBack() {
	if len(r.open) > 0 && r.front().kind != title {
		r.open = r.open[:len(r.open)-1]
		r.changeScreen()
	}
}

func (r *Reader) closeAll() {
	r.open = nil
	r.changeScreen()
}

func (r *Reader) changeScreen() {
	r.stale, r.hands.grip, r.hands.speed = unbuilt, grip{}, 0
	r.sounds.stop(voice)
}

// word returns one in the story's language.
func (r *Reader) word(w story.Word) string {
	if translated := r.run().Source().Language().Words[string(w)]; translated != "" {
		return translated
	}
	return string(w)
}

// notice is some words that show for a moment.
type notice struct {
	word story.Word
	left int // updates
}

func (r *Reader) announce(w story.Word) {
	const seconds = 2
	r.notice, r.stale = notice{w, seconds * r.player.UpdateRate()}, unbuilt
}

func (r *Reader) ageNotice() {
	if r.notice.left--; r.notice.left == 0 {
		r.notice.word, r.stale = "", unbuilt
	}
}
