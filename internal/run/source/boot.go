package source

import (
	"errors"
	"sync"

	"example.com/maid/internal/asset/game"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// startUp is what runs before a source's own script.
type startUp struct {
	scripts []*program.Program

	tried       sync.Once
	firstToWait string
}

// ErrNoStartUp is the cause when a game has no script to boot with.
var ErrNoStartUp = errors.New("the game has no start-up to boot with: resource 0 is not a script")

// Boot returns the scripts to run before the entry, in order.
func (s *Source) Boot() (scripts []*program.Program) {
	all := s.startUp.scripts
	if len(all) > 0 && all[len(all)-1].Name == s.entry.Name {
		return nil // the entry is the start-up
	}
	for _, p := range all {
		scripts = append(scripts, s.rewrite(p))
	}
	return scripts
}

// FirstToWait returns the name of the script in which the start-up first waits
// for the player. It calls find once for all the sources of a [Collection].
func (s *Source) FirstToWait(find func() string) string {
	s.startUp.tried.Do(func() { s.startUp.firstToWait = find() })
	return s.startUp.firstToWait
}

// loadBoot loads resource 0. A game whose resource 0 calls no script has no
// start-up to follow, and is set up by the scripts with the usual names.
func (l *library) loadBoot() error {
	var first []*program.Program
	if member, err := l.game.Member(0); err == nil && !l.isOtherData(member) {
		p, err := l.decode(member)
		if err != nil {
			return err
		}
		first = append(first, p)
	}
	if first == nil || !first[0].Holds(opcode.CallScript) {
		for _, member := range l.usualSetUp() {
			p, err := l.decode(member)
			if err != nil {
				return err
			}
			l.startUp.scripts = append(l.startUp.scripts, p)
		}
	}
	l.startUp.scripts = append(l.startUp.scripts, first...)
	if l.startUp.scripts == nil {
		return ErrNoStartUp
	}
	return nil
}

func (l *library) usualSetUp() []game.Member {
	tables := l.present("INIT2")
	if tables == nil {
		tables = l.present("SKINIT", "ITINIT", "EBINIT", "CGINIT", "MPINIT", "AFINIT", "CCINIT", "STINIT", "STINIT2")
	}
	return append(append(l.present("INITCONFIG"), tables...), l.present("INIT")...)
}
