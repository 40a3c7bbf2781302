package components

// Grid says how the cells of a [TileMap] are laid out. By default they are rectangles, each as
// large as the Source of the map's [Surface]. The map's [Transform] places the corner of the box
// around all cells.
type Grid struct {
	Kind GridKind
	W, H int32 // of the box around one cell; 0 or less is the source rectangle's

	// Side turns the diamonds of a staggered grid into hexagons. It is the length of their two upright
	// sides, or with staggered columns of their two level sides.
	Side int32
	// Even shifts the even rows or columns of a staggered grid, instead of the odd ones.
	Even bool

	// These reverse the order in which an orthogonal grid draws tiles that overlap.
	RightToLeft, BottomToTop bool
	// These repeat the columns or the rows without end, in both directions.
	RepeatX, RepeatY bool
}

// GridKind is the shape and the arrangement of a [Grid]'s cells.
type GridKind uint8

// The kinds. Any other value acts as GridOrthogonal.
const (
	GridOrthogonal       GridKind = iota // rectangles
	GridIsometric                        // diamonds; columns count down to the right, and rows down to the left
	GridStaggeredRows                    // every other row is shifted right by half a cell
	GridStaggeredColumns                 // every other column is shifted down by half a cell
)

// TileLook is what one [Tile] of a palette shows. Its picture stands on the bottom-left
// corner of the box around its cell, and may be larger than that.
type TileLook struct {
	Slot   Slot
	Source Rect  // nothing shows unless all of it is within the slot's picture
	X, Y   int16 // shift the picture
	W, H   int16 // scale it to a size, if they are above 0
	Flip   Flip
	// Degrees turns the flipped picture clockwise about its centre. After a quarter
	// turn either way, it stands on the cell's corner again.
	Degrees int16

	// To animate a tile, set Frames. It then shows that many looks of the palette in turn, starting
	// with First, and each for its own Duration. The cycle begins at time 0.
	First    Tile
	Frames   uint16
	Duration Millis
}
