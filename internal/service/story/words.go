package story

// Word is a text of the reader's screens, in English. A translation of the story may replace it.
type Word string

// Words are all of them, in the order of a translation's file.
var Words []Word

func word(english string) Word {
	Words = append(Words, Word(english))
	return Word(english)
}

// The words of the title, the bar and the menu.
var (
	WordStart    = word("Start")
	WordContinue = word("Continue")
	WordLoad     = word("Load")
	WordSettings = word("Settings")
	WordQuit     = word("Quit")
	WordMenu     = word("Menu")
	WordBack     = word("Back")
	WordHistory  = word("History")
	WordSkip     = word("Skip")
	WordAuto     = word("Auto")
	WordSave     = word("Save")
	WordHelp     = word("Help")
	WordHide     = word("Hide the text")
	WordTitle    = word("Title")
	WordClose    = word("Close")
	WordOK       = word("OK")
	WordUnread   = word("Skip stops at text that you have not read.")
)

// Those of the slots.
var (
	WordPage      = word("Page {n}")
	WordFirstPage = word("Quick and automatic")
	WordQuick     = word("Quick")
	WordAutomatic = word("Automatic")
	WordEmpty     = word("Empty")
	WordReplace   = word("Replace this save?")
	WordLoadQuick = word("Go back to the quick save?")
	WordYes       = word("Yes")
	WordNo        = word("No")
	WordSaved     = word("Saved")
	WordLoaded    = word("Loaded")
)

// Those of the settings.
var (
	WordMusic      = word("Music")
	WordSounds     = word("Sounds")
	WordVoices     = word("Voices")
	WordTextSpeed  = word("Text speed")
	WordAutoPace   = word("Auto's pace")
	WordTextSize   = word("Text size")
	WordSkipUnread = word("Skip unread text")
	WordFullScreen = word("Full screen")
	WordLanguage   = word("Language")
	WordOriginal   = word("Original")
	WordOn         = word("On")
	WordOff        = word("Off")
	WordSlowest    = word("Slowest")
	WordSlow       = word("Slow")
	WordNormal     = word("Normal")
	WordFast       = word("Fast")
	WordFastest    = word("Fastest")
)

// Those of the help: each thing that a reader can do, and how.
var (
	WordAdvance      = word("Next page")
	WordHowToAdvance = word("Click, tap, Space, Enter, or the gamepad's bottom button")
	WordHowToMenu    = word("Escape, a right click, or the gamepad's Start")
	WordHowToBack    = word("The wheel, Page Up, or the left shoulder button")
	WordForward      = word("Forward again")
	WordHowToForward = word("The wheel, or Page Down")
	WordHowToSkip    = word("Tab, holding Ctrl, or the right shoulder button")
	WordHowToAuto    = word("A, or the gamepad's top button")
	WordHowToHide    = word("H, or the gamepad's left button")
	WordHowToHistory = word("F4. Choose a line with ♪ to hear it again")
	WordHowToSave    = word("F2, or Q for the quick slot")
	WordHowToLoad    = word("F3, or L for the quick slot")
)
