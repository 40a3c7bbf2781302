package audio

import (
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const mixRate = 44_100

// clipOf cuts samples into blocks of one size. It calls visit for each block that is decoded.
func clipOf(samples []Sample, rate, blockSize int64, visit func(block int) error) *File {
	decode := func(block int, dst []Sample) error {
		copy(dst, samples[int64(block)*blockSize:])
		return visit(block)
	}
	length := int64(len(samples))
	return &File{
		rate: rate, length: length, bounds: evenBounds(0, length, blockSize),
		newDecoder: func() decoder { return decode },
	}
}

func intact(int) error { return nil }

func noise(random *rand.Rand, length int) []Sample {
	samples := make([]Sample, length)
	for i := range samples {
		samples[i] = Sample{int16(random.Uint32()), int16(random.Uint32()) / 4} // the left overshoots
	}
	return samples
}

// slowSample works one side of one sample out by the textbook.
func slowSample(at func(place int64) float64, position, from, to int64) float64 {
	place, part := position*from/to, float64(position*from%to)
	if from <= to || from <= mixRate {
		return at(place) + math.Trunc((at(place+1)-at(place))*part/float64(to))
	}
	var sum, weights float64
	for i := -21 * from / to; i <= 21*from/to+1; i++ {
		x := (float64(i)*float64(to) - part) / float64(from)
		if math.Abs(x) >= 20 {
			continue
		}
		weight := 0.42 + 0.5*math.Cos(math.Pi*x/20) + 0.08*math.Cos(2*math.Pi*x/20)
		if angle := 2 * math.Pi * x * 21_000 / mixRate; angle != 0 {
			weight *= math.Sin(angle) / angle
		}
		sum, weights = sum+weight*at(place+i), weights+weight
	}
	return max(math.MinInt16, min(sum/weights, math.MaxInt16))
}

func TestResamplingIsThatOfTheTextbook(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(of ...int64) int64 { return of[random.IntN(len(of))] }
	for range 300 {
		from := pick(8000, 44_100, 44_101, 48_000, 48_000, 88_200, 96_000, maxRate, 1+random.Int64N(maxRate))
		to := pick(mixRate, mixRate, mixRate, 29_400, 48_000) // a movie may play at another speed
		samples := noise(random, int(1+random.Int64N(pick(5, 3000))))
		length, blockSize, damaged := int64(len(samples)), pick(1, 7, 100, plainBlock), pick(-1, -1, 3)
		c := clipOf(samples, from, blockSize, func(block int) error {
			if int64(block) == damaged {
				return errors.New("damaged")
			}
			return nil
		})
		start := random.Int64N(length)
		loops := []span{{length, length}, {0, length}, {start, start + 1 + random.Int64N(length-start)}}
		kept, loop, position, within := c.NewReader(), loops[random.IntN(3)], int64(0), 0.0
		if from > max(to, mixRate) {
			within = 4 // at odd rates, from going straight between two phases
		}
		for range 8 {
			if random.IntN(4) == 0 {
				loop = loops[random.IntN(3)]
			}
			if random.IntN(4) == 0 {
				position = random.Int64N(pick(2*c.Length(to), 1<<40))
			}
			name := fmt.Sprintf("%d to %d Hz, at %d, loop %v", from, to, position, loop)
			size := random.Int64N(pick(3, 100, 100, 100, 2*plainBlock))
			got, fresh := make([]Sample, size), make([]Sample, size)
			require.Equal(t, c.NewReader().read(fresh, position, to, loop), kept.read(got, position, to, loop), name)
			require.Equal(t, fresh, got, name)
			for i := int64(0); i < size; i += 1 + size/16 {
				side := random.IntN(2)
				at := func(place int64) float64 {
					if place >= loop.end && loop.start < loop.end {
						place = loop.start + (place-loop.start)%(loop.end-loop.start)
					}
					if place < 0 || place >= length || place/blockSize == damaged {
						return 0
					}
					return float64(samples[place][side])
				}
				require.InDelta(t, slowSample(at, position+i, from, to), got[i][side], within, name)
			}
			position += size
		}
	}
}

// playTone returns, in decibels, how loud a tone comes out, and how loud all else is together.
func playTone(t *testing.T, rate, hertz int64) (tone, rest float64) {
	const amplitude, length = 30_000, mixRate / 10
	wave := func(i int, rate int64) float64 {
		return math.Sin(2 * math.Pi * float64(hertz) * float64(i) / float64(rate))
	}
	samples := make([]Sample, rate/5)
	for i := range samples {
		samples[i][0] = int16(math.Round(amplitude * wave(i, rate)))
	}
	got := make([]Sample, length)
	require.NoError(t, clipOf(samples, rate, plainBlock, intact).NewReader().Read(got, length/2, mixRate, false))
	if hertz < mixRate/2 {
		for i, sample := range got {
			tone += 2 * float64(sample[0]) * wave(length/2+i, mixRate) / length
		}
	}
	for i, sample := range got {
		off := float64(sample[0]) - tone*wave(length/2+i, mixRate)
		rest += 2 * off * off / length
	}
	return 20 * math.Log10(tone/amplitude), 20 * math.Log10(math.Sqrt(rest)/amplitude)
}

func TestAHighRateGivesNoFalseTones(t *testing.T) {
	for _, rate := range []int64{44_101, 48_000, 50_001, 88_200, 96_000, 192_000, maxRate - 1, maxRate} {
		for _, hertz := range []int64{100, 1000, 5000, 12_000, 16_000, 18_000, 20_000, 24_100, 25_000, 30_000, 43_000, 150_000} {
			if 2*hertz >= rate {
				break
			}
			tone, rest := playTone(t, rate, hertz)
			assert.Less(t, rest, -70.0, "%d Hz at %d", hertz, rate)
			if hertz <= 18_000 {
				assert.InDelta(t, 0, tone, 0.01, "%d Hz at %d", hertz, rate)
			}
			t.Logf("%d Hz at %d: %.2f dB, and all else %.0f dB", hertz, rate, tone, rest)
		}
	}
}

// Going back would make the decoders of Opus, Vorbis and MP3 start afresh.
func TestPlayingOnDecodesEachBlockOnceAndInOrder(t *testing.T) {
	const blockSize, first, last = 16, 3, 20
	for _, rate := range []int64{22_050, 48_000, maxRate} {
		next := 0
		c := clipOf(make([]Sample, 500), rate, blockSize, func(block int) error {
			require.Equal(t, next, block)
			if next++; block == last {
				next = first
			}
			return nil
		})
		c.loop = span{first*blockSize + 15, last*blockSize + 1}
		reader, tick := c.NewReader(), make([]Sample, 7)
		for position := int64(0); position < 2000; position += int64(len(tick)) {
			require.NoError(t, reader.ReadTaggedLoop(tick, position, mixRate))
		}
	}
}

// The sums hold on every processor. Those of the low rates are in recordings that users keep.
func TestResamplingIsExact(t *testing.T) {
	samples, got := noise(rand.New(rand.NewPCG(1, 2)), 5000), make([]Sample, 5000)
	for rate, sum := range map[int64]string{22_050: "aa117bd2", 32_000: "f28eba8a", 48_000: "7946fb0b", 100_003: "952fbc18"} {
		require.NoError(t, clipOf(samples, rate, plainBlock, intact).NewReader().Read(got, 0, mixRate, true))
		assert.Equal(t, sum, fmt.Sprintf("%08x", crc32.ChecksumIEEE(AppendPCM(nil, got))), rate)
	}
}

// BenchmarkResample gives the time for a second of sound.
func BenchmarkResample(b *testing.B) {
	samples, tick := noise(rand.New(rand.NewPCG(1, 2)), 100_000), make([]Sample, mixRate/60)
	for _, rate := range []int64{22_050, 44_100, 48_000, 48_001, 96_000, maxRate, maxRate - 1} {
		b.Run(fmt.Sprint(rate), func(b *testing.B) {
			reader, position := clipOf(samples, rate, plainBlock, intact).NewReader(), int64(0)
			for b.Loop() {
				for range 60 {
					require.NoError(b, reader.Read(tick, position, mixRate, true))
					position += int64(len(tick))
				}
			}
		})
	}
}
