package reader

import (
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/world"
)

// The reader's own keys.
const (
	saveKey      = components.KeyF2
	loadKey      = components.KeyF3
	historyKey   = components.KeyF4
	quickSaveKey = components.KeyQ
	quickLoadKey = components.KeyL
	hideKey      = components.KeyH
)

// screenshotKeys leave the box hidden, since desktops take pictures of the screen with them.
var screenshotKeys = []components.Key{components.KeyPrintScreen, components.KeyLeftMeta, components.KeyRightMeta}

// padKeys are the keys for which a standard gamepad's buttons stand.
var padKeys = map[components.Button]components.Key{
	components.ButtonPadEast: components.KeyEscape, components.ButtonPadStart: components.KeyEscape,
	components.ButtonPadWest: hideKey, components.ButtonPadNorth: story.AutoKey,
	components.ButtonPadLeftShoulder: components.KeyPageUp, components.ButtonPadRightShoulder: story.SkipKey,
	components.ButtonPadBack: historyKey,
}

// stickKeys are those of the first stick's axes, below and above their middle.
var stickKeys = [2][2]components.Key{
	components.AxisLeftX: {components.KeyArrowLeft, components.KeyArrowRight},
	components.AxisLeftY: {components.KeyArrowUp, components.KeyArrowDown},
}

// hands is what the player's hands are doing.
type hands struct {
	pointer  image.Point // in the window
	onCanvas image.Point // as the story was last told
	grip     grip
	speed    int   // of a list that was let go, in pixels an update
	turned   int32 // of the wheel, toward a notch

	leaning [len(stickKeys)]components.Key // or 0
	held    components.Key                 // that repeats, or 0
	heldFor int                            // updates
}

// Take acts on an update's events, which count the window's pixels. It returns those that are the
// story's, in the canvas's pixels, until the next call.
func (r *Reader) Take(events []components.Event) []components.Event {
	r.passed = r.passed[:0]
	r.SetWindow(r.window)
	for _, e := range events {
		if e.Kind == components.PointerMove {
			r.hands.pointer = image.Pt(int(e.X), int(e.Y))
		}
		if world.IsTouch(e) {
			r.passTouch(e)
			continue
		}
		taken := r.hasStory() && r.take(e)
		if e.Kind == components.PointerMove {
			r.passPointer()
		} else if !taken {
			r.pass(e)
		}
	}
	r.passPointer() // the canvas may have moved under it
	if r.hasStory() {
		r.takeChosen()
		r.ageNotice()
		r.repeatKey()
		r.glide()
		r.keepPlace()
	}
	return r.passed
}

// Pointer returns the pixel of the canvas that the pointer is on.
func (r *Reader) Pointer() image.Point { return r.layout.ToCanvas(r.hands.pointer) }

func (r *Reader) pass(events ...components.Event) { r.passed = append(r.passed, events...) }
func (r *Reader) tap(key components.Key)          { r.pass(components.Tap(key)...) }

// passPointer leaves out moves that would light an option whose button is not where the story has it.
func (r *Reader) passPointer() {
	if !r.hasStory() || !r.IsOpen() && !r.showsOptions() {
		r.movePointer(r.Pointer())
	}
}

// passTouch keeps from a story the fingers that come down on a screen. The reader itself goes by the pointer.
func (r *Reader) passTouch(e components.Event) {
	if e.Kind == components.TouchUp || !r.IsOpen() {
		at := r.layout.ToCanvas(image.Pt(int(e.X), int(e.Y)))
		e.X, e.Y = int32(at.X), int32(at.Y)
		r.pass(e)
	}
}

func (r *Reader) movePointer(to image.Point) {
	if to != r.hands.onCanvas {
		r.hands.onCanvas = to
		r.pass(components.Event{Kind: components.PointerMove, X: int32(to.X), Y: int32(to.Y)})
	}
}

// take reports whether an event was the reader's alone.
func (r *Reader) take(e components.Event) bool {
	s, err := r.refresh()
	if err != nil {
		return false // which the next frame tells
	}
	switch e.Kind {
	case components.KeyDown:
		if r.isHiding && slices.Contains(screenshotKeys, e.Key) {
			return true
		}
		r.hold(e.Key)
		return r.press(s, e.Key)
	case components.KeyUp:
		r.letGo(e.Key)
	case components.AxisMove:
		return r.lean(s, e)
	case components.PointerMove:
		r.point(s)
	case components.ButtonDown:
		return r.pressButton(s, e.Button)
	case components.ButtonUp:
		if e.Button == components.ButtonLeft {
			r.release(s)
		}
	case components.WheelTurn:
		r.turn(s, e.Wheel)
		return true
	case components.TextInput:
		return r.IsOpen()
	}
	return false
}

