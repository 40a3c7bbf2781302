package opcode

// Opcodes that compute or steer the script. The VM runs them itself.
const (
	// Integers.
	Mov      Code = 0x55
	Add      Code = 0x50
	Sub      Code = 0x51
	Mul      Code = 0x52
	Div      Code = 0x53
	Mod      Code = 0x54
	And      Code = 0x56
	Or       Code = 0x57
	Sar      Code = 0x58
	Shl      Code = 0x59
	Eq       Code = 0x5a
	Ne       Code = 0x5b
	Lt       Code = 0x5c
	Lte      Code = 0x5d
	Gr       Code = 0x5e
	Gre      Code = 0x5f
	BitSet   Code = 0x135
	BitReset Code = 0x136
	CheckBit Code = 0x13f
	Abs      Code = 0x191
	Random   Code = 0x60

	BindLook Code = 0x3f4 // see unnamed

	// Floats.
	AddFloat   Code = 0x2d0
	SubFloat   Code = 0x2d1
	MulFloat   Code = 0x2d2
	DivFloat   Code = 0x2d3
	MovFloat   Code = 0x2d5
	FloatToInt Code = 0x2d7
	EqFloat    Code = 0x2df
	NeFloat    Code = 0x2e0
	LtFloat    Code = 0x2e1
	LteFloat   Code = 0x2e2
	GrFloat    Code = 0x2e3
	GreFloat   Code = 0x2e4
	Sqrt       Code = 0x1cd

	// Arrays, queues and stacks.
	LookupArray         Code = 0x61
	LookupArrayNegative Code = 0x62
	LookupArray2D       Code = 0x12c
	TakeAddress         Code = 0x63
	CopyInlineArray     Code = 0x64
	ZeroRange           Code = 0x6c
	FillArray           Code = 0x2d8
	CopyCells           Code = 0x1b0
	SortIndices         Code = 0x12f
	FindHitRectangle    Code = 0x12e
	BoxesOverlap        Code = 0x12d
	ResetQueue          Code = 0x132
	Enqueue             Code = 0x133
	Dequeue             Code = 0x134
	ResetStack          Code = 0x137
	Push                Code = 0x138
	Pop                 Code = 0x139

	// Strings.
	SetString       Code = 0x192
	Concat          Code = 0x193
	StringEquals    Code = 0x194
	StringNotEquals Code = 0x195
	ToString        Code = 0x1c8
	StringToInt     Code = 0x2ec
	ByteLength      Code = 0x2c5
	HalfByteLength  Code = 0x1a6
	CharacterLength Code = 0x2c6
	Substring       Code = 0x2c8
	ByteSubstring   Code = 0x2c7

	// Control.
	Jump             Code = 0x8c
	Branch           Code = 0xa0
	Call             Code = 0x8f
	Return           Code = 0x5
	BeginSwitch      Code = 0xa1
	AddCase          Code = 0xa2
	Switch           Code = 0xa3
	CallScript       Code = 0x3
	Exit             Code = 0x2
	PreloadScript    Code = 0x6
	CallPreloaded    Code = 0x8
	RunAppendScripts Code = 0x143
	Restart          Code = 0x9
	Quit             Code = 0x1
	IsFirstRun       Code = 0x130

	// Time.
	Sleep            Code = 0xc8
	GetTime          Code = 0xd0
	BeginTimedCalls  Code = 0xd3
	AppendTimedCalls Code = 0xd4
	RunTimedCalls    Code = 0xd5
	RegisterCatchUp  Code = 0xce
	RunCatchUp       Code = 0xcf

	// The game and its library.
	GetGameVersion Code = 0x2eb
	LoadLibrary    Code = 0x14b
	BindFunction   Code = 0x14c
	CallFunction   Code = 0x14d

	// Markers and diagnostics.
	Comment            Code = 0x1a7
	Marker             Code = 0x1a8
	Idle               Code = 0xaf
	ClearRunFlag       Code = 0xd9
	MarkSaveFrame      Code = 0x1ad
	ContinueRestore    Code = 0xae
	EnableSystemMenu   Code = 0x142
	SetSystemMenuDelay Code = 0x149
	DeveloperDialog    Code = 0x140
	AppendDiagnostic   Code = 0x1b2
	DiagnosticNewline  Code = 0x1b3
	ShowDiagnostic     Code = 0x1b4
)

