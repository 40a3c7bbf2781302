package source

import "example.com/maid/internal/script/program"

// Language is a tongue in which a story can be read.
type Language struct {
	Tag   string            // such as "de"; "" for a story that does not name its own
	Name  string            // in that tongue, such as "Deutsch"; "" if it is not known
	Words map[string]string // of the reader's screens by their English, and the title by the story's own
}

// Language returns that of the source.
func (s *Source) Language() Language { return s.language }

// Translated is [Source.Rewritten], for a rewrite into another language.
func (s *Source) Translated(language Language, rewrite func(*program.Program) *program.Program) *Source {
	other := s.Rewritten(rewrite)
	other.language = language
	return other
}

// Offer lets a reader choose among some sources, which tell one story in several languages.
// Call it before any of them runs.
func Offer(sources ...*Source) {
	for _, s := range sources {
		s.languages = sources
	}
}

// Languages returns the sources that are on offer with this one, which is among them, or nil.
func (s *Source) Languages() []*Source { return s.languages }
