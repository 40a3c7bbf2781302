package engine

import (
	"fmt"
	"image"
	"io"
	"io/fs"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/disk/winpath"
)

// LoadImage reads a PNG, JPEG, GIF, WebP, BMP or AGF file, for
// [ecs.World.SetImage]. The name matches in any letter case.
func LoadImage(fsys fs.FS, name string) (image.Image, error) {
	return new(ImageCache).Load(fsys, name)
}

// WritePNG writes a frame, or any image, as a PNG file of 8 bits a channel: RGB if
// it is opaque, and otherwise with straight alpha. It is several times as fast as
// [image/png.Encode], and uses all processors. The bytes do not depend on their number.
func WritePNG(w io.Writer, m image.Image) error { return picture.WritePNG(w, m) }

// ImageCache lets several engines share decoded pictures, even while they run at once: see
// Config.Images. It recognizes a file by its bytes, so it never goes stale and never changes a
// frame.
type ImageCache struct{ cache *picture.Cache }

// NewImageCache returns a cache that drops its oldest pictures when it grows past maxBytes.
func NewImageCache(maxBytes int64) *ImageCache { return &ImageCache{picture.NewCache(maxBytes)} }

// Load is [LoadImage] through the cache. The image is shared, so do not write to it.
func (c *ImageCache) Load(fsys fs.FS, name string) (image.Image, error) {
	file, err := winpath.In(fsys, ".").Find(name)
	if err != nil {
		return nil, err
	}
	data, err := file.Read(picture.MaxFileSize)
	if err != nil {
		return nil, err
	}
	img, err := c.cache.Decode(data, func(string) {})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return img, nil
}
