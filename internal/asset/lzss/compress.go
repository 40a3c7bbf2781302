package lzss

// Compress returns a stream that Expand turns back into data.
func Compress(data []byte) []byte {
	out := make([]byte, 0, len(data)/2)
	finder := &matchFinder{data: data}
	flagsAt := 0
	for at, item := 0, 0; at < len(data); item = (item + 1) % 8 {
		if item == 0 {
			flagsAt = len(out)
			out = append(out, 0)
		}
		from, length := finder.longest(at)
		if length < minMatch {
			length = 1
			out[flagsAt] |= 1 << item
			out = append(out, data[at])
		} else {
			position := (ringStart + from) % ringSize
			out = append(out, byte(position), byte(position>>8<<4|(length-minMatch)))
		}
		for range length {
			finder.remember(at)
			at++
		}
	}
	return out
}

const (
	hashBits = 13
	maxTries = 32 // earlier places compared for each match
)

// matchFinder chains the places that start with the same three bytes. A link is
// a place plus one, so that zero ends a chain.
type matchFinder struct {
	data   []byte
	newest [1 << hashBits]int
	before [ringSize]int
}

func (f *matchFinder) chain(at int) *int {
	three := uint32(f.data[at]) | uint32(f.data[at+1])<<8 | uint32(f.data[at+2])<<16
	return &f.newest[three*2654435761>>(32-hashBits)]
}

func (f *matchFinder) remember(at int) {
	if at+minMatch <= len(f.data) {
		newest := f.chain(at)
		f.before[at%ringSize], *newest = *newest, at+1
	}
}

func (f *matchFinder) longest(at int) (from, length int) {
	wanted := f.data[at:min(at+maxMatch, len(f.data))]
	if len(wanted) < minMatch {
		return 0, 0
	}
	place := *f.chain(at) - 1
	for tries := maxTries; tries > 0 && place >= 0 && at-place < ringSize && length < len(wanted); tries-- {
		same := 0
		for same < len(wanted) && f.data[place+same] == wanted[same] {
			same++
		}
		if same > length {
			from, length = place, same
		}
		place = f.before[place%ringSize] - 1
	}
	return from, length
}
