package ship

import (
	"archive/zip"
	"bytes"
	"debug/pe"
	"encoding/binary"
	"encoding/xml"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/tool/bundle"
)

func TestAnyTitleGivesASafeName(t *testing.T) {
	for title, want := range map[string]string{
		"The Last Lantern":        "The Last Lantern",
		`Re:Start / "Why?" <1>*`:  "Re Start Why 1",
		"../../etc\\passwd":       "etc passwd",
		"-rf ...":                 "rf",
		"Cafe\u0301\t\u202e\x00!": "Caf\u00e9 !",
		"con":                     "_con",
		"LPT1 .a story":           "_LPT1 .a story",
		"Console":                 "Console",
		"Story.Data":              "_Story.Data",
		"???\xff":                 "Story",
		strings.Repeat("灯", 200):  strings.Repeat("灯", 26),
	} {
		assert.Equal(t, want, SafeName(title))
	}
}

// unpacked ships a story with a program, and returns the archive and the modes of its files.
func unpacked(t *testing.T, system System, title string, program []byte) (fs.FS, map[string]fs.FileMode) {
	script := filepath.Join(t.TempDir(), "s.maid")
	require.NoError(t, os.WriteFile(script, []byte("exit"), 0o666))
	story, err := bundle.New(t.Context(), bundle.Plan{Script: script})
	require.NoError(t, err)
	archive, err := ForDesktop(system, title, program, story)
	require.NoError(t, err)
	var packed bytes.Buffer
	require.NoError(t, archive.Write(&packed))
	files, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	require.NoError(t, err)
	modes := map[string]fs.FileMode{}
	for _, file := range files.File {
		modes[file.Name] = file.Mode()
	}
	return files, modes
}

func TestAProgramForWindowsHasNoConsole(t *testing.T) {
	var program bytes.Buffer
	optional := pe.OptionalHeader64{Magic: 0x20b, NumberOfRvaAndSizes: 16, Subsystem: pe.IMAGE_SUBSYSTEM_WINDOWS_CUI}
	for _, part := range []any{
		[0x80]byte{'M', 'Z', 0x3c: 0x80}, []byte("PE\x00\x00"),
		pe.FileHeader{Machine: pe.IMAGE_FILE_MACHINE_AMD64, SizeOfOptionalHeader: uint16(binary.Size(optional))}, optional,
	} {
		require.NoError(t, binary.Write(&program, binary.LittleEndian, part))
	}
	files, modes := unpacked(t, Windows, "A?", program.Bytes())
	assert.Equal(t, map[string]fs.FileMode{"A/A.exe": 0o755, "A/story.data": 0o644, "A/LICENSES.txt": 0o644}, modes)

	shipped, err := fs.ReadFile(files, "A/A.exe")
	require.NoError(t, err)
	parsed, err := pe.NewFile(bytes.NewReader(shipped))
	require.NoError(t, err)
	optional.Subsystem = pe.IMAGE_SUBSYSTEM_WINDOWS_GUI
	assert.Equal(t, &optional, parsed.OptionalHeader)
}

func TestAProgramForMacOSIsAnApplicationWithItsBytesUnchanged(t *testing.T) {
	const contents = "You & I.app/Contents/"
	files, modes := unpacked(t, MacOS, "You & I", []byte("signed"))
	assert.Equal(t, map[string]fs.FileMode{
		contents + "MacOS/You & I": 0o755, contents + "Info.plist": 0o644,
		contents + "Resources/story.data": 0o644, contents + "Resources/LICENSES.txt": 0o644,
	}, modes)

	program, err := fs.ReadFile(files, contents+"MacOS/You & I")
	require.NoError(t, err)
	assert.Equal(t, "signed", string(program))

	text, err := fs.ReadFile(files, contents+"Info.plist")
	require.NoError(t, err)
	var list struct {
		Keys   []string `xml:"dict>key"`
		Values []string `xml:"dict>string"`
	}
	require.NoError(t, xml.Unmarshal(text, &list))
	assert.Equal(t, []string{"CFBundleExecutable", "You & I"}, []string{list.Keys[0], list.Values[0]})
}
