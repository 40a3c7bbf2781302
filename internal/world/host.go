package world

import (
	"fmt"
	"image"
	"io/fs"
	"iter"

	"example.com/maid/components"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/stage"
)

// Host is what a world's systems are told by whoever runs them. None of it is state.
type Host struct {
	Omit        Omit
	Raster      raster.Options
	Transparent bool // the canvas is clear where it would be black
	// Ticks says that a tick loop moves the clock. Otherwise each run of Opcodes is a tick.
	Ticks bool
	Begun bool // a tick has, so the program's set-up is over
	Warn  func(message string)
	// Read reads a file beside the script, if there is one.
	Read func(name string) ([]byte, error)
	// LoadScript gives the world a script, which runs by the host's settings. It may be nil.
	LoadScript func(fsys fs.FS, name string) error

	Pictures *picture.Cache // or nil
	Script   Script         // or nil
	Painter  Painter        // or nil

	fonts      text.Fonts
	typesetter *text.Typesetter
}

// Omit is the one setting for how much of a run is left undone, as a set of flags.
// The zero value omits only the pixels that are known to come out the same.
type Omit uint16

// The flags. A script can tell only the last two.
const (
	OmitNothing    Omit = 1 << iota // not even those pixels, for benchmarks
	OmitSound                       // sounds move on, but are not mixed
	OmitTranscript                  // for ticks that are skipped
	OmitWarnings                    // for ticks that run a second time
	OmitFiles                       // likewise: no stored file changes
	OmitCanvas                      // surfaces are still drawn into, as far as their History says
	OmitDrawing                     // of any object, anywhere
	OmitText                        // it is not painted, takes no time, and always fits
	OmitPictures                    // they are measured but not decoded
)

// Any reports whether any of some flags is set.
func (o Omit) Any(flags Omit) bool { return o&flags != 0 }

// Script is what edits a world by opcodes: the interpreter, which lies above this package.
type Script interface {
	// Tick runs the script until it blocks or ends, and returns what it asks of the frame.
	Tick() (stage.Request, error)
}

// Painter runs the systems that draw at other times than their turns in a tick.
type Painter interface {
	// Sample does to the channels what a frame would.
	Sample()
	// Present draws a whole frame into the selected surface, and PresentRange some
	// objects into the selected target. Each first asks pay whether it may.
	Present(pay func(objects, pixels int64) bool) error
	PresentRange(r components.Range, pay func(objects, pixels int64) bool) error
	// DrawInto makes a view of some objects a slot's picture. The view has its size.
	DrawInto(components.Slot, components.Range, stage.View) error
	// Filter applies a filter to a slot.
	Filter(components.Slot, stage.Filter) error
	// Trace yields the objects that reach a pixel, from the back, each with the colour that it leaves.
	Trace(at image.Point) iter.Seq2[components.Handle, components.RGB]

	// SaveCanvas readies the world for a snapshot. It returns a copy of the canvas's
	// pixels, or nil if they can be drawn anew.
	SaveCanvas() []byte
	// RestoreCanvas takes that, once the world has been restored.
	RestoreCanvas(pixels []byte) error
}

// SetFonts names the fonts that come before the built-in one.
func (h *Host) SetFonts(fonts text.Fonts) { h.fonts, h.typesetter = fonts, nil }

// ShareFonts makes the world use another's typesetter. The two must then run on one goroutine.
func (h *Host) ShareFonts(other *Host) { h.fonts, h.typesetter = other.fonts, other.Typesetter() }

// Typesetter returns the world's one cache of fonts and glyphs.
func (h *Host) Typesetter() *text.Typesetter {
	if h.typesetter == nil {
		h.typesetter = text.NewTypesetter(h.fonts)
	}
	return h.typesetter
}

// ReadFile reads a file that a component names.
func (w *Core) ReadFile(name string) ([]byte, error) {
	const maxFileSize = 1 << 30
	switch {
	case name == "":
		return nil, fmt.Errorf("it names no file: %w", fs.ErrNotExist)
	case w.Config.Files != nil:
		file, err := winpath.In(w.Config.Files, ".").Find(name)
		if err == nil {
			return file.Read(maxFileSize)
		}
		if w.Host.Read == nil {
			return nil, err
		}
		fallthrough // a story's fonts lie beside it
	case w.Host.Read != nil:
		return w.Host.Read(name)
	}
	return nil, fmt.Errorf("%s: %w, since Config.Files is not set", name, fs.ErrNotExist)
}

func (w *Core) readPicture(name string) (image.Image, error) {
	data, err := w.ReadFile(name)
	if err != nil {
		return nil, err
	}
	m, err := w.Host.Pictures.Decode(data, func(warning string) { w.Host.Warn(name + ": " + warning) })
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}
