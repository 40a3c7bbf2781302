package opcode

// Graphics opcodes of later games.
const (
	CreatePolygon     Code = 0x320
	SetPolygonTexture Code = 0x321
	SetPolygonColor   Code = 0x322
	FadePolygon       Code = 0x323

	MosaicCopy   Code = 0x35
	MosaicScreen Code = 0x36
	RevealBlocks Code = 0x2b
	LineBlur     Code = 0x250
	RadialBlur   Code = 0x251

	RestartChannels    Code = 0x244
	QueryTextureMemory Code = 0x24a
	SetBackgroundImage Code = 0x25b
)

var effectDescriptions = []description{
	{code: CreatePolygon, status: Implemented,
		operands: "Handle xs:Floats ys:Floats zs:Floats alphas:Ints rgbs:Ints us:Floats vs:Floats count flags",
		summary: "Gives a polygon its vertices, from seven arrays. " +
			"They form a strip of triangles, or with flag 1 a fan.",
		note: "The polygon keeps its colour, fade and textures. A count below 1 is a warning. " +
			"There are at most 65,536 polygons, with 1,048,576 vertices in all."},
	{code: SetPolygonTexture, operands: "Handle stage slot:AnySlot", status: Implemented,
		summary: "Has a polygon show a surface, as its lower (0) or upper (1) texture. Slot -1 is none.",
		note:    "An empty slot counts as none. Any other stage is a warning."},
	{code: SetPolygonColor, operands: "Handle Mode Color", status: Implemented,
		summary: "Sets a polygon's blend mode, and the colour that multiplies those of its vertices."},
	{code: FadePolygon, operands: "Handle Timing Color", status: Implemented,
		summary: "Takes a polygon to another colour over time. A duration below 1 does nothing.",
		note:    "The fade waits until the polygon has vertices."},

	{code: MosaicCopy, status: Implemented,
		operands: "from:Slot(from_slot) to:Slot(to_slot) source:Area(from_x from_y from_width from_height) " +
			"target:Area(to_x to_y to_width to_height) dot",
		summary: "Copies a rectangle in squares of one colour, each that of its top-left texel.",
		note: "An empty slot, equal slots, a dot below 1 or a rectangle that leaves its surface is a warning, " +
			"and nothing is copied."},
	{code: MosaicScreen, operands: "from:Slot(from_slot) to:Slot(to_slot) interval", status: Implemented,
		summary: "Breaks one surface into growing squares and forms another out of them, " +
			"in 160 steps while the script waits.",
		note: "No slot is used as scratch."},
	{code: RevealBlocks, operands: "Slot interval block:Size origin", status: Implemented,
		summary: "Opens a surface onto the screen in blocks while the script waits.",
		note: "AGE's pattern is unknown. maid's spreads by a block a step, from the top left, top right, " +
			"bottom left, bottom right or centre (0 to 4)."},
	{code: LineBlur, status: Implemented,
		operands: "key:Handle Slot Range from_length from_degrees to_length to_degrees Timing",
		summary:  "Smears a range of objects along an angle, into a surface, by a length that changes over time.",
		note:     "A pixel is the mean of 2 * length + 1 on a line, or of 129 evenly spaced ones if that is more."},
	{code: RadialBlur, status: Implemented,
		operands: "key:Handle Slot Range from_length from_x from_y to_length to_x to_y Timing",
		summary:  "Smears a range of objects along the lines through a centre, into a surface.",
		note:     "A pixel is a mean of 33, as in AGE without shaders."},

	{code: RestartChannels, status: Implemented,
		summary: "Starts the one-shot channels of all objects anew, from the next frame."},
	{code: QueryTextureMemory, operands: ">target_bytes >zero >other_bytes", status: Implemented,
		summary: "Gives the bytes of all render targets, then 0, then the bytes of all other surfaces."},
	{code: SetBackgroundImage, operands: "#picture", status: Implemented,
		summary: "Chooses a picture for the border around the canvas in full screen.",
		note:    "The picture must load, but maid's border stays black."},
}
