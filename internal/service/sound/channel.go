package sound

// channel plays one clip at a time. Whether it plays follows from the clock
// alone, so that mixing, or failing to, changes nothing that a script can see.
type channel struct {
	clip    *clip
	looping bool
	left    int64      // frames of the mix until a single pass ends; 0 if stopped
	source  *resampler // made when the first frame is mixed
}

// load stops the channel and gives it a clip, or none.
func (c *channel) load(clip *clip) { *c = channel{clip: clip} }

func (c *channel) stop() { c.load(c.clip) }

func (c *channel) start(looping bool) {
	if c.clip != nil {
		*c = channel{clip: c.clip, looping: looping, left: c.clip.length()}
	}
}

func (c *channel) playing() bool { return c.left > 0 }

// advance lets frames of the mix go by.
func (c *channel) advance(frames int) {
	if !c.looping {
		c.left = max(0, c.left-int64(frames))
	}
}

// unity is the gain that changes nothing.
const unity = 1 << 16

// wideFrame is a sum of frames, which may be louder than a Frame can be.
type wideFrame [2]int32

// mixInto adds the channel's next frames to sum, frame i at gain(i). Damage
// that decoding finds is reported once, and the rest of the clip is silent.
func (c *channel) mixInto(sum []wideFrame, pan int32, gain func(i int) int64) error {
	if !c.playing() {
		return nil
	}
	if !c.looping {
		sum = sum[:min(int64(len(sum)), c.left)]
	}
	if c.source == nil {
		c.source = newResampler(c.clip, c.looping)
	}
	left, right := panGain(pan), panGain(-pan)
	for i := range sum {
		frame, g := c.source.next(), gain(i)
		sum[i][0] += int32(int64(frame[0]) * (g * left / unity) / unity)
		sum[i][1] += int32(int64(frame[1]) * (g * right / unity) / unity)
	}
	return c.source.tape.takeError()
}

// resampler yields a clip's frames at the rate of the mix, by linear interpolation.
type resampler struct {
	tape     tape
	from, to Frame
	phase    int64 // how far the next frame lies between the two, out of Rate
}

func newResampler(c *clip, looping bool) *resampler {
	r := &resampler{tape: tape{clip: c, looping: looping, left: c.frames}}
	r.from, r.to = r.tape.next(), r.tape.next()
	return r
}

func (r *resampler) next() Frame {
	var frame Frame
	for side := range frame {
		from, to := int64(r.from[side]), int64(r.to[side])
		frame[side] = int16(from + (to-from)*r.phase/Rate)
	}
	for r.phase += r.tape.clip.rate; r.phase >= Rate; r.phase -= Rate {
		r.from, r.to = r.to, r.tape.next()
	}
	return frame
}

// batchSize is how many frames are decoded at a time.
const batchSize = 4096

// tape yields a clip's frames one by one, and then silence or the clip again.
type tape struct {
	clip    *clip
	looping bool

	decode decoder // nil at the clip's start
	left   int64   // frames of this pass that are not yet decoded
	batch  []Frame
	at     int
	err    error
}

func (t *tape) next() Frame {
	if t.at == len(t.batch) && !t.refill() {
		return Frame{}
	}
	t.at++
	return t.batch[t.at-1]
}

func (t *tape) refill() bool {
	switch {
	case t.left > 0:
	case !t.looping:
		return false
	case t.clip.frames <= batchSize: // the whole clip is at hand
		t.at = 0
		return true
	default:
		t.decode, t.left = nil, t.clip.frames
	}
	if t.batch == nil {
		t.batch = make([]Frame, min(batchSize, t.left))
	}
	t.batch, t.at = t.batch[:min(batchSize, t.left)], 0
	t.left -= int64(len(t.batch))
	if t.decode == nil {
		t.decode, t.err = t.clip.rewind()
	}
	if t.err == nil {
		t.err = t.decode(t.batch)
	}
	if t.err != nil {
		t.left, t.looping = 0, false
	}
	return true
}

func (t *tape) takeError() error {
	err := t.err
	t.err = nil
	return err
}
