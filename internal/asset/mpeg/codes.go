package mpeg

// The codes of variable length, from annex B of ISO/IEC 11172-2.

// Two codes may come before a macroblock's step.
const (
	stepStuffing = 34 + iota // means nothing
	stepEscape               // adds 33
)

// stepCodes say how far a macroblock lies past the one before.
var stepCodes = newCodeTable(map[string]int16{
	"1": 1, "011": 2, "010": 3, "0011": 4,
	"0010": 5, "0001 1": 6, "0001 0": 7, "0000 111": 8,
	"0000 110": 9, "0000 1011": 10, "0000 1010": 11, "0000 1001": 12,
	"0000 1000": 13, "0000 0111": 14, "0000 0110": 15, "0000 0101 11": 16,
	"0000 0101 10": 17, "0000 0101 01": 18, "0000 0101 00": 19, "0000 0100 11": 20,
	"0000 0100 10": 21, "0000 0100 011": 22, "0000 0100 010": 23, "0000 0100 001": 24,
	"0000 0100 000": 25, "0000 0011 111": 26, "0000 0011 110": 27, "0000 0011 101": 28,
	"0000 0011 100": 29, "0000 0011 011": 30, "0000 0011 010": 31, "0000 0011 001": 32,
	"0000 0011 000": 33,
	"0000 0001 111": stepStuffing, "0000 0001 000": stepEscape,
})

// A macroblock's type says what it holds.
const (
	isIntra = 1 << iota // all six blocks, and no prediction
	hasForward
	hasBackward
	hasPattern
	hasScale
)

var macroblockTypes = [...]*codeTable{
	intraPicture: newCodeTable(map[string]int16{
		"1":  isIntra,
		"01": isIntra | hasScale,
	}),
	predictedPicture: newCodeTable(map[string]int16{
		"1":       hasForward | hasPattern,
		"01":      hasPattern,
		"001":     hasForward,
		"0001 1":  isIntra,
		"0001 0":  hasForward | hasPattern | hasScale,
		"0000 1":  hasPattern | hasScale,
		"0000 01": isIntra | hasScale,
	}),
	betweenPicture: newCodeTable(map[string]int16{
		"10":      hasForward | hasBackward,
		"11":      hasForward | hasBackward | hasPattern,
		"010":     hasBackward,
		"011":     hasBackward | hasPattern,
		"0010":    hasForward,
		"0011":    hasForward | hasPattern,
		"0001 1":  isIntra,
		"0001 0":  hasForward | hasBackward | hasPattern | hasScale,
		"0000 11": hasForward | hasPattern | hasScale,
		"0000 10": hasBackward | hasPattern | hasScale,
		"0000 01": isIntra | hasScale,
	}),
}

// patternCodes say which blocks are coded: the first is bit 5.
var patternCodes = newCodeTable(map[string]int16{
	"0101 1": 1, "0100 1": 2, "0011 01": 3, "1101": 4, "0010 111": 5,
	"0010 011": 6, "0001 1111": 7, "1100": 8, "0010 110": 9, "0010 010": 10,
	"0001 1110": 11, "1001 1": 12, "0001 1011": 13, "0001 0111": 14, "0001 0011": 15,
	"1011": 16, "0010 101": 17, "0010 001": 18, "0001 1101": 19, "1000 1": 20,
	"0001 1001": 21, "0001 0101": 22, "0001 0001": 23, "0011 11": 24, "0000 1111": 25,
	"0000 1101": 26, "0000 0001 1": 27, "0111 1": 28, "0000 1011": 29, "0000 0111": 30,
	"0000 0011 1": 31, "1010": 32, "0010 100": 33, "0010 000": 34, "0001 1100": 35,
	"0011 10": 36, "0000 1110": 37, "0000 1100": 38, "0000 0001 0": 39, "1000 0": 40,
	"0001 1000": 41, "0001 0100": 42, "0001 0000": 43, "0111 0": 44, "0000 1010": 45,
	"0000 0110": 46, "0000 0011 0": 47, "1001 0": 48, "0001 1010": 49, "0001 0110": 50,
	"0001 0010": 51, "0110 1": 52, "0000 1001": 53, "0000 0101": 54, "0000 0010 1": 55,
	"0110 0": 56, "0000 1000": 57, "0000 0100": 58, "0000 0010 0": 59, "111": 60,
	"0101 0": 61, "0100 0": 62, "0011 00": 63,
})

