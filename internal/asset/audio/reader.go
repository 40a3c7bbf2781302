package audio

import (
	"cmp"
	"fmt"
	"slices"
)

// Reader gives a clip's samples at any rate and from any place. It is quickest
// when each read goes on from the last.
type Reader struct {
	clip   *File
	decode decoder
	filter *filter
	// Two blocks are kept, so that a short loop across their seam is decoded only once.
	latest, earlier block
	// heard is the samples that were last filtered, with the loop written out. The next read starts among
	// them, and going back for them instead could make a decoder start afresh.
	heard  block
	loop   span  // that heard follows
	damage error // of the blocks that the latest Read has touched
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
// that rate. After its end the clip is silent, or loops.
// A damaged block is silent too, and is an error whenever it is read.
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
	if !r.filter.converts(r.clip.rate, rate) {
		r.filter = filterFor(r.clip.rate, rate)
	}
	if r.damage != nil || loop != r.loop { // damage has to be met again to be told again
		r.heard.samples, r.loop, r.damage = r.heard.samples[:0], loop, nil
	}
	f := r.filter
	for stretch := range slices.Chunk(dst, plainBlock) {
		place, part := position*f.from/rate, position*f.from%rate // how far on from place, out of rate
		position += int64(len(stretch))
		near := r.hear(span{place + 1 - f.reach, (position-1)*f.from/rate + 1 + f.reach})
		for i := range stretch {
			for ; part >= rate; part -= rate {
				near = near[1:]
			}
			stretch[i] = f.at(near, part)
			part += f.from
		}
	}
	if r.clip.loss == nil && r.damage != nil {
		return fmt.Errorf("part of the sound is silent: %w", r.damage)
	}
	return r.clip.loss
}

// hear returns the samples at some places, and maybe a few more.
func (r *Reader) hear(places span) []Sample {
	samples := r.heard.samples[:0]
	if r.heard.holds(places.start) {
		samples = append(samples, r.heard.samples[places.start-r.heard.start:]...)
	}
	for place := places.start + int64(len(samples)); place < places.end; place++ {
		samples = append(samples, r.sampleAt(place))
	}
	r.heard = block{start: places.start, samples: samples}
	return samples
}

func (r *Reader) sampleAt(place int64) Sample {
	if loop := r.loop; place >= loop.end && loop.start < loop.end {
		place = loop.start + (place-loop.end)%(loop.end-loop.start)
	}
	if place < 0 || place >= r.loop.end {
		return Sample{}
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
