package saves

import (
	"strconv"
	"strings"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/asset/game"
	"example.com/maid/internal/asset/savefile"
	"example.com/maid/internal/script/program"
)

// Source is the game or the script that is saved.
type Source interface {
	Entry() *program.Program
	Saving() game.Saving
	Setting(key string) string
	PackSize(pack int) int
	CodePage() *charset.Charset
	Portable(program.Asset) program.Asset
	Member(name string) (program.Asset, bool)
}

// defaultVersion is for a source that states none. It is the first that keeps floats.
const defaultVersion = 320

// format is how a source's files are written.
type format struct {
	savefile.Game
	charset *charset.Charset
}

func formatOf(src Source) format {
	saving := src.Saving()
	f := format{charset: src.CodePage()}
	f.Signature, f.Title = saving.Signature, saving.Title
	f.Version = savefile.Version(numberSetting(src, "SAVEVERSION"))
	if f.Version <= 0 {
		f.Version, f.AnyMinor = defaultVersion, true
	}
	if hasGame := src.PackSize(0) > 0; !hasGame {
		f.charset = src.Entry().Charset
	}
	return f
}

// numberSetting returns 0 for a setting that the catalog lacks.
func numberSetting(src Source, key string) int32 {
	n, _ := strconv.ParseInt(strings.TrimSpace(src.Setting(key)), 10, 32)
	return int32(n)
}

// encode turns what the code page lacks into question marks.
func (f format) encode(text string) string {
	return string(f.charset.AppendFrom(nil, charset.UTF8, text))
}

// idOf returns the number by which a save knows a file.
func (s *Service) idOf(save *savefile.Save, r program.Asset) int32 {
	r = s.Source.Portable(r)
	if r.Name != "" {
		return save.ID(r.Name)
	}
	return r.ID
}

// asScript returns a file as the VM knows it, which is by name if it is the entry.
func (s *Service) asScript(file program.Asset) program.Asset {
	if entry := (program.Asset{Name: s.Source.Entry().Portable()}); file == s.Source.Portable(entry) {
		return entry
	}
	return file
}

func resourceOf(save *savefile.Save, id int32) program.Asset {
	if name, named := save.Name(id); named {
		return program.Asset{Name: name}
	}
	return program.Asset{ID: id}
}
