package enginetest

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/disk/outfile"
)

const updateVariable = "MAID_UPDATE_GOLDEN"

// Golden fails the test unless a frame equals the PNG file at path. For
// NAME.png it then writes the frame to NAME.got.png, and NAME.diff.png with the
// differing pixels in red. A later success removes both.
func Golden(t testing.TB, path string, frame image.Image) {
	t.Helper()
	if err := compare(path, frame); err != nil {
		t.Error(err)
	}
}

func compare(path string, frame image.Image) error {
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	gotPath, diffPath := stem+".got.png", stem+".diff.png"
	if os.Getenv(updateVariable) == "1" {
		if err := save(path, frame); err != nil {
			return err
		}
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no golden file %s: if %s looks right, run with %s=1",
			path, gotPath, updateVariable)
		return errors.Join(err, save(gotPath, frame))
	}
	if err != nil {
		return err
	}
	golden, err := picture.Decode(data)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	diff, count, first := difference(golden, frame)
	if count == 0 {
		_, _ = os.Remove(gotPath), os.Remove(diffPath) // most often there are none
		return nil
	}
	mismatch := fmt.Sprintf("%d pixels differ, the first at %v", count, first)
	if want, got := golden.Rect.Size(), frame.Bounds().Size(); want != got {
		mismatch = fmt.Sprintf("the frame is %dx%d, not %dx%d", got.X, got.Y, want.X, want.Y)
	}
	err = fmt.Errorf("%s: %s; see %s and %s", path, mismatch, diffPath, gotPath)
	return errors.Join(err, save(gotPath, frame), save(diffPath, diff))
}

// difference returns a pale copy of the golden picture that is red where the frame differs.
func difference(golden *image.NRGBA, frame image.Image) (diff *image.NRGBA, count int, first image.Point) {
	corner := frame.Bounds().Min
	got := frame.Bounds().Sub(corner)
	diff = image.NewNRGBA(golden.Rect.Union(got))
	for y := range diff.Rect.Dy() {
		for x := range diff.Rect.Dx() {
			at := image.Pt(x, y)
			want := golden.NRGBAAt(x, y)
			if at.In(golden.Rect) && at.In(got) && color.NRGBAModel.Convert(frame.At(corner.X+x, corner.Y+y)) == want {
				diff.Set(x, y, color.Gray{Y: 192 + color.GrayModel.Convert(want).(color.Gray).Y/4})
				continue
			}
			diff.SetNRGBA(x, y, color.NRGBA{R: 255, A: 255})
			count++
			if count == 1 {
				first = at
			}
		}
	}
	return diff, count, first
}

func save(path string, m image.Image) error {
	return new(outfile.Guard).Write(path, func(w io.Writer) error { return png.Encode(w, m) })
}
