package opcode

// Opcodes that show text and take input.
const (
	// Text.
	Page            Code = 0x71
	Text            Code = 0x6e
	Newline         Code = 0x6f
	Pause           Code = 0x72
	SetHideHandlers Code = 0x7b

	// Input.
	AddHotspot               Code = 0x90
	SetMouseCallback         Code = 0xcc
	SetActionCallback        Code = 0xfb
	WaitHotspotMenuPolling   Code = 0x92
	WaitChoiceTable          Code = 0x95
	SetSteppedActionCallback Code = 0x102
)

var dialogueDescriptions = []description{
	// Text.
	{code: Page, short: "page", operands: "layout", status: Missing,
		summary: "Starts a new page."},
	{code: Text, short: "text", operands: "layout $text", status: Missing,
		summary: "Shows text at the cursor."},
	{code: Newline, short: "newline", operands: "layout", status: Missing,
		summary: "Starts a new line."},
	{code: Pause, short: "pause", operands: "layout", status: Missing,
		summary: "Waits for the player."},
	{code: SetHideHandlers, operands: "@hide @show", status: Missing,
		summary: "Registers the handlers that hide and show the window."},

	// Input.
	{code: AddHotspot, operands: "x y width height @enter @leave @click", status: Missing,
		summary: "Adds a rectangle that reacts to the pointer."},
	{code: SetMouseCallback, operands: "interval @callback", status: Missing,
		summary: "Registers the mouse callback."},
	{code: SetActionCallback, operands: "action @callback", status: Missing,
		summary: "Registers an action's callback."},
	{code: WaitHotspotMenuPolling, operands: "a @callback", status: Missing,
		summary: "Waits in a menu of hotspots, polling a callback."},
	{code: WaitChoiceTable, operands: "a @callback", status: Missing,
		summary: "Waits for a choice from a table."},
	{code: SetSteppedActionCallback, operands: "action steps @callback", status: Missing,
		summary: "Registers an action's repeating callback."},
}
