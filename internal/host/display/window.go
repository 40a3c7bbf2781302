//go:build !nowindow

package display

import (
	"context"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/maid/components"
	"example.com/maid/internal/asset/cursor"
	"example.com/maid/internal/host/playback"
	"example.com/maid/internal/host/reader"
	"example.com/maid/internal/script/program"
)

// window is the [ebiten.Game].
type window struct {
	ctx     context.Context
	driver  *playback.Driver
	options Options
	speaker *speaker // nil until the window is open
	devices devices
	fingers fingers
	nameBox nameBox
	page    page
	// fullScreen is what the script last asked for. The player may have switched since.
	fullScreen bool
	storyTitle string

	size   image.Point // in the screen's own pixels
	scale  float64     // from the desktop's units to those
	canvas texture
	reader texture

	panel        playback.Caption
	caption      string
	captionImage *ebiten.Image
	pointer      cursor.Cursor
	pointerImage *ebiten.Image
}

// Show runs a driver until it is over, the window is closed or the context ends.
// It must be called from the main goroutine, and only once.
func Show(ctx context.Context, driver *playback.Driver, o Options) error {
	size := driver.Runner().Config().Size
	sizeWindow(size, o.Scale)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetFullscreen(o.FullScreen)
	showCursor(!o.HideCursor)
	ebiten.SetTPS(driver.UpdateRate())

	w := &window{ctx: ctx, driver: driver, options: o, devices: newDevices(o), size: size, scale: 1}
	w.nameBox.panel.Fonts = driver.Runner().Config().Script.Fonts
	w.storyTitle = driver.Runner().StoryTitle()
	w.page.setTitle(o.Title)
	w.page.open(driver, o, &w.fingers)
	err := ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "maid", X11InstanceName: "maid"})
	if w.speaker != nil {
		w.speaker.close()
		if err == nil {
			driver.Reader().Leave()
		}
	} else if err != nil {
		return fmt.Errorf("%w: %w", ErrNoDisplay, err)
	}
	return err
}

func (w *window) Update() error {
	hadOpened := w.speaker != nil
	if !hadOpened {
		w.speaker = openSpeaker(w.options.Warn)
	}
	if w.ctx.Err() != nil || w.driver.Over() {
		return ebiten.Termination
	}
	desktop := w.driver.Runner().Desktop()
	if desktop.FullScreen != w.fullScreen {
		w.fullScreen = desktop.FullScreen
		ebiten.SetFullscreen(w.fullScreen)
	}
	// A browser allows the full screen only just after a press.
	if isFull, asks := w.driver.Reader().TakeFullScreen(); asks && (hadOpened || !isPage) {
		ebiten.SetFullscreen(isFull)
	}
	w.letterbox()
	w.followTitle()
	if w.driver.Reader().IsOpen() {
		desktop.NameDialog.Open = false
	}
	events, err := w.nameBox.poll(desktop.NameDialog, w.poll())
	if err != nil {
		return err
	}
	if w.options.Typing && !desktop.NameDialog.Open {
		for _, typed := range ebiten.AppendInputChars(nil) {
			events = append(events, components.Event{Kind: components.TextInput, Rune: typed})
		}
	}
	err = w.driver.Update(events)
	w.page.follow(w.driver)
	if sound := w.driver.Sound(); len(sound) > 0 {
		w.speaker.play(sound)
	}
	return err
}

// poll returns an update's events. On a desktop Ebitengine reports no fingers, only the mouse that the first one moves.
func (w *window) poll() []components.Event {
	events := w.devices.poll(w.driver)
	if w.options.MouseAsFinger && !isPage {
		w.fingers.followMouse(events, w.devices.told.Pointer)
	}
	return w.fingers.appendEvents(events)
}

// followTitle keeps a story's title, where the window has it, in the reader's language.
func (w *window) followTitle() {
	if w.storyTitle == "" {
		return
	}
	if now := program.Printable(w.driver.Runner().Source().Title()); now != w.storyTitle {
		w.options.Title, w.storyTitle = strings.Replace(w.options.Title, w.storyTitle, now, 1), now
		w.page.setTitle(w.options.Title)
	}
}