var coreDescriptions = []description{
	// Integers.
	{code: Mov, operands: ">result value:Any", status: Implemented,
		summary: "Copies a value.",
		note:    "A string is copied as a string when the result is a string too."},
	{code: Add, operands: ">sum a b", status: Implemented,
		summary: "Adds, wrapping at 32 bits."},
	{code: Sub, operands: ">difference a b", status: Implemented,
		summary: "Subtracts b from a, wrapping at 32 bits."},
	{code: Mul, operands: ">product a b", status: Implemented,
		summary: "Multiplies, wrapping at 32 bits."},
	{code: Div, operands: ">quotient a b", status: Implemented,
		summary: "Divides a by b, rounding toward zero.",
		note:    "Dividing by zero gives 0."},
	{code: Mod, operands: ">remainder a b", status: Implemented,
		summary: "Gives the remainder of a / b, with the sign of a.",
		note:    "Dividing by zero gives 0."},
	{code: And, operands: ">result a b", status: Implemented,
		summary: "Keeps the bits that are set in both."},
	{code: Or, operands: ">result a b", status: Implemented,
		summary: "Keeps the bits that are set in either."},
	{code: Sar, operands: ">result value bits", status: Implemented,
		summary: "Shifts right, keeping the sign, by the low five bits of the count."},
	{code: Shl, operands: ">result value bits", status: Implemented,
		summary: "Shifts left by the low five bits of the count."},
	{code: Eq, operands: ">result a b", status: Implemented,
		summary: "Gives 1 if a = b, else 0."},
	{code: Ne, operands: ">result a b", status: Implemented,
		summary: "Gives 1 if a differs from b, else 0."},
	{code: Lt, operands: ">result a b", status: Implemented,
		summary: "Gives 1 if a < b, else 0."},
	{code: Lte, operands: ">result a b", status: Implemented,
		summary: "Gives 1 if a <= b, else 0."},
	{code: Gr, operands: ">result a b", status: Implemented,
		summary: "Gives 1 if a > b, else 0."},
	{code: Gre, operands: ">result a b", status: Implemented,
		summary: "Gives 1 if a >= b, else 0."},
	{code: BitSet, operands: ">variable bit", status: Implemented,
		summary: "Turns on one bit, numbered 0 to 31.",
		note:    "Another bit number is a warning and changes nothing."},
	{code: BitReset, operands: ">variable bit", status: Implemented,
		summary: "Turns off one bit, numbered 0 to 31.",
		note:    "Another bit number is a warning and changes nothing."},
	{code: CheckBit, operands: ">result value bit", status: Implemented,
		summary: "Gives one bit of a value, as 1 or 0.",
		note:    "A bit number outside 0 to 31 is a warning and changes nothing."},
	{code: Abs, operands: ">result value:Any", status: Implemented,
		summary: "Drops the sign. -2147483648 stays as it is.",
		note:    "Works on floats from SYS4443 and in scene scripts."},
	{code: Random, short: "random", operands: ">result bound:Any", status: Implemented,
		summary: "Gives the next random number, 0 to 32767, modulo the bound.",
		note:    "A bound of 0 is an error."},

	// Floats.
	{code: AddFloat, operands: ">sum a:Number b:Number", status: Implemented,
		summary: "Adds floats."},
	{code: SubFloat, operands: ">difference a:Number b:Number", status: Implemented,
		summary: "Subtracts the float b from a."},
	{code: MulFloat, operands: ">product a:Number b:Number", status: Implemented,
		summary: "Multiplies floats."},
	{code: DivFloat, operands: ">quotient a:Number b:Number", status: Implemented,
		summary: "Divides the float a by b. Dividing by zero gives infinity or NaN."},
	{code: MovFloat, operands: ">result value:Float", status: Implemented,
		summary: "Copies a value as a float."},
	{code: FloatToInt, operands: ">result value:Number", status: Implemented,
		summary: "Cuts off the fraction. NaN and values past 32 bits give -2147483648."},
	{code: EqFloat, operands: ">result a:Number b:Number", status: Implemented,
		summary: "Gives 1 if the floats are equal, else 0."},
	{code: NeFloat, operands: ">result a:Number b:Number", status: Implemented,
		summary: "Gives 1 if the floats differ or either is NaN, else 0."},
	{code: LtFloat, operands: ">result a:Number b:Number", status: Implemented,
		summary: "Gives 1 if the float a < b, else 0."},
	{code: LteFloat, operands: ">result a:Number b:Number", status: Implemented,
		summary: "Gives 1 if the float a <= b, else 0."},
	{code: GrFloat, operands: ">result a:Number b:Number", status: Implemented,
		summary: "Gives 1 if the float a > b, else 0."},
	{code: GreFloat, operands: ">result a:Number b:Number", status: Implemented,
		summary: "Gives 1 if the float a >= b, else 0."},
	{code: Sqrt, operands: ">root value:Any", status: Implemented,
		summary: "Takes the square root.",
		note:    "Works on integers up to SYS4424, where a negative value gives -2147483648, and on floats later."},

	// Arrays, queues and stacks.
	{code: LookupArray, operands: ">pointer array:Any index", status: Implemented,
		summary: "Points a pointer at array[index].",
		note:    "A plain variable in the pointer's place receives the element's value."},
	{code: LookupArrayNegative, operands: ">pointer array:Any index", status: Implemented,
		summary: "Points a pointer at array[-index]."},
	{code: LookupArray2D, operands: ">pointer array:Any row stride column", status: Implemented,
		summary: "Points a pointer at array[row * stride + column]."},
	{code: TakeAddress, operands: ">pointer variable:Any", status: Implemented,
		summary: "Points a pointer at a variable."},
	{code: CopyInlineArray, operands: ">array:Ints values:Any", status: Implemented,
		summary: "Stores a list of constants in consecutive cells."},
	{code: ZeroRange, operands: ">array count", status: Implemented,
		summary: "Sets consecutive cells to 0."},
	{code: FillArray, operands: ">array value count", status: Implemented,
		summary: "Sets consecutive cells to one value."},
	{code: CopyCells, operands: "from:Any >to count", status: Implemented,
		summary: "Copies consecutive cells. The source comes first, and the two runs may overlap."},
	{code: SortIndices, operands: ">order a:Any b:Any count", status: Implemented,
		summary: "Sorts the indices 0 to count - 1 by a[i] + b[i], the lowest first. Equal sums stay in order."},
	{code: FindHitRectangle, operands: ">index box:Any x y rectangles:Any xs:Any ys:Any count", status: Implemented,
		summary: "Finds the next rectangle after index that a box touches, or -1. " +
			"Each is four cells: left, right, top, bottom."},
	{code: BoxesOverlap, operands: ">overlap a:Ints ax ay b:Ints bx by", status: Implemented,
		summary: "Gives 1 if two boxes touch, each moved by its x and y, else 0. A box is four cells: left, right, " +
			"top, bottom. Its edges count as inside."},
	{code: ResetQueue, operands: "queue", status: Implemented,
		summary: "Empties one of the queues 0 to 9.",
		note:    "Any other number of a queue or a stack is a warning, and changes nothing."},
	{code: Enqueue, operands: "queue value", status: Implemented,
		summary: "Adds a value at the back of a queue."},
	{code: Dequeue, operands: "queue >found >value", status: Implemented,
		summary: "Takes the value at the front of a queue. If there is none, found is 0 and value stays."},
	{code: ResetStack, operands: "stack", status: Implemented,
		summary: "Empties one of the stacks 0 to 9."},
	{code: Push, operands: "stack value", status: Implemented,
		summary: "Puts a value on a stack."},
	{code: Pop, operands: "stack >found >value", status: Implemented,
		summary: "Takes the top value off a stack. If there is none, found is 0 and value stays."},

	// Strings.
	{code: SetString, operands: ">result $text:Any", status: Implemented,
		summary: "Copies a string. A number becomes its digits, full-width in an AGE script."},
	{code: Concat, operands: ">result $first:Raw $second:Raw", status: Implemented,
		summary: "Joins two strings."},
	{code: StringEquals, operands: ">result $a:Raw $b:Raw", status: Implemented,
		summary: "Gives 1 if the strings are the same, else 0."},
	{code: StringNotEquals, operands: ">result $a:Raw $b:Raw", status: Implemented,
		summary: "Gives 1 if the strings differ, else 0."},
	{code: ToString, operands: ">result value", status: Implemented,
		summary: "Writes an integer in ASCII digits."},
	{code: StringToInt, operands: ">result $text:Raw", status: Implemented,
		summary: "Reads the decimal number that a string starts with, or 0."},
	{code: ByteLength, operands: ">length $text:Raw", status: Implemented,
		summary: "Counts a string's bytes.",
		note:    "Bytes are those of CP932 in an AGE script and of UTF-8 in a scene script."},
	{code: HalfByteLength, operands: ">length $text:Raw", status: Implemented,
		summary: "Gives half of a string's byte count, rounded down."},
	{code: CharacterLength, operands: ">length $text:Raw", status: Implemented,
		summary: "Counts a string's characters."},
	{code: Substring, operands: ">result $text:Raw start count", status: Implemented,
		summary: "Takes characters from start on. If start + count is below 1 or past the end, it takes all the rest.",
		note:    "A negative start counts as 0."},
	{code: ByteSubstring, operands: ">result $text:Raw start count", status: Implemented,
		summary: "Takes bytes from start on.",
		note:    "From SYS4438 and in scene scripts, a character that is cut in two is left out."},

	// Control.
	{code: Jump, operands: "@target", status: Implemented,
		summary: "Goes to the target."},
	{code: Branch, operands: "condition:Flag @then:Any @else:Any", status: Implemented,
		summary: "Goes to then if the condition is not 0, otherwise to else. A target of -1 is the next instruction."},
	{code: Call, operands: "@target", status: Implemented,
		summary: "Calls a subroutine, which ret ends."},
	{code: Return, status: Implemented,
		summary: "Returns from a subroutine or callback. Outside one, it ends the script."},
	{code: BeginSwitch, status: Implemented,
		summary: "Starts a new switch, with no cases."},
	{code: AddCase, operands: "$key:Raw @target:Int", status: Implemented,
		summary: "Adds a case. Keys compare as strings."},
	{code: Switch, operands: "$key:Raw @default:Any", status: Implemented,
		summary: "Goes to the case with this key, or else to the default."},
	{code: CallScript, operands: "#script", status: Implemented,
		summary: "Runs another script, with locals of its own, and then goes on."},
	{code: Exit, status: Implemented,
		summary: "Ends this script and returns to the one that called it."},
	{code: PreloadScript, operands: "#script frame:Any", status: Implemented,
		summary: "Loads a script into one of the frames 0 to 39 without running it."},
	{code: CallPreloaded, operands: "frame:Any", status: Implemented,
		summary: "Runs a preloaded script from its start. Its locals keep their values between calls."},
	{code: RunAppendScripts, status: Implemented,
		summary: "Calls the first script of each append pack, in order."},
	{code: Restart, status: Implemented,
		summary: "Starts the game afresh. Settings, the profile, sound and loaded surfaces stay."},
	{code: Quit, status: Implemented,
		summary: "Ends the run at once, from any depth of calls."},
	{code: IsFirstRun, operands: ">result", status: Implemented,
		summary: "Gives 1 until the game has restarted, then 0."},

	// Time.
	{code: Sleep, operands: "ms:Millis", status: Implemented,
		summary: "Pauses the script for at least one tick while animation goes on. Fast-forward skips it."},
	{code: GetTime, operands: ">ms", status: Implemented,
		summary: "Reads the tick clock."},
	{code: BeginTimedCalls, status: Implemented,
		summary: "Empties the schedule of timed calls."},
	{code: AppendTimedCalls, operands: "interval count @callback @late", status: Implemented,
		summary: "Adds evenly spaced entries to the schedule."},
	{code: RunTimedCalls, operands: "@abort", status: Implemented,
		summary: "Runs the schedule: calls each entry but the last when it is due. If the next one is overdue too, " +
			"it calls the entry's late callback instead. A press goes to abort."},
	{code: RegisterCatchUp, operands: "interval:Millis @on_time @catch_up", status: Implemented,
		summary: "Registers the callbacks of a steady beat and starts its timer. An interval below 1 counts as 1."},
	{code: RunCatchUp, status: Implemented,
		summary: "Does nothing until the interval has passed, except under fast-forward. Then it restarts the timer, " +
			"calls catch_up for each missed beat, up to 128, and calls on_time."},

	// The game and its library.
	{code: GetGameVersion, operands: ">version", status: Implemented,
		summary: "Gives the catalog's GAMEVERSION, or 1.00.",
		note:    "A version that an installer wrote to Windows' registry is not read."},
	{code: LoadLibrary, operands: "#library", status: Implemented,
		summary: "Loads the game's library of native code.",
		note:    "maid runs no native code, so the file is not opened."},
	{code: BindFunction, operands: "function $name", status: Implemented,
		summary: "Gives one of the library's functions a number, 0 to 99."},
	{code: CallFunction, operands: "function >result >cells:Ints count reference:Any value:Any", status: Implemented,
		summary: "Calls one of the library's functions on an array of cells.",
		note: "maid has _SetNameLenMax@20, which limits the length of a typed name. " +
			"Calling another is an error that names it."},

	// Markers and diagnostics.
	{code: Comment, operands: "$text", status: Implemented,
		summary: "Does nothing."},
	{code: Marker, status: Implemented,
		summary: "Does nothing."},
	{code: Idle, status: Implemented,
		summary: "Does nothing."},
	{code: ClearRunFlag, status: Implemented,
		summary: "Does nothing."},
	{code: MarkSaveFrame, status: Implemented,
		summary: "Makes the running script the last one that saves keep, until it exits."},
	{code: ContinueRestore, status: Implemented,
		summary: "While a save is being resumed, jumps to where the script was. Otherwise it does nothing."},
	{code: EnableSystemMenu, operands: "on", status: Implemented,
		summary: "Switches the menu of AGE's window. maid has none, so it does nothing."},
	{code: SetSystemMenuDelay, operands: "ms", status: Implemented,
		summary: "Delays the menu of AGE's window. maid has none, so it does nothing."},
	{code: DeveloperDialog, operands: "a:Any b:Any c:Any d:Any", status: Implemented,
		summary: "Opens a dialog for the game's developers.",
		note:    "maid shows none: it warns once and goes on as if the dialog was closed, changing nothing."},
	{code: AppendDiagnostic, operands: "$value:Any", status: Implemented,
		summary: "Adds a value to the diagnostic message."},
	{code: DiagnosticNewline, status: Implemented,
		summary: "Starts a new line in the diagnostic message."},
	{code: ShowDiagnostic, status: Implemented,
		summary: "Shows the diagnostic message as a warning and empties it."},
}
