package main

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
)

const rate = 22050

// A voice is a waveform, by the number of cycles so far.
type voice func(cycles float64) float64

func square(cycles float64) float64 { return math.Copysign(0.6, math.Sin(2*math.Pi*cycles)) }

func triangle(cycles float64) float64 { return 4*math.Abs(cycles-math.Round(cycles)) - 1 }

func noise(cycles float64) float64 { return 2*rand.New(rand.NewPCG(1, uint64(cycles))).Float64() - 1 }

// note is a tone that slides from one frequency to another as it dies away.
type note struct {
	voice    voice
	from, to float64 // in hertz
	seconds  float64
	volume   float64
}

type track []float64

func silence(seconds float64) track { return make(track, int(seconds*rate)) }

// add plays a note from some seconds on. What passes the end comes in at the start.
func (t track) add(at float64, n note) track {
	length, cycles := int(n.seconds*rate), 0.0
	for i := range length {
		done := float64(i) / float64(length)
		cycles += n.from * math.Pow(n.to/n.from, done) / rate
		attack := min(float64(i)/40, 1)
		t[(int(at*rate)+i)%len(t)] += n.voice(cycles) * n.volume * attack * (1 - done) * (1 - done)
	}
	return t
}

func alone(notes ...note) track {
	t := silence(notes[0].seconds)
	for _, n := range notes {
		t.add(0, n)
	}
	return t
}

// tone is a steady note, some semitones above the A of 110 Hz.
func tone(v voice, semitones int, seconds, volume float64) note {
	hertz := 110 * math.Exp2(float64(semitones)/12)
	return note{v, hertz, hertz, seconds, volume}
}

func arpeggio(step float64, semitones ...int) track {
	t := silence(step * float64(len(semitones)+2))
	for i, pitch := range semitones {
		t.add(step*float64(i), tone(square, pitch, 3*step, 0.3))
	}
	return t
}

func music() track {
	const step = 0.105 // a sixteenth note
	chords := [][3]int{{0, 3, 7}, {-4, 0, 3}, {3, 7, 10}, {-2, 2, 5}, {0, 3, 7}, {-4, 0, 3}, {5, 8, 12}, {7, 11, 14}}
	t := silence(step * 16 * float64(len(chords)))
	for i := range 16 * len(chords) {
		at, chord := step*float64(i), chords[i/16]
		t.add(at, tone(square, 12+chord[i%3]+12*(i/4%2), 1.5*step, 0.07))
		if i%2 == 0 {
			t.add(at, tone(triangle, chord[0]-12+12*(i/2%2), 2.5*step, 0.3))
		}
		if beat := i % 16; beat%3 == 0 && beat < 15 {
			t.add(at, tone(triangle, 24+chord[(2+beat/3*(1+i/64))%3], 5*step, 0.16))
		}
		switch {
		case i%8 == 4:
			t.add(at, note{noise, 6000, 3000, 0.16, 0.2})
		case i%4 == 0:
			t.add(at, note{triangle, 150, 35, 0.16, 0.4})
		case i%2 == 0:
			t.add(at, note{noise, rate, rate, 0.04, 0.08})
		}
	}
	return t
}

func sounds() map[string]track {
	return map[string]track{
		"music": music(),
		"shot":  alone(note{square, 1400, 350, 0.09, 0.14}),
		"boom":  alone(note{noise, 3000, 200, 0.45, 0.5}, note{triangle, 130, 30, 0.3, 0.45}),
		"hurt":  alone(note{noise, 1500, 80, 0.9, 0.6}, note{square, 300, 35, 0.7, 0.45}),
		"gem":   arpeggio(0.045, 36, 43),
		"power": arpeggio(0.06, 24, 28, 31, 36, 40, 43, 48),
	}
}

// wave returns a WAVE file of one channel and eight bits.
func wave(t track) []byte {
	u32 := binary.LittleEndian.AppendUint32
	t = t[:len(t)&^1]
	file := u32([]byte("RIFF"), uint32(36+len(t)))
	file = append(file, "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00"...)
	file = append(u32(u32(file, rate), rate), "\x01\x00\x08\x00data"...)
	file = u32(file, uint32(len(t)))
	for _, sample := range t {
		file = append(file, byte(128.5+127*min(max(sample, -1), 1)))
	}
	return file
}