func (w *window) Layout(width, height int) (int, int) {
	// There is no monitor while the last one is unplugged or asleep.
	if monitor := ebiten.Monitor(); monitor != nil {
		w.scale = monitor.DeviceScaleFactor()
	}
	inPixels := func(side int) int { return max(int(math.Ceil(float64(side)*w.scale)), 1) }
	size := image.Pt(inPixels(width), inPixels(height))
	if size != w.size {
		w.size = size
		w.caption = "" // so that it is painted anew
	}
	return size.X, size.Y
}

// letterbox tells the reader of the window, and maps the canvas to where that has room for it.
func (w *window) letterbox() (fit ebiten.GeoM) {
	at := w.driver.Reader().SetWindow(reader.Window{
		Size: w.size, Scale: w.scale, IsFullScreen: ebiten.IsFullscreen(), IsTouched: w.page.isTouched(), IsPage: isPage,
	})
	fit.Scale(at.Zoom, at.Zoom)
	fit.Translate(float64(at.Corner.X), float64(at.Corner.Y))
	return fit
}

func (w *window) Draw(screen *ebiten.Image) {
	frame := w.driver.Runner().Frame()
	if w.canvas.image != nil && w.canvas.image.Bounds() != frame.Rect { // a reload has changed the size
		resizeWindow(frame.Rect.Size(), w.options.Scale)
	}
	w.canvas.upload(frame, w.driver.TakeRepaint())
	fit := ebiten.DrawImageOptions{GeoM: w.letterbox(), Filter: ebiten.FilterPixelated}
	if zoom := fit.GeoM.Element(0, 0); zoom == math.Floor(zoom) {
		fit.Filter = ebiten.FilterNearest
	} else if zoom < 1 {
		fit.Filter = ebiten.FilterLinear
	}
	screen.DrawImage(w.canvas.image, &fit)
	w.drawReader(screen)
	w.nameBox.draw(screen, w.driver.Runner().Desktop().NameDialog, w.scale)
	w.drawCaption(screen)
	w.drawPointer(screen)
}

// drawReader blends only what the reader covers, which is mostly just the bar.
func (w *window) drawReader(screen *ebiten.Image) {
	frame := w.driver.TakeReaderFrame()
	if frame.Covers.Empty() {
		return
	}
	w.reader.upload(frame.Pixels, frame.Changed)
	var at ebiten.DrawImageOptions
	at.GeoM.Translate(float64(frame.Covers.Min.X), float64(frame.Covers.Min.Y))
	covered := w.reader.image.RecyclableSubImage(frame.Covers)
	screen.DrawImage(covered, &at)
	covered.Recycle()
}

func (w *window) drawCaption(screen *ebiten.Image) {
	caption := w.driver.Caption(w.driver.Reader().Pointer())
	if caption == "" {
		return
	}
	if caption != w.caption {
		w.caption = caption
		w.captionImage = replaced(w.captionImage, w.panel.Paint(caption, w.size, w.scale))
	}
	if w.captionImage != nil {
		screen.DrawImage(w.captionImage, nil)
	}
}

func (w *window) drawPointer(screen *ebiten.Image) {
	pointer := w.driver.Runner().Desktop().Pointer
	if pointer.Image == nil && !w.page.isTouched() {
		pointer = w.options.Cursor
	}
	if pointer != w.pointer {
		w.pointer = pointer
		w.pointerImage = replaced(w.pointerImage, pointer.Image)
		showCursor(w.pointerImage == nil && !w.options.HideCursor)
	}
	if w.pointerImage != nil {
		var at ebiten.DrawImageOptions
		corner := w.driver.Reader().Pointer().Sub(w.pointer.Tip)
		at.GeoM.Translate(float64(corner.X), float64(corner.Y))
		at.GeoM.Concat(w.letterbox())
		screen.DrawImage(w.pointerImage, &at)
	}
}

// showCursor shows or hides the desktop's own.
func showCursor(isShown bool) {
	if isShown {
		ebiten.SetCursorMode(ebiten.CursorModeVisible)
	} else {
		ebiten.SetCursorMode(ebiten.CursorModeHidden)
	}
}

// replaced frees a texture, and returns one of a picture unless that is nil.
func replaced(old *ebiten.Image, picture *image.NRGBA) *ebiten.Image {
	if old != nil {
		old.Deallocate()
	}
	if picture == nil {
		return nil
	}
	return ebiten.NewImageFromImage(picture)
}
