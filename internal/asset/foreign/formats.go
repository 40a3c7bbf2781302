package foreign

import (
	"bytes"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"
)

type format struct {
	name   string
	ending string
	holds  []Kind // what a command can make of it
	remedy string // for a file that stands where another should be
}

func picture(name, ending string) format { return format{name, ending, []Kind{Picture}, ""} }
func sound(name, ending string) format   { return format{name, ending, []Kind{Sound}, ""} }
func movie(name, ending string) format   { return format{name, ending, []Kind{Movie, Sound}, ""} }
func font(name, ending string) format    { return format{name, ending, []Kind{Font}, ""} }
func video(name, ending string) format   { return format{name, ending, []Kind{Movie}, ""} }

// soundEndings are those that a container goes by when it holds only sound.
var soundEndings = map[string]string{"wmv": "wma", "mkv": "mka", "mp4": "m4a", "ogv": "ogg"}

func (f format) endingAs(wanted Kind) string {
	if ending, ok := soundEndings[f.ending]; ok && wanted == Sound {
		return ending
	}
	return f.ending
}

// mediaTypes are the formats that the library tells. One that is left out goes by its parent's
// row, as 3GP goes by MP4's.
var mediaTypes = map[string]format{
	"image/png":                 picture("a PNG image", "png"),
	"image/jpeg":                picture("a JPEG image", "jpg"),
	"image/webp":                picture("a WebP image", "webp"),
	"image/bmp":                 picture("a BMP image", "bmp"),
	"image/gif":                 {name: "a GIF image", ending: "gif", holds: []Kind{Picture, Movie}},
	"image/avif":                picture("an AVIF image", "avif"),
	"image/heic":                picture("a HEIC image", "heic"),
	"image/heic-sequence":       picture("a HEIC image", "heic"),
	"image/heif":                picture("a HEIF image", "heic"),
	"image/heif-sequence":       picture("a HEIF image", "heic"),
	"image/jxl":                 picture("a JPEG XL image", "jxl"),
	"image/jp2":                 picture("a JPEG 2000 image", "jp2"),
	"image/tiff":                picture("a TIFF image", "tiff"),
	"image/vnd.adobe.photoshop": picture("a Photoshop (PSD) image", "psd"),
	"image/svg+xml":             picture("an SVG image", "svg"),
	"image/x-icon":              picture("an ICO image", "ico"),
	"image/x-xcf":               {name: "a GIMP (XCF) document", remedy: "export it from GIMP as PNG"},

	"audio/wav":       sound("a WAVE sound", "wav"),
	"audio/mpeg":      sound("an MPEG sound", "mp3"),
	"audio/flac":      sound("a FLAC sound", "flac"),
	"audio/ogg":       sound("an Ogg sound", "ogg"),
	"audio/aac":       sound("an AAC sound", "aac"),
	"audio/mp4":       sound("an M4A sound", "m4a"),
	"audio/x-m4a":     sound("an M4A sound", "m4a"),
	"audio/aiff":      sound("an AIFF sound", "aiff"),
	"audio/basic":     sound("a Sun AU sound", "au"),
	"audio/amr":       sound("an AMR sound", "amr"),
	"audio/ape":       sound("a Monkey's Audio (APE) sound", "ape"),
	"audio/midi":      sound("a MIDI file", "mid"),
	"application/ogg": movie("an Ogg file", "ogv"),

	"video/mpeg":      movie("an MPEG movie", "mpg"),
	"video/mp4":       movie("an MP4 file", "mp4"),
	"video/quicktime": movie("a QuickTime movie", "mov"),
	"video/webm":      movie("a WebM file", "webm"),
	"video/matroska":  movie("a Matroska file", "mkv"),
	"video/x-msvideo": movie("an AVI movie", "avi"),
	"video/x-ms-asf":  movie("a Windows Media (WMV or WMA) file", "wmv"),
	"video/x-flv":     movie("a Flash (FLV) movie", "flv"),
	"video/ogg":       movie("an Ogg movie", "ogv"),

	"font/woff2":                    font("a WOFF2 font", "woff2"),
	"application/vnd.ms-fontobject": font("an Embedded OpenType (EOT) font", "eot"),

	"text/html":             webPage,
	"application/xhtml+xml": webPage,
	"application/zip":       {name: "a ZIP archive", remedy: "unpack it first"},
}

