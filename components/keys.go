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

// More keys.
const (
	KeyTab         Key = 0x0f
	KeyLeftShift   Key = 0x2a
	KeyRightShift  Key = 0x36
	KeyLeftAlt     Key = 0x38
	KeyNumpadEnter Key = 0x9c
	KeyRightCtrl   Key = 0x9d
	KeyRightAlt    Key = 0xb8
	KeyHome        Key = 0xc7
	KeyEnd         Key = 0xcf
	KeyDelete      Key = 0xd3
)

// ButtonMiddle is the mouse's third button, which is often its wheel.
const ButtonMiddle Button = 2
