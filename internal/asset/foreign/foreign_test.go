package foreign_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/internal/asset/foreign"
)

func TestWording(t *testing.T) {
	const webM = "\x1a\x45\xdf\xa3\x9f\x42\x82\x84webm"
	for _, c := range []struct {
		file   string
		wanted foreign.Kind
		want   string
	}{
		{"", foreign.Sound, "not a sound: the file is empty"},
		{"hello, world", foreign.Movie, `not a movie: expected MPEG-1, but it starts with "hello, w"`},
		{"\x01\x02\xfe", foreign.Movie, `not a movie: expected MPEG-1, but it starts with "\x01\x02\xfe"`},
		{"II*\x00", foreign.Picture,
			"a TIFF image cannot be read; convert it with: ffmpeg -i in.tiff -frames:v 1 out.png"},
		{"wOF2", foreign.Font, "a WOFF2 font cannot be read; convert it with: woff2_decompress in.woff2"},
		{webM, foreign.Sound, "a WebM file cannot be read; convert it with: ffmpeg -i in.webm -vn out.ogg"},
		{webM, foreign.Picture, "not an image, but a WebM file"},
		{"RIFF\x00\x00\x00\x00WAVEfmt ", foreign.Picture, "not an image, but a WAVE sound"},
		{"%PDF-1.4", foreign.Picture, "not an image, but a file of type application/pdf"},
		{"version https://git-lfs.github.com/spec/v1\n", foreign.Font,
			"not a font, but a Git LFS pointer; fetch the file with: git lfs pull"},
		{"\n<!DOCTYPE html>\n<html><body><svg></svg>", foreign.Picture,
			"not an image, but a web page; download the file itself, and not the page that shows it"},
	} {
		assert.EqualError(t, foreign.Refuse([]byte(c.file), c.wanted), c.want)
	}
}
