package record

import (
	"example.com/maid/internal/asset/audio"
	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/service/sound"
)

// Sound returns a Sink that writes the run's sound as a WAV file.
func Sound(path string, c Config) (Sink, error) { return c.toFile(path, newWAV) }

type wavSink struct{ writer *audio.WAVWriter }

func newWAV(file *outfile.File) (Sink, error) {
	writer, err := audio.NewWAVWriter(file, sound.Rate)
	return wavSink{writer}, err
}

func (s wavSink) Add(frame Frame) error { return s.writer.Write(frame.Sound) }
func (s wavSink) Commit() error         { return s.writer.Close() }
func (s wavSink) Discard()              {}
