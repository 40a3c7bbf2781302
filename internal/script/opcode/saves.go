package opcode

// Opcodes that keep data between runs.
const (
	StoreProfileInt    Code = 0x1a2
	LoadProfileInt     Code = 0x1a3
	StoreProfileString Code = 0x1a9
	LoadProfileString  Code = 0x1aa
	WasOpened          Code = 0x19d
	SaveGame           Code = 0x19e
	LoadGameData       Code = 0x19f
	QuerySave          Code = 0x1a0
	LoadGame           Code = 0x1a1
	DeleteSave         Code = 0x1ab
	CopySave           Code = 0x1ac
	WriteSaveThumbnail Code = 0x1ae
	LoadSaveThumbnail  Code = 0x1af
)

var savesDescriptions = []description{
	{code: StoreProfileInt, operands: "variable:Any", status: Implemented,
		summary: "Keeps a global integer in the profile."},
	{code: LoadProfileInt, operands: ">variable", status: Implemented,
		summary: "Fetches a global integer from the profile, or 0."},
	{code: StoreProfileString, operands: "variable:Any", status: Implemented,
		summary: "Keeps a global string in the profile."},
	{code: LoadProfileString, operands: ">variable", status: Implemented,
		summary: "Fetches a global string from the profile, or the empty string."},
	{code: WasOpened, operands: ">result #resource", status: Implemented,
		summary: "Gives 1 if the resource was ever opened with this profile, else 0."},
	{code: SaveGame, operands: ">status save", status: Partial,
		summary: "Saves the game.",
		note:    "Nothing is saved: it warns once and gives status 1."},
	{code: LoadGameData, operands: ">status save", status: Partial,
		summary: "Loads a save's data without resuming it.",
		note:    "There are no saves: it gives status 1."},
	{code: QuerySave, operands: ">status save >a >b >c >d >e >f >g", status: Partial,
		summary: "Describes a save.",
		note:    "There are no saves: it gives status 1 and leaves the other outputs."},
	{code: LoadGame, operands: ">status save", status: Partial,
		summary: "Loads a save and resumes it.",
		note:    "There are no saves: it gives status 1."},
	{code: DeleteSave, operands: ">status save", status: Partial,
		summary: "Deletes a save.",
		note:    "There are no saves: it gives status 1."},
	{code: CopySave, operands: ">status from to", status: Partial,
		summary: "Copies a save.",
		note:    "There are no saves: it gives status 1."},
	{code: WriteSaveThumbnail, operands: ">status save slot", status: Partial,
		summary: "Stores a surface as a save's picture.",
		note:    "There are no saves: it gives status 1."},
	{code: LoadSaveThumbnail, operands: ">status save slot", status: Partial,
		summary: "Loads a save's picture into a surface.",
		note:    "There are no saves: it gives status 1."},
}
