package picture

import "encoding/binary"

// adler is the Adler-32 checksum of some bytes. Unlike that of hash/adler32, it
// can be joined with that of the bytes that follow.
type adler struct{ sum, sumOfSums, length uint64 } // without the checksum's initial 1

const adlerModulus = 65521

func adlerOf(data []byte) (a adler) {
	// Multiplying four 16-bit lanes by four weights leaves their weighted sum in the top lane.
	const (
		lowBytes             = 0x00ff_00ff_00ff_00ff
		ones                 = 0x0001_0001_0001_0001
		evenWeights          = 0x0008_0006_0004_0002
		oddWeights           = 0x0007_0005_0003_0001
		bytesBeforeOverflows = 1 << 20
	)
	for len(data) > 0 {
		part := data[:min(len(data), bytesBeforeOverflows)]
		data = data[len(part):]
		var sum, sumOfSums uint64
		length := uint64(len(part))
		for ; len(part) >= 8; part = part[8:] {
			word := binary.LittleEndian.Uint64(part)
			evens, odds := word&lowBytes, word>>8&lowBytes
			sumOfSums += 8*sum + (evens*evenWeights+odds*oddWeights)>>48
			sum += (evens + odds) * ones >> 48
		}
		for _, b := range part {
			sum += uint64(b)
			sumOfSums += sum
		}
		a = a.then(adler{sum, sumOfSums, length})
	}
	return a
}

func (a adler) then(b adler) adler {
	return adler{
		sum:       (a.sum + b.sum) % adlerModulus,
		sumOfSums: (a.sumOfSums + a.sum*b.length + b.sumOfSums) % adlerModulus,
		length:    (a.length + b.length) % adlerModulus,
	}
}

func (a adler) value() uint32 {
	return uint32((a.sumOfSums+a.length)%adlerModulus<<16 | (a.sum+1)%adlerModulus)
}
