// Package foreign words the refusal of a file that maid cannot read. It names
// the file's format, and gives a command that converts it.
//
// A command's files are always "in" and "out". The user's own name for the file
// would need quoting, which differs from shell to shell.
package foreign

import (
	"errors"
	"fmt"
	"slices"
)

// Kind is what a file is wanted as.
type Kind int

// The kinds of file that maid reads.
const (
	Picture Kind = iota
	Sound
	Movie
	Font
)

var kinds = [...]struct{ noun, expected string }{
	Picture: {"an image", "PNG, JPEG, GIF, WebP, BMP or AGF"},
	Sound:   {"a sound", "Ogg Vorbis, Ogg Opus, WAVE, MP3 or FLAC"},
	Movie:   {"a movie", "MPEG-1"},
	Font:    {"a font", "TrueType, OpenType or WOFF"},
}

// HeadSize is how much of a file's start Refuse looks at.
const HeadSize = 4096

// Refuse returns the error for a file that no reader of the wanted kind knows.
func Refuse(file []byte, wanted Kind) error {
	noun := kinds[wanted].noun
	f, known := identify(file[:min(len(file), HeadSize)])
	switch {
	case len(file) == 0:
		return fmt.Errorf("not %s: the file is empty", noun)
	case !known:
		return fmt.Errorf("not %s: expected %s, but it starts with %+q",
			noun, kinds[wanted].expected, file[:min(len(file), 8)])
	case slices.Contains(f.holds, wanted):
		return Unsupported(f.name, wanted, f.endingAs(wanted))
	case f.remedy != "":
		return fmt.Errorf("not %s, but %s; %s", noun, f.name, f.remedy)
	}
	return fmt.Errorf("not %s, but %s", noun, f.name)
}

// Unsupported is Refuse for a reader that can name what it has met, such as
// "a 12-bit JPEG image". The ending is the format's usual one, such as "jpg".
func Unsupported(what string, wanted Kind, ending string) error {
	return NeedsCommand(what, command(wanted, ending))
}

// NeedsCommand is [Unsupported] for a rare kind that the usual command for its ending cannot convert.
func NeedsCommand(what, command string) error {
	return fmt.Errorf("%s %w; %s%s", what, ErrUnsupported, convertWith, command)
}

// ErrUnsupported is within the error for a file that is in good order, and has to be converted.
var ErrUnsupported = errors.New("cannot be read")

const convertWith = "convert it with: "

// Advice returns "convert it with: " and a command, for a file with an ending such as "wav".
func Advice(wanted Kind, ending string) string {
	return convertWith + command(wanted, ending)
}

func command(wanted Kind, ending string) string {
	if own, ok := converters[ending]; ok {
		return own
	}
	return "ffmpeg -i in." + ending + " " + ffmpegOutputs[wanted]
}

// Double quotes are the only ones that bash, zsh, cmd and PowerShell all know.
var ffmpegOutputs = map[Kind]string{
	Picture: "-frames:v 1 out.png",
	Sound:   "-vn out.ogg",
	Movie: `-vf "scale=iw*sar:ih:out_color_matrix=bt601,setsar=1" ` +
		"-c:v mpeg1video -q:v 3 -r 30 -c:a mp2 -f mpeg out.mpg",
}

// converters are for the endings that ffmpeg's usual command cannot read, or gets wrong.
var converters = map[string]string{
	"exr":   "ffmpeg -apply_trc iec61966_2_1 -i in.exr -frames:v 1 out.png", // from linear light to sRGB
	"psd":   `magick "in.psd[0]" out.png, or in ImageMagick 6: convert "in.psd[0]" out.png`,
	"avif":  "avifdec in.avif out.png",
	"heic":  "heif-convert in.heic out.png",
	"jxl":   "djxl in.jxl out.png",
	"svg":   "rsvg-convert -o out.png in.svg",
	"mid":   "timidity -Ow -o out.wav in.mid",
	"woff2": "woff2_decompress in.woff2",
	"eot":   "eot2ttf in.eot out.ttf",
	"pfb":   `fontforge -lang=ff -c "Open('in.pfb'); Generate('out.otf')"`,
}
