package components

// Tile names a cell of a [TileMap]'s sheet, or a look of its palette, from 1 on.
// The tile 0 shows nothing.
type Tile uint16

// TileMap makes an object show a grid of tiles. Tile 1 is the Source of the object's [Surface], and
// the other tiles follow it in the picture, row by row. Only the tiles on the canvas take time to
// draw, and none takes colour from its neighbours in the picture.
//
// Copies of a TileMap share their Tiles. So you can keep the value in a variable and change its
// tiles there, and the next frame shows that. Do not give the same Tiles to two objects.
//
// With a Palette, tile 1 shows the first look, tile 2 the second, and so on. The object still needs
// a Surface, which may be empty. To change a look, go through the column's Set or Edit.
type TileMap struct {
	Columns int
	Tiles   []Tile // row by row
	Grid    Grid
	Palette []TileLook
}

// NewTileMap returns a map whose tiles are all 0.
func NewTileMap(columns, rows int) TileMap {
	return TileMap{Columns: columns, Tiles: make([]Tile, columns*rows)}
}

// Rows returns the number of whole rows.
func (m TileMap) Rows() int {
	if m.Columns <= 0 {
		return 0
	}
	return len(m.Tiles) / m.Columns
}

// At returns a tile, which is 0 outside the map.
func (m TileMap) At(column, row int) Tile {
	if !m.has(column, row) {
		return 0
	}
	return m.Tiles[row*m.Columns+column]
}

// Set changes a tile. It does nothing outside the map.
func (m TileMap) Set(column, row int, t Tile) {
	if m.has(column, row) {
		m.Tiles[row*m.Columns+column] = t
	}
}

func (m TileMap) has(column, row int) bool {
	return column >= 0 && column < m.Columns && row >= 0 && row < m.Rows()
}

// Panel draws an object's picture at any size, in nine slices. The corners keep their size, the
// edges stretch along their length, and the middle stretches both ways. If the panel is too small
// for its borders, they shrink. An object that also has a [TileMap] shows that instead.
type Panel struct {
	W, H                     int32 // in pixels
	Left, Top, Right, Bottom int32 // the borders, in texels
}
