package runner

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/maid/internal/disk/store"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/script/program"
)

// Owner tells one source's files from those of others.
type Owner string

// OwnerAt returns the owner for the game or the script at a path.
func OwnerAt(path string) Owner {
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	return Owner(winpath.OnDisk(path).Canonical())
}

// OwnerInProgram returns the owner for a script that this program carries, or for the
// program itself if the name is empty.
func OwnerInProgram(script string) Owner {
	// The import path outlasts a move, a new name and "go run". A loose file has none.
	program := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	if build, ok := debug.ReadBuildInfo(); ok && build.Path != "" && build.Path != "command-line-arguments" {
		program = build.Path
	}
	return Owner(path.Join(program, script))
}

// name has a hash, which tells apart games whose folders have one name.
func (o Owner) name() string {
	hash := sha256.Sum256([]byte(o))
	return fmt.Sprintf("%.40s-%x", strings.Trim(filepath.Base(string(o)), `/\`), hash[:4])
}

// storyName returns the name of the folder for a story's id. Its hash tells ids apart. The words
// before that are for people, and in ASCII, which every file system keeps as it is.
func storyName(id string) string {
	hash := sha256.Sum256([]byte(norm.NFC.String(id)))
	plain := strings.Map(func(r rune) rune {
		switch {
		case 'A' <= r && r <= 'Z':
			return r - 'A' + 'a'
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9':
			return r
		case r >= utf8.RuneSelf:
			return -1
		}
		return ' '
	}, norm.NFD.String(id))
	words := strings.Fields(fmt.Sprintf("%.40s", strings.TrimSpace(plain)))
	return strings.Join(append(words, fmt.Sprintf("%x", hash[:8])), "-")
}

// place is where one source's files are.
type place struct {
	profile string // a file
	saves   string // a folder
}

func placeIn(home string) place { return place{filepath.Join(home, "profile.json"), home} }

// The parts of the user's folder, in which an owner's files have its name.
const profilesDir, savesDir, profileEnding = "profiles", "saves", ".json"

func placeNamed(userDir, name string) place {
	return place{filepath.Join(userDir, profilesDir, name+profileEnding), filepath.Join(userDir, savesDir, name)}
}

// choosePlace returns the source's place in the user's folder. A story with an id has one apart
// from all owners, and brings along what it kept before it had the id.
func (k *kept) choosePlace() (place, error) {
	userDir, err := store.UserDir()
	if err != nil {
		return place{}, fmt.Errorf("no folder for the profile: %w", err)
	}
	at := placeNamed(userDir, k.Owner.name())
	if id := k.title().ID; id != "" {
		stories, err := store.StoriesDir()
		if err != nil {
			return place{}, err
		}
		former := at
		at = placeIn(filepath.Join(stories, storyName(id)))
		if err := k.takeOver(at, former); err != nil {
			k.tell(fmt.Sprintf("the story's earlier saves are not all copied, which the next start tries again: %v", err))
		}
	}
	k.pointToNamesakes(userDir, at)
	return at, nil
}

// takeOver copies what a story lacks from its former place, which stays as it is. A note that is
// written last keeps it from doing so again, and bringing back what the reader has removed since.
func (k *kept) takeOver(at, former place) error {
	hasProfile := k.exists(former.profile)
	if !hasProfile && k.lastSaved(former.saves).IsZero() {
		return nil
	}
	to, err := k.folder(at.saves)
	if err != nil {
		return err
	}
	from, err := k.folder(former.saves)
	if err != nil {
		return err
	}
	note := fmt.Sprintf("%s%.8x.txt", notePrefix, sha256.Sum256([]byte(from.Address())))
	if _, err := to.Written(note); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	leftOut, err := store.CopyMissing(to, from, snapshot.MaxSize)
	if leftOut {
		k.tell("some earlier saves are not copied, since the story has others in their slots: they stay in " +
			program.Printable(former.saves))
	}
	if hasProfile {
		err = errors.Join(err, k.adoptProfile(at.profile, former.profile))
	}
	if err != nil {
		return err
	}
	return to.Write(note, []byte(from.Address()+"\n"))
}

const notePrefix = "copied-from-"

func (k *kept) adoptProfile(path, formerPath string) error {
	former, err := k.readProfile(formerPath)
	if err != nil {
		return err
	}
	own, err := k.readProfile(path)
	if err != nil {
		return err
	}
	own.Adopt(former)
	return own.Flush()
}

func (k *kept) exists(path string) bool {
	files, err := store.File(path, k.guard)
	if err == nil {
		_, err = files.Written(path)
	}
	return err == nil
}

// hasValues reports whether a profile holds a variable.
func (k *kept) hasValues(path string) bool {
	file, err := k.readProfile(path)
	return err == nil && file.HadValues()
}

// lastSaved returns the date of the latest save in a folder, or the zero time if it has none.
func (k *kept) lastSaved(dir string) (last time.Time) {
	files, err := k.folder(dir)
	if err != nil {
		return last
	}
	names, _ := files.List() // opening the folder for use reports any error
	for _, name := range names {
		isSave := !strings.HasPrefix(name, notePrefix) && !strings.HasSuffix(name, profileEnding)
		if written, _ := files.Written(name); isSave && written.After(last) {
			last = written
		}
	}
	return last
}

// pointToNamesakes tells the reader of a story without saves where those of other scripts of its
// file name are. It may have been moved, but may as well be another story, so they are not taken.
func (k *kept) pointToNamesakes(userDir string, own place) {
	isStoryOnDisk := k.src != nil && k.src.Entry().IsStory && !k.InGame && filepath.IsAbs(string(k.Owner))
	if !isStoryOnDisk || k.Profile != "" || k.Saves != "" || !k.lastSaved(own.saves).IsZero() {
		return
	}
	var found []place
	saved, lacksProfile := map[place]time.Time{}, !k.hasValues(own.profile)
	for _, name := range k.Owner.namesakes(userDir) {
		at := placeNamed(userDir, name)
		if saved[at] = k.lastSaved(at.saves); !saved[at].IsZero() || lacksProfile && k.hasValues(at.profile) {
			found = append(found, at)
		}
	}
	if len(found) == 0 {
		return
	}
	slices.SortStableFunc(found, func(a, b place) int { return saved[b].Compare(saved[a]) })
	const mostShown = 3
	message := program.Printable(filepath.Base(string(k.Owner))) + " has no saves, but a script of that name " +
		"in another folder has. If it was moved, move it back, or give maid play these options:"
	for i, at := range found[:min(len(found), mostShown)] {
		if i > 0 {
			message += "\nor, for older ones:"
		}
		message += "\n" + program.Printable(`  --saves "`+at.saves+`" --profile "`+at.profile+`"`)
	}
	if k.title().ID == "" {
		message += "\nWith a line such as story \"Title\" in the script, saves follow it when it moves."
	}
	k.tell(message)
}

// namesakes returns the names in the user's folder that differ from the owner's only in their hash.
func (o Owner) namesakes(userDir string) (names []string) {
	own := o.name()
	stem := own[:strings.LastIndex(own, "-")+1]
	for _, dir := range []string{savesDir, profilesDir} {
		entries, _ := os.ReadDir(filepath.Join(userDir, dir)) // what cannot be read is of no use
		for _, entry := range entries {
			name := strings.TrimSuffix(entry.Name(), profileEnding)
			if name != own && len(name) == len(own) && strings.HasPrefix(name, stem) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
