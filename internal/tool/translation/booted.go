package translation

import (
	"slices"
	"sync"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/dialogue"
	"example.com/maid/internal/world"
)

// booted is a run that can go back to the end of its start-up, for one script after another. A game's
// start-up costs more than most of its scenes.
type booted struct {
	*runner.Runner
	edition *edition
	first   *snapshot.Snapshot // nil if the start-up has failed
	globals *vm.Shelf          // of that moment
	called  []string           // the scripts that the start-up has called
	shared  bool               // it serves a game's other scripts too
	used    bool

	observe func(dialogue.Placement) // nil while nobody looks
}

func boot(ed *edition, src *source.Source, config runner.Config) (b *booted, err error) {
	b = &booted{edition: ed}
	config.Script.Observe = func(p dialogue.Placement) {
		if b.observe != nil {
			b.observe(p)
		}
	}
	if b.Runner, err = runner.New(src.Rewritten(ed.rewrite), config); err != nil {
		return nil, err
	}
	if machine := b.Script().Machine; !machine.Booting() {
		b.called = machine.Called()
		b.shared = b.mayShareWith(src)
		b.globals = machine.ShelveGlobals()
		b.first, err = b.Snapshot()
	}
	return b, err
}

// mayShareWith reports whether a script would have had this same start-up. That ends early where it
// calls the script itself.
func (b *booted) mayShareWith(src *source.Source) bool {
	return src.IsOfGame() && src.Boot() != nil && !slices.Contains(b.called, src.Entry().Name)
}

// reset goes back to the end of the start-up.
func (b *booted) reset() error {
	if b.used {
		if err := b.Restore(b.first); err != nil {
			return err
		}
	}
	b.used = true
	b.globals.Fill(b.Script().Machine)
	return nil
}

// bootedPool keeps the runs that no visit is using. It has at most one for each goroutine.
type bootedPool struct {
	mutex sync.Mutex
	idle  []*booted
}

// take returns a run for a visit, to be handed to put when that is over.
func (p *bootedPool) take(v *visit) (*booted, error) {
	p.mutex.Lock()
	var b *booted
	if last := len(p.idle) - 1; last >= 0 {
		b = p.idle[last]
		p.idle = slices.Delete(p.idle, last, last+1)
	}
	p.mutex.Unlock()
	if b != nil && b.edition == v.around && b.Config().Omit == v.config.Omit && b.mayShareWith(v.source) {
		return b, nil
	}
	return boot(v.around, v.source, v.config)
}

func (p *bootedPool) put(b *booted) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if b.observe = nil; b.shared && b.Config().Omit.Any(world.OmitDrawing) {
		p.idle = append(p.idle, b)
	}
}
