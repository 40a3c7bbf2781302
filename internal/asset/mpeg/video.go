package mpeg

import (
	"cmp"
	"errors"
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

// scanVideo counts the pictures from the first I picture on, and notes where to start.
func (m *Movie) scanVideo() error {
	pictures := newPictureReader(&m.video)
	var key *keyPicture // until the next reference tells which frame it is
	noteKey := func() {
		if key != nil {
			m.keyPictures.add(m.Frames-1, *key)
			key = nil
		}
	}
	for p, ok := pictures.next(); ok; p, ok = pictures.next() {
		if p.kind.isReference() {
			noteKey()
		}
		if p.kind == intraPicture {
			key = &keyPicture{number: m.Frames, offset: p.offset, sequence: pictures.sequence}
		}
		if m.Frames > 0 || key != nil {
			m.Frames++
		}
	}
	noteKey()
	m.noteDamage(pictures.track.damage, pictures.damage)
	if m.Frames == 0 {
		return cmp.Or(m.Damage, errors.New("the movie has no picture"))
	}
	first := m.keyPictures.before(0).place.sequence
	m.Size, m.FrameRate = first.size, first.rate
	return nil
}

// Video decodes a movie's frames. It is fastest when they are asked for in order.
type Video struct {
	movie    *Movie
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

// NewVideo returns a decoder with a position of its own.
func (m *Movie) NewVideo() *Video {
	return &Video{
		movie:    m,
		pictures: newPictureReader(&m.video),
		older:    newFrame(m.Size),
		newer:    newFrame(m.Size),
		spare:    newFrame(m.Size),
	}
}

// Frame returns frame n, counting from 0, or the nearest that there is. It
// lasts until the next call.
func (v *Video) Frame(n int64) *Frame {
	n = min(max(n, 0), v.movie.Frames-1)
	if v.shown != nil && n == v.shownNumber {
		return v.shown
	}
	keyIsNearer := v.movie.keyPictures.before(n).place.number > v.nextNumber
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
func (v *Video) seek(n int64) {
	for {
		key := v.movie.keyPictures.before(n)
		v.pictures.seek(key.place)
		v.nextNumber = key.place.number - 1
		v.readNext()
		v.newer.clear()
		v.pass()
		if !v.newer.Damaged || key.place.number == 0 {
			return
		}
		v.movie.keyPictures.remove(key.key)
	}
}

// pass moves past the next picture, and decodes it if others depend on it.
func (v *Video) pass() {
	if v.next.kind.isReference() {
		v.older, v.newer = v.newer, v.older
		v.decoder.decode(v.newer, &v.next, &v.pictures.sequence, v.older, nil)
	}
	v.readNext()
}

func (v *Video) readNext() {
	next, ok := v.pictures.next()
	v.next, v.ended = next, !ok
	v.nextNumber++
}
