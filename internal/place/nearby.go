package place

import (
	"math/bits"

	"example.com/maid/components"
)

// nearby finds the objects of one layer by where they lie. It is a hashed grid for each size of
// object, with squares that double from one to the next. An object is listed once, in the square
// of its top left corner, and reaches no further than the next square.
type nearby struct {
	bodies  []body
	buckets []int32 // the first body of each, or none
	counts  [sizes]int32
	// numbers has each object's place among the bodies. It is made when one is first looked
	// for, since a layer that all moves at once never needs it.
	numbers map[components.Handle]int32
	current bool
}

// body is an object as collisions see it.
type body struct {
	Area
	handle         components.Handle
	next, previous int32 // in its bucket
	square         square
	fixed          bool
	isArea         bool // it is no map, and is not turned
}

type square struct{ x, y, size int32 }

const (
	none       = -1
	leastShift = 3 // the smallest squares are 8 pixels wide
	sizes      = 29
)

// squareAt returns the one of a size that holds a point. Far points share the outermost.
func squareAt(x, y float64, size int32) square {
	shift := size + leastShift
	return square{int32(floor(x) >> shift), int32(floor(y) >> shift), size}
}

func (a *Area) square() square {
	side := max(floor(a.X1)-floor(a.X0), floor(a.Y1)-floor(a.Y0), 1)
	return squareAt(a.X0, a.Y0, int32(max(bits.Len(uint(side-1))-leastShift, 0)))
}

func (n *nearby) bucket(s square) *int32 {
	hash := uint32(s.x)*0x9e3779b1 + uint32(s.y)*0x85ebca77 + uint32(s.size)*0xc2b2ae3d
	return &n.buckets[uint64(hash)*uint64(len(n.buckets))>>32]
}

// linkAll lists the bodies anew.
func (n *nearby) linkAll() {
	count := 2*len(n.bodies) + 16
	n.buckets = append(n.buckets[:0], make([]int32, count)...)
	for i := range n.buckets {
		n.buckets[i] = none
	}
	clear(n.counts[:])
	for i := range n.bodies {
		n.link(int32(i))
	}
}

func (n *nearby) link(i int32) {
	b := &n.bodies[i]
	first := n.bucket(b.square)
	if b.previous, b.next = none, *first; b.next != none {
		n.bodies[b.next].previous = i
	}
	*first = i
	n.counts[b.square.size]++
}

func (n *nearby) unlink(i int32) {
	b := &n.bodies[i]
	if b.previous == none {
		*n.bucket(b.square) = b.next
	} else {
		n.bodies[b.previous].next = b.next
	}
	if b.next != none {
		n.bodies[b.next].previous = b.previous
	}
	n.counts[b.square.size]--
}

// put lists an object in place of what was known of it. Without has, it is left out.
func (n *nearby) put(b body, has bool) {
	if n.numbers == nil {
		n.numbers = make(map[components.Handle]int32, len(n.bodies))
	}
	if len(n.numbers) == 0 {
		for i := range n.bodies {
			n.numbers[n.bodies[i].handle] = int32(i)
		}
	}
	i, known := n.numbers[b.handle]
	switch {
	case known && has:
		n.unlink(i)
		n.bodies[i] = b
		n.link(i)
	case known:
		n.remove(i)
	case has:
		i = int32(len(n.bodies))
		n.bodies, n.numbers[b.handle] = append(n.bodies, b), i
		if len(n.bodies) > len(n.buckets) {
			n.linkAll()
		} else {
			n.link(i)
		}
	}
}

// remove fills the gap with the last body.
func (n *nearby) remove(i int32) {
	last := int32(len(n.bodies) - 1)
	n.unlink(i)
	delete(n.numbers, n.bodies[i].handle)
	if i != last {
		n.unlink(last)
		n.bodies[i], n.numbers[n.bodies[last].handle] = n.bodies[last], i
		n.link(i)
	}
	n.bodies = n.bodies[:last]
}

// each visits the bodies whose areas overlap one, in no set order.
func (n *nearby) each(a *Area, visit func(*body)) {
	var from, to [sizes]square
	squares := 0.0
	for size, count := range n.counts {
		if count > 0 {
			from[size], to[size] = squareAt(a.X0, a.Y0, int32(size)), squareAt(a.X1, a.Y1, int32(size))
			squares += float64(float64(to[size].x-from[size].x+2) * float64(to[size].y-from[size].y+2))
		}
	}
	if squares > float64(len(n.bodies)) {
		for i := range n.bodies {
			if b := &n.bodies[i]; b.overlaps(a) {
				visit(b)
			}
		}
		return
	}
	for size, count := range n.counts {
		for y := from[size].y - 1; count > 0 && y <= to[size].y; y++ {
			for x := from[size].x - 1; x <= to[size].x; x++ {
				n.eachIn(square{x, y, int32(size)}, a, visit)
			}
		}
	}
}

func (n *nearby) eachIn(s square, a *Area, visit func(*body)) {
	for i := *n.bucket(s); i != none; i = n.bodies[i].next {
		if b := &n.bodies[i]; b.square == s && b.overlaps(a) {
			visit(b)
		}
	}
}