// motionCodes give the size of a vector's change. A sign follows all but 0.
var motionCodes = newCodeTable(map[string]int16{
	"1": 0, "01": 1, "001": 2, "0001": 3,
	"0000 11": 4, "0000 101": 5, "0000 100": 6, "0000 011": 7,
	"0000 0101 1": 8, "0000 0101 0": 9, "0000 0100 1": 10, "0000 0100 01": 11,
	"0000 0100 00": 12, "0000 0011 11": 13, "0000 0011 10": 14, "0000 0011 01": 15,
	"0000 0011 00": 16,
})

// lumaSizeCodes give the number of bits in the change of a luma block's mean.
var lumaSizeCodes = newCodeTable(map[string]int16{
	"100": 0, "00": 1, "01": 2, "101": 3, "110": 4,
	"1110": 5, "1111 0": 6, "1111 10": 7, "1111 110": 8,
})

// chromaSizeCodes do so for a chroma block.
var chromaSizeCodes = newCodeTable(map[string]int16{
	"00": 0, "01": 1, "10": 2, "110": 3, "1110": 4,
	"1111 0": 5, "1111 10": 6, "1111 110": 7, "1111 1110": 8,
})

// A coefficient's code stands for a run of zeros and a level, or for one of these.
const (
	endOfBlock        = badCode - 1
	coefficientEscape = badCode - 2 // the run and the level follow as numbers
)

func runLevel(run, level int16) int16 { return run<<8 | level }

