package opcode

// Opcodes that show text and wait for the player.
const (
	// Layouts.
	DefineLayout        Code = 0x70
	SetLayoutOrigin     Code = 0x198
	SetResetCursor      Code = 0x79
	SetCursor           Code = 0x7a
	SetLayoutBounds     Code = 0x1c1
	SetLayoutHandles    Code = 0x213
	SelectLayout        Code = 0x80
	SetAlignment        Code = 0x303
	SetLineImages       Code = 0x25c
	SetLineImageHandles Code = 0x25d
	SetLineImageFade    Code = 0x25e
	SetLineImageColor   Code = 0x25f

	// Text.
	Page               Code = 0x71
	Text               Code = 0x6e
	RubyText           Code = 0x196
	Newline            Code = 0x6f
	PublishLayout      Code = 0x20a
	DrawString         Code = 0x204
	DrawNumber         Code = 0x205
	DrawDialogueString Code = 0x89
	BeginTextBlock     Code = 0x304
	EndTextBlock       Code = 0x305
	LoopText           Code = 0x300
	RewindText         Code = 0x301

	// Style.
	SetFontFace         Code = 0x1a5
	SetFontSize         Code = 0x75
	SetRubySize         Code = 0x197
	SetBold             Code = 0x2bd
	SetTextColor        Code = 0x76
	SetTextEffectColor  Code = 0x77
	SetTextEffect       Code = 0x78
	SetTextEffectOffset Code = 0x1a4
	SetLineSpacing      Code = 0x8b
	SetGlyphDelay       Code = 0x1b5
	OverrideGlyphDelay  Code = 0x74
	GetGlyphDelay       Code = 0x7f
	SetRubyFace         Code = 0x2fe
	SetAspectMode       Code = 0x2db
	SetGlyphMargins     Code = 0x260
	UseGlyphMargins     Code = 0x261

	// Waiting.
	Pause                 Code = 0x72
	EndSkipAndPause       Code = 0xfa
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
	IsSkippingRead   Code = 0x1cc
	SetAuto          Code = 0x1b7
	GetAuto          Code = 0x1b6
	SetAutoUncounted Code = 0x2e9

	// History.
	ClearHistory       Code = 0x85
	RecordHistory      Code = 0x1bb
	AnnotateHistory    Code = 0x1d2
	StepHistory        Code = 0x1d0
	RenderHistory      Code = 0x1d1
	FindHistoryValue   Code = 0x1d3
	FindHistoryVoice   Code = 0x1d4
	FindHistoryVoiceOn Code = 0x2f3
	GetNewestHistory   Code = 0x83
	RedrawHistory      Code = 0x82

	// Hotspots.
	AddHotspot    Code = 0x90
	BindHotspot   Code = 0x97
	ArmHotspots   Code = 0x94
	ClearHotspots Code = 0x93

	// Menus of later games.
	WaitHotspotMenuPolling Code = 0x92
	WaitChoiceTable        Code = 0x95
)

