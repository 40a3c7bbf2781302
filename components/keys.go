package components

// Control is a [Key] or a [Button].
type Control interface{ isControl() }

func (Key) isControl()    {}
func (Button) isControl() {}

// The other letters, by their places on a US keyboard.
const (
	KeyQ, KeyW, KeyE, KeyR, KeyT Key = 0x10, 0x11, 0x12, 0x13, 0x14
	KeyY, KeyU, KeyI, KeyO, KeyP Key = 0x15, 0x16, 0x17, 0x18, 0x19
	KeyA, KeyS, KeyD, KeyF, KeyG Key = 0x1e, 0x1f, 0x20, 0x21, 0x22
	KeyH, KeyJ, KeyK, KeyL       Key = 0x23, 0x24, 0x25, 0x26
	KeyV, KeyB, KeyN, KeyM       Key = 0x2f, 0x30, 0x31, 0x32
)

// The digits above the letters.
const (
	Key1 Key = iota + 0x02
	Key2
	Key3
	Key4
	Key5
	Key6
	Key7
	Key8
	Key9
	Key0
)

// Punctuation.
const (
	KeyMinus         Key = 0x0c
	KeyEqual         Key = 0x0d
	KeyLeftBracket   Key = 0x1a
	KeyRightBracket  Key = 0x1b
	KeySemicolon     Key = 0x27
	KeyQuote         Key = 0x28
	KeyBackquote     Key = 0x29
	KeyBackslash     Key = 0x2b
	KeyComma         Key = 0x33
	KeyPeriod        Key = 0x34
	KeySlash         Key = 0x35
	KeyIntlBackslash Key = 0x56 // beside the left Shift, on keyboards that have one there
)

// The function keys. A window keeps some for itself, unless its options turn the developer's keys off.
const (
	KeyF1, KeyF2, KeyF3, KeyF4     Key = 0x3b, 0x3c, 0x3d, 0x3e
	KeyF5, KeyF6, KeyF7, KeyF8     Key = 0x3f, 0x40, 0x41, 0x42
	KeyF9, KeyF10, KeyF11, KeyF12  Key = 0x43, 0x44, 0x57, 0x58
	KeyF13, KeyF14, KeyF15, KeyF16 Key = 0x64, 0x65, 0x66, 0x67
	KeyF17, KeyF18, KeyF19, KeyF20 Key = 0x68, 0x69, 0x6a, 0x6b
	KeyF21, KeyF22, KeyF23, KeyF24 Key = 0x6c, 0x6d, 0x6e, 0x76
)

// The number pad, whether Num Lock is on or not.
const (
	KeyNumpad7, KeyNumpad8, KeyNumpad9 Key = 0x47, 0x48, 0x49
	KeyNumpad4, KeyNumpad5, KeyNumpad6 Key = 0x4b, 0x4c, 0x4d
	KeyNumpad1, KeyNumpad2, KeyNumpad3 Key = 0x4f, 0x50, 0x51

	KeyNumpad0        Key = 0x52
	KeyNumpadDecimal  Key = 0x53
	KeyNumpadAdd      Key = 0x4e
	KeyNumpadSubtract Key = 0x4a
	KeyNumpadMultiply Key = 0x37
	KeyNumpadDivide   Key = 0xb5
	KeyNumpadEqual    Key = 0x8d
	KeyNumpadEnter    Key = 0x9c
)

// The other keys.
const (
	KeyTab         Key = 0x0f
	KeyLeftShift   Key = 0x2a
	KeyRightShift  Key = 0x36
	KeyLeftAlt     Key = 0x38
	KeyRightCtrl   Key = 0x9d
	KeyRightAlt    Key = 0xb8
	KeyHome        Key = 0xc7
	KeyEnd         Key = 0xcf
	KeyInsert      Key = 0xd2
	KeyDelete      Key = 0xd3
	KeyCapsLock    Key = 0x3a
	KeyNumLock     Key = 0x45
	KeyScrollLock  Key = 0x46
	KeyPrintScreen Key = 0xb7
	KeyPause       Key = 0xc5
	KeyLeftMeta    Key = 0xdb // the Windows or Command key
	KeyRightMeta   Key = 0xdc
	KeyMenu        Key = 0xdd
)

// ButtonMiddle is the mouse's third button, which is often its wheel.
const ButtonMiddle Button = 2
