package world

import (
	"cmp"
	"strings"
)

// namesOfVersion1 has the present name of each type that version 1 of the snapshot
// named by its Go package. Its fields differ from today's in letter case alone.
var namesOfVersion1 = map[string]string{
	"clock.Clock":       "clock",
	"dialogue.State":    "dialogue",
	"graphics.State":    "graphics",
	"history.ReadText":  "read-text",
	"history.State":     "history",
	"input.State":       "actions",
	"journal.Origin":    "origin",
	"labels.State":      "texts",
	"movie.State":       "movies",
	"nameentry.State":   "name-entry",
	"profile.State":     "profile",
	"saves.State":       "saves",
	"settings.Settings": "settings",
	"sound.State":       "sound",
	"stage.Stage":       "stage",
	"story.State":       "story",
	"vm.State":          "script",
	"world.Camera":      "camera",
	"world.Ended":       "ended",
	"world.Ending":      "ending",
	"world.Input":       "input",
	"world.Polygon":     "polygon",
	"world.Spawned":     "spawned",
}

// UpgradeFromVersion1 turns a snapshot that was read from a file of that version into one of today's.
func (s *Snapshot) UpgradeFromVersion1() error {
	renameParts(s.Resources)
	for _, table := range s.Tables {
		renameParts(table.Columns)
	}
	return s.upgradeActions()
}

func renameParts(parts []Part) {
	for i, part := range parts {
		if old, own := strings.CutPrefix(part.Name, ownPrefix); own {
			parts[i].Name = ownPrefix + cmp.Or(namesOfVersion1[old], strings.TrimPrefix(old, "components."))
		}
	}
}
