package translation

// Bare returns the file with only what a reader's copy needs: its language, and the translations
// that are in use. The comments, the translator's address and the drafts stay behind.
func (f *File) Bare() *File {
	bare := &File{Path: f.Path, format: f.format}
	if f.statedLanguage != "" {
		bare.header = []string{`msgid ""`, "msgstr " + quotePO("Language:"+f.statedLanguage, "")}
	}
	for _, u := range f.Units {
		if u.Status == Current && u.Translation != "" {
			bare.Units = append(bare.Units, &Unit{ID: u.ID, Source: u.Source, Translation: u.Translation})
		}
	}
	return bare
}