var webPage = format{name: "a web page", remedy: "download the file itself, and not the page that shows it"}

// A raw stream starts with its parameters, a delimiter or a note.
var h264, h265 = video("a raw H.264 movie", "h264"), video("a raw H.265 movie", "hevc")

// signatures tell the formats that the library lacks.
var signatures = []struct {
	start string
	format
}{
	{"version https://git-lfs.", format{name: "a Git LFS pointer", remedy: "fetch the file with: git lfs pull"}},
	{"\x0a\x05\x01", picture("a PCX image", "pcx")},
	{"\x0a\x03\x01", picture("a PCX image", "pcx")},
	{"\x0a\x02\x01", picture("a PCX image", "pcx")},
	{"v/1\x01", picture("an OpenEXR image", "exr")},
	{"DDS |", picture("a DDS image", "dds")},
	{"qoif", picture("a QOI image", "qoi")},
	{"P5\n", picture("a PGM image", "pgm")},
	{"P6\n", picture("a PPM image", "ppm")},
	{"caff", sound("a Core Audio (CAF) sound", "caf")},
	{"wvpk", sound("a WavPack sound", "wv")},
	{"TTA1", sound("a True Audio (TTA) sound", "tta")},
	{"riff\x2e\x91\xcf\x11", sound("a Wave64 sound", "w64")},
	{"\x0b\x77", sound("an AC-3 sound", "ac3")},
	{"\x47\x40", movie("an MPEG transport stream", "ts")},
	{"\x00\x00\x00\x01\x67", h264},
	{"\x00\x00\x00\x01\x27", h264},
	{"\x00\x00\x00\x01\x09", h264},
	{"\x00\x00\x00\x01\x06", h264},
	{"\x00\x00\x00\x01\x40\x01", h265},
	{"\x00\x00\x00\x01\x46\x01", h265},
	{"\x80\x01", font("a PostScript Type 1 font", "pfb")},
	{"%!PS-AdobeFont", font("a PostScript Type 1 font", "pfb")},
}

// isTGA asks whether a header makes sense, since the format has no signature.
func isTGA(head []byte) bool {
	const hasPaletteAt, typeAt, paletteAt, paletteBitsAt, bitsAt, size = 1, 2, 3, 7, 16, 18
	const indexed, colour, grey, runLengthFlag = 1, 2, 3, 8
	isDepth := func(bits byte) bool { return slices.Contains([]byte{8, 15, 16, 24, 32}, bits) }
	if len(head) < size || !isDepth(head[bitsAt]) {
		return false
	}
	switch head[typeAt] &^ runLengthFlag {
	case indexed:
		return head[hasPaletteAt] == 1 && isDepth(head[paletteBitsAt])
	case colour, grey:
		return head[hasPaletteAt] == 0 && string(head[paletteAt:paletteBitsAt]) == "\x00\x00\x00\x00"
	}
	return false
}

func identify(head []byte) (f format, known bool) {
	if isTGA(head) { // the library would take it for a cursor
		return picture("a TGA image", "tga"), true
	}
	for _, s := range signatures {
		if bytes.HasPrefix(head, []byte(s.start)) {
			return s.format, true
		}
	}
	found := mimetype.Detect(head)
	for t := found; t != nil; t = t.Parent() {
		name, _, _ := strings.Cut(t.String(), ";") // a text's character set follows
		if f, known = mediaTypes[name]; known {
			return f, true
		}
	}
	if found.Extension() == "" || strings.HasPrefix(found.String(), "text/") {
		return format{}, false
	}
	return format{name: "a file of type " + found.String()}, true
}
