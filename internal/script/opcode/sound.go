package opcode

// Opcodes that play sound.
const (
	// Music.
	PlayMusic       Code = 0xbf
	RestartMusic    Code = 0xb7
	PlayMusicOnce   Code = 0xb9
	StopMusic       Code = 0xb8
	GetMusicTrack   Code = 0xc0
	FadeMusic       Code = 0xc2
	SetMusicTrack   Code = 0xc3
	PauseMusic      Code = 0xc1
	ResetTrackGroup Code = 0x1d7
	AddGroupTrack   Code = 0x1d8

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
	StopVoices     Code = 0x1bc
	MuteNextVoice  Code = 0x1d5
	IsVoicePlaying Code = 0x1c4
	SetDucking     Code = 0x1cf
	EndDucking     Code = 0x1bf

	// One of the three voices.
	PlayVoiceOn      Code = 0x2f4
	PlayVoiceLaterOn Code = 0x2f5
	StopVoice        Code = 0x2f6
	MuteNextVoiceOn  Code = 0x2f7
	SetVoicePan      Code = 0x2f8
	SetNextVoiceGain Code = 0x2ff
	SetVoiceGain     Code = 0x302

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
		note: "A number is a track, not a resource id; one that does not exist is silent. A scene script may name " +
			"a file instead. In AGE scripts from SYS4433, the current track does start again if it was not " +
			"started as a loop."},
	{code: RestartMusic, operands: "#track", status: Implemented,
		summary: "Loops a music track from its start. Track 0 is the current one."},
	{code: PlayMusicOnce, operands: "#track", status: Implemented,
		summary: "Plays a music track once, from its start. Track 0 is the current one."},
	{code: StopMusic, status: Implemented,
		summary: "Stops the music and forgets its track."},
	{code: GetMusicTrack, operands: ">track", status: Implemented,
		summary: "Reads the current music track, or 0.",
		note:    "Music that was named by its file reads as -1."},
	{code: FadeMusic, operands: "level ms:Millis", status: Implemented,
		summary: "Fades the music to a level from 0 to 10000, in the background. Reaching 0 stops it.",
		note: "The next opcode that changes the music first completes the fade. " +
			"In AGE scripts from SYS4424, a fade to 0 forgets the track at once, " +
			"and any other starts a track that has ended again, from silence. " +
			"From SYS4443, the catalog's TRANSFERMUSICVOLUME says where a fade starts while another runs: " +
			"1 at the level reached, 2 at the other's target, or else at the other's start."},
	{code: SetMusicTrack, operands: "#track", status: Implemented,
		summary: "Makes a track the current one without playing it. The next fade starts it from silence.",
		note:    "It then loops if the last start of music looped."},
	{code: PauseMusic, status: Implemented,
		summary: "Pauses the music, or resumes it. Starting a track or stopping ends the pause.",
		note:    "Paused music does not count as playing. A fade goes on meanwhile."},
	{code: ResetTrackGroup, operands: ">result group", status: Implemented,
		summary: "Empties a group of tracks, 1 to 255, and gives 0. If the group is new, it makes it and all lower " +
			"ones, and gives group - 1.",
		note: "Any other group gives -1."},
	{code: AddGroupTrack, operands: ">track group #sound", status: Implemented,
		summary: "Adds a sound to a group, and gives its track number. That is (group << 24) + i, where i counts the " +
			"entries from 1.",
		note: "A missing group gives -1. An entry that holds 0 is filled first, and then the result is just i."},

	// Effects.
	{code: LoadEffect, operands: "#sound channel", status: Implemented,
		summary: "Loads a sound into an effect channel, 0 to 9, without playing it.",
		note:    "Any other channel is a warning, here and in the other effect opcodes."},
	{code: PlayEffect, operands: "channel", status: Implemented,
		summary: "Plays a channel's effect once, from its start."},
	{code: LoopEffect, operands: "channel", status: Implemented,
		summary: "Loops a channel's effect, from its start."},
	{code: PlayEffectLater, operands: "channel loop:Flag ms:Millis", status: Implemented,
		summary: "Plays a channel's effect after a delay, looping unless loop is 0."},
	{code: ReleaseEffect, operands: "channel", status: Implemented,
		summary: "Stops and unloads a channel's effect."},
	{code: IsSoundPlaying, operands: ">playing channel", status: Implemented,
		summary: "Reads 1 if a channel is playing: 0 to 9 are effects, 11 is the music and 12 to 14 voices."},

	// Voices.
	{code: PlayVoice, operands: "#sound", status: Implemented,
		summary: "Plays a sound on voice 0, in place of the last one. Under fast-forward, the newest sound waits " +
			"until fast-forward ends."},
	{code: ReplayVoice, operands: "#sound", status: Implemented,
		summary: "Plays a sound on voice 0 for the text history, even after mute-next-voice."},
	{code: PlayVoiceLater, operands: "#sound variant ms:Millis", status: Implemented,
		summary: "Plays a sound on voice 0 after a delay, in place of any other that waits for one.",
		note:    "The variant counts only in AGE scripts from SYS4445, as in schedule-voice-playback-n."},
	{code: StopVoices, status: Implemented,
		summary: "Does stop-voice on all three voices.",
		note:    "Before SYS4445 it stops only voice 0, and does not cancel mute-next-voice."},
	{code: MuteNextVoice, status: Implemented,
		summary: "Makes the next sound on voice 0 silent. It keeps its length."},
	{code: IsVoicePlaying, operands: ">playing", status: Implemented,
		summary: "Reads 1 if a voice is playing, other than in the background.",
		note:    "Before SYS4445 only voice 0 counts."},
	{code: SetDucking, operands: "flags", status: Implemented,
		summary: "Sets whether a voice halves the music's volume: it does unless bit 0 is set."},
	{code: EndDucking, status: Implemented,
		summary: "Lets the music recover its volume once the voices have ended."},

	// One of the three voices.
	{code: PlayVoiceOn, operands: "#sound variant voice", status: Implemented,
		summary: "Does play-voice on voice 0, 1 or 2. The sound loops unless the variant is 0.",
		note:    "Any other voice is a warning, here and in the other opcodes that name one."},
	{code: PlayVoiceLaterOn, operands: "#sound variant ms:Millis voice", status: Implemented,
		summary: "Plays a sound on a voice after a delay. It loops if the variant is odd.",
		note: "Variant 3 plays in the background: it pauses while another voice speaks, " +
			"waits out its delay again after that, and neither lowers the music nor holds Auto."},
	{code: StopVoice, operands: "voice", status: Implemented,
		summary: "Stops a voice. It also cancels any sound, muting or gain that is waiting for that voice."},
	{code: MuteNextVoiceOn, operands: "voice", status: Implemented,
		summary: "Makes the next sound on a voice silent. It keeps its length.",
		note:    "From SYS4445, a sound that starts after a delay is heard all the same, and cancels the muting."},
	{code: SetVoicePan, operands: "voice pan", status: Implemented,
		summary: "Pans a voice from -10000 (left) to 10000 (right), " +
			"in hundredths of a decibel taken off the other side.",
		note: "Before SYS4450 each new sound starts in the middle again."},
	{code: SetNextVoiceGain, operands: "voice gain", status: Implemented,
		summary: "Multiplies the level of the next sound on a voice by gain / 10000.",
		note:    "The result is at most the full level."},
	{code: SetVoiceGain, operands: "voice gain", status: Implemented,
		summary: "Multiplies the level of the sound that a voice is playing by gain / 10000. The next sound is at " +
			"its full level."},

	// Volumes.
	{code: SetVolume, operands: "kind level", status: Implemented,
		summary: "Sets a volume from 0 to 10000: " +
			"kind 0 is the master, 1 music, 2 effects, 3 voices and 4 movies.",
		note: "A level outside the range is clamped. Half the level is 10 dB less."},
	{code: GetVolume, operands: "kind >level", status: Implemented,
		summary: "Reads a volume. One that was never set reads -1, and sounds like 10000."},
	{code: SetSoundSwitch, operands: "kind on:Flag", status: Implemented,
		summary: "Switches a kind of sound, 1 to 4, on or off.",
		note:    "Effects and voices stop, and do not start while off. Music runs on unheard."},
	{code: GetSoundSwitch, operands: "kind >on", status: Implemented,
		summary: "Reads 1 if a kind of sound is on, as all are at first."},
}
