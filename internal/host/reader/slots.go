package reader

import (
	"archive/zip"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/image/draw"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/service/input"
)

// Slot is the number of a saved game, from 1 to SlotCount.
type Slot int

// SlotCount is how many slots a story has.
const SlotCount = 9

// A slot's file is a ZIP archive of three members. Its comment gives the format's version.
const (
	signature     = "maid-slot 1"
	stateMember   = "state"
	inputMember   = "input.txt"
	pictureMember = "picture.png"
	pictureSide   = 320 // at most
)

// Saved is a story at one moment.
type Saved struct {
	State *snapshot.Snapshot
	Input *input.Recording // that led there, so that a recording can go on from it
}

// Slots are the saved games in a folder.
type Slots struct {
	Folder string // "" if there is none
	Guard  *outfile.Guard
}

func (s Slots) path(slot Slot) string {
	return filepath.Join(s.Folder, fmt.Sprintf("story%d.slot", slot))
}

// Save fills a slot, with a small picture of a frame.
func (s Slots) Save(slot Slot, saved Saved, frame image.Image) error {
	if s.Folder == "" {
		return errors.New("this run has no folder to save in")
	}
	state, err := saved.State.Encode()
	if err != nil {
		return err
	}
	small := image.NewRGBA(fitted(frame.Bounds().Size(), image.Rect(0, 0, pictureSide, pictureSide)))
	draw.BiLinear.Scale(small, small.Rect, frame, frame.Bounds(), draw.Src, nil)
	return s.Guard.Write(s.path(slot), func(w io.Writer) error {
		archive := zip.NewWriter(w)
		add := func(name string, write func(io.Writer) error) error {
			member, err := archive.Create(name)
			if err != nil {
				return err
			}
			return write(member)
		}
		return errors.Join(
			archive.SetComment(signature),
			add(pictureMember, func(w io.Writer) error { return png.Encode(w, small) }),
			add(inputMember, saved.Input.Write),
			add(stateMember, func(w io.Writer) error { _, err := w.Write(state); return err }),
			archive.Close(),
		)
	})
}

// read hands a function one member of a slot's file.
func (s Slots) read(slot Slot, name string, use func(io.Reader) error) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", s.path(slot), err)
		}
	}()
	archive, err := zip.OpenReader(s.path(slot))
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }() // it was only read
	if archive.Comment != signature {
		return errors.New("it is no saved story, or is from a later maid")
	}
	member, err := archive.Open(name)
	if err != nil {
		return err
	}
	return use(member)
}

// Load reads a slot.
func (s Slots) Load(slot Slot) (saved Saved, err error) {
	err = s.read(slot, stateMember, func(r io.Reader) (err error) {
		saved.State, err = snapshot.Decode(r)
		return err
	})
	if err != nil {
		return saved, err
	}
	err = s.read(slot, inputMember, func(r io.Reader) (err error) {
		saved.Input, err = input.Parse(inputMember, r)
		return err
	})
	return saved, err
}

// preview is what the list shows of a slot.
type preview struct {
	savedAt time.Time   // zero if it is empty
	picture image.Image // nil if it has none that can be read
}

func (s Slots) preview(slot Slot) (p preview) {
	info, err := os.Stat(s.path(slot))
	if err != nil || s.Folder == "" {
		return p
	}
	p.savedAt = info.ModTime()
	// A damaged slot is still listed, and tells its fault when it is loaded.
	var size image.Config
	err = s.read(slot, pictureMember, func(r io.Reader) (err error) {
		size, err = png.DecodeConfig(r)
		return err
	})
	if err == nil && max(size.Width, size.Height) <= pictureSide {
		_ = s.read(slot, pictureMember, func(r io.Reader) (err error) {
			p.picture, err = png.Decode(r)
			return err
		})
	}
	return p
}

// fitted returns the largest rectangle of a size's shape in the middle of another.
func fitted(size image.Point, within image.Rectangle) image.Rectangle {
	room := within.Size()
	fit := image.Pt(room.X, max(size.Y*room.X/size.X, 1))
	if fit.Y > room.Y {
		fit = image.Pt(max(size.X*room.Y/size.Y, 1), room.Y)
	}
	return image.Rectangle{Max: fit}.Add(within.Min).Add(room.Sub(fit).Div(2))
}
