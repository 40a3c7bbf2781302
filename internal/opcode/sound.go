package opcode

// Opcodes that play sound.
const (
	// Music.
	PlayMusic Code = 0xbf
)

var soundDescriptions = []description{
	// Music.
	{code: PlayMusic, operands: "track", status: Missing,
		summary: "Loops a music track."},
}
