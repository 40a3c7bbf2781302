package opcode

// What the story statements are lowered to. No script can name these opcodes.
const (
	BeginStory    Code = 0x3fe
	Say           Code = 0x3fd
	BeginChoice   Code = 0x3fc
	AddOption     Code = 0x3fb
	Choose        Code = 0x3fa
	ChangeScene   Code = 0x3f9
	ShowPicture   Code = 0x3f8
	HidePicture   Code = 0x3f7
	PictureHandle Code = 0x3f6
	Reach         Code = 0x3f5
	PlainScene    Code = 0x3f3
	CrossMusic    Code = 0x3f2
	EndMusic      Code = 0x3f1
	PlayOnce      Code = 0x3f0
	SpeakPage     Code = 0x3ef
	NameCharacter Code = 0x3ee
	LoadKeptInt   Code = 0x3ed
	LoadKeptText  Code = 0x3ec
	StoreKeptInt  Code = 0x3eb
	StoreKeptText Code = 0x3ea
	Ask           Code = 0x3e0
)

var storyDescriptions = []description{
	{code: BeginStory, short: "story", summary: "Starts the story, unless another script has."},
	{code: Say, short: "say", operands: "$speaker:Any is_character:Flag $text:Any", summary: "Shows a text page by page."},
	{code: BeginChoice, short: "choice", operands: "$speaker is_character:Flag $prompt", summary: "Starts a list of options."},
	{code: AddOption, short: "option", operands: "number $text", summary: "Adds to the list."},
	{code: Choose, short: "choose", operands: ">number", summary: "Gives the option that is taken, or -1 for none."},
	{code: Ask, short: "ask", operands: ">variable $speaker:Any is_character:Flag $prompt:Any",
		summary: "Lets the reader type a string."},
	{code: ChangeScene, short: "scene", operands: "#file length:Millis wipe", summary: "Changes the background."},
	{code: ShowPicture, short: "show", operands: "$name #file quarter placed:Flag at:Point fade:Millis",
		summary: "Shows a picture under a name."},
	{code: HidePicture, short: "hide", operands: "$name fade:Millis", summary: "Removes the picture of a name."},
	{code: PictureHandle, short: "picture", operands: ">handle $name", summary: "Gives the handle of a name."},
	{code: PlainScene, short: "scene", operands: "color:RGB length:Millis wipe",
		summary: "Changes the background to a colour."},
	{code: CrossMusic, short: "music", operands: "#file fade:Millis", summary: "Crosses over to another track."},
	{code: EndMusic, short: "music", operands: "fade:Millis", summary: "Fades the music out."},
	{code: PlayOnce, short: "sound", operands: "#file", summary: "Plays a sound once."},
	{code: SpeakPage, short: "voice", operands: "#file", summary: "Plays a voice until the coming page is turned."},
	{code: NameCharacter, short: "character", operands: "$name $text color", summary: "Says what a character is called."},
	{code: LoadKeptInt, short: "keep", operands: ">variable $name", summary: "Reads a number, if the profile has it."},
	{code: LoadKeptText, short: "keep", operands: ">variable $name", summary: "Reads a string, if the profile has it."},
	{code: StoreKeptInt, short: "keep", operands: "value $name", summary: "Puts a number in the profile."},
	{code: StoreKeptText, short: "keep", operands: "$value $name", summary: "Puts a string in the profile."},
	{code: Reach, short: "reach", summary: "Tells the host that a statement is reached."},
}

// unnamed are the opcodes that only the compiler writes.
var unnamed = append([]description{
	{code: BindLook, short: "look", operands: ">pointer $name setting",
		summary: "Points at a variable of a story's look, for one of the outline's settings or else for -1."},
}, storyDescriptions...)
