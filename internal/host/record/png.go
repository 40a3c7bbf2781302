package record

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"

	"example.com/maid/internal/disk/outfile"
)

// Frames returns a Sink that writes frame_0000.png, frame_0001.png and so on
// into folder.
func Frames(folder string, size image.Point) (Sink, error) {
	return newSequence(folder, "frame_%04d.png", 0, size)
}

// Pages is like Frames, but its files are page_0001.png and so on.
func Pages(folder string, size image.Point) (Sink, error) {
	return newSequence(folder, "page_%04d.png", 1, size)
}

// sequence writes numbered PNG files. A new name appears as soon as its file is
// whole, so a run that fails still shows how far it came. An earlier file is
// replaced only when the run has succeeded.
type sequence struct {
	folder, pattern string
	number          int // of the next file
	started         bool
	lanes           *lanes[*pngTask]
	latest          []byte // the last file, which a repeated frame shares
	replacements    []*outfile.File
	failed          bool
}

func newSequence(folder, pattern string, first int, size image.Point) (Sink, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	s := &sequence{folder: folder, pattern: pattern, number: first}
	s.lanes = newLanes(size, func() *pngTask { return &pngTask{sequence: s} })
	return s, nil
}

func (s *sequence) Add(frame Frame) error {
	repeats := frame.Repeats && s.started
	s.started = true
	return s.lanes.start(func(t *pngTask) {
		if t.repeats = repeats; !repeats {
			copyPicture(&t.picture, frame.Picture, frame.Picture.Rect)
		}
	})
}

func (s *sequence) Commit() error {
	defer s.Discard()
	if err := s.lanes.flush(); err != nil {
		return err
	}
	for _, file := range s.replacements {
		if err := file.Commit(); err != nil {
			return err
		}
	}
	return nil
}

func (s *sequence) Discard() {
	if !s.failed {
		_ = s.lanes.flush() // the run's own error is the one to report
	}
	for _, file := range s.replacements {
		file.Discard()
	}
	s.replacements = nil
}

func (s *sequence) writeLatest() error {
	file, err := outfile.Create(filepath.Join(s.folder, fmt.Sprintf(s.pattern, s.number)))
	if err != nil {
		return err
	}
	s.number++
	if _, err := file.Write(s.latest); err != nil {
		file.Discard()
		return err
	}
	if !file.Replaces() {
		return file.Commit()
	}
	s.replacements = append(s.replacements, file)
	return file.Close()
}

type pngTask struct {
	sequence *sequence
	picture  image.RGBA
	repeats  bool
	scratch  *png.EncoderBuffer
	encoded  bytes.Buffer
	err      error
}

// Get and Put make a task its own [png.EncoderBufferPool].
func (t *pngTask) Get() *png.EncoderBuffer  { return t.scratch }
func (t *pngTask) Put(b *png.EncoderBuffer) { t.scratch = b }

func (t *pngTask) encode() {
	if !t.repeats {
		t.encoded.Reset()
		encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: t}
		t.err = encoder.Encode(&t.encoded, &t.picture)
	}
}

func (t *pngTask) deliver() error {
	s, err := t.sequence, t.err
	if !t.repeats {
		s.latest = append(s.latest[:0], t.encoded.Bytes()...)
	}
	if err == nil {
		err = s.writeLatest()
	}
	s.failed = err != nil
	return err
}
