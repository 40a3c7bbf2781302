package opcode

// Opcodes that play sound.
const (
	// Music.
	PlayMusic     Code = 0xbf
	RestartMusic  Code = 0xb7
	PlayMusicOnce Code = 0xb9
	StopMusic     Code = 0xb8
	GetMusicTrack Code = 0xc0
	FadeMusic     Code = 0xc2

	// Effects.
	LoadEffect      Code = 0xb4
	PlayEffect      Code = 0xb5
	LoopEffect      Code = 0xba
	PlayEffectLater Code = 0x2bf
	ReleaseEffect   Code = 0xb6
	IsSoundPlaying  Code = 0x1be

	// Voices.
	PlayVoice      Code = 0xc4
	ReplayVoice    Code = 0x1bd
	PlayVoiceLater Code = 0x2c0
	StopVoice      Code = 0x1bc
	MuteNextVoice  Code = 0x1d5
	IsVoicePlaying Code = 0x1c4
	SetDucking     Code = 0x1cf
	EndDucking     Code = 0x1bf

	// Volumes.
	SetVolume      Code = 0xc6
	GetVolume      Code = 0xc5
	SetSoundSwitch Code = 0x1ba
	GetSoundSwitch Code = 0xc7
)

var soundDescriptions = []description{
	// Music.
	{code: PlayMusic, operands: "#track", status: Implemented,
		summary: "Loops a music track. Asking for the current one changes nothing.",
		note:    "A number is a track, not a resource id; one that does not exist is silent. A scene script may name a file instead."},
	{code: RestartMusic, operands: "#track", status: Implemented,
		summary: "Loops a music track from its start. Track 0 is the current one."},
	{code: PlayMusicOnce, operands: "#track", status: Implemented,
		summary: "Plays a music track once, from its start. Track 0 is the current one."},
	{code: StopMusic, status: Implemented,
		summary: "Stops the music and forgets its track."},
	{code: GetMusicTrack, operands: ">track", status: Implemented,
		summary: "Reads the current music track, or 0.",
		note:    "Music that was named by its file reads as -1."},
	{code: FadeMusic, operands: "level ms", status: Implemented,
		summary: "Fades the music to a level from 0 to 10000, in the background. Reaching 0 stops it.",
		note:    "The next opcode that changes the music first completes the fade. A track always starts at 10000."},

	// Effects.
	{code: LoadEffect, operands: "#sound channel", status: Implemented,
		summary: "Loads a sound into an effect channel, 0 to 9, without playing it.",
		note:    "Any other channel is a warning, here and in the other effect opcodes."},
	{code: PlayEffect, operands: "channel", status: Implemented,
		summary: "Plays a channel's effect once, from its start."},
	{code: LoopEffect, operands: "channel", status: Implemented,
		summary: "Loops a channel's effect, from its start."},
	{code: PlayEffectLater, operands: "channel loop ms", status: Implemented,
		summary: "Plays a channel's effect after a delay, looping unless loop is 0."},
	{code: ReleaseEffect, operands: "channel", status: Implemented,
		summary: "Stops and unloads a channel's effect."},
	{code: IsSoundPlaying, operands: ">playing channel", status: Implemented,
		summary: "Reads 1 if a channel is playing: 0 to 9 are effects, 11 is the music and 12 the voice."},

	// Voices.
	{code: PlayVoice, operands: "#sound", status: Implemented,
		summary: "Plays a voice in place of the last. Under fast-forward the newest waits until that ends."},
	{code: ReplayVoice, operands: "#sound", status: Implemented,
		summary: "Plays a voice for the text history, even after mute-next-voice."},
	{code: PlayVoiceLater, operands: "#sound variant ms", status: Implemented,
		summary: "Plays a voice after a delay, in place of any other that waits for one.",
		note:    "The variant has no known effect."},
	{code: StopVoice, status: Implemented,
		summary: "Stops the voice, and drops any that waits to start."},
	{code: MuteNextVoice, status: Implemented,
		summary: "Makes the next voice silent. It keeps its length."},
	{code: IsVoicePlaying, operands: ">playing", status: Implemented,
		summary: "Reads 1 if a voice is playing."},
	{code: SetDucking, operands: "flags", status: Implemented,
		summary: "Sets whether a voice halves the music's volume: it does unless bit 0 is set."},
	{code: EndDucking, status: Implemented,
		summary: "Lets the music recover its volume once the voice has ended."},

	// Volumes.
	{code: SetVolume, operands: "kind level", status: Implemented,
		summary: "Sets a volume from 0 to 10000: kind 0 is the master, 1 music, 2 effects, 3 voices and 4 movies.",
		note:    "A level outside the range is clamped. Volumes last for one run."},
	{code: GetVolume, operands: "kind >level", status: Implemented,
		summary: "Reads a volume, or -1 if it was never set, which sounds as 10000."},
	{code: SetSoundSwitch, operands: "kind on", status: Implemented,
		summary: "Switches a kind of sound, 1 to 4, on or off.",
		note:    "Effects and voices stop, and do not start while off. Music runs on unheard."},
	{code: GetSoundSwitch, operands: "kind >on", status: Implemented,
		summary: "Reads 1 if a kind of sound is on, as all are at first."},
}
