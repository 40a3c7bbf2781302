package reader

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"example.com/maid/internal/service/settings"
)

// choices is what the reader has set. It lies beside the slots, and no load takes it back.
type choices struct {
	preferences  settings.Preferences
	isFullScreen bool
	language     *string // its tag, if the reader has chosen one
}

const (
	choicesName    = "reader.json"
	choicesVersion = 1
)

// storedChoices is the file.
type storedChoices struct {
	Version     int              `json:"maid_reader"`
	Preferences map[string]int32 `json:"preferences"`
	FullScreen  bool             `json:"fullScreen"`
	Language    *string          `json:"language,omitempty"`
}

func (r *Reader) readChoices() {
	const limit = 1 << 16
	c, files := &r.choices, r.run().ReadersFiles()
	c.preferences.Switch(settings.StopsAtUnread, true)
	var stored storedChoices
	data, err := files.Read(choicesName, limit)
	if err == nil {
		err = json.Unmarshal(data, &stored)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		r.player.Tell(fmt.Sprintf("%s: %v; the settings are those of a first run", files.Path(choicesName), err))
		return
	}
	for p := range c.preferences.All {
		if value, has := stored.Preferences[p.String()]; has {
			c.preferences.Set(p, value)
		}
	}
	c.isFullScreen, c.language = stored.FullScreen, stored.Language
	r.asksFullScreen = c.isFullScreen
	if c.language == nil || r.script() == nil || r.run().Replaying() {
		return
	}
	// A run that starts in a translation was asked for in that one.
	all := r.run().Source().Languages()
	for _, src := range all {
		if src.Language().Tag == *c.language && src != all[0] && r.run().Source() == all[0] {
			r.player.ChangeLanguage(src)
		}
	}
}

func (r *Reader) writeChoices() {
	c := &r.choices
	stored := storedChoices{choicesVersion, map[string]int32{}, c.isFullScreen, c.language}
	for p, value := range c.preferences.All {
		if value != 0 || p == settings.StopsAtUnread {
			stored.Preferences[p.String()] = value
		}
	}
	data, err := json.MarshalIndent(stored, "", "  ")
	if err == nil {
		err = r.run().ReadersFiles().Write(choicesName, append(data, '\n'))
	}
	if err != nil {
		r.player.Tell("the settings are not kept: " + err.Error())
	}
}
