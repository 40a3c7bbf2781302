//go:build !nowindow

package display

import (
	"github.com/hajimehoshi/ebiten/v2"

	"example.com/maid/components"
)

// keyRows give each key its scan code. The codes run along the keyboard's rows.
var keyRows = []struct {
	first components.Key
	keys  []ebiten.Key
}{
	{0x01, []ebiten.Key{
		ebiten.KeyEscape, ebiten.KeyDigit1, ebiten.KeyDigit2, ebiten.KeyDigit3, ebiten.KeyDigit4,
		ebiten.KeyDigit5, ebiten.KeyDigit6, ebiten.KeyDigit7, ebiten.KeyDigit8, ebiten.KeyDigit9,
		ebiten.KeyDigit0, ebiten.KeyMinus, ebiten.KeyEqual, ebiten.KeyBackspace,
	}},
	{0x0f, []ebiten.Key{
		ebiten.KeyTab, ebiten.KeyQ, ebiten.KeyW, ebiten.KeyE, ebiten.KeyR, ebiten.KeyT, ebiten.KeyY,
		ebiten.KeyU, ebiten.KeyI, ebiten.KeyO, ebiten.KeyP, ebiten.KeyBracketLeft,
		ebiten.KeyBracketRight, ebiten.KeyEnter,
	}},
	{0x1d, []ebiten.Key{
		ebiten.KeyControlLeft, ebiten.KeyA, ebiten.KeyS, ebiten.KeyD, ebiten.KeyF, ebiten.KeyG,
		ebiten.KeyH, ebiten.KeyJ, ebiten.KeyK, ebiten.KeyL, ebiten.KeySemicolon, ebiten.KeyQuote,
		ebiten.KeyBackquote,
	}},
	{0x2a, []ebiten.Key{
		ebiten.KeyShiftLeft, ebiten.KeyBackslash, ebiten.KeyZ, ebiten.KeyX, ebiten.KeyC, ebiten.KeyV,
		ebiten.KeyB, ebiten.KeyN, ebiten.KeyM, ebiten.KeyComma, ebiten.KeyPeriod, ebiten.KeySlash,
		ebiten.KeyShiftRight, ebiten.KeyNumpadMultiply,
	}},
	{0x38, []ebiten.Key{
		ebiten.KeyAltLeft, ebiten.KeySpace, ebiten.KeyCapsLock, ebiten.KeyF1, ebiten.KeyF2,
		ebiten.KeyF3, ebiten.KeyF4, ebiten.KeyF5, ebiten.KeyF6, ebiten.KeyF7, ebiten.KeyF8,
		ebiten.KeyF9, ebiten.KeyF10,
	}},
	{0x47, []ebiten.Key{
		ebiten.KeyNumpad7, ebiten.KeyNumpad8, ebiten.KeyNumpad9, ebiten.KeyNumpadSubtract,
		ebiten.KeyNumpad4, ebiten.KeyNumpad5, ebiten.KeyNumpad6, ebiten.KeyNumpadAdd,
		ebiten.KeyNumpad1, ebiten.KeyNumpad2, ebiten.KeyNumpad3, ebiten.KeyNumpad0,
		ebiten.KeyNumpadDecimal,
	}},
	{0x9c, []ebiten.Key{ebiten.KeyNumpadEnter, ebiten.KeyControlRight}},
	{0xb5, []ebiten.Key{ebiten.KeyNumpadDivide}},
	{0xb8, []ebiten.Key{ebiten.KeyAltRight}},
	{0xc7, []ebiten.Key{ebiten.KeyHome, ebiten.KeyArrowUp, ebiten.KeyPageUp}},
	{0xcb, []ebiten.Key{ebiten.KeyArrowLeft}},
	{0xcd, []ebiten.Key{ebiten.KeyArrowRight}},
	{0xcf, []ebiten.Key{ebiten.KeyEnd, ebiten.KeyArrowDown, ebiten.KeyPageDown, ebiten.KeyInsert, ebiten.KeyDelete}},
}
