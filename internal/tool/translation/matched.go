package translation

import (
	"slices"

	"example.com/maid/internal/disk/winpath"
)

// Export brings a file up to date with units that [Project.Units] has returned.
func (p *Project) Export(f *File, units []*Unit) { f.update(units, p.names, p.scope()) }

func (p *Project) scope() scope {
	first := p.scripts[0].Entry()
	return scope{whole: !p.config.Partial, isGone: func(u *Unit) bool {
		parts := placeParts.FindStringSubmatch(u.Place)
		if parts == nil || !first.Scene { // a game's other scripts are no files beside this one
			return false
		}
		_, err := winpath.OnDisk(first.Name).Dir().Find(parts[1])
		return err != nil
	}}
}

// matched is a file as the scripts now are, whether or not it was exported since they last changed.
type matched struct {
	*File                     // with each unit under the id that its line has now
	findings []Finding        // of the units that are stale or in doubt
	doubted  map[string]bool  // the entries that are fuzzy for that reason alone
	stale    map[string]*Unit // by the entry that seems to have taken its place
}

func (p *Project) match(f *File) matched {
	m := matched{File: new(*f), doubted: map[string]bool{}, stale: map[string]*Unit{}}
	m.byID, m.Units = map[string]*Unit{}, nil
	add := func(old *Unit, id string) *Unit {
		u := new(*old)
		u.ID, m.byID[id], m.Units = id, u, append(m.Units, u)
		return u
	}
	var units []*Unit
	isShown := map[string]bool{}
	for _, e := range slices.Concat(p.Entries(), p.words) {
		units = append(units, e.unit())
		isShown[e.script+e.Source] = true
	}
	// A file may have what is now a key. In a story, that is never translated.
	keys, shown := p.keyEntries(), *f
	shown.Units = slices.DeleteFunc(slices.Clone(f.Units), func(u *Unit) bool {
		switch key := keys[u.ID]; {
		case key == nil || isShown[key.script+key.Source] && u.Place != key.shortPlace():
			return false
		case key.operand != inSource:
			add(u, u.ID)
		case u.isUsed() && u.Translation != u.Source:
			const detail = "the story compares this string, or names a file with it, so it stays as it is"
			m.findings = append(m.findings, Finding{u.ID, f.placeOf(u.line), IsKey, detail})
		}
		return true
	})
	a, taken := shown.alignWith(units, p.names, p.scope()), map[*Unit]bool{}
	for _, u := range units {
		switch found, has := a.matches[u]; {
		case !has:
		case found.how == reworded || a.renamed[scriptOf(found.old.ID)]:
			m.stale[u.ID] = found.old
		default:
			now := add(found.old, u.ID)
			if taken[found.old] = true; found.how == equalLine && now.isUsed() {
				now.Status, m.doubted[u.ID] = Fuzzy, true
				const detail = "the script has changed, and this may be the translation of an equal line; export again"
				m.findings = append(m.findings, Finding{u.ID, f.placeOf(now.line), Unreviewed, detail})
			}
		}
	}
	for _, u := range shown.Units {
		detail := "no script has this entry; export again"
		switch name := scriptOf(u.ID); {
		case !a.covered[name] && m.byID[u.ID] == nil:
			add(u, u.ID)
		case taken[u] || !u.isUsed() || name == screens: // a word that maid's screens no longer have is no fault of the file's
		case a.renamed[name]:
			detail = "its script has another name now; export again, which keeps the translations"
			fallthrough
		default:
			m.findings = append(m.findings, Finding{u.ID, f.placeOf(u.line), Stale, detail})
		}
	}
	return m
}

// keyEntries returns the entries that are not exported, by id.
func (p *Project) keyEntries() map[string]*Entry {
	keys := map[string]*Entry{}
	for _, s := range p.scripts {
		for _, e := range p.original.of(s.Entry()).entries {
			keys[e.ID] = e
		}
		for _, e := range s.entries {
			delete(keys, e.ID)
		}
	}
	return keys
}
