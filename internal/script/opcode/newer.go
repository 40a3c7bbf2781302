package opcode

import (
	"fmt"
	"strings"
)

// newerNames are the mnemonics that the disassembler of neko-para/amayui-cn and amayui-re has
// beside those of the catalog. It writes an opcode with no name as [numbered] does.
var newerNames = map[Code]string{
	0x001: "abort",
	0x006: "load-frame",
	0x008: "call-frame",
	0x063: "lea",
	0x06c: "fill-zero",
	0x07c: "local-ret",
	0x0a1: "menu-reset",
	0x0a2: "menu-bind",
	0x0a3: "menu-dispatch",
	0x0cc: "mouse-callback",
	0x0fb: "joy-callback",
	0x101: "poll-input",
	0x108: "read-mouse-button",
	0x109: "read-mouse-pos",
	0x10d: "read-mouse-wheel",
	0x130: "load-show-logo",
	0x1a2: "save-int",
	0x1a3: "load-int",
	0x1a9: "save-string",
	0x1aa: "load-string",
	0x1b0: "memcpy",
	0x1c8: "to-string",
	0x1f7: "detach-texture",
	0x1fa: "release-texture",
	0x202: "set-draw-color",
	0x203: "set-draw-color-alpha",
	0x20d: "set-render-target",
	0x20f: "play-movie",
	0x2d5: "float-mov",
	0x320: "create-mesh",
	0x322: "set-vertex-color",
	0x323: "set-vertex-color-alpha",
	0x33f: "set-scene-blend",
}

func numbered(c Code) string { return fmt.Sprintf("i%03x", uint16(c)) }

var byNewerName = func() map[string]*Info {
	rows := map[string]*Info{}
	for _, info := range all {
		rows[numbered(info.Code)] = info
	}
	for code, name := range newerNames {
		rows[name] = byCode[code]
	}
	return rows
}()

// NewerName returns the name that only newer listings have for the opcode, or "".
func (i *Info) NewerName() string { return newerNames[i.Code] }

// NamedInListing is [Named] with the names of newer listings too. The scene language does without
// those, since its scripts may have procs of such everyday names as play-movie.
func NamedInListing(mnemonic string) *Info {
	mnemonic = strings.TrimSuffix(mnemonic, "?")
	if info := Named(mnemonic); info != nil {
		return info
	}
	return byNewerName[strings.ToLower(mnemonic)]
}

// ListingMnemonics is [Mnemonics] with the names of newer listings after the others.
func ListingMnemonics() []string {
	names := Mnemonics()
	for _, info := range all {
		if name := info.NewerName(); name != "" {
			names = append(names, name)
		}
	}
	return names
}
