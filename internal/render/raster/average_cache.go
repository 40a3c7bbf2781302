package raster

// means is a worker's cache of averaged blocks, which spares a picture that stands
// still up to 4,096 taps for each pixel in each frame. When it is full, it starts over.
type means struct {
	places [2 * maxMeans]uint16 // in all, plus 1, by hash
	all    [maxMeans]mean       // in the order of drawing, which the next frame is likely to follow
	count  int
}

// maxMeans is a quarter of a million pixels, in 3.5 MB.
const maxMeans = 1 << 15

type mean struct {
	key    meanKey
	texels [blockBytes]byte
}

// meanKey is all that the texels of a block depend on.
type meanKey struct {
	u, v                       fixed
	uPerX, uPerY, vPerX, vPerY fixed
	edition                    uint64
	corner                     int // tells apart the views of one picture
	w, h                       int32
	across, down, lanes        uint8
}

func (k *meanKey) aimAt(b *block) { k.u, k.v, k.lanes = b.u, b.v, b.lanes }

// place returns where a key is listed, or would be.
func (c *means) place(k *meanKey) *uint16 {
	hash := k.edition<<8 | uint64(k.lanes)
	for _, n := range [...]fixed{k.u, k.v, fixed(k.corner), k.uPerX + k.vPerX<<20} {
		hash = scatter(hash + uint64(n))
	}
	for at := uint16(hash >> 48); ; at++ {
		if place := &c.places[at]; *place == 0 || c.all[*place-1].key == *k {
			return place
		}
	}
}

func (c *means) find(k *meanKey) *[blockBytes]byte {
	if place := *c.place(k); place != 0 {
		return &c.all[place-1].texels
	}
	return nil
}

func (c *means) add(k *meanKey, texels []byte) {
	if c.count == maxMeans {
		clear(c.places[:])
		c.count = 0
	}
	c.all[c.count] = mean{*k, [blockBytes]byte(texels)}
	c.count++
	*c.place(k) = uint16(c.count)
}
