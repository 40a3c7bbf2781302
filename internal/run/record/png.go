package record

import (
	"bytes"
	"fmt"
	"image"
	"strconv"
	"strings"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/disk/outfile"
)

// Frames returns a Sink that writes frame_0000.png, frame_0001.png and so on
// into folder.
func Frames(folder string, c Config) (Sink, error) {
	return newSequence(folder, "frame_", c.First, c)
}

// Pages is like Frames, but its files are page_0001.png and so on, from a number.
func Pages(folder string, first int, c Config) (Sink, error) {
	return newSequence(folder, "page_", first, c)
}

// sequence writes numbered PNG files. A new name appears as soon as its file is
// whole, so a run that fails still shows how far it came. An earlier file is
// replaced only when the run has succeeded.
type sequence struct {
	folder       *outfile.Folder
	prefix       string
	first, next  int // numbers of files
	warn         func(string)
	started      bool
	lanes        *lanes[*pngTask]
	latest       []byte // the last file, which a repeated frame shares
	replacements []*outfile.File
	failed       bool
}

func newSequence(path, prefix string, first int, c Config) (Sink, error) {
	folder, err := c.Guard.Folder(path)
	if err != nil {
		return nil, err
	}
	s := &sequence{folder: folder, prefix: prefix, first: first, next: first, warn: c.Warn}
	s.lanes = newLanes(c.Size, func() *pngTask { return &pngTask{sequence: s} })
	return s, nil
}

func (s *sequence) name(number int) string { return fmt.Sprintf("%s%04d.png", s.prefix, number) }

func (s *sequence) Add(frame Frame) error {
	repeats := frame.Repeats && s.started
	s.started = true
	return s.lanes.start(func(t *pngTask) {
		t.repeats = repeats
		if !repeats {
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
	s.folder.Sync()
	s.warnOfLeftovers()
	return nil
}

// warnOfLeftovers tells of an earlier run's pictures that this one has not
// replaced. They may be wanted, so they stay.
func (s *sequence) warnOfLeftovers() {
	names, _ := s.folder.List() // a folder that cannot be read can still be written
	var left []string
	for _, name := range names {
		n, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(name, s.prefix), ".png"))
		if err == nil && name == s.name(n) && (n < s.first || n >= s.next) {
			left = append(left, s.folder.Path(name))
		}
	}
	if len(left) == 1 {
		s.warn(left[0] + " is left from an earlier run")
	} else if len(left) > 1 {
		s.warn(fmt.Sprintf("%s and %d more are left from an earlier run", left[0], len(left)-1))
	}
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
	file, err := s.folder.Create(s.name(s.next))
	if err != nil {
		return err
	}
	s.next++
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
	encoded  bytes.Buffer
	err      error
}

func (t *pngTask) encode() {
	if !t.repeats {
		t.encoded.Reset()
		t.err = picture.WritePNG(&t.encoded, &t.picture)
	}
}

func (t *pngTask) deliver() error {
	s := t.sequence
	if !t.repeats {
		s.latest = append(s.latest[:0], t.encoded.Bytes()...)
	}
	err := t.err
	if err == nil {
		err = s.writeLatest()
	}
	s.failed = err != nil
	return err
}
