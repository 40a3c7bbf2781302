package opcode

// Opcodes that show text and take input.
const (
	// Layouts.
	DefineLayout     Code = 0x70
	SetLayoutOrigin  Code = 0x198
	SetResetCursor   Code = 0x79
	SetCursor        Code = 0x7a
	SetLayoutBounds  Code = 0x1c1
	SetLayoutHandles Code = 0x213
	SelectLayout     Code = 0x80

	// Text.
	Page          Code = 0x71
	Text          Code = 0x6e
	RubyText      Code = 0x196
	Newline       Code = 0x6f
	PublishLayout Code = 0x20a
	DrawString    Code = 0x204
	DrawNumber    Code = 0x205

	// Style.
	SetFontFace           Code = 0x1a5
	SetFontSize           Code = 0x75
	SetRubySize           Code = 0x197
	SetBold               Code = 0x2bd
	SetTextColor          Code = 0x76
	SetTextEffectColor    Code = 0x77
	SetTextEffect         Code = 0x78
	SetTextEffectOffset   Code = 0x1a4
	SetLineSpacing        Code = 0x8b
	SetGlyphDelay         Code = 0x1b5
	OverrideGlyphDelay    Code = 0x74
	GetGlyphDelay         Code = 0x7f
	SetWindowTransparency Code = 0x141
	GetWindowTransparency Code = 0x131

	// Waiting.
	Pause                 Code = 0x72
	SetIndicatorHandle    Code = 0x212
	DescribeIndicator     Code = 0x73
	DescribeIndicatorGrid Code = 0x2bc
	SetIndicatorFollows   Code = 0x1b1
	ShowIndicator         Code = 0x1ce
	SetHideHandlers       Code = 0x7b
	HideWindow            Code = 0x199
	EndHideHandler        Code = 0x7c

	// Skip and Auto.
	SetSkip          Code = 0x88
	GetSkip          Code = 0x19a
	IsFastForwarding Code = 0x1c7
	EndFastForward   Code = 0x101
	SuspendSkipping  Code = 0x19b
	ResumeSkipping   Code = 0x19c
	SetSkipRead      Code = 0x1ca
	GetSkipRead      Code = 0x1cb
	IsSkippingRead   Code = 0x1cc
	SetAuto          Code = 0x1b7
	GetAuto          Code = 0x1b6
	SetAutoDelay     Code = 0x1b9
	GetAutoDelay     Code = 0x1b8

	// History.
	ClearHistory     Code = 0x85
	RecordHistory    Code = 0x1bb
	AnnotateHistory  Code = 0x1d2
	StepHistory      Code = 0x1d0
	RenderHistory    Code = 0x1d1
	FindHistoryValue Code = 0x1d3
	FindHistoryVoice Code = 0x1d4

	// Keys, buttons and the pointer.
	SetActionCount    Code = 0xfe
	MapKey            Code = 0x10c
	MapMouseButton    Code = 0x10b
	MapJoystickButton Code = 0x107
	GetMouseButtons   Code = 0x108
	GetPointer        Code = 0x109
	MovePointer       Code = 0x10a
	TakeWheel         Code = 0x10d
	SetPointerImage   Code = 0x86
	ClearPointerImage Code = 0x87

	// Hotspots.
	AddHotspot    Code = 0x90
	BindHotspot   Code = 0x97
	ArmHotspots   Code = 0x94
	ClearHotspots Code = 0x93

	// Polled menus.
	SetMouseCallback  Code = 0xcc
	RunMouseCallback  Code = 0xcd
	SetActionCallback Code = 0xfb
	PollActions       Code = 0xff
	RunActionCallback Code = 0x100

	// Menus of later games.
	WaitHotspotMenuPolling   Code = 0x92
	WaitChoiceTable          Code = 0x95
	SetSteppedActionCallback Code = 0x102
)

const noHistory = "maid keeps no history"

