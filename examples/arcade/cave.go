package main

import (
	"math/rand/v2"

	"example.com/maid/components"
)

const (
	tileSide   = 32
	caveRows   = height / tileSide
	caveLength = 860 // in tiles
)

// Cave has, for each line between two columns of tiles, the last corner of a tile
// that is in the roof and the first that is in the floor.
type Cave struct{ Roof, Floor [caveLength + 1]int }

// dig makes a cave that winds, and narrows toward its end.
func (c *Cave) dig(random *rand.Rand) {
	roof, floor := 1, caveRows-1
	wantedRoof, wantedFloor := roof, floor
	for i := range c.Roof {
		if i > 30 && i%7 == 0 {
			gap := 14 - 5*i/caveLength - random.IntN(3)
			wantedRoof = 1 + random.IntN(caveRows-1-gap)
			wantedFloor = wantedRoof + gap
		}
		roof += min(max(wantedRoof-roof, -1), 1)
		floor += min(max(wantedFloor-floor, -1), 1)
		c.Roof[i], c.Floor[i] = roof, floor
	}
}

// tiles returns the cave's map. A tile's number has a bit for each corner in the rock.
func (c *Cave) tiles() components.TileMap {
	solid := func(column, row int) components.Tile {
		if row <= c.Roof[column] || row >= c.Floor[column] {
			return 1
		}
		return 0
	}
	m := components.NewTileMap(caveLength, caveRows+2) // with a row above and below, for when the view shakes
	for x := range caveLength {
		for y := -1; y <= caveRows; y++ {
			m.Set(x, y+1, solid(x, y)|solid(x+1, y)<<1|solid(x, y+1)<<2|solid(x+1, y+1)<<3)
		}
	}
	return m
}

// opening returns the heights of the roof and the floor at some x.
func (c *Cave) opening(x float32) (top, bottom float32) {
	along := min(max(int(x), 0), caveLength*tileSide-1)
	i, past := along/tileSide, along%tileSide
	between := func(a, b int) float32 { return float32(a*(tileSide-past) + b*past) }
	return between(c.Roof[i], c.Roof[i+1]) + tileSide/2, between(c.Floor[i], c.Floor[i+1]) - tileSide/2
}

func (c *Cave) isRock(at Transform) bool {
	top, bottom := c.opening(at.X)
	return at.Y < top || at.Y > bottom
}
