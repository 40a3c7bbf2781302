package audio

// crc is a checksum that takes the highest bit first, as those of hash/crc32 do not.
type crc struct {
	width int
	table [256]uint32 // with the sum in the top bits
}

var (
	oggPageCRC    = newCRC(32, 0x04c11db7)
	flacHeaderCRC = newCRC(8, 0x07)
	flacFrameCRC  = newCRC(16, 0x8005)
)

func newCRC(width int, polynomial uint32) *crc {
	c := &crc{width: width}
	for i := range c.table {
		sum := uint32(i) << 24
		for range 8 {
			sum = sum<<1 ^ sum>>31*(polynomial<<(32-width))
		}
		c.table[i] = sum
	}
	return c
}

func (c *crc) of(pieces ...[]byte) uint32 {
	var sum uint32
	for _, piece := range pieces {
		for _, b := range piece {
			sum = sum<<8 ^ c.table[byte(sum>>24)^b]
		}
	}
	return sum >> (32 - c.width)
}
