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
	{code: SaveGame, operands: ">status save", status: Implemented,
		summary: "Writes a numbered save, the profile and the read marks. Gives 0, or 1 on failure."},
	{code: LoadGameData, operands: ">status save", status: Implemented,
		summary: "Loads a save's variables, pictures and sounds without resuming it. Gives 0 or 1."},
	{code: QuerySave, status: Implemented,
		operands: ">status save >year >month >day >hour >minute >second >played",
		summary: "Gives 0 with a save's time and seconds of play, 1 if there is no such save, " +
			"or 2 if the file is no save of this game."},
	{code: LoadGame, operands: ">status save", status: Implemented,
		summary: "Loads a save and resumes it. It returns only on failure, with 1."},
	{code: DeleteSave, operands: ">status save", status: Implemented,
		summary: "Deletes a save and its thumbnail. " +
			"Gives 0, 1 if only the save failed, or 2 if the thumbnail did."},
	{code: CopySave, operands: ">status from to", status: Implemented,
		summary: "Copies a save and its thumbnail. The statuses are those of delete-numbered-save."},
	{code: WriteSaveThumbnail, operands: ">status save slot:AnySlot", status: Implemented,
		summary: "Stores a surface as a save's thumbnail. " +
			"Gives 0, 1 if the file cannot be written, or 2 if the slot is empty."},
	{code: LoadSaveThumbnail, operands: ">status save slot:AnySlot", status: Implemented,
		summary: "Loads a save's thumbnail into a surface. " +
			"Gives 0, 1 if there is none, or 2 if it is no picture."},
}
