package runner

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"slices"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/service/input"
)

// SaveSlot is the number of a saved game. Those from 0 up are the player's to choose.
type SaveSlot int

// The slots that a story's reader has besides.
const (
	QuickSlot     SaveSlot = -1
	LeavingSlot   SaveSlot = -2 // where the reader last was
	FirstAutoSlot SaveSlot = -3 // from which the slots of the latest choices count down
	LastAutoSlot  SaveSlot = -9
)

// String names the slot in a message.
func (s SaveSlot) String() string {
	if s < 0 {
		return s.name()
	}
	return fmt.Sprintf("slot %d", s)
}

func (s SaveSlot) name() string {
	switch {
	case s >= 0:
		return fmt.Sprintf("story%d.slot", s)
	case s == QuickSlot:
		return "quick.slot"
	}
	return fmt.Sprintf("auto%d.slot", LeavingSlot-s)
}

// ErrEmptySlot is the cause when nothing was saved in a slot.
var ErrEmptySlot = errors.New("the slot is empty")

// A slot's file is a ZIP archive of these members. Its comment gives the format's version.
const (
	archiveStart  = "PK"
	signature     = "maid-slot 1"
	stateMember   = "state"
	inputMember   = "input.txt"
	pictureMember = "picture.png"
	lineMember    = "line.txt" // only if a story's box shows one
	pictureSide   = 320        // at most
)

// Save keeps the run in a slot, and tells done how that went. From a system, it does so when
// the tick has ended.
func (r *Runner) Save(slot SaveSlot, done func(error)) {
	if r.ticking {
		r.asked.slots = append(r.asked.slots, slot)
	}
	r.Capture(func(saved Saved, err error) {
		var data []byte
		if err == nil {
			data, err = encodeSlot(saved, thumbnail(r.Frame()), r.line())
		}
		if err == nil {
			err = r.slots().Write(slot.name(), data)
		}
		done(err)
	})
}

func encodeSlot(saved Saved, small image.Image, line string) ([]byte, error) {
	state, err := saved.State.WithoutSetUp().Encode()
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	add := func(name string, write func(io.Writer) error) error {
		member, err := archive.Create(name)
		if err != nil {
			return err
		}
		return write(member)
	}
	err = errors.Join(
		archive.SetComment(signature),
		add(pictureMember, func(w io.Writer) error { return picture.WritePNG(w, small) }),
		add(inputMember, cmp.Or(saved.Input, new(input.Recording)).Write),
		add(stateMember, func(w io.Writer) error { _, err := w.Write(state); return err }),
	)
	if err == nil && line != "" {
		err = add(lineMember, func(w io.Writer) error { _, err := io.WriteString(w, line); return err })
	}
	err = errors.Join(err, archive.Close())
	return file.Bytes(), err
}

// Load goes on from a slot, as [Runner.Resume] does.
func (r *Runner) Load(slot SaveSlot) error {
	r.asked.any = r.ticking
	if slices.Contains(r.asked.slots, slot) {
		r.asked.resume = Saved{} // it is about to hold the very moment at which the load would happen
		return nil
	}
	var saved Saved
	err := r.readSlot(slot, func(data []byte) (err error) {
		saved, err = ReadSaved(bytes.NewReader(data))
		return err
	})
	if err != nil {
		return err
	}
	return r.resume(saved, loaded)
}

func (r *Runner) readSlot(slot SaveSlot, use func(data []byte) error) error {
	data, err := r.slots().Read(slot.name(), snapshot.MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%v: %w", slot, ErrEmptySlot)
	} else if err != nil {
		return err
	}
	if err := use(data); err != nil {
		return fmt.Errorf("%s: %w", r.slots().Path(slot.name()), err)
	}
	return nil
}

// ReadSaved reads the file of a slot or of a snapshot, which it tells apart by their content.
// Only a slot has input.
func ReadSaved(r io.Reader) (saved Saved, err error) {
	file := bufio.NewReader(r)
	if head, _ := file.Peek(len(archiveStart)); string(head) != archiveStart { // Decode meets any error again
		saved.State, err = snapshot.Decode(file)
		return saved, err
	}
	data, err := io.ReadAll(io.LimitReader(file, snapshot.MaxSize))
	if err != nil {
		return saved, err
	}
	archive, err := openSlot(data)
	if err == nil {
		saved.State, err = member(archive, stateMember, snapshot.Decode)
	}
	if err == nil {
		saved.Input, err = member(archive, inputMember, func(text io.Reader) (*input.Recording, error) {
			return input.Parse(inputMember, text)
		})
	}
	return saved, err
}

func openSlot(data []byte) (*zip.Reader, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	switch {
	case err != nil:
		return nil, fmt.Errorf("the slot is damaged or cut short: %w", err)
	case archive.Comment != signature:
		return nil, errors.New("it is no saved story, or is from a later maid")
	}
	return archive, nil
}

func member[T any](archive *zip.Reader, name string, decode func(io.Reader) (T, error)) (value T, err error) {
	file, err := archive.Open(name)
	if err != nil {
		return value, err
	}
	return decode(file)
}
