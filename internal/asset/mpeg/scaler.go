package mpeg

import "image"

// scaler stretches frames to another size, with a tent filter in integers.
type scaler struct {
	frame         *Frame
	columns, rows [3][]taps // by plane
	sums          []int32   // of one row, filtered downward but not yet across
}

// taps says which samples in a row or column make one scaled sample.
type taps struct {
	first   int
	weights []int32 // they add up to 1<<tapBits
}

const tapBits = 11

func newScaler(from, to image.Point) *scaler {
	s := &scaler{frame: newFrame(to), sums: make([]int32, from.X)}
	for i := range s.frame.planes {
		source, target := planeSize(from, i), planeSize(to, i)
		s.columns[i], s.rows[i] = newTaps(source.X, target.X), newTaps(source.Y, target.Y)
	}
	return s
}

// planeSize returns how much of a plane a frame shows.
func planeSize(frame image.Point, plane int) image.Point {
	if plane == luma {
		return frame
	}
	return frame.Add(image.Pt(1, 1)).Div(2)
}

// newTaps measures places in units of which a source sample has 2*to, and a scaled one 2*from.
func newTaps(from, to int) []taps {
	all := make([]taps, to)
	reach := 2 * max(from, to)
	for i := range all {
		centre := (2*i + 1) * from
		weight := func(sample int) int64 {
			distance := (2*sample+1)*to - centre
			return int64(max(reach-max(distance, -distance), 0))
		}
		first, last := max((centre-reach+to)/(2*to), 0), min((centre+reach-to)/(2*to), from-1)
		var total, sum, given int64
		for sample := first; sample <= last; sample++ {
			total += weight(sample)
		}
		all[i].first = first
		for sample := first; sample <= last; sample++ {
			sum += weight(sample)
			due := sum << tapBits / total // rounding the running sum loses nothing
			all[i].weights = append(all[i].weights, int32(due-given))
			given = due
		}
	}
	return all
}

// scale returns a frame that lasts until the next call.
func (s *scaler) scale(source *Frame) *Frame {
	s.frame.Damaged = source.Damaged
	for i := range source.planes {
		sums := s.sums[:planeSize(source.size, i).X]
		for y, down := range s.rows[i] {
			clear(sums)
			for n, weight := range down.weights {
				for x, sample := range source.planes[i].from(image.Pt(0, down.first+n))[:len(sums)] {
					sums[x] += weight * int32(sample)
				}
			}
			row := s.frame.planes[i].from(image.Pt(0, y))
			for x, across := range s.columns[i] {
				sum := int32(1 << (2*tapBits - 1))
				for n, weight := range across.weights {
					sum += weight * sums[across.first+n]
				}
				row[x] = byte(sum >> (2 * tapBits))
			}
		}
	}
	return s.frame
}
