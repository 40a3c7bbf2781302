// Package reader is what a window gives the reader of a story: a bar of buttons, the history, and
// slots to save in. They are objects in a world of their own, which the usual systems draw on a clear
// canvas. That lies over the story's frame, and enters no frame, hash, shot or snapshot.
package reader

import (
	"image"
	"slices"
	"time"

	"example.com/maid/components"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/story"
)

// slotCount is how many slots the screens show, from 1 on.
const slotCount = 9

// preview is what they show of a slot.
type preview struct {
	savedAt time.Time   // zero if it is empty
	picture image.Image // nil if it has none that can be read
}

// screen is what is open.
type screen uint8

const (
	inStory screen = iota
	inHistory
	saving
	loading
)

// The keys that open the screens.
const (
	saveKey    components.Key = 0x3c // F2
	loadKey    components.Key = 0x3d
	historyKey components.Key = 0x3e
)

// button is a place to click, with the key that does the same.
type button struct {
	label string
	key   components.Key
}

var (
	bar = []button{
		{"Back", components.KeyPageUp}, {"History", historyKey}, {"Skip", story.SkipKey},
		{"Auto", story.AutoKey}, {"Save", saveKey}, {"Load", loadKey},
	}
	closeBar = []button{{"Close", components.KeyEscape}}
	screens  = map[components.Key]screen{historyKey: inHistory, saveKey: saving, loadKey: loading}
)

// Player plays the story for a [Reader].
type Player interface {
	Runner() *runner.Runner
	RollBack()
	Save(runner.SaveSlot)
	Load(runner.SaveSlot)
}

// Reader takes its share of the player's events, and shows what is open.
type Reader struct {
	run Player

	view
	pointer  image.Point
	turned   int32 // of the wheel, toward a notch
	passages []story.Passage
	previews [slotCount]preview

	layer *layer // nil until the first frame
	drawn view
}

// view is all that decides the frame.
type view struct {
	screen     screen
	opened     int // counts the changes of screen, each of which reads the passages or previews anew
	canvas     image.Point
	font       string
	pointed    int // a button of the bar, from 1
	slot       runner.SaveSlot
	asking     bool // whether to replace the slot
	scrolled   int  // passages below the foot of the history
	skip, auto bool
}

// New returns a reader with no screen open.
func New(p Player) *Reader { return &Reader{run: p, view: view{slot: 1}} }

func (r *Reader) hasStory() bool {
	script := r.run.Runner().Script()
	return script != nil && script.Story.State().Begun
}

// Open reports whether a screen is open, behind which the story stands still.
func (r *Reader) Open() bool { return r.screen != inStory && r.hasStory() }

// Take acts on the events that are the reader's, and returns the others.
func (r *Reader) Take(events []components.Event) (left []components.Event) {
	if !r.hasStory() {
		return events
	}
	r.canvas = r.run.Runner().Config().Size
	for _, e := range events {
		switch e.Kind {
		case components.PointerMove:
			r.point(image.Pt(int(e.X), int(e.Y)))
			left = append(left, e)
		case components.KeyDown:
			if !r.press(e.Key) {
				left = append(left, e)
			}
		case components.ButtonDown:
			left = append(left, r.click(e)...)
		case components.WheelTurn:
			r.turn(e.Wheel)
		default:
			left = append(left, e)
		}
	}
	return left
}

func (r *Reader) point(at image.Point) {
	r.pointer = at
	r.pointed = 1 + slices.IndexFunc(r.barAreas(), at.In)
	if slot := r.slotAt(at); slot != 0 && slot != r.slot {
		r.slot, r.asking = slot, false
	}
}

// press reports whether a key was the reader's.
func (r *Reader) press(key components.Key) bool {
	wanted, opens := screens[key]
	switch {
	case r.screen != inStory && (key == components.KeyEscape || wanted == r.screen):
		r.show(inStory)
	case opens:
		r.show(wanted)
	case r.screen == inHistory:
		r.scroll(historySteps[key])
	case r.screen != inStory && key == components.KeyEnter:
		r.useSlot()
	case r.screen != inStory:
		r.slot = (r.slot-1+slotSteps[key]+slotCount)%slotCount + 1
		r.asking = false
	case key == components.KeyPageUp:
		r.run.RollBack()
	default:
		return false
	}
	return true
}

var (
	historySteps = map[components.Key]int{
		components.KeyArrowUp: 1, components.KeyArrowDown: -1, components.KeyPageUp: 6, components.KeyPageDown: -6,
	}
	slotSteps = map[components.Key]runner.SaveSlot{
		components.KeyArrowLeft: -1, components.KeyArrowRight: 1,
		components.KeyArrowUp: -slotColumns, components.KeyArrowDown: slotColumns,
	}
)

// click returns what the story gets of a mouse button.
func (r *Reader) click(e components.Event) []components.Event {
	switch isLeft := e.Button == components.ButtonLeft; {
	case isLeft && r.pointed > 0:
		if key := r.buttons()[r.pointed-1].key; !r.press(key) {
			return components.Tap(key)
		}
	case r.screen == inStory:
		return []components.Event{e}
	case isLeft && r.slotAt(r.pointer) != 0:
		r.slot = r.slotAt(r.pointer)
		r.useSlot()
	case !isLeft || r.screen == inHistory:
		r.show(inStory)
	}
	return nil
}

func (r *Reader) turn(amount int32) {
	r.turned += amount
	notches := int(r.turned / input.WheelNotch)
	r.turned %= input.WheelNotch
	switch {
	case r.screen == inHistory:
		r.scroll(notches)
	case r.screen == inStory && notches > 0:
		r.run.RollBack()
	}
}

func (r *Reader) scroll(passages int) {
	r.scrolled = max(min(r.scrolled+passages, len(r.passages)-1), 0)
}

func (r *Reader) show(s screen) {
	r.screen = s
	r.asking, r.scrolled = false, 0
	r.opened++
	r.pointed = 1 + slices.IndexFunc(r.barAreas(), r.pointer.In)
	switch s {
	case inHistory:
		r.passages = story.Passages(r.run.Runner().Script().History)
	case saving, loading:
		for i := range r.previews {
			run, slot := r.run.Runner(), runner.SaveSlot(i+1)
			r.previews[i] = preview{run.SavedAt(slot), run.SlotPicture(slot)}
		}
	}
}

func (r *Reader) useSlot() {
	switch taken := !r.previews[r.slot-1].savedAt.IsZero(); {
	case r.screen == saving && taken && !r.asking:
		r.asking = true
	case r.screen == saving:
		r.run.Save(r.slot)
		r.show(inStory)
	case taken:
		r.run.Load(r.slot)
		r.show(inStory)
	}
}

func (r *Reader) buttons() []button {
	if r.screen == inStory {
		return bar
	}
	return closeBar
}
