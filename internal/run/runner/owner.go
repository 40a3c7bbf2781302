package runner

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/maid/internal/disk/store"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/run/source"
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

// orItsGame returns the game's folder in the place of its catalog.
func (o Owner) orItsGame() Owner {
	if path := string(o); filepath.IsAbs(path) && source.IsGame(path) && !winpath.OnDisk(path).IsDir() {
		return Owner(filepath.Dir(path))
	}
	return o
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

// choosePlace returns the source's place in the user's folder. A story with an id has one apart from
// all owners, and a catalog has that of its game's folder. Both bring along what their owner has kept.
func (k *kept) choosePlace() (place, error) {
	userDir, err := store.UserDir()
	if err != nil {
		return place{}, fmt.Errorf("no folder for the profile: %w", err)
	}
	former := placeNamed(userDir, k.Owner.name())
	at := placeNamed(userDir, k.Owner.orItsGame().name())
	if id := k.title().ID; id != "" {
		stories, err := store.StoriesDir()
		if err != nil {
			return place{}, err
		}
		at = placeIn(filepath.Join(stories, storyName(id)))
	}
	if at != former {
		if err := k.takeOver(at, former); err != nil {
			k.tell(fmt.Sprintf("the earlier saves are not all copied, which the next start tries again: %v", err))
		}
	}
	k.pointToNamesakes(userDir, at)
	return at, nil
}
