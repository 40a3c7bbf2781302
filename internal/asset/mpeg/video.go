package mpeg

import (
	"cmp"
	"errors"
	"image"
)

// A reference (I or P) is stored ahead of the B pictures that are shown before it:
//
//	number in the track   0  1  2  3  4  5  6
//	stored                I0 P3 B1 B2 I6 B4 B5
//
// So frame n is picture n+1 if that is no reference, and else the last reference up to n.

// keyPicture is an I picture, from which decoding can start.
type keyPicture struct {
	number   int64
	offset   int64
	sequence sequence
}

// clip is a run of pictures of one size and rate, from an I picture on.
type clip struct {
	track       *track
	size        image.Point
	rate        Rate
	frames      int64
	keyPictures index[keyPicture] // by frame number
	start       moment

	key *keyPicture // while scanning, until the next reference tells which frame it is
}

// scanVideo cuts a part's pictures into clips, and finds where the part ends.
func (m *Movie) scanVideo(p *part) error {
	pictures := newPictureReader(&p.video)
	pictures.track.joins = new(joinFinder)
	var c *clip
	for next, ok := pictures.next(); ok; next, ok = pictures.next() {
		s := &pictures.sequence
		if c != nil && (s.size != c.size || s.rate != c.rate) {
			c = nil
		}
		if c == nil && next.kind == intraPicture {
			if len(m.clips)+len(p.clips) == maxClips {
				pictures.damage = errTooManyClips
				break
			}
			c = &clip{track: &p.video, size: s.size, rate: s.rate}
			p.clips = append(p.clips, c)
		}
		if c != nil {
			c.add(next, s)
		}
	}
	damage := cmp.Or(pictures.track.damage, pictures.damage)
	if len(p.clips) == 0 {
		return cmp.Or(damage, errors.New("the movie has no picture"))
	}
	for _, c := range p.clips {
		c.noteKey()
	}
	m.clips = append(m.clips, p.clips...)
	m.noteDamage(damage)
	return nil
}

// add counts a picture, and notes where decoding can start.
func (c *clip) add(p picture, s *sequence) {
	if p.kind.isReference() {
		c.noteKey()
	}
	if p.kind == intraPicture {
		c.key = &keyPicture{number: c.frames, offset: p.offset, sequence: *s}
	}
	c.frames++
}

func (c *clip) noteKey() {
	if c.key != nil {
		c.keyPictures.add(c.frames-1, *c.key)
		c.key = nil
	}
}

// clipDecoder decodes a clip's frames. It is fastest when they are asked for in order.
type clipDecoder struct {
	clip     *clip
	pictures *pictureReader
	decoder  pictureDecoder

	next       picture // read, but not decoded
	nextNumber int64
	ended      bool // there is no next

	older, newer *Frame // the last two references
	spare        *Frame

	shown       *Frame // nil at first
	shownNumber int64
}

func newClipDecoder(c *clip) *clipDecoder {
	return &clipDecoder{
		clip:     c,
		pictures: newPictureReader(c.track),
		older:    newFrame(c.size),
		newer:    newFrame(c.size),
		spare:    newFrame(c.size),
	}
}

// frame returns one of the clip's frames, which lasts until the next call.
func (v *clipDecoder) frame(n int64) *Frame {
	if v.shown != nil && n == v.shownNumber {
		return v.shown
	}
	keyIsNearer := v.clip.keyPictures.before(n).place.number > v.nextNumber
	if v.shown == nil || n < v.shownNumber || keyIsNearer {
		v.seek(n)
	}
	for !v.ended && v.nextNumber <= n {
		v.pass()
	}
	switch {
	case v.ended || v.next.kind.isReference():
		v.shown = v.newer
	case v.next.kind == betweenPicture:
		v.decoder.decode(v.spare, &v.next, &v.pictures.sequence, v.older, v.newer)
		v.shown = v.spare
	default:
		substitute := *v.older
		substitute.Damaged = true
		v.shown = &substitute
	}
	v.shownNumber = n
	return v.shown
}

// seek decodes a key picture from which frame n follows. The holes of a damaged
// one would be filled from earlier frames, so only the first of all may have any.
func (v *clipDecoder) seek(n int64) {
	for {
		key := v.clip.keyPictures.before(n)
		v.pictures.seek(key.place)
		v.nextNumber = key.place.number - 1
		v.readNext()
		v.newer.clear()
		v.pass()
		if !v.newer.Damaged || key.place.number == 0 {
			return
		}
		v.clip.keyPictures.remove(key.key)
	}
}

// pass moves past the next picture, and decodes it if others depend on it.
func (v *clipDecoder) pass() {
	if v.next.kind.isReference() {
		v.older, v.newer = v.newer, v.older
		v.decoder.decode(v.newer, &v.next, &v.pictures.sequence, v.older, nil)
	}
	v.readNext()
}

func (v *clipDecoder) readNext() {
	next, ok := v.pictures.next()
	v.nextNumber++
	v.next, v.ended = next, !ok || v.nextNumber >= v.clip.frames
}
