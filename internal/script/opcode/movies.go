package opcode

// Opcodes that play movies.
const (
	PlayMovie           Code = 0x236
	PlayMovieFrom       Code = 0x241
	PlayModalMovie      Code = 0x20f
	MovieMaskTransition Code = 0x24d
	SetMovieRate        Code = 0x246
	QueryMovieActive    Code = 0x23a
	QueryMovieLength    Code = 0x23f
)

var movieDescriptions = []description{
	{code: PlayMovie, operands: "#movie slot:AnySlot flags delay:Millis", status: Implemented,
		summary: "Plays a movie into a surface after a delay. " +
			"Flag 1 loops, 2 keeps the last frame, and 4 holds wait until the end or a click."},
	{code: PlayMovieFrom, status: Implemented,
		operands: "#movie slot:AnySlot flags delay:Millis start:Millis",
		summary:  "Plays a movie into a surface from a given time."},
	{code: PlayModalMovie, operands: "#movie slot:AnySlot flags", status: Implemented,
		summary: "Plays a movie while the script waits."},
	{code: MovieMaskTransition, status: Implemented,
		operands: "key:Handle slot:AnySlot old:Range(old_first old_count) Area mode #movie Timing",
		summary: "Draws a range of objects into a surface, and fades that by the green of a movie: " +
			"in for mode 1, else out."},
	{code: SetMovieRate, operands: "slot:AnySlot percent", status: Implemented,
		summary: "Sets the speed of a surface's movie, if it has one."},
	{code: QueryMovieActive, operands: ">playing slot:AnySlot", status: Implemented,
		summary: "Gives 1 while a surface has a movie, its delay included, else 0."},
	{code: QueryMovieLength, operands: ">ms slot:AnySlot", status: Implemented,
		summary: "Gives the length of a surface's movie, or -1 without one."},
}
