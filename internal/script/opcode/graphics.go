package opcode

// Opcodes that edit surfaces and objects, or draw them.
const (
	// Surfaces.
	Load              Code = 0x1f9
	LoadTiled         Code = 0x249
	SetTileSize       Code = 0x248
	Create            Code = 0x1f8
	Release           Code = 0x1fa
	ReleaseTransient  Code = 0x23d
	Fill              Code = 0x20b
	Copy              Code = 0x207
	ScaleCopy         Code = 0x32
	Size              Code = 0x208
	QueryResource     Code = 0x216
	SetSurfaceFlags   Code = 0x258
	ClearSurfaceFlags Code = 0x259

	// Objects.
	Draw               Code = 0x1fb
	Erase              Code = 0x1f7
	EraseAll           Code = 0x1f6
	Clone              Code = 0x21d
	Swap               Code = 0x214
	Color              Code = 0x203
	Sampling           Code = 0x3ff
	QuerySlot          Code = 0x215
	DefineDigits       Code = 0x13a
	DefineSpacedDigits Code = 0x2da
	DrawDigits         Code = 0x23b

	// Transforms.
	Position            Code = 0x219
	Anchor              Code = 0x217
	Scale               Code = 0x1fd
	Rotate              Code = 0x1fe
	Translate           Code = 0x1ff
	ResetTransform      Code = 0x1fc
	ResetTransformRange Code = 0x253
	ScaleRange          Code = 0x254
	TranslateRange      Code = 0x256
	QueryPosition       Code = 0x21a
	QueryAnchor         Code = 0x218
	QueryScale          Code = 0x226
	QueryRotation       Code = 0x227
	QueryTranslation    Code = 0x228

	// One-shot channels.
	Fade        Code = 0x202
	ScaleTo     Code = 0x21e
	RotateTo    Code = 0x21f
	TranslateTo Code = 0x220
	Cells       Code = 0x239

	// Loops.
	LoopCells     Code = 0x231
	LoopColor     Code = 0x232
	LoopScale     Code = 0x233
	LoopRotate    Code = 0x234
	LoopTranslate Code = 0x235
	StopLoops     Code = 0x230

	// The camera.
	Camera            Code = 0x229
	CameraScale       Code = 0x22a
	CameraRotate      Code = 0x22b
	CameraTranslate   Code = 0x22c
	CameraScaleTo     Code = 0x22d
	CameraRotateTo    Code = 0x22e
	CameraTranslateTo Code = 0x22f

	// Presenting and waiting.
	Target              Code = 0x20d
	Clear               Code = 0x20e
	Present             Code = 0x20c
	PresentRange        Code = 0x222
	SetPresentClear     Code = 0x252
	SetBackground       Code = 0x25a
	SetTickPresentation Code = 0x21b
	SampleFrameTime     Code = 0x23c
	BeginStatement      Code = 0x1f4
	EndStatement        Code = 0x1f5
	Wait                Code = 0x21c
	Hold                Code = 0x238
	Finish              Code = 0x243
	Detach              Code = 0x242
	SetWaitFlags        Code = 0x24e

	// Transitions.
	Crossfade         Code = 0x223
	PatternTransition Code = 0x24f
	ClearTransitions  Code = 0x224
	EraseTransitions  Code = 0x225
	CrossfadeScreen   Code = 0x25
	FadeFromBlack     Code = 0x21
	FadeToBlack       Code = 0x22
	FadeFromWhite     Code = 0x23
	FadeToWhite       Code = 0x24
	RevealWipe        Code = 0x26
	RevealBlinds      Code = 0x27
	RevealStaggered   Code = 0x28
)

