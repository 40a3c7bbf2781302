// Package assets writes what an example's generator has made into that example's folder assets.
package assets

import (
	"bytes"
	"image"
	"os"
	"path/filepath"

	"example.com/maid/engine"
)

// Save writes a file.
func Save(name string, data []byte) error {
	return os.WriteFile(filepath.Join("assets", name), data, 0o644)
}

// SavePicture writes a PNG file.
func SavePicture(name string, m image.Image) error {
	var file bytes.Buffer
	if err := engine.WritePNG(&file, m); err != nil {
		return err
	}
	return Save(name, file.Bytes())
}