var dialogueDescriptions = []description{
	// Layouts.
	{code: DefineLayout, operands: "layout Size origin:Point", status: Implemented,
		summary: "Gives a layout, 1 to 9, a blank surface in slot 20 + layout and a place on the " +
			"canvas. Layout 0 is the current one.",
		note: "The bounds start at the surface's edges and both cursors at 0, 0."},
	{code: SetLayoutOrigin, operands: "layout origin:Point", status: Implemented,
		summary: "Moves a layout, for the glyphs that appear from now on."},
	{code: SetResetCursor, operands: "layout start:Point", status: Implemented,
		summary: "Sets where a page starts. x is also the left margin."},
	{code: SetCursor, operands: "layout at:Point", status: Implemented,
		summary: "Moves a layout's cursor."},
	{code: SetLayoutBounds, operands: "layout bound:Point(right bottom)", status: Implemented,
		summary: "Sets the edges at which text wraps and ends."},
	{code: SetLayoutHandles, operands: "layout handles:Range", status: Implemented,
		summary: "Sets the handles that a layout's glyphs get. Layout 0 is not the current one here."},
	{code: SelectLayout, operands: "layout", status: Implemented,
		summary: "Chooses the layout that 0 stands for."},
	{code: SetAlignment, operands: "layout mode x", status: Implemented,
		summary: "Shifts each row so that its centre (mode 1) or its end (mode 2) lies x pixels " +
			"from its start. Mode 0 leaves it."},
	{code: SetLineImages, operands: "layout at:Point Slot source:Rect(src_x src_y width height)", status: Implemented,
		summary: "Gives a layout a picture that appears with each row, the first at x, y. " +
			"Its colour and fade are reset."},
	{code: SetLineImageHandles, operands: "layout handles:Range", status: Implemented,
		summary: "Sets the handles of a layout's line images. Layout 0 is not the current one here."},
	{code: SetLineImageFade, operands: "layout Timing Color", status: Implemented,
		summary: "Sets the fade that each line image starts as it appears. A duration of 0 is none."},
	{code: SetLineImageColor, operands: "layout Mode Color", status: Implemented,
		summary: "Sets the blend mode and colour that line images appear in."},

	// Text.
	{code: Page, short: "page", operands: "layout", status: Implemented,
		summary: "Starts a new page: clears the layout's text and resets its cursor."},
	{code: Text, short: "text", operands: "layout $text:Any", status: Implemented,
		summary: "Lays text out at the cursor, and waits while it appears glyph by glyph.",
		note:    "A layout that was never defined shows nothing."},
	{code: RubyText, operands: "layout $text:Any $ruby:Any", status: Implemented,
		summary: "Shows text with a reading in small type spread above it.",
		note:    "The ruby's glyphs follow those of the text, in handles and in time."},
	{code: Newline, short: "newline", operands: "layout", status: Implemented,
		summary: "Moves the cursor to the start of the next line."},
	{code: PublishLayout, operands: "layout", status: Implemented,
		summary: "Makes the objects anew for a layout's revealed glyphs, and for its wait indicator if that is " +
			"running."},
	{code: DrawString, operands: "Slot at:Point $text", status: Implemented,
		summary: "Paints text on a surface at once, on one line."},
	{code: DrawNumber, operands: "Slot at:Point value width flags", status: Implemented,
		summary: "Paints a number in full-width digits at the right of width cells. Flags: 1 zeros, " +
			"2 centre, 4 left, 8 plus sign, 0x10 plus on zero, 0x20 minus on zero, 0x10000 " +
			"half-width.",
		note: "A number that is too long loses its leading digits."},
	{code: DrawDialogueString, operands: "slot:AnySlot at:Point $text", status: Implemented,
		summary: "Paints text as draw-string does, but passes over a slot that does not exist.",
		note:    "Text is always smoothed, so it starts at x, y with any effect."},
	{code: BeginTextBlock, status: Implemented,
		summary: "Holds back the reveal of text, so that a row is whole before it is aligned."},
	{code: EndTextBlock, status: Implemented,
		summary: "Reveals the text that was held back, and waits while it appears."},
	{code: LoopText, operands: "layout flags pause:Millis", status: Implemented,
		summary: "With bit 0, a layout's text appears without holding the script, " +
			"stays for pause ms, and starts again."},
	{code: RewindText, operands: "layout", status: Implemented,
		summary: "Erases a layout's objects but keeps its text, to be revealed again."},

	// Style.
	{code: SetFontFace, operands: "$face", status: Implemented,
		summary: "Names the font.",
		note:    "Every name stands for the one font of the run: the built-in one, or that of --font."},
	{code: SetFontSize, operands: "pixels", status: Implemented,
		summary: "Sets the size of text, at first 24.",
		note:    "Sizes are held to 1 to 512."},
	{code: SetRubySize, operands: "pixels", status: Implemented,
		summary: "Sets the size of ruby, at first 8."},
	{code: SetBold, operands: "on:Flag", status: Implemented,
		summary: "Switches bold."},
	{code: SetTextColor, operands: "RGB", status: Implemented,
		summary: "Sets the colour of text.",
		note:    "It starts white."},
	{code: SetTextEffectColor, operands: "RGB", status: Implemented,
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
	{code: SetRubyFace, operands: "$face", status: Implemented,
		summary: "Names the font of ruby.",
		note:    "Every name stands for the font of the run."},
	{code: SetAspectMode, operands: "mode", status: Implemented,
		summary: "Any mode but 0 fits each glyph to a cell of fixed width.",
		note:    "An AGE script's text always lies on cells."},
	{code: SetGlyphMargins, operands: "left right top bottom", status: Implemented,
		summary: "Sets how far a glyph's object reaches past its cell. A restart keeps the margins."},
	{code: UseGlyphMargins, operands: "flags", status: Implemented,
		summary: "Bit 0 gives the margins to the glyphs that appear from now on, ruby excepted."},

	// Waiting.
	{code: Pause, short: "pause", operands: "layout", status: Implemented,
		summary: "Waits for the player to advance, running hotspots meanwhile. The text stays.",
		note:    "It lasts at least one tick, and exactly one in a run without input."},
	{code: EndSkipAndPause, status: Implemented,
		summary: "Ends fast-forward unless its key is held, and then pauses with no indicator and no " +
			"Auto."},
	{code: SetIndicatorHandle, operands: "layout Handle", status: Implemented,
		summary: "Sets the handle of a layout's wait indicator. Layout 0 is not the current one here."},
	{code: DescribeIndicator,
		operands: "layout at:Point Slot source:Rect(src_x src_y width height) cells ms", status: Implemented,
		summary: "Describes the wait indicator: a row of cells that it cycles through."},
	{code: DescribeIndicatorGrid,
		operands: "layout at:Point Slot source:Rect(src_x src_y width height) columns cells ms", status: Implemented,
		summary: "Describes a wait indicator whose cells fill several rows."},
	{code: SetIndicatorFollows, operands: "on:Flag", status: Implemented,
		summary: "Makes the indicator's position count from the cursor."},
	{code: ShowIndicator, operands: "on:Flag", status: Implemented,
		summary: "Starts or stops the indicator of the layout that waited last."},
	{code: SetHideHandlers, operands: "@hide @show", status: Implemented,
		summary: "Registers this script's handlers that hide and show the text window."},
	{code: HideWindow, status: Implemented,
		summary: "Goes to the hide handler, or from within it to the show handler."},
	{code: EndHideHandler, status: Implemented,
		summary: "Ends the hide handler, waiting for any press, or ends the show handler."},

	// Skip and Auto.
	{code: SetSkip, operands: "on:Flag", status: Implemented,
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
	{code: IsSkippingRead, operands: ">result", status: Implemented,
		summary: "Gives 1 if this page is being skipped as read, else 0."},
	{code: SetAuto, operands: "on:Flag", status: Implemented,
		summary: "Switches Auto, which turns pages after a delay."},
	{code: GetAuto, operands: ">on", status: Implemented,
		summary: "Reads Auto."},
	{code: SetAutoUncounted, operands: "glyphs", status: Implemented,
		summary: "Sets how many of a page's glyphs add nothing to Auto's delay."},

	// History.
	{code: ClearHistory, status: Implemented,
		summary: "Empties the history of shown text.",
		note:    "Left alone, it drops its older half at some 20,000 pages."},
	{code: RecordHistory, operands: "on", status: Implemented,
		summary: "Lets the history grow (1), as it does at first, or stops that (0).",
		note:    "Another value is a warning."},
	{code: AnnotateHistory, operands: "kind value", status: Implemented,
		summary: "Attaches a value to the current page in the history."},
	{code: StepHistory, operands: ">layout >record steps", status: Implemented,
		summary: "Finds an earlier page: steps is -1 for the one before the newest, and so on. If there is none, " +
			"both results are -1."},
	{code: GetNewestHistory, operands: ">direction >layout >record", status: Implemented,
		summary: "Gives the newest page's layout and record, or -1 for both if there is none. The direction is " +
			"always 0."},
	{code: RenderHistory, operands: "layout record flags RGB effect_rgb:RGB", status: Implemented,
		summary: "Draws an earlier page at the cursor in the current style, an object for each record. " +
			"Flags: 1 past hidden records, 2 in these colours, 4 no objects, 8 with voices, " +
			"0x40 after the layout's text.",
		note: "The cursor ends after the text."},
	{code: RedrawHistory, operands: "layout record flags RGB effect_rgb:RGB", status: Implemented,
		summary: "Draws an earlier page in the places, sizes and colours that it had. The flags are those of " +
			"render-text-history."},
	{code: FindHistoryValue, operands: ">found >value unused record kind", status: Implemented,
		summary: "Gives 1 and the last value of a kind that was attached to a page. If there is none, both results " +
			"are 0."},
	{code: FindHistoryVoice, operands: ">voice >variant unused record", status: Implemented,
		summary: "Gives the last sound that a page played on voice 0. If there is none, both results are -1."},
	{code: FindHistoryVoiceOn, operands: ">file >variant >pan unused record voice", status: Implemented,
		summary: "Gives the last sound that a page played on one of the three voices. If there is none, the results " +
			"are -1, -1 and 0."},

	// Hotspots.
	{code: AddHotspot, operands: "Area @enter @leave @click", status: Implemented,
		summary: "Adds one of up to 100 rectangles that react to the pointer during a pause. All " +
			"four edges are inside.",
		note: "Where several overlap, the first counts."},
	{code: BindHotspot, operands: "Area action", status: Implemented,
		summary: "Lets an action click the hotspot that has exactly these bounds."},
	{code: ArmHotspots, status: Implemented,
		summary: "Makes the hotspots react."},
	{code: ClearHotspots, status: Implemented,
		summary: "Removes all hotspots."},

	// Menus of later games.
	{code: WaitHotspotMenuPolling, operands: "a @callback", status: Missing,
		summary: "Waits in a menu of hotspots, polling a callback."},
	{code: WaitChoiceTable, operands: "a @callback", status: Missing,
		summary: "Waits for a choice from a table."},
}
