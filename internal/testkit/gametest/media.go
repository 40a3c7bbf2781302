package gametest

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"image"
	"image/color"
	"math"

	"example.com/maid/internal/asset/picture"
)

// Picture returns an image file whose pixels come from a function.
func Picture(format *picture.Format, width, height int, at func(x, y int) color.NRGBA) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, at(x, y))
		}
	}
	var file bytes.Buffer
	return must(&file, format.Encode(&file, img)).Bytes()
}

// WAV returns a sound file of one channel.
func WAV(rate int, samples []int16) []byte {
	const pcmMono, twoBytes16Bits = 1 | 1<<16, 2 | 16<<16
	file := words([]byte("RIFF"), 36+2*len(samples))
	file = words(append(file, "WAVEfmt "...), 16, pcmMono, rate, 2*rate, twoBytes16Bits)
	file = words(append(file, "data"...), 2*len(samples))
	return must(binary.Append(file, binary.LittleEndian, samples))
}

// ToneLevel is the amplitude of the tones.
const ToneLevel = 4096

// Tone returns a WAVE file of a sine at 22,050 samples a second.
func Tone(hertz, millis int) []byte {
	const rate = 22050
	samples := make([]int16, rate*millis/1000)
	for i := range samples {
		samples[i] = int16(ToneLevel * math.Sin(2*math.Pi*float64(i*hertz)/rate))
	}
	return WAV(rate, samples)
}

//go:generate ffmpeg -y -f lavfi -i sine=440:r=22050:d=0.5 -c:a libvorbis -q:a 2 -bitexact tone.ogg

// OggTone is half a second of a sine at 440 Hz, as Ogg Vorbis.
//
//go:embed tone.ogg
var OggTone []byte

// Level returns the amplitude of one pitch in samples at some rate.
func Level(samples []int16, rate, hertz int) float64 {
	var inPhase, across float64
	for i, sample := range samples {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) * float64(hertz) / float64(rate))
		inPhase, across = inPhase+sin*float64(sample), across+cos*float64(sample)
	}
	return 2 * math.Hypot(inPhase, across) / float64(len(samples))
}
