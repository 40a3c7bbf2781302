package source

import (
	"maps"

	"example.com/maid/internal/script/program"
)

// Rewritten returns the source with every script that it runs passed through a
// function first. That may be called from any goroutine, and twice for a script.
func (s *Source) Rewritten(rewrite func(*program.Program) *program.Program) *Source {
	other := s.Starting(rewrite(s.entry))
	other.rewrite = rewrite
	return other
}

// Starting returns the source with another version of its entry.
func (s *Source) Starting(entry *program.Program) *Source {
	other := s.newSource(s.kind, entry)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	other.rewrite, other.language = s.rewrite, s.language
	maps.Copy(other.folders, s.folders)
	maps.Copy(other.casts, s.casts)
	maps.Copy(other.watched, s.watched)
	return other
}

// Quiet returns the source for a run that nobody sees. It warns of nothing, and leaves that to the other.
func (s *Source) Quiet() *Source {
	other := s.Starting(s.entry)
	other.isQuiet = true
	return other
}

func unchanged(p *program.Program) *program.Program { return p }
