package enginetest

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/maid/engine"
	"example.com/maid/internal/disk/outfile"
)

// GoldenRun replays the input recording at path, and fails the test if any frame has changed. For a
// recording NAME.txt, the frames' checksums are in NAME.frames, and the first frame that differs is
// written to NAME.got.png.
//
// If the engine has restored a snapshot of the run, the check starts there.
func GoldenRun(t testing.TB, path string, e *engine.Engine) {
	t.Helper()
	if err := replay(path, e); err != nil {
		t.Error(err)
	}
}

func replay(path string, e *engine.Engine) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var recording engine.Recording
	if err := recording.UnmarshalText(text); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if err := e.Replay(&recording); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	if os.Getenv(updateVariable) == "1" && e.Ticks() == 0 {
		return renewSums(stem+".frames", e)
	}
	return compareSums(stem+".frames", stem+".got.png", e)
}

// sumOf is a CRC, since a SHA-256 would take longer than drawing the frame.
func sumOf(e *engine.Engine) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(e.Frame().Pix)) }

func renewSums(path string, e *engine.Engine) error {
	return new(outfile.Guard).Write(path, func(w io.Writer) error {
		for !e.Done() {
			if err := e.Step(); err != nil {
				return err
			}
			if _, err := fmt.Fprintln(w, sumOf(e)); err != nil {
				return err
			}
		}
		return nil
	})
}

func compareSums(path, gotPath string, e *engine.Engine) error {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no golden file %s: make it by running with %s=1", path, updateVariable)
	}
	if err != nil {
		return err
	}
	sums := strings.Fields(strings.TrimPrefix(string(text), "\ufeff"))
	for !e.Done() && e.Ticks() < len(sums) {
		frame := e.Ticks()
		if err := e.Step(); err != nil {
			return fmt.Errorf("frame %d: %w", frame, err)
		}
		if sumOf(e) != sums[frame] {
			err := fmt.Errorf("%s: frame %d is the first that differs; see %s", path, frame, gotPath)
			return errors.Join(err, save(gotPath, e.Frame()))
		}
	}
	switch {
	case !e.Done():
		return fmt.Errorf("%s: the run goes on past its %d frames", path, len(sums))
	case e.Ticks() != len(sums):
		return fmt.Errorf("%s: the run ends after %d frames, not %d", path, e.Ticks(), len(sums))
	}
	_ = os.Remove(gotPath) // most often there is none
	return nil
}
