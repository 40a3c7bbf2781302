package outfile

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"

	"example.com/maid/internal/disk/winpath"
)

// Guard makes a command's outputs, and refuses those that would cost the user a
// file. It compares files, not spellings of paths. Any goroutine may use it.
//
// The zero Guard knows of nothing to protect.
type Guard struct {
	// Identify, if set, tells a file's kind from its name and its first bytes.
	Identify func(name string, head []byte) Kind

	mutex   sync.Mutex
	named   []place                // on the command line
	read    map[string]fs.FileInfo // by path
	games   []string               // folders
	pending map[*File]bool         // neither committed nor discarded
	tidied  map[string]bool        // folders
}

// Kind is a kind of file that is worth protecting. The zero Kind is any other.
type Kind struct {
	Name      string // such as "a listing"
	Renewable bool   // another file of this kind may replace it
}

// Refusal is the error for an output that a [Guard] does not allow.
type Refusal struct {
	Path   string // as the user gave it
	Reason string
}

func (r *Refusal) Error() string {
	return fmt.Sprintf("will not write %s: %s; choose another name for the output", r.Path, r.Reason)
}

// Named tells the guard the arguments of the command. A file that two of them
// name is an input or a second output, so it cannot be written.
func (g *Guard) Named(paths ...string) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	for _, path := range paths {
		if at, err := locate(path); err == nil {
			g.named = append(g.named, at)
		}
	}
}

// Reads protects a file that the command reads.
func (g *Guard) Reads(path string) {
	info, err := os.Stat(path)
	if err != nil {
		return
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.read == nil {
		g.read = map[string]fs.FileInfo{}
	}
	g.read[path] = info
}

// ReadsGame protects all that lies in a game's folder, now or later.
func (g *Guard) ReadsGame(folder string) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if !slices.Contains(g.games, folder) {
		g.games = append(g.games, folder)
	}
}

// Check returns the error that writing to path would meet, as far as that can be
// known now. It changes nothing on the disk.
func (g *Guard) Check(path string) error {
	at, err := locateFile(path)
	if err == nil {
		err = g.check(at)
	}
	return explain(path, err)
}

// Verify checks each unfinished file again, as its Commit will. A command with
// several outputs calls it first, so that a refusal leaves them all as they were.
func (g *Guard) Verify() error {
	g.mutex.Lock()
	pending := slices.Collect(maps.Keys(g.pending))
	g.mutex.Unlock()
	for _, file := range pending {
		if err := file.verify(); err != nil {
			return err
		}
	}
	return nil
}

// check returns a [*Refusal] if nothing may be written at a place.
func (g *Guard) check(at place) error {
	if at.isDevice() {
		return nil
	}
	if err := g.checkOutsideGames(at); err != nil {
		return err
	}
	if kind := g.kindAt(at); kind.Name != "" && !kind.Renewable {
		return at.refuse("it is " + kind.Name)
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	switch {
	case g.isRead(at):
		return at.refuse("this command reads it")
	case g.timesNamed(at) > 1:
		return at.refuse("it is also named as an input or as another output")
	}
	return nil
}

func (g *Guard) checkOutsideGames(at place) error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	for _, folder := range g.games {
		if at.liesIn(folder) {
			return at.refuse("it is inside the game folder " + folder + ", which maid only reads")
		}
	}
	return nil
}

// checkRenewal refuses to replace a protected file by a draft of another kind.
func (g *Guard) checkRenewal(at place, draft string) error {
	if kind := g.kindAt(at); kind.Name != "" && kind != g.kindOf(draft) {
		return at.refuse("it is " + kind.Name + ", and the output is not")
	}
	return nil
}

func (g *Guard) isRead(at place) bool {
	if !at.exists() {
		return false
	}
	for path, info := range g.read {
		// A file that was deleted since may have left its identity to another.
		if os.SameFile(info, at.nearest) && isFile(path, at.nearest) {
			return true
		}
	}
	return false
}

func (g *Guard) timesNamed(at place) int {
	times := 0
	for _, named := range g.named {
		// Any disk may ignore letter case, which shows once one of the two files is there.
		if named.equals(at) || at.exists() && !named.exists() && isFile(named.path, at.nearest) {
			times++
		}
	}
	return times
}

func (g *Guard) kindAt(at place) Kind {
	if !at.exists() {
		return Kind{}
	}
	return g.kindOf(at.path)
}

func (g *Guard) kindOf(path string) Kind {
	const headSize = 64 << 10
	if g.Identify == nil {
		return Kind{}
	}
	head, _ := winpath.OnDisk(path).Head(headSize) // without it, the name decides
	return g.Identify(path, head)
}

func (g *Guard) setPending(file *File, pending bool) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.pending == nil {
		g.pending = map[*File]bool{}
	}
	if pending {
		g.pending[file] = true
	} else {
		delete(g.pending, file)
	}
}

// prepare makes a folder and, the first time, rids it of dead runs' drafts.
func (g *Guard) prepare(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.tidied == nil {
		g.tidied = map[string]bool{}
	}
	if !g.tidied[folder] {
		g.tidied[folder] = true
		removeDeadDrafts(folder)
	}
	return nil
}