func (r *Reader) pressButton(s *screen, b components.Button) bool {
	key, isBound := padKeys[b]
	switch {
	case b == components.ButtonLeft && !r.isHiding:
		return r.grasp(s)
	case b == components.ButtonRight:
		return r.press(s, components.KeyEscape)
	case b == components.ButtonMiddle:
		return r.press(s, hideKey)
	case !isBound || !r.IsOpen() && !r.isTelling():
		return r.press(s, components.KeyEnter)
	case !r.press(s, key):
		r.tap(key)
	}
	return true
}

// press reports whether a key was the reader's alone.
func (r *Reader) press(s *screen, key components.Key) bool {
	opens := map[components.Key]kind{historyKey: history, saveKey: saving, loadKey: loading}[key]
	switch {
	case r.isHiding:
		r.hide(false)
	case opens != other:
		r.switchTo(opens)
	case r.IsOpen():
		r.pressOn(s, key)
	case key == components.KeyPageUp:
		r.player.RollBack()
	case r.isTelling():
		return r.pressInStory(key)
	default:
		return false
	}
	return true
}

func (r *Reader) pressInStory(key components.Key) bool {
	switch key {
	case components.KeyEscape:
		r.showMenu()
	case components.KeyPageDown:
		r.player.RollForward()
	case hideKey:
		r.hide(true)
	case quickSaveKey:
		r.quickSave()
	case quickLoadKey:
		r.quickLoad()
	case story.SkipKey:
		if !r.script().Dialogue.MaySkip() && r.seen.options == 0 {
			r.announce(story.WordUnread)
		}
		return false
	default:
		return false
	}
	return true
}

func (r *Reader) pressOn(s *screen, key components.Key) {
	last, _ := s.foot()
	page := max(last-s.top, 1)
	r.redraw()
	switch key {
	case components.KeyEscape:
		r.goBack()
	case components.KeyEnter, components.KeyNumpadEnter, components.KeySpace:
		r.use(s.part(s.focus))
	case components.KeyArrowUp:
		s.moveDown(-1)
	case components.KeyArrowDown, components.KeyTab:
		s.moveDown(1)
	case components.KeyPageUp:
		s.moveDown(-page)
	case components.KeyPageDown:
		s.moveDown(page)
	case components.KeyHome:
		s.moveDown(-s.count)
	case components.KeyEnd:
		s.moveDown(s.count)
	case components.KeyArrowLeft:
		s.moveRight(-1)
	case components.KeyArrowRight:
		s.moveRight(1)
	}
}

func (r *Reader) use(p part) {
	if p.press != nil {
		p.press()
		r.stale = unbuilt
	}
}

// hide takes the box and the bar away, or brings them back. A script's own handlers hear of both.
func (r *Reader) hide(isHiding bool) {
	r.isHiding, r.stale = isHiding, unbuilt
	r.tap(hideKey)
}

// lean lets the first stick stand for the arrow keys on a screen. The story hears only of it coming to rest.
func (r *Reader) lean(s *screen, e components.Event) bool {
	if int(e.Axis) >= len(stickKeys) {
		return false
	}
	var key components.Key
	if e.Tilt < -input.MaxTilt/2 {
		key = stickKeys[e.Axis][0]
	} else if e.Tilt > input.MaxTilt/2 {
		key = stickKeys[e.Axis][1]
	}
	before := r.hands.leaning[e.Axis]
	if r.hands.leaning[e.Axis] = key; key != before {
		r.letGo(before)
		if r.IsOpen() && key != 0 {
			r.hold(key)
			r.pressOn(s, key)
		}
	}
	return r.IsOpen() && key != 0
}

func (r *Reader) hold(key components.Key) {
	r.hands.held, r.hands.heldFor = 0, 0
	if r.IsOpen() && key >= components.KeyArrowUp && key <= components.KeyPageDown {
		r.hands.held = key
	}
}

func (r *Reader) letGo(key components.Key) {
	if key == r.hands.held {
		r.hands.held = 0
	}
}

// repeatKey goes on moving through a screen while an arrow is held.
func (r *Reader) repeatKey() {
	const perSecond = 12
	h, rate := &r.hands, r.player.UpdateRate()
	h.heldFor++
	if h.held != 0 && r.IsOpen() && h.heldFor > rate/3 && h.heldFor%(rate/perSecond) == 0 {
		if s, err := r.refresh(); err == nil {
			r.pressOn(s, h.held)
		}
	}
}

func (r *Reader) turn(s *screen, amount int32) {
	if r.IsOpen() {
		const linesANotch = 4
		s.scroll(-int(amount) * linesANotch * r.layout.em / input.WheelNotch)
		r.redraw()
		return
	}
	r.hands.turned += amount
	notches := r.hands.turned / input.WheelNotch
	r.hands.turned %= input.WheelNotch
	if notches > 0 {
		r.player.RollBack()
	} else if notches < 0 {
		r.player.RollForward()
	}
}
