package surface

import (
	"image"

	"example.com/maid/components"
)

// bakeColorkey clears the texels of the key's colour. Each takes the mean colour
// of its unkeyed neighbours, so that filtering never shows the key.
func bakeColorkey(m *image.NRGBA, key components.Colorkey) {
	if key < 0 {
		return
	}
	w, h := m.Rect.Dx(), m.Rect.Dy()
	// Which texels of three rows are unkeyed, with a keyed border on each side.
	above, here, below := make([]bool, w+2), make([]bool, w+2), make([]bool, w+2)
	mark := func(kept []bool, y int) {
		clear(kept)
		for x := 0; x < w && y < h; x++ {
			t := m.Pix[m.PixOffset(x, y):]
			kept[x+1] = !key.Matches(t[0], t[1], t[2])
		}
	}
	mark(below, 0)
	for y := range h {
		above, here, below = here, below, above
		mark(below, y+1)
		for x := range w {
			if here[x+1] {
				continue
			}
			var r, g, b, n int
			for dy, kept := range [3][]bool{above, here, below} {
				for dx, isKept := range kept[x : x+3] {
					if isKept {
						t := m.Pix[m.PixOffset(x+dx-1, y+dy-1):]
						r, g, b, n = r+int(t[0]), g+int(t[1]), b+int(t[2]), n+1
					}
				}
			}
			if n > 1 {
				r, g, b = r/n, g/n, b/n
			}
			*(*[4]byte)(m.Pix[m.PixOffset(x, y):]) = [4]byte{byte(r), byte(g), byte(b), 0}
		}
	}
}
