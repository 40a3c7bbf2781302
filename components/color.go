package components

import "fmt"

// RGB is a colour, as 0xRRGGBB.
type RGB uint32

// String returns the colour as #rrggbb.
func (c RGB) String() string { return fmt.Sprintf("#%06x", uint32(c)) }

// WithAlpha returns the colour with an opacity.
func (c RGB) WithAlpha(a uint8) ARGB { return ARGB(a)<<24 | ARGB(c&0xffffff) }

// ARGB is an opacity and a colour, as 0xAARRGGBB.
type ARGB uint32

// White is the opaque white that leaves a picture as it is.
const White ARGB = 0xffffffff

// Unpack returns the four channels.
func (c ARGB) Unpack() (a, r, g, b uint8) {
	return uint8(c >> 24), uint8(c >> 16), uint8(c >> 8), uint8(c)
}

// Alpha returns the opacity.
func (c ARGB) Alpha() uint8 { return uint8(c >> 24) }

// RGB returns the colour without its opacity.
func (c ARGB) RGB() RGB { return RGB(c & 0xffffff) }

// Colorkey is the colour, as 0xRRGGBB, that turns clear when a picture is
// loaded. A negative key is none, and 0 keys black.
type Colorkey int32

// NoColorkey keeps every texel.
const NoColorkey Colorkey = -1

// String returns the key as #rrggbb, or "none".
func (k Colorkey) String() string {
	if k < 0 {
		return "none"
	}
	return RGB(k & 0xffffff).String()
}

// Matches reports whether the key removes texels of exactly this colour.
func (k Colorkey) Matches(r, g, b uint8) bool {
	return k >= 0 && k&0xffffff == Colorkey(r)<<16|Colorkey(g)<<8|Colorkey(b)
}

// Mode says how an object's pixels combine with those below.
type Mode uint8

// The modes. Any other value acts as ModeNormal.
const (
	ModeNormal   Mode = iota
	ModeAdd           // lightens; black is invisible
	ModeCopy          // replaces the pixels of a target that has alpha; elsewhere it is normal
	ModeSubtract      // darkens
	// ModeMultiply multiplies the colours below by its own, as a map of light does:
	// white is invisible, and black gives black. It leaves the target's alpha as it
	// is. No script can choose it.
	ModeMultiply
)

// Color tints and fades an object: each texel is multiplied by ARGB. Mode says how the result is
// blended with what lies below.
type Color struct {
	ARGB ARGB
	Mode Mode
}
