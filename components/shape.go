package components

// Shape makes an object show a line, a rectangle, a circle or a polygon.
type Shape struct{}
