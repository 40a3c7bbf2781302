package place

import "example.com/maid/components"

// lag is the Parallax that holds for an object, if any does.
type lag struct {
	components.Parallax
	has bool
}

func (c *Columns) lag(i int) lag {
	if c.parallaxes == nil {
		return lag{}
	}
	return lag{c.parallaxes[i], true}
}

// findScroll returns how far the point at the centre of the canvas is from where it is with no camera.
func (v *Scene) findScroll() vec {
	middle := v.world.Config.Size.Div(2)
	x, y := v.Camera.Unproject(middle)
	return vec{x: x - float64(middle.X), y: y - float64(middle.Y)}
}

// lagOf returns how far an object goes along with the view, before the camera moves it.
func (v *Scene) lagOf(l lag) vec {
	return v.scroll.minus(vecOf(l.Rest)).times(vec{x: 1 - float64(l.X), y: 1 - float64(l.Y)})
}
