package audio

import "sync/atomic"

// filter makes the sound at one rate from the samples at another.
//
// Linear interpolation would turn a 12 kHz tone at 48 kHz into a false one at 8.1 kHz, only 21 dB softer. So
// a high rate is lowered through a low-pass filter: a sinc in a Blackman window. All of it is in integers,
// since a processor may round floats in its own way.
type filter struct {
	from, to int64 // samples a second
	reach    int64 // how many samples it takes from each side
	// weights has a row for each phase, which is a step of the way from one sample to the next, and
	// one for the next itself. It is nil for linear interpolation.
	weights [][]int32
}

const (
	// Up to this rate, sounds are interpolated, since recordings that users keep have those bytes.
	maxLinearRate = 44_100

	// With so many phases, every usual rate falls right on one at 44.1 kHz. Others fall between two.
	phases = 147
	// The reach counts at the lower rate, and the cut-off is a share of it: 21 kHz of 44.1.
	lowPassReach, cutOff, cutOffOf = 20, 10, 21

	weightBits = 24
)

// latestLowPass saves most readers the making of their own, since nearly all go from 48 to 44.1 kHz.
var latestLowPass atomic.Pointer[filter]

func (f *filter) converts(from, to int64) bool { return f != nil && f.from == from && f.to == to }

func filterFor(from, to int64) *filter {
	if from <= max(to, maxLinearRate) {
		return &filter{from: from, to: to, reach: 1}
	}
	f := latestLowPass.Load()
	if !f.converts(from, to) {
		f = newLowPass(from, to)
		latestLowPass.Store(f)
	}
	return f
}

// at returns the sound a part of the way, out of f.to, from near[f.reach-1] to the next sample.
func (f *filter) at(near []Sample, part int64) Sample {
	if f.weights == nil {
		if part == 0 {
			return near[0]
		}
		left := between(int64(near[0][0]), int64(near[1][0]), part, f.to)
		right := between(int64(near[0][1]), int64(near[1][1]), part, f.to)
		return Sample{int16(left), int16(right)}
	}
	phase, rest := part*phases/f.to, part*phases%f.to
	left, right := weigh(near, f.weights[phase])
	if rest > 0 {
		nextLeft, nextRight := weigh(near, f.weights[phase+1])
		left, right = between(left, nextLeft, rest, f.to), between(right, nextRight, rest, f.to)
	}
	const half = 1 << (weightBits - 1)
	return Sample{Saturate(int32((left + half) >> weightBits)), Saturate(int32((right + half) >> weightBits))}
}

func between(from, to, part, whole int64) int64 { return from + (to-from)*part/whole }

func weigh(samples []Sample, weights []int32) (left, right int64) {
	samples = samples[:len(weights)]
	for i, weight := range weights {
		left += int64(samples[i][0]) * int64(weight)
		right += int64(samples[i][1]) * int64(weight)
	}
	return left, right
}

func newLowPass(from, to int64) *filter {
	f := &filter{from: from, to: to, reach: (lowPassReach*from + to - 1) / to}
	curve := make([]int64, f.reach*phases+1) // by the distance, in phases
	for i := range curve {
		curve[i] = lowPassAt(int64(i) * to * one / (phases * from))
	}
	for phase := range int64(phases + 1) {
		height := func(i int) int64 {
			distance := (int64(i)+1-f.reach)*phases - phase
			return curve[max(distance, -distance)]
		}
		row, sum := make([]int32, 2*f.reach), int64(0)
		for i := range row {
			sum += height(i)
		}
		for i := range row {
			row[i] = int32(height(i) << weightBits / sum) // so that every phase is equally loud
		}
		f.weights = append(f.weights, row)
	}
	return f
}

// The curve is worked out in fixed point.
const (
	one  = 1 << 30
	turn = 6_746_518_852 // 2π
)

// lowPassAt returns the curve's height at a distance, which counts samples of the lower rate.
func lowPassAt(distance int64) int64 {
	switch {
	case distance == 0:
		return turn * cutOff / cutOffOf
	case distance >= lowPassReach*one:
		return 0
	}
	cosine := sine(distance/(2*lowPassReach) + one/4)
	window := (34*one + 50*cosine + 16*(cosine*cosine/one)) / 100
	return sine(distance*cutOff/cutOffOf) * window / distance
}

// sine takes an angle in turns, from 0 up, and sums Taylor's series.
func sine(turns int64) (sum int64) {
	inHalf := turns % (one / 2)
	angle := min(inHalf, one/2-inHalf) * turn / one
	for term, n := angle, int64(2); term != 0; n += 2 {
		sum += term
		term = -term * angle / one * angle / one / (n * (n + 1))
	}
	if turns%one >= one/2 {
		return -sum
	}
	return sum
}
