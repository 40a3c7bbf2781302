package sound

import "sort"

// GainOf returns the gain of some decibels. None takes it past Unity, and NaN is 0 dB.
func GainOf(decibels float32) Gain {
	if decibels < 0 {
		return gainLess(Pan(min(-decibels*100, float32(MaxPan))))
	}
	return Unity
}

// PanOf returns the pan for a place from -1 to 1, which takes that share off the far side.
func PanOf(place float32) Pan {
	switch {
	case place < 0:
		return -PanOf(-place)
	case place > 0:
		far := Gain((1 - min(place, 1)) * float32(Unity))
		return Pan(sort.Search(int(MaxPan), func(p int) bool { return gainLess(Pan(p)) <= far }))
	}
	return 0
}
