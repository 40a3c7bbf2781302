package runner

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
)

// pointToNamesakes tells the player of a story or a game without saves where those of others of its
// file name are. It may have been moved, but may as well be another one, so they are not taken.
func (k *kept) pointToNamesakes(userDir string, own place) {
	if k.src == nil || !filepath.IsAbs(string(k.Owner)) {
		return
	}
	owner, isStory := k.Owner.orItsGame(), k.src.Entry().IsStory && !k.InGame
	if !isStory && k.src.Kind() != source.Game || k.Profile != "" || k.Saves != "" || !k.lastSaved(own.saves).IsZero() {
		return
	}
	var found []place
	saved, lacksProfile := map[place]time.Time{}, !k.hasValues(own.profile)
	for _, name := range owner.namesakes(userDir) {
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
	message := program.Printable(filepath.Base(string(owner))) + " has no saves, but one of that name " +
		"in another folder has. If it was moved, move it back. With maid play, these options will do too:"
	for i, at := range found[:min(len(found), mostShown)] {
		if i > 0 {
			message += "\nor, for older ones:"
		}
		message += "\n" + program.Printable(`  --saves "`+at.saves+`" --profile "`+at.profile+`"`)
	}
	if isStory && k.title().ID == "" {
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

// hasValues reports whether a profile holds a variable.
func (k *kept) hasValues(path string) bool {
	file, err := k.readProfile(path)
	return err == nil && file.HadValues()
}
