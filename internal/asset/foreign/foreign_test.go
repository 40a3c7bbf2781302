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

func TestFormatsThatNeedAnotherProgram(t *testing.T) {
	for file, want := range map[string]string{
		"\x00\x00\x00\x1cftypavif\x00\x00\x00\x00avifmif1miaf": "an AVIF image .*: avifdec ",
		"\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic":     "a HEIC image .*: heif-convert ",
		"\xff\x0a\x00\x00": "a JPEG XL image .*: djxl ",
		"8BPS\x00\x01":     `a Photoshop .*: magick "in.psd\[0]" out.png, .*: convert "in.psd\[0]" out.png$`,
		`<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"></svg>`: "an SVG image .*: rsvg-convert ",
	} {
		assert.Regexp(t, want, foreign.Refuse([]byte(file), foreign.Picture))
	}
	assert.Regexp(t, "a MIDI file .*: timidity ", foreign.Refuse([]byte("MThd\x00\x00\x00\x06"), foreign.Sound))
}

func FuzzRefuse(f *testing.F) {
	for _, start := range []string{"<svg", "PK\x03\x04", "{\"a\":", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "\x1a\x45\xdf\xa3", "OggS"} {
		f.Add([]byte(start), uint8(0))
	}
	f.Fuzz(func(t *testing.T, file []byte, kind uint8) {
		assert.Regexp(t, `^[ -~]+$`, foreign.Refuse(file, foreign.Kind(kind)%(foreign.Font+1)), "one printable line")
	})
}
