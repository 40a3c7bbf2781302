package main

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
)

const (
	columns, rows = 48, 36
	side          = 16 * dot
	mirrored      = 1 << 31 // Tiled's flag on a tile
)

// The tiles of props.png follow those of the ground.
const (
	tree = groundTiles + iota + 1
	rock
	lamp
)

const document = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="%[1]d" height="%[2]d" tilewidth="32" tileheight="32">
 <tileset firstgid="1" name="ground" tilewidth="32" tileheight="32" tilecount="7" columns="7">
  <image source="ground.png" width="224" height="32"/>
  <tile id="4"><animation><frame tileid="4" duration="600"/><frame tileid="5" duration="600"/></animation></tile>
 </tileset>
 <tileset firstgid="8" name="props" tilewidth="64" tileheight="96" tilecount="3" columns="3" objectalignment="bottom">
  <image source="props.png" width="192" height="96"/>
 </tileset>
 <layer id="1" name="ground" width="%[1]d" height="%[2]d">
  <data encoding="csv">
%[3]s
  </data>
 </layer>
 <layer id="2" name="water" width="%[1]d" height="%[2]d">
  <data encoding="csv">
%[4]s
  </data>
 </layer>
 <objectgroup id="3" name="things">
%[5]s </objectgroup>
</map>
`

func isPath(x, y int) bool {
	return math.Abs(float64(y)-18-3*math.Sin(float64(x-24)/5)) < 1.1 ||
		math.Abs(float64(x)-24-3*math.Sin(float64(y-18)/4)) < 1.1
}

// isWater holds for two ponds, and for the moat that keeps everybody on the map.
func isWater(x, y int) bool {
	pond := func(cx, cy int, radius float64) bool { return math.Hypot(float64(x-cx)/1.5, float64(y-cy)) < radius }
	return x < 1 || y < 1 || x >= columns-1 || y >= rows-1 || pond(33, 14, 2.8) || pond(11, 27, 3.8)
}

func csv(tileAt func(x, y int) uint32) string {
	var lines []string
	for y := range rows {
		var cells []string
		for x := range columns {
			cells = append(cells, strconv.FormatUint(uint64(tileAt(x, y)), 10))
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return strings.Join(lines, ",\n")
}

func grove() string {
	random := rand.New(rand.NewPCG(4, 4))
	land := csv(func(x, y int) uint32 {
		if isPath(x, y) {
			return path | mirrored*random.Uint32N(2)
		}
		return [...]uint32{grass, grass, grass, grass, grass, tuft, tuft, flowers}[random.IntN(8)] | mirrored*random.Uint32N(2)
	})
	ponds := csv(func(x, y int) uint32 {
		switch {
		case !isWater(x, y):
			return 0
		case !isWater(x, y-1):
			return shore
		}
		return water | mirrored*random.Uint32N(2)
	})
	return fmt.Sprintf(document, columns, rows, land, ponds, things(random))
}

func things(random *rand.Rand) string {
	var out strings.Builder
	var taken []image.Point
	put := func(class string, tile int, cell image.Point) {
		taken = append(taken, cell)
		fmt.Fprintf(&out, `  <object id="%d" type=%q x="%d" y="%d"`, len(taken), class, cell.X*side+side/2, cell.Y*side+side*3/4)
		if tile == 0 {
			out.WriteString("><point/></object>\n")
		} else {
			fmt.Fprintf(&out, " gid=\"%d\" width=\"64\" height=\"96\"/>\n", tile)
		}
	}
	isFree := func(cell image.Point) bool {
		for _, other := range taken {
			if d := cell.Sub(other); d.X*d.X+d.Y*d.Y < 4 {
				return false
			}
		}
		return !isWater(cell.X, cell.Y) && !isPath(cell.X, cell.Y)
	}
	scatter := func(class string, tile, count int) {
		for count > 0 {
			if cell := image.Pt(2+random.IntN(columns-4), 3+random.IntN(rows-5)); isFree(cell) {
				put(class, tile, cell)
				count--
			}
		}
	}
	put("hero", 0, image.Pt(24, 18))
	put("lamp", lamp, image.Pt(21, 19))
	put("spark", 0, image.Pt(28, 20))
	put("slime", 0, image.Pt(32, 21))
	scatter("lamp", lamp, 6)
	scatter("spark", 0, 9)
	scatter("slime", 0, 11)
	scatter("tree", tree, 110)
	scatter("rock", rock, 25)
	return out.String()
}
