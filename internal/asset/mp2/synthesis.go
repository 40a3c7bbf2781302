package mp2

import "math"

// synthesis is the filter bank that joins a channel's 32 subbands into samples.
type synthesis struct {
	waves  [16][2 * subbands]int64 // of the last 16 slots, as a ring
	newest int
}

// next takes one sample of each subband, and returns 32 samples of sound.
func (s *synthesis) next(slot *[subbands]int32) (samples [subbands]int16) {
	s.newest = (s.newest + 1) % len(s.waves)
	wave := &s.waves[s.newest]
	*wave = [2 * subbands]int64{}
	for band, value := range slot {
		if value != 0 {
			for i := range wave {
				wave[i] += int64(value) * int64(carriers[band][i])
			}
		}
	}
	for i := range wave {
		wave[i] >>= fraction
	}

	var sums [subbands]int64
	for age := range len(s.waves) {
		old := s.waves[(s.newest-age)&(len(s.waves)-1)][age%2*subbands:]
		for i := range sums {
			sums[i] += old[i] * int64(window[age*subbands+i])
		}
	}
	const shift = fraction + windowFraction - 15
	for i, sum := range sums {
		samples[i] = int16(min(max((sum+1<<(shift-1))>>shift, math.MinInt16), math.MaxInt16))
	}
	return samples
}

// carriers is the cosine wave at the middle of each subband.
var carriers = func() (waves [subbands][2 * subbands]int32) {
	for band := range waves {
		for i := range waves[band] {
			angle := (16 + i) * (2*band + 1) % 128
			angle = min(angle, 128-angle)
			if angle <= 32 {
				waves[band][i] = cosines[angle]
			} else {
				waves[band][i] = -cosines[64-angle]
			}
		}
	}
	return waves
}()

// cosines is cos(i pi / 64), with fraction bits of fraction.
var cosines = [33]int32{
	16777216, 16757007, 16696429, 16595628, 16454846, 16274424, 16054795, 15796488, 15500126,
	15166424, 14796184, 14390298, 13949745, 13475586, 12968963, 12431097, 11863283, 11266890,
	10643353, 9994176, 9320922, 8625213, 7908725, 7173184, 6420363, 5652074, 4870169, 4076531,
	3273072, 2461729, 1644455, 823219, 0,
}

// window is the whole low-pass filter. Every other 64 taps are negated, since the
// carriers change their sign after 64 samples.
var window = func() (taps [512]int32) {
	for i := range taps {
		taps[i] = lowPass[min(i, len(taps)-i)]
		if i/64%2 == 1 {
			taps[i] = -taps[i]
		}
	}
	return taps
}()

const windowFraction = 16

// lowPass is the standard's filter up to its middle tap, around which it is mirrored.
var lowPass = [257]int32{
	0, -1, -1, -1, -1, -1, -1, -2, -2, -2, -2, -3, -3, -4, -4, -5, -5, -6, -7, -7, -8, -9, -10,
	-11, -13, -14, -16, -17, -19, -21, -24, -26, -29, -31, -35, -38, -41, -45, -49, -53, -58,
	-63, -68, -73, -79, -85, -91, -97, -104, -111, -117, -125, -132, -139, -147, -154, -161,
	-169, -176, -183, -190, -196, -202, -208, -213, -218, -222, -225, -227, -228, -228, -227,
	-224, -221, -215, -208, -200, -189, -177, -163, -146, -127, -106, -83, -57, -29, 2, 36, 72,
	111, 153, 197, 244, 294, 347, 401, 459, 519, 581, 645, 711, 779, 848, 919, 991, 1064, 1137,
	1210, 1283, 1356, 1428, 1498, 1567, 1634, 1698, 1759, 1817, 1870, 1919, 1962, 2001, 2032,
	2057, 2075, 2085, 2087, 2080, 2063, 2037, 2000, 1952, 1893, 1822, 1739, 1644, 1535, 1414,
	1280, 1131, 970, 794, 605, 402, 185, -45, -288, -545, -814, -1095, -1388, -1692, -2006,
	-2330, -2663, -3004, -3351, -3705, -4063, -4425, -4788, -5153, -5517, -5879, -6237, -6589,
	-6935, -7271, -7597, -7910, -8209, -8491, -8755, -8998, -9219, -9416, -9585, -9727, -9838,
	-9916, -9959, -9966, -9935, -9863, -9750, -9592, -9389, -9139, -8840, -8492, -8092, -7640,
	-7134, -6574, -5959, -5288, -4561, -3776, -2935, -2037, -1082, -70, 998, 2122, 3300, 4533,
	5818, 7154, 8540, 9975, 11455, 12980, 14548, 16155, 17799, 19478, 21189, 22929, 24694, 26482,
	28289, 30112, 31947, 33791, 35640, 37489, 39336, 41176, 43006, 44821, 46617, 48390, 50137,
	51853, 53534, 55178, 56778, 58333, 59838, 61289, 62684, 64019, 65290, 66494, 67629, 68692,
	69679, 70590, 71420, 72169, 72835, 73415, 73908, 74313, 74630, 74856, 74992, 75038,
}