// coefficientCodes are followed by the level's sign.
var coefficientCodes = newCodeTable(map[string]int16{
	"10": endOfBlock, "0000 01": coefficientEscape,
	"11": runLevel(0, 1), "0100": runLevel(0, 2),
	"0010 1": runLevel(0, 3), "0000 110": runLevel(0, 4),
	"0010 0110": runLevel(0, 5), "0010 0001": runLevel(0, 6),
	"0000 0010 10": runLevel(0, 7), "0000 0001 1101": runLevel(0, 8),
	"0000 0001 1000": runLevel(0, 9), "0000 0001 0011": runLevel(0, 10),
	"0000 0001 0000": runLevel(0, 11), "0000 0000 1101 0": runLevel(0, 12),
	"0000 0000 1100 1": runLevel(0, 13), "0000 0000 1100 0": runLevel(0, 14),
	"0000 0000 1011 1": runLevel(0, 15), "0000 0000 0111 11": runLevel(0, 16),
	"0000 0000 0111 10": runLevel(0, 17), "0000 0000 0111 01": runLevel(0, 18),
	"0000 0000 0111 00": runLevel(0, 19), "0000 0000 0110 11": runLevel(0, 20),
	"0000 0000 0110 10": runLevel(0, 21), "0000 0000 0110 01": runLevel(0, 22),
	"0000 0000 0110 00": runLevel(0, 23), "0000 0000 0101 11": runLevel(0, 24),
	"0000 0000 0101 10": runLevel(0, 25), "0000 0000 0101 01": runLevel(0, 26),
	"0000 0000 0101 00": runLevel(0, 27), "0000 0000 0100 11": runLevel(0, 28),
	"0000 0000 0100 10": runLevel(0, 29), "0000 0000 0100 01": runLevel(0, 30),
	"0000 0000 0100 00": runLevel(0, 31), "0000 0000 0011 000": runLevel(0, 32),
	"0000 0000 0010 111": runLevel(0, 33), "0000 0000 0010 110": runLevel(0, 34),
	"0000 0000 0010 101": runLevel(0, 35), "0000 0000 0010 100": runLevel(0, 36),
	"0000 0000 0010 011": runLevel(0, 37), "0000 0000 0010 010": runLevel(0, 38),
	"0000 0000 0010 001": runLevel(0, 39), "0000 0000 0010 000": runLevel(0, 40),
	"011": runLevel(1, 1), "0001 10": runLevel(1, 2),
	"0010 0101": runLevel(1, 3), "0000 0011 00": runLevel(1, 4),
	"0000 0001 1011": runLevel(1, 5), "0000 0000 1011 0": runLevel(1, 6),
	"0000 0000 1010 1": runLevel(1, 7), "0000 0000 0011 111": runLevel(1, 8),
	"0000 0000 0011 110": runLevel(1, 9), "0000 0000 0011 101": runLevel(1, 10),
	"0000 0000 0011 100": runLevel(1, 11), "0000 0000 0011 011": runLevel(1, 12),
	"0000 0000 0011 010": runLevel(1, 13), "0000 0000 0011 001": runLevel(1, 14),
	"0000 0000 0001 0011": runLevel(1, 15), "0000 0000 0001 0010": runLevel(1, 16),
	"0000 0000 0001 0001": runLevel(1, 17), "0000 0000 0001 0000": runLevel(1, 18),
	"0101": runLevel(2, 1), "0000 100": runLevel(2, 2),
	"0000 0010 11": runLevel(2, 3), "0000 0001 0100": runLevel(2, 4),
	"0000 0000 1010 0": runLevel(2, 5), "0011 1": runLevel(3, 1),
	"0010 0100": runLevel(3, 2), "0000 0001 1100": runLevel(3, 3),
	"0000 0000 1001 1": runLevel(3, 4), "0011 0": runLevel(4, 1),
	"0000 0011 11": runLevel(4, 2), "0000 0001 0010": runLevel(4, 3),
	"0001 11": runLevel(5, 1), "0000 0010 01": runLevel(5, 2),
	"0000 0000 1001 0": runLevel(5, 3), "0001 01": runLevel(6, 1),
	"0000 0001 1110": runLevel(6, 2), "0000 0000 0001 0100": runLevel(6, 3),
	"0001 00": runLevel(7, 1), "0000 0001 0101": runLevel(7, 2),
	"0000 111": runLevel(8, 1), "0000 0001 0001": runLevel(8, 2),
	"0000 101": runLevel(9, 1), "0000 0000 1000 1": runLevel(9, 2),
	"0010 0111": runLevel(10, 1), "0000 0000 1000 0": runLevel(10, 2),
	"0010 0011": runLevel(11, 1), "0000 0000 0001 1010": runLevel(11, 2),
	"0010 0010": runLevel(12, 1), "0000 0000 0001 1001": runLevel(12, 2),
	"0010 0000": runLevel(13, 1), "0000 0000 0001 1000": runLevel(13, 2),
	"0000 0011 10": runLevel(14, 1), "0000 0000 0001 0111": runLevel(14, 2),
	"0000 0011 01": runLevel(15, 1), "0000 0000 0001 0110": runLevel(15, 2),
	"0000 0010 00": runLevel(16, 1), "0000 0000 0001 0101": runLevel(16, 2),
	"0000 0001 1111": runLevel(17, 1), "0000 0001 1010": runLevel(18, 1),
	"0000 0001 1001": runLevel(19, 1), "0000 0001 0111": runLevel(20, 1),
	"0000 0001 0110": runLevel(21, 1), "0000 0000 1111 1": runLevel(22, 1),
	"0000 0000 1111 0": runLevel(23, 1), "0000 0000 1110 1": runLevel(24, 1),
	"0000 0000 1110 0": runLevel(25, 1), "0000 0000 1101 1": runLevel(26, 1),
	"0000 0000 0001 1111": runLevel(27, 1), "0000 0000 0001 1110": runLevel(28, 1),
	"0000 0000 0001 1101": runLevel(29, 1), "0000 0000 0001 1100": runLevel(30, 1),
	"0000 0000 0001 1011": runLevel(31, 1),
})
