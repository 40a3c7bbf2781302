package audio

import "cmp"

// Reader gives a clip's samples at any rate and from any place. It is quickest
// when each read goes on from the last.
type Reader struct {
	clip   *File
	decode decoder
	// Two blocks are kept, since interpolating looks across their seam.
	latest, earlier block
	damage          error // of the blocks that the running Read has touched
}

// block is a stretch of decoded samples.
type block struct {
	start   int64
	samples []Sample
	damage  error
}

func (b *block) holds(place int64) bool {
	return place >= b.start && place-b.start < int64(len(b.samples))
}

// NewReader returns a reader of the clip.
func (c *File) NewReader() *Reader { return &Reader{clip: c, decode: c.newDecoder()} }

// Read fills dst with the sound at some rate, from a position that counts at
// that rate, by linear interpolation. After its end the clip is silent, or
// loops. A damaged block is silent too, and is an error whenever it is read.
// If part of the file is missing, every read tells so, and gives what is there.
func (r *Reader) Read(dst []Sample, position, rate int64, loop bool) error {
	if !loop {
		return r.read(dst, position, rate, span{r.clip.length, r.clip.length})
	}
	return r.read(dst, position, rate, span{0, r.clip.length})
}

// ReadTaggedLoop is Read for a loop that follows the tags LOOPSTART, LOOPLENGTH and LOOPEND.
func (r *Reader) ReadTaggedLoop(dst []Sample, position, rate int64) error {
	return r.read(dst, position, rate, span{r.clip.loop.start, cmp.Or(r.clip.loop.end, r.clip.length)})
}

// read plays up to the end of a loop, and then repeats that. An empty one is silent.
func (r *Reader) read(dst []Sample, position, rate int64, loop span) error {
	r.damage = r.clip.loss
	place := position * r.clip.rate / rate
	phase := position * r.clip.rate % rate // how far on from place, out of rate
	from, to := r.sampleAt(place, loop), r.sampleAt(place+1, loop)
	for i := range dst {
		for ; phase >= rate; phase -= rate {
			place++
			from, to = to, r.sampleAt(place+1, loop)
		}
		dst[i] = from
		if phase > 0 {
			dst[i] = Sample{between(from[0], to[0], phase, rate), between(from[1], to[1], phase, rate)}
		}
		phase += r.clip.rate
	}
	return r.damage
}

func between(from, to int16, part, whole int64) int16 {
	return int16(int64(from) + (int64(to)-int64(from))*part/whole)
}

func (r *Reader) sampleAt(place int64, loop span) Sample {
	if place >= loop.end {
		if loop.start == loop.end {
			return Sample{}
		}
		place = loop.start + (place-loop.end)%(loop.end-loop.start)
	}
	if !r.latest.holds(place) {
		r.latest, r.earlier = r.earlier, r.latest
		if !r.latest.holds(place) {
			r.load(place)
		}
	}
	if r.damage == nil {
		r.damage = r.latest.damage
	}
	return r.latest.samples[place-r.latest.start]
}

// load makes the block that holds a place the latest.
func (r *Reader) load(place int64) {
	bounds, b := r.clip.bounds, &r.latest
	i := stretchAt(bounds, place)
	b.start = bounds[i]
	b.samples = append(b.samples[:0], make([]Sample, bounds[i+1]-b.start)...)
	b.damage = r.decodeSafely(i, b.samples)
	if b.damage != nil {
		clear(b.samples)
	}
}

func (r *Reader) decodeSafely(block int, dst []Sample) (err error) {
	defer containPanic(&err)
	return r.decode(block, dst)
}
