package audio

import "math"

// speakers says where each channel of a file is meant to sound, a letter for
// each: L, R and C in front, l, r and c around the listener, and - for the bass.
type speakers string

// The usual speakers, by the count of channels.
var (
	waveSpeakers = map[int]speakers{ // FLAC's too
		3: "LRC", 4: "LRlr", 5: "LRClr", 6: "LRC-lr", 7: "LRC-clr", 8: "LRC-lrlr",
	}
	vorbisSpeakers = map[int]speakers{
		3: "LCR", 4: "LRlr", 5: "LCRlr", 6: "LCRlr-", 7: "LCRlrc-", 8: "LCRlrlr-",
	}
)

// shares holds what a speaker gives to the left and the right, as in ITU-R BS.775.
var shares = [128][2]int{
	'L': {1000, 0}, 'R': {0, 1000}, 'C': {707, 707},
	'l': {707, 0}, 'r': {0, 707}, 'c': {500, 500},
}

// mixDown makes a sample of one value from each channel. Channels whose speakers
// are not known count alike on both sides.
func (s speakers) mixDown(values []int16) (sample Sample) {
	switch len(values) {
	case 1:
		return Sample{values[0], values[0]}
	case 2:
		return Sample(values)
	}
	for side := range sample {
		sum, total := 0, 0
		for channel, value := range values {
			share := 1
			if len(s) == len(values) {
				share = shares[s[channel]][side]
			}
			sum += share * int(value)
			total += share
		}
		sample[side] = int16(sum / max(total, 1))
	}
	return sample
}

// fromFloat converts a value between -1 and 1.
func fromFloat(value float64) int16 {
	if math.IsNaN(value) {
		return 0
	}
	return Saturate(math.Round(value * -math.MinInt16))
}

// Saturate returns the nearest value that a side of a sample can hold.
func Saturate[T int | int32 | int64 | float64](value T) int16 {
	return int16(max(math.MinInt16, min(math.MaxInt16, value)))
}
