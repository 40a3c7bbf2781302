package main

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"os"
	"os/exec"
	"strconv"
)

const rate = 22050

// wave is a sound of one channel, from -1 to 1.
type wave []float32

func newWave(seconds float64) wave { return make(wave, int(seconds*rate)) }

// strike adds a music box's note, some half tones above middle C. What rings past the end
// goes to the start, so that the wave loops.
func (w wave) strike(at, halfTones, loudness float64) {
	const rings = 2 * rate
	turn := 2 * math.Pi * 261.63 * math.Exp2(halfTones/12)
	for i := range rings {
		t := float64(i) / rate
		tone := math.Sin(turn*t)*math.Exp(-3*t) + 0.25*math.Sin(4*turn*t)*math.Exp(-9*t)
		w[(int(at*rate)+i)%len(w)] += float32(loudness * tone * min(t*300, 1))
	}
}

func lullaby() wave {
	const beat, rest = 0.45, -1
	tune := []float64{
		16, 19, 21, rest, 19, 16, 14, rest, 12, 14, 16, 19, 16, rest, rest, rest,
		21, 24, 26, rest, 24, 21, 19, 16, 14, 16, 19, 14, 12, rest, rest, rest,
	}
	bass := []float64{0, -5, -3, 0, -7, -3, -5, 0}
	w := newWave(beat * float64(len(tune)))
	for i, note := range tune {
		if note != rest {
			w.strike(beat*float64(i), note, 0.18)
		}
		w.strike(beat*float64(i), bass[i/4]+[]float64{-12, -5, 0, -5}[i%4], 0.09)
	}
	return w
}

func bell() wave {
	w := newWave(2.2)
	w.strike(0, 31, 0.25)
	w.strike(0.12, 36, 0.2)
	return w
}

// hum is a voice with no words: "hm-hm", the second higher.
func hum() wave {
	w, phase := newWave(0.9), 0.0
	for i := range w {
		t := float64(i) / rate
		syllable, within := math.Modf(t / 0.45)
		phase += 2 * math.Pi * (290 + 70*syllable + 40*within + 4*math.Sin(38*t)) / rate
		tone := math.Sin(phase) + 0.3*math.Sin(2*phase) + 0.12*math.Sin(3*phase) + 0.05*math.Sin(7*phase)
		w[i] = float32(0.3 * tone * math.Pow(math.Sin(math.Pi*within), 2))
	}
	return w
}

func oggOf(w wave) file {
	return func(out io.Writer) error {
		samples, err := binary.Append(nil, binary.LittleEndian, w)
		if err != nil {
			return err
		}
		ffmpeg := exec.Command("ffmpeg", "-v", "error", "-f", "f32le", "-ar", strconv.Itoa(rate), "-i", "-",
			"-c:a", "libvorbis", "-bitexact", "-f", "ogg", "-")
		ffmpeg.Stdin, ffmpeg.Stdout, ffmpeg.Stderr = bytes.NewReader(samples), out, os.Stderr
		return ffmpeg.Run()
	}
}
