package components

// Tile names a cell of a [TileMap]'s sheet, or a look of its palette, from 1 on.
// The tile 0 shows nothing.
type Tile uint16

// TileMap makes an object show a grid of tiles. Its [Surface]'s source rectangle
// is tile 1, and the others follow it in rows that end with the picture's width.
//
// A map costs by the tiles that are on the canvas. Copies of a TileMap share
// their Tiles, and a change to those is drawn without a further Set. Give each
// object tiles of its own. Tiles never take colour from their neighbours in the sheet.
//
// With a Palette, tile 1 shows its first look, and so on. The object still needs a
// Surface to be visible, but not that one's picture. To change a look, use Set or Edit.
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

// Panel draws an object's picture at any size, in nine slices: the corners keep
// their size, the edges stretch along their length, and the middle both ways. A
// panel that is too small for its borders shrinks them. A [TileMap] overrides it.
type Panel struct {
	W, H                     int32 // in pixels
	Left, Top, Right, Bottom int32 // the borders, in texels
}
