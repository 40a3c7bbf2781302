//go:build !nowindow

package display

import (
	"image"
	"maps"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"example.com/maid/components"
	"example.com/maid/internal/host/playback"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/world"
)

var mouseButtons = [...]ebiten.MouseButton{
	ebiten.MouseButtonLeft, ebiten.MouseButtonRight, ebiten.MouseButtonMiddle,
	ebiten.MouseButton3, ebiten.MouseButton4,
}

// devices turns the state of the keyboard, the mouse and a gamepad into events.
type devices struct {
	commands map[ebiten.Key]command
	chords   []chord
	allKeys  bool        // are events, even those with a command
	told     world.Input // by the events so far
	events   []components.Event
	joystick joystick
	rolled   float64 // notches toward rolling back a page
}

func newDevices(o Options) devices {
	d := devices{commands: maps.Clone(readersCommands), chords: []chord{fullScreenChord}, allKeys: o.AllKeys}
	if o.AllKeys {
		delete(d.commands, screenshotKey)
	} else if !o.Shipped {
		maps.Copy(d.commands, developersCommands)
		d.chords = append(d.chords, developersChords...)
	}
	return d
}

func (d *devices) poll(driver *playback.Driver) []components.Event {
	d.events = d.events[:0]
	x, y := ebiten.CursorPositionF()
	if at := image.Pt(int(math.Floor(x)), int(math.Floor(y))); at != d.told.Pointer {
		d.send(components.Event{Kind: components.PointerMove, X: int32(at.X), Y: int32(at.Y)})
	}
	d.pollKeys(driver)
	for i, b := range mouseButtons {
		d.button(components.Button(i), inpututil.IsMouseButtonJustPressed(b), ebiten.IsMouseButtonPressed(b))
	}
	d.pollJoystick()
	d.pollWheel(driver)
	return d.events
}

func (d *devices) send(e components.Event) {
	d.told.Follow(e)
	d.events = append(d.events, e)
}

func (d *devices) pollWheel(driver *playback.Driver) {
	sideways, upward := ebiten.Wheel()
	sideways /= wheelUnitsPerNotch
	upward /= wheelUnitsPerNotch
	if d.allKeys || !ebiten.IsKeyPressed(ebiten.KeyShift) {
		d.turn(components.WheelTurn, upward)
		d.turn(components.WheelTilt, -sideways) // Ebitengine counts to the left
		return
	}
	// macOS and browsers report the wheel as sideways while Shift is down.
	d.rolled = max(d.rolled+upward+sideways, 0)
	if d.rolled >= 1 {
		d.rolled = 0
		driver.RollBack()
	}
}

func (d *devices) turn(kind components.EventKind, notches float64) {
	if notches != 0 {
		d.send(components.Event{Kind: kind, Wheel: int32(math.Round(notches * input.WheelNotch))})
	}
}

func (d *devices) pollKeys(driver *playback.Driver) {
	for key, command := range d.commands {
		repeats := key == ebiten.KeyF9 && ebiten.IsKeyPressed(key)
		if inpututil.IsKeyJustPressed(key) || repeats {
			command(driver)
		}
	}
	for _, c := range d.chords {
		if ebiten.IsKeyPressed(c.held) && inpututil.IsKeyJustPressed(c.pressed) {
			c.command(driver)
			return
		}
	}
	for _, k := range keyboard {
		if d.allKeys || d.commands[k.Key] == nil {
			d.follow(inpututil.IsKeyJustPressed(k.Key), ebiten.IsKeyPressed(k.Key),
				components.Event{Kind: components.KeyDown, Key: k.code},
				components.Event{Kind: components.KeyUp, Key: k.code})
		}
	}
}

func (d *devices) button(b components.Button, pressed, held bool) {
	d.follow(pressed, held,
		components.Event{Kind: components.ButtonDown, Button: b},
		components.Event{Kind: components.ButtonUp, Button: b})
}

// follow reports a press even if it was over before this update.
func (d *devices) follow(pressed, held bool, down, up components.Event) {
	if d.told.Holds(down) && (pressed || !held) {
		d.send(up)
	}
	if pressed {
		d.send(down)
	}
}