var dialogueDescriptions = []description{
	// Layouts.
	{code: DefineLayout, operands: "layout width height x y", status: Implemented,
		summary: "Gives a layout, 1 to 9, a blank surface in slot 20 + layout and a place on the canvas. Layout 0 is the current one.",
		note:    "The bounds start at the surface's edges and both cursors at 0, 0."},
	{code: SetLayoutOrigin, operands: "layout x y", status: Implemented,
		summary: "Moves a layout, for the glyphs that appear from now on."},
	{code: SetResetCursor, operands: "layout x y", status: Implemented,
		summary: "Sets where a page starts. x is also the left margin."},
	{code: SetCursor, operands: "layout x y", status: Implemented,
		summary: "Moves a layout's cursor."},
	{code: SetLayoutBounds, operands: "layout right bottom", status: Implemented,
		summary: "Sets the edges at which text wraps and ends."},
	{code: SetLayoutHandles, operands: "layout first count", status: Implemented,
		summary: "Sets the handles that a layout's glyphs get. Layout 0 is not the current one here."},
	{code: SelectLayout, operands: "layout", status: Implemented,
		summary: "Chooses the layout that 0 stands for."},

	// Text.
	{code: Page, short: "page", operands: "layout", status: Implemented,
		summary: "Starts a new page: clears the layout's text and resets its cursor."},
	{code: Text, short: "text", operands: "layout $text", status: Implemented,
		summary: "Lays text out at the cursor, and waits while it appears glyph by glyph.",
		note:    "A layout that was never defined shows nothing."},
	{code: RubyText, operands: "layout $text $ruby", status: Implemented,
		summary: "Shows text with a reading in small type spread above it.",
		note:    "The ruby's glyphs follow those of the text, in handles and in time."},
	{code: Newline, short: "newline", operands: "layout", status: Implemented,
		summary: "Moves the cursor to the start of the next line."},
	{code: PublishLayout, operands: "layout", status: Implemented,
		summary: "Makes the objects of a layout's revealed glyphs anew, and that of its running indicator."},
	{code: DrawString, operands: "slot x y $text", status: Implemented,
		summary: "Paints text on a surface at once, on one line."},
	{code: DrawNumber, operands: "slot x y value width flags", status: Implemented,
		summary: "Paints a number in full-width digits at the right of width cells. Flags: 1 zeros, 2 centre, 4 left, 8 plus sign, 0x10 plus on zero, 0x20 minus on zero, 0x10000 half-width.",
		note:    "A number that is too long loses its leading digits."},

	// Style.
	{code: SetFontFace, operands: "$face", status: Implemented,
		summary: "Names the font.",
		note:    "Every name stands for the one font of the run: the built-in one, or that of --font."},
	{code: SetFontSize, operands: "pixels", status: Implemented,
		summary: "Sets the size of text, at first 24.",
		note:    "Sizes are held to 1 to 512."},
	{code: SetRubySize, operands: "pixels", status: Implemented,
		summary: "Sets the size of ruby, at first 8."},
	{code: SetBold, operands: "on", status: Implemented,
		summary: "Switches bold."},
	{code: SetTextColor, operands: "rgb", status: Implemented,
		summary: "Sets the colour of text.",
		note:    "It starts white."},
	{code: SetTextEffectColor, operands: "rgb", status: Implemented,
		summary: "Sets the colour of shadows and outlines.",
		note:    "It starts black."},
	{code: SetTextEffect, operands: "mode", status: Implemented,
		summary: "Chooses plain text (0), a shadow (1), a faint second pass (2) or an outline (3)."},
	{code: SetTextEffectOffset, operands: "x y", status: Implemented,
		summary: "Sets the shadow's offset or the outline's radii.",
		note:    "Each is held to -16 to 16."},
	{code: SetLineSpacing, operands: "pixels", status: Implemented,
		summary: "Sets the gap between lines, at first 6."},
	{code: SetGlyphDelay, operands: "ms", status: Implemented,
		summary: "Sets the time from one glyph to the next, at first 5. With 0, text appears at once."},
	{code: OverrideGlyphDelay, operands: "ms", status: Implemented,
		summary: "Sets the glyph delay, but not the setting that a restart goes back to."},
	{code: GetGlyphDelay, operands: ">ms", status: Implemented,
		summary: "Reads the glyph delay."},
	{code: SetWindowTransparency, operands: "level", status: Implemented,
		summary: "Stores the text window's transparency, 0 to 16, for scripts to apply.",
		note:    "Another level is a warning and changes nothing."},
	{code: GetWindowTransparency, operands: ">level", status: Implemented,
		summary: "Reads the text window's transparency, at first 8."},

	// Waiting.
	{code: Pause, short: "pause", operands: "layout", status: Implemented,
		summary: "Waits for the player to advance, running hotspots meanwhile. The text stays.",
		note:    "It lasts at least one tick, and exactly one in a run without input."},
	{code: SetIndicatorHandle, operands: "layout handle", status: Implemented,
		summary: "Sets the handle of a layout's wait indicator. Layout 0 is not the current one here."},
	{code: DescribeIndicator, operands: "layout x y slot src_x src_y width height cells ms", status: Implemented,
		summary: "Describes the wait indicator: a row of cells that it cycles through."},
	{code: DescribeIndicatorGrid, operands: "layout x y slot src_x src_y width height columns cells ms", status: Implemented,
		summary: "Describes a wait indicator whose cells fill several rows."},
	{code: SetIndicatorFollows, operands: "on", status: Implemented,
		summary: "Makes the indicator's position count from the cursor."},
	{code: ShowIndicator, operands: "on", status: Implemented,
		summary: "Starts or stops the indicator of the layout that waited last."},
	{code: SetHideHandlers, operands: "@hide @show", status: Implemented,
		summary: "Registers this script's handlers that hide and show the text window."},
	{code: HideWindow, status: Implemented,
		summary: "Goes to the hide handler, or from within it to the show handler."},
	{code: EndHideHandler, status: Implemented,
		summary: "Ends the hide handler, waiting for any press, or ends the show handler."},

	// Skip and Auto.
	{code: SetSkip, operands: "on", status: Implemented,
		summary: "Switches Skip, which fast-forwards."},
	{code: GetSkip, operands: ">on", status: Implemented,
		summary: "Reads Skip."},
	{code: IsFastForwarding, operands: ">result", status: Implemented,
		summary: "Gives 1 while fast-forwarding, else 0."},
	{code: EndFastForward, status: Implemented,
		summary: "Ends fast-forward and forgets pending input.",
		note:    "Skip, or a key that is still held, starts it again in the next tick."},
	{code: SuspendSkipping, status: Implemented,
		summary: "Stops all fast-forward, keeping the Skip setting."},
	{code: ResumeSkipping, status: Implemented,
		summary: "Allows fast-forward again."},
	{code: SetSkipRead, operands: "on", status: Implemented,
		summary: "Switches fast-forward through pages that were read before.",
		note:    "What was read is remembered for the run, across restarts."},
	{code: GetSkipRead, operands: ">on", status: Implemented,
		summary: "Reads whether read pages are skipped."},
	{code: IsSkippingRead, operands: ">result", status: Implemented,
		summary: "Gives 1 if this page is being skipped as read, else 0."},
	{code: SetAuto, operands: "on", status: Implemented,
		summary: "Switches Auto, which turns pages after a delay."},
	{code: GetAuto, operands: ">on", status: Implemented,
		summary: "Reads Auto."},
	{code: SetAutoDelay, operands: "kind ms", status: Implemented,
		summary: "Sets Auto's delay after a voice (kind 0) or for a page without one (kind 1). 0 acts as 100.",
		note:    "They start as 500 and 2000. Another kind is a warning."},
	{code: GetAutoDelay, operands: "kind >ms", status: Implemented,
		summary: "Reads one of Auto's delays."},

	// History.
	{code: ClearHistory, status: Partial,
		summary: "Empties the history of shown text.", note: noHistory + "."},
	{code: RecordHistory, operands: "on", status: Partial,
		summary: "Switches the recording of history.", note: noHistory + "."},
	{code: AnnotateHistory, operands: "kind value", status: Partial,
		summary: "Attaches a value to the current message in the history.", note: noHistory + "."},
	{code: StepHistory, operands: ">layout >record steps", status: Partial,
		summary: "Finds an earlier message.", note: noHistory + ": both outputs are -1."},
	{code: RenderHistory, operands: "layout record flags rgb effect_rgb", status: Partial,
		summary: "Shows an earlier message.", note: noHistory + ": nothing is shown."},
	{code: FindHistoryValue, operands: ">found >value direction record kind", status: Partial,
		summary: "Finds a value attached to an earlier message.", note: noHistory + ": both outputs are 0."},
	{code: FindHistoryVoice, operands: ">voice >variant direction record", status: Partial,
		summary: "Finds the voice of an earlier message.", note: noHistory + ": both outputs are -1."},

	// Keys, buttons and the pointer.
	{code: SetActionCount, operands: "count", status: Implemented,
		summary: "Sets the number of actions that menus dispatch, 0 to 31; at first 7."},
	{code: MapKey, operands: "action key", status: Implemented,
		summary: "Makes the key with a DirectInput scan code give an action."},
	{code: MapMouseButton, operands: "slot button", status: Implemented,
		summary: "Makes a mouse button (0 left, 1 right) give the action slot + 4."},
	{code: MapJoystickButton, operands: "slot button", status: Implemented,
		summary: "Makes a joystick button, 0 to 31, give the action slot + 4."},
	{code: GetMouseButtons, operands: ">buttons", status: Implemented,
		summary: "Gives the mouse buttons that are held: 1 left, 2 right.",
		note:    "A click that fell between two reads shows in the second."},
	{code: GetPointer, operands: ">x >y", status: Implemented,
		summary: "Gives the pointer's position in canvas pixels."},
	{code: MovePointer, operands: "x y", status: Implemented,
		summary: "Moves the pointer.",
		note:    "Scripts and clicks see it there until the mouse moves; the desktop's arrow stays where it is."},
	{code: TakeWheel, operands: ">amount", status: Implemented,
		summary: "Gives the wheel's movement since the last read: 120 a notch, positive upward."},
	{code: SetPointerImage, operands: "#image", status: Implemented,
		summary: "Gives the pointer a picture: a Windows cursor file or an image.",
		note:    "It shows in the window, and is no part of a frame."},
	{code: ClearPointerImage, status: Implemented,
		summary: "Gives the pointer its usual picture."},

	// Hotspots.
	{code: AddHotspot, operands: "x y width height @enter @leave @click", status: Implemented,
		summary: "Adds one of up to 100 rectangles that react to the pointer during a pause. All four edges are inside.",
		note:    "Where several overlap, the first counts."},
	{code: BindHotspot, operands: "x y width height action", status: Implemented,
		summary: "Lets an action click the hotspot that has exactly these bounds."},
	{code: ArmHotspots, status: Implemented,
		summary: "Makes the hotspots react."},
	{code: ClearHotspots, status: Implemented,
		summary: "Removes all hotspots."},

	// Polled menus.
	{code: SetMouseCallback, operands: "interval @callback", status: Implemented,
		summary: "Registers the mouse callback and starts its timer."},
	{code: RunMouseCallback, status: Implemented,
		summary: "Calls the mouse callback if its interval has passed, or under fast-forward."},
	{code: SetActionCallback, operands: "action @callback", status: Implemented,
		summary: "Registers this script's callback for an action, 0 to 31."},
	{code: PollActions, status: Implemented,
		summary: "Notes which actions are held.",
		note:    "A tap that fell between two polls shows in the second."},
	{code: RunActionCallback, status: Implemented,
		summary: "Calls the callback of each noted action in turn or, if there is none, the one whose number is the action count."},

	// Menus of later games.
	{code: WaitHotspotMenuPolling, operands: "a @callback", status: Missing,
		summary: "Waits in a menu of hotspots, polling a callback."},
	{code: WaitChoiceTable, operands: "a @callback", status: Missing,
		summary: "Waits for a choice from a table."},
	{code: SetSteppedActionCallback, operands: "action steps @callback", status: Missing,
		summary: "Registers an action's repeating callback."},
}
