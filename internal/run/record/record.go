// Package record writes a run as a video, as numbered pictures or as sound.
//
// Every format streams, so memory does not grow with the length of the run,
// and every file appears whole or not at all.
package record

import (
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/service/sound"
)

// Config is what holds for all frames of a run.
type Config struct {
	Size  image.Point
	FPS   int
	First int // the number of the first frame

	Guard *outfile.Guard // makes the files
	Warn  func(message string)
}

// Frame is what one tick yields. A Sink keeps no part of it past Add.
type Frame struct {
	Picture *image.RGBA // opaque, with its corner at (0, 0)
	Repeats bool        // Picture is known to equal the one before
	Sound   []sound.Sample
}

// A Sink takes the frames of one run, in order.
type Sink interface {
	Add(Frame) error
	// Commit completes the output.
	Commit() error
	// Discard drops what is unfinished. After Commit it does nothing.
	Discard()
}

// ErrNoEnding means that a video's name does not say its format.
var ErrNoEnding = errors.New("the name needs an ending, such as .gif, .y4m or .mp4")

// Video returns a Sink for the format that the path's ending names: GIF, y4m,
// or whatever ffmpeg makes of it. The end of the context stops ffmpeg.
func Video(ctx context.Context, path string, c Config) (Sink, error) {
	switch ending(path) {
	case "", ".":
		return nil, fmt.Errorf("cannot record %s: %w", path, ErrNoEnding)
	case ".gif":
		return c.toFile(path, func(f *outfile.File) (Sink, error) { return newGIF(f, c), nil })
	case ".y4m":
		return c.toFile(path, func(f *outfile.File) (Sink, error) { return Y4M(f, c), nil })
	default:
		return newFFmpeg(ctx, path, c)
	}
}

// CarriesSound reports whether the video at path has a use for Frame.Sound.
func CarriesSound(path string) bool {
	e := ending(path)
	return e != "" && e != ".gif" && e != ".y4m"
}

func ending(path string) string { return strings.ToLower(filepath.Ext(path)) }

// fileSink commits or discards a file along with the Sink that writes it.
type fileSink struct {
	Sink
	file *outfile.File
}

func (c Config) toFile(path string, start func(*outfile.File) (Sink, error)) (Sink, error) {
	file, err := c.Guard.Create(path)
	if err != nil {
		return nil, err
	}
	sink, err := start(file)
	if err != nil {
		file.Discard()
		return nil, err
	}
	return fileSink{sink, file}, nil
}

func (s fileSink) Commit() error {
	defer s.Discard()
	if err := s.Sink.Commit(); err != nil {
		return err
	}
	return s.file.Commit()
}

func (s fileSink) Discard() {
	s.Sink.Discard()
	s.file.Discard()
}
