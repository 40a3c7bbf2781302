package opcode

// Opcodes for what the player chooses on a settings screen.
const (
	SetWindowTransparency Code = 0x141
	GetWindowTransparency Code = 0x131
	SetGlyphFade          Code = 0x2ee
	SetSkipRead           Code = 0x1ca
	GetSkipRead           Code = 0x1cb
	SetWheelAdvance       Code = 0x2cd
	GetWheelAdvance       Code = 0x2cc
	SetEffectSkip         Code = 0x307
	GetEffectSkip         Code = 0x306
	SetWindowed           Code = 0x2cf
	IsWindowed            Code = 0x2ce

	// Auto.
	SetAutoDelay  Code = 0x1b9
	GetAutoDelay  Code = 0x1b8
	SetAutoPitch  Code = 0x2e7
	GetAutoPitch  Code = 0x2e6
	SetAutoOption Code = 0x2e8
	GetAutoOption Code = 0x2ea

	// Fonts.
	CountFontFamilies Code = 0x2dc
	GetFontFamily     Code = 0x2dd
	FindFontFamily    Code = 0x2de
)

var settingsDescriptions = []description{
	{code: SetWindowTransparency, operands: "level", status: Implemented,
		summary: "Stores the text window's transparency, 0 to 16, for scripts to apply.",
		note:    "Another level is a warning and changes nothing."},
	{code: GetWindowTransparency, operands: ">level", status: Implemented,
		summary: "Reads the text window's transparency, at first 8."},
	{code: SetGlyphFade, operands: "percent", status: Implemented,
		summary: "Makes each glyph fade in over this share of the glyph delay, at first 0."},
	{code: SetSkipRead, operands: "on:Flag", status: Implemented,
		summary: "Switches fast-forward through pages that were read before."},
	{code: GetSkipRead, operands: ">on", status: Implemented,
		summary: "Reads whether read pages are skipped."},
	{code: SetWheelAdvance, operands: "on:Flag", status: Implemented,
		summary: "Lets the wheel, turned down, advance the text."},
	{code: GetWheelAdvance, operands: ">on", status: Implemented,
		summary: "Reads whether the wheel advances the text."},
	{code: SetEffectSkip, operands: "on:Flag", status: Implemented,
		summary: "Lets a click end a wait for animations, or an effect on the whole screen."},
	{code: GetEffectSkip, operands: ">on", status: Implemented,
		summary: "Reads whether a click ends effects."},
	{code: SetWindowed, operands: "windowed", status: Implemented,
		summary: "Asks for a window (1) or the full screen (0). A change runs the game's CALLBACK_WINDOW."},
	{code: IsWindowed, operands: ">windowed", status: Implemented,
		summary: "Gives 1 for a window and 0 for the full screen.",
		note:    "It is what scripts last asked for, so that a recording replays alike in any window."},

	// Auto.
	{code: SetAutoDelay, operands: "kind ms", status: Implemented,
		summary: "Sets Auto's delay after a voice (kind 0) or for a page without one (kind 1). 0 " +
			"acts as 100.",
		note: "They start as 500 and 2000. Another kind is a warning."},
	{code: GetAutoDelay, operands: "kind >ms", status: Implemented,
		summary: "Reads one of Auto's delays."},
	{code: SetAutoPitch, operands: "kind ms", status: Implemented,
		summary: "Sets what each glyph of a page adds to one of Auto's delays, at first 0."},
	{code: GetAutoPitch, operands: "kind >ms", status: Implemented,
		summary: "Reads what each glyph adds to one of Auto's delays."},
	{code: SetAutoOption, operands: "flags", status: Implemented,
		summary: "With bit 0, Auto times a voiced page by its glyphs, and does not wait for the voice."},
	{code: GetAutoOption, operands: ">flags", status: Implemented,
		summary: "Reads Auto's option."},

	// Fonts.
	{code: CountFontFamilies, operands: ">count", status: Implemented,
		summary: "Gives the number of font families to choose from.",
		note:    "maid lists seven of Windows' Japanese families, and draws them all with the font of the run."},
	{code: GetFontFamily, operands: ">face index", status: Implemented,
		summary: "Gives the name of a family, counted from 0, or an empty string."},
	{code: FindFontFamily, operands: ">index $face", status: Implemented,
		summary: "Gives the number of a family, whose name may start with @, or -1."},
}