var graphicsDescriptions = []description{
	// Surfaces.
	{code: Load, short: "load", operands: "#picture Slot Colorkey", status: Implemented,
		summary: "Loads a picture into a slot. Pixels of the key's colour turn clear; a negative key is none."},
	{code: LoadTiled, operands: "#picture Slot Colorkey", status: Implemented,
		summary: "Loads a picture as load does, without recording its resource id."},
	{code: SetTileSize, operands: "pixels", status: Implemented,
		summary: "Sets the tile size of large surfaces, which changes no pixel."},
	{code: Create, short: "create", operands: "Slot Size kind", status: Implemented,
		summary: "Makes a blank surface. Kind 1 is a render target with alpha, kind 2 one without.",
		note: "A side of 0 or less is an error in a scene script. " +
			"In an AGE script it empties the slot, with a warning."},
	{code: Release, short: "release", operands: "Slot", status: Implemented,
		summary: "Empties a slot. Objects that show it stay."},
	{code: ReleaseTransient, status: Implemented,
		summary: "Empties the slots from 42 up."},
	{code: Fill, short: "fill", operands: "Slot Area Color", status: Implemented,
		summary: "Overwrites a rectangle of a surface with one colour, without blending.",
		note:    "A negative alpha counts as 0."},
	{code: Copy, short: "copy", status: Implemented,
		operands: "from:Slot(from_slot) to:Slot(to_slot) " +
			"source:Area(from_x from_y width height) at:Point(to_x to_y)",
		summary: "Copies a rectangle between surfaces, alpha included, without blending."},
	{code: ScaleCopy, status: Implemented,
		operands: "from:Slot(from_slot) to:Slot(to_slot) " +
			"source:Area(from_x from_y from_width from_height) target:Area(to_x to_y to_width to_height)",
		summary: "Copies a rectangle between surfaces, resizing it.",
		note:    "It averages when it shrinks and interpolates when it enlarges."},
	{code: Size, short: "size", operands: "slot:AnySlot >width >height", status: Implemented,
		summary: "Measures a surface. An empty or invalid slot gives 0 by 0."},
	{code: QueryResource, operands: ">resource slot:AnySlot", status: Implemented,
		summary: "Gives the resource id that a slot was loaded from, or -1."},
	{code: SetSurfaceFlags, operands: "slot:AnySlot flags", status: Implemented,
		summary: "With flag 1, the slot gets its picture back when a saved game is loaded."},
	{code: ClearSurfaceFlags, status: Implemented,
		summary: "Clears the flags of set-surface-persistence-flags on all slots."},

	// Objects.
	{code: Draw, short: "draw", status: Implemented,
		operands: "Handle Slot source:Rect(source_x source_y width height) at:Point",
		summary:  "Shows a rectangle of a surface at a place. The object keeps its colour, transform and animations."},
	{code: Erase, short: "erase", operands: "Range", status: Implemented,
		summary: "Erases a range of objects. A count below 2 erases just the first."},
	{code: EraseAll, short: "erase-all", status: Implemented,
		summary: "Erases every object, but for those that Go code has spawned."},
	{code: Clone, short: "clone", operands: "from:Handle to:Handle", status: Implemented,
		summary: "Copies a whole object, animations included, to another handle."},
	{code: Swap, operands: "a:Handle b:Handle", status: Implemented,
		summary: "Exchanges the handles of two objects."},
	{code: Color, short: "color", operands: "Handle Mode Color", status: Implemented,
		summary: "Sets an object's blend mode (0 normal, 1 add, 2 copy, 3 subtract), opacity and tint. " +
			"A negative alpha or rgb keeps the old one.",
		note: "Any other mode is normal."},
	{code: Sampling, operands: "Handle way", status: Implemented,
		summary: "Chooses how an object is filtered: 0 smooth, 1 nearest, 2 clamped, 3 averaged.",
		note:    "It is maid's own, for scene scripts alone. Any other way is smooth."},
	{code: QuerySlot, operands: ">slot Handle", status: Implemented,
		summary: "Gives the slot that an object shows, or -1 if there is no such object."},
	{code: DefineDigits, operands: "style Slot cell:Rect", status: Implemented,
		summary: "Names a row of ten digit cells in a surface as one of the styles 0 to 9."},
	{code: DefineSpacedDigits, operands: "style Slot cell:Rect source_gap gap", status: Implemented,
		summary: "Defines a digit style with gaps between the cells and between the drawn digits."},
	{code: DrawDigits, operands: "first:Handle style value at:Point capacity flags", status: Implemented,
		summary: "Shows a number as one object a digit. Flags: 1 pads with zeros, 2 centres, 4 aligns left."},

	// Transforms.
	{code: Position, short: "position", operands: "Handle at:Vector", status: Implemented,
		summary: "Moves an object."},
	{code: Anchor, short: "anchor", operands: "Handle at:Vector", status: Implemented,
		summary: "Sets the point of the target that an object scales and turns about."},
	{code: Scale, short: "scale", operands: "Handle Scale", status: Implemented,
		summary: "Scales an object. A negative scale mirrors it.",
		note:    "A scale of 0 draws nothing."},
	{code: Rotate, short: "rotate", operands: "Handle Rotation", status: Implemented,
		summary: "Turns an object. The axis 0 0 1 turns it clockwise.",
		note:    "An axis of no length does not turn."},
	{code: Translate, short: "translate", operands: "Handle offset:Vector", status: Implemented,
		summary: "Shifts an object after it is scaled and turned."},
	{code: ResetTransform, operands: "Handle", status: Implemented,
		summary: "Undoes an object's scale, rotation and translation."},
	{code: ResetTransformRange, operands: "Range", status: Implemented,
		summary: "Undoes the scale, rotation and translation of each object in a range."},
	{code: ScaleRange, operands: "Range Scale", status: Implemented,
		summary: "Scales each object in a range."},
	{code: TranslateRange, operands: "Range offset:Vector", status: Implemented,
		summary: "Sets the translation of each object in a range."},
	{code: QueryPosition, operands: "Handle >x >y >z", status: Implemented,
		summary: "Reads an object's position.",
		note:    "In all queries, a number that does not fit 32 bits becomes the nearest that does."},
	{code: QueryAnchor, operands: "Handle >x >y >z", status: Implemented,
		summary: "Reads an object's anchor."},
	{code: QueryScale, operands: ">failed Handle >x_percent >y_percent >z_percent", status: Implemented,
		summary: "Reads an object's stored scale; failed is 1 if there is no such object."},
	{code: QueryRotation, operands: ">failed Handle >axis_x >axis_y >axis_z >degrees", status: Implemented,
		summary: "Reads an object's stored rotation; failed is 1 if there is no such object."},
	{code: QueryTranslation, operands: ">failed Handle >x >y >z", status: Implemented,
		summary: "Reads an object's stored translation; failed is 1 if there is no such object."},

	// One-shot channels.
	{code: Fade, short: "fade", operands: "Handle Timing Color", status: Implemented,
		summary: "Takes a visible object to another opacity and tint over time.",
		note: "In all one-shot channels, a negative duration counts as 0. " +
			"With no delay either, the target is stored at once and the channel stops."},
	{code: ScaleTo, short: "scale-to", operands: "Handle Timing Scale", status: Implemented,
		summary: "Takes a visible object to another scale over time."},
	{code: RotateTo, short: "rotate-to", operands: "Handle Timing Rotation", status: Implemented,
		summary: "Takes a visible object to another rotation over time."},
	{code: TranslateTo, short: "translate-to", operands: "Handle Timing offset:Vector", status: Implemented,
		summary: "Takes a visible object to another translation over time."},
	{code: Cells, short: "cells", operands: "Handle Timing Sheet flags", status: Implemented,
		summary: "Plays a sprite sheet once. Flags: 1 keeps the last cell, 2 shows the first during the delay.",
		note:    "It does not run with a duration of 0 or less. Cells or columns below 1 count as 1."},

	// Loops.
	{code: LoopCells, short: "loop-cells", operands: "Handle ms_per_cell Sheet", status: Implemented,
		summary: "Plays a sprite sheet over and over.",
		note:    "In all loops, a period of 0 or less stops the loop. Cells or columns below 1 count as 1."},
	{code: LoopColor, short: "loop-color", operands: "Handle period Color", status: Implemented,
		summary: "Swings an object's colour to another and back."},
	{code: LoopScale, short: "loop-scale", operands: "Handle period Scale", status: Implemented,
		summary: "Swings an object's scale to another and back."},
	{code: LoopRotate, short: "loop-rotate", status: Implemented,
		operands: "Handle period axis:Vector(axis_x axis_y axis_z)",
		summary:  "Spins an object, one turn a period."},
	{code: LoopTranslate, short: "loop-translate", status: Implemented,
		operands: "Handle period offset:Vector",
		summary:  "Swings an object out by an offset and back."},
	{code: StopLoops, short: "stop-loops", operands: "Handle", status: Implemented,
		summary: "Stops all of an object's loops."},

	// The camera.
	{code: Camera, short: "camera", status: Implemented,
		operands: "Range anchor:Vector(anchor_x anchor_y anchor_z)",
		summary:  "Resets the camera and puts a range of handles under it. A count of 0 turns it off."},
	{code: CameraScale, short: "camera-scale", operands: "Scale", status: Implemented,
		summary: "Zooms the camera."},
	{code: CameraRotate, operands: "Rotation", status: Implemented,
		summary: "Turns the camera."},
	{code: CameraTranslate, short: "camera-translate", operands: "offset:Vector", status: Implemented,
		summary: "Shifts everything under the camera."},
	{code: CameraScaleTo, short: "camera-scale-to", operands: "Timing Scale", status: Implemented,
		summary: "Zooms the camera over time."},
	{code: CameraRotateTo, operands: "Timing Rotation", status: Implemented,
		summary: "Turns the camera over time."},
	{code: CameraTranslateTo, short: "camera-translate-to", status: Implemented,
		operands: "Timing offset:Vector",
		summary:  "Shifts everything under the camera over time."},

	// Presenting and waiting.
	{code: Target, short: "target", operands: "slot:AnySlot", status: Implemented,
		summary: "Sends later drawing into a surface. Any number but 0 to 999 selects the canvas.",
		note: "Drawing into an empty slot does nothing, with a warning. A loaded picture acts as a target with " +
			"alpha. Each tick still draws the canvas."},
	{code: Clear, short: "clear", status: Implemented,
		summary: "Wipes the selected target.",
		note:    "The canvas is wiped when it is next drawn on."},
	{code: Present, short: "present", status: Implemented,
		summary: "Draws all objects into the selected target. On the canvas, that ends the tick.",
		note:    "Objects that show the target itself show it as it was before."},
	{code: PresentRange, short: "present-range", operands: "Range", status: Implemented,
		summary: "Draws a range of objects into the selected target.",
		note:    "On the canvas, the tick may still draw its own frame afterwards."},
	{code: SetPresentClear, operands: "flags", status: Implemented,
		summary: "Chooses when the target is wiped first: 1 before a full frame, 2 before present-range."},
	{code: SetBackground, operands: "RGB", status: Implemented,
		summary: "Sets the colour behind the canvas."},
	{code: SetTickPresentation, operands: "on:Flag", status: Implemented,
		summary: "Lets each tick draw without being asked."},
	{code: SampleFrameTime, status: Implemented,
		summary: "Reads the clock anew for animation, without drawing.",
		note:    "A tick has one time, so this does nothing."},
	{code: BeginStatement, status: Implemented,
		summary: "Opens a block in which ticks do not draw by themselves. Blocks nest."},
	{code: EndStatement, status: Implemented,
		summary: "Closes the innermost statement block, if there is one."},
	{code: Wait, short: "wait", status: Implemented,
		summary: "Pauses the script until every one-shot channel, transition and hold is over.",
		note:    "A click does not end it. Fast-forward does, unless finish is disabled."},
	{code: Hold, short: "hold", operands: "ms:Millis", status: Implemented,
		summary: "Makes the next wait last at least this long."},
	{code: Finish, short: "finish", status: Implemented,
		summary: "Sends one-shot channels and transitions to their end in the next frame."},
	{code: Detach, operands: "Handle flags", status: Implemented,
		summary: "With bit 0 set, an object's channels neither hold wait nor obey finish."},
	{code: SetWaitFlags, operands: "flags", status: Implemented,
		summary: "Flags: 1 keeps a click from ending a wait, 2 disables finish, 0x10000 drops the flags " +
			"once nothing runs."},

	// Transitions.
	{code: Crossfade, short: "crossfade", status: Implemented,
		operands: "key:Handle Slot old:Range(old_first old_count) new:Range(new_first new_count) Timing",
		summary:  "Blends from one range of objects to another, into a surface.",
		note:     "The result is opaque wherever the old picture is. At most 256 transitions are queued."},
	{code: PatternTransition, status: Implemented,
		operands: "key:Handle Slot old:Range(old_first old_count) new:Range(new_first new_count) " +
			"pattern thickness Timing",
		summary: "Changes from one range to another with a wipe (0 to 3), blinds (4 to 7) or staggered " +
			"blinds (8 to 11).",
		note: "Any other pattern is a crossfade, with a warning."},
	{code: ClearTransitions, status: Implemented,
		summary: "Drops all queued transitions."},
	{code: EraseTransitions, operands: "Range", status: Implemented,
		summary: "Drops the queued transitions with a range of keys."},
	{code: CrossfadeScreen, operands: "from:Slot(from_slot) to:Slot(to_slot) speed", status: Implemented,
		summary: "Blends the screen from one surface to another while the script waits.",
		note:    "In all whole-screen effects, an empty slot is black, and a speed of 0 or less takes one frame."},
	{code: FadeFromBlack, operands: "Slot speed", status: Implemented,
		summary: "Fades the screen from black to a surface while the script waits."},
	{code: FadeToBlack, operands: "Slot speed", status: Implemented,
		summary: "Fades the screen from a surface to black while the script waits."},
	{code: FadeFromWhite, operands: "Slot speed", status: Implemented,
		summary: "Fades the screen from white to a surface while the script waits."},
	{code: FadeToWhite, operands: "Slot speed", status: Implemented,
		summary: "Fades the screen from a surface to white while the script waits."},
	{code: RevealWipe, operands: "Slot interval divisions side", status: Implemented,
		summary: "Wipes a surface onto the screen from the left, right, top or bottom (0 to 3)."},
	{code: RevealBlinds, operands: "Slot interval divisions side", status: Implemented,
		summary: "Opens a surface onto the screen in strips."},
	{code: RevealStaggered, operands: "Slot interval divisions side", status: Implemented,
		summary: "Opens a surface onto the screen in strips that start one after another."},
}
