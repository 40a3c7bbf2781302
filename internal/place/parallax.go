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

// lagOf returns how far an object goes along with the view, before the camera moves it.
func (v *Scene) lagOf(l lag) vec {
	middle := v.world.Config.Size.Div(2)
	x, y := v.Camera.Unproject(middle)
	scroll := vec{x: x - float64(middle.X) - float64(l.Rest.X), y: y - float64(middle.Y) - float64(l.Rest.Y)}
	return scroll.times(vec{x: 1 - float64(l.X), y: 1 - float64(l.Y)})
}
