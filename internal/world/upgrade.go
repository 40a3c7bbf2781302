package world

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/plain"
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
	var tables []Table
	for _, table := range s.Tables {
		renameParts(table.Columns)
		if len(table.Columns) != 1 || table.Columns[0].Name != ownPrefix+"polygon" {
			tables = append(tables, table)
		} else {
			s.LoosePolygons = new(table.Columns[0].Value)
		}
	}
	s.Tables = tables
	return cmp.Or(s.upgradeLooks(), s.upgradeTexts(), s.upgradeActions(), s.upgradeStory())
}

// upgradeTexts forgets what was painted where. The objects go on showing the stored
// pages until the next tick lays out their texts anew.
func (s *Snapshot) upgradeTexts() (err error) {
	for i, part := range s.Resources {
		if part.Name == ownPrefix+"texts" && err == nil {
			s.Resources[i].Value, err = part.Value.Without("labels", "pages", "Labels", "Pages")
		}
	}
	return err
}

// upgradeStory drops what a story kept in its own state and in three layouts of its own. The runner
// tells it again.
func (s *Snapshot) upgradeStory() (err error) {
	const scriptLayouts = 10
	dropLayouts := func(dialogue map[string]plain.Value) error {
		layouts, err := plain.Parts[[]plain.Value](dialogue["layouts"])
		if err == nil {
			dialogue["layouts"], err = plain.Join(layouts[:min(len(layouts), scriptLayouts)])
		}
		return err
	}
	for i, part := range s.Resources {
		switch {
		case err != nil:
		case part.Name == ownPrefix+"story":
			s.Resources[i].Value, err = part.Value.Without("Options", "Answer", "Handles", "Font", "hasStyle", "ownStyle")
		case part.Name == ownPrefix+"dialogue":
			s.Resources[i].Value, err = plain.Changed(part.Value, dropLayouts)
		}
	}
	return err
}

// loosePolygon is a polygon that has yet to be given to the object of its handle.
type loosePolygon struct {
	Handle components.Handle `stored:"handle"`
	Shape  raster.Polygon    `stored:"shape"`
	Fade   components.Fade   `stored:"fade"`
	Start  components.Start  `stored:"start"`
}

func (s *Snapshot) loosePolygons() (map[components.Handle]Polygon, error) {
	if s.LoosePolygons == nil {
		return nil, nil
	}
	stored, err := s.LoosePolygons.As(reflect.TypeFor[[]loosePolygon]())
	if err != nil {
		return nil, err
	}
	polygons := map[components.Handle]Polygon{}
	for _, p := range stored.Interface().([]loosePolygon) {
		polygons[p.Handle] = Polygon{Shape: p.Shape, Fade: p.Fade, Start: p.Start}
	}
	return polygons, checkPolygons(slices.Collect(maps.Values(polygons)))
}

func renameParts(parts []Part) {
	for i, part := range parts {
		if old, own := strings.CutPrefix(part.Name, ownPrefix); own {
			parts[i].Name = ownPrefix + cmp.Or(namesOfVersion1[old], strings.TrimPrefix(old, "components."))
		}
	}
}
