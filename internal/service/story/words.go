package story

// Word is a text of the reader's screens, in English. A translation of the story may replace it.
type Word string

// Words are all of them, in the order of a translation's file.
var Words []Word

func word(english string) Word {
	Words = append(Words, Word(english))
	return Word(english)
}

// The words.
var (
	WordStart    = word("Start")
	WordContinue = word("Continue")
)
