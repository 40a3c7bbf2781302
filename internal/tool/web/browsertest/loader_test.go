package browsertest

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"image"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/testkit/need"
)

var phone = image.Pt(390, 720)

// shipped ships a page, and returns the archive's files.
func shipped(t *testing.T, args ...string) fs.FS {
	need.Tools(t, "chromium")
	archive := filepath.Join(t.TempDir(), "web.zip")
	maid(t, append([]string{"ship", "--for", "web", "-o", archive}, args...)...)
	files, err := zip.OpenReader(archive)
	require.NoError(t, err)
	defer func() { _ = files.Close() }()
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, files))
	return os.DirFS(folder)
}

func (t tab) untilShown() { t.untilTrue(`document.getElementById("status").hidden`) }

func (t tab) click(id string) {
	at := value[[]float64](t, fmt.Sprintf(`{ const box = document.getElementById(%q).getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2] }`, id))
	t.do(chromedp.MouseClickXY(at[0], at[1]))
}

func assertHasNoDevelopersKeys(page tab) {
	page.untilShown()
	page.do(chromedp.KeyEvent(kb.Enter)) // past any title screen
	page.untilMoreFrames(2)
	page.do(chromedp.KeyEvent(kb.F6)) // which would step once, and pause
	page.untilMoreFrames(10)
}

func TestAShippedProgramHasNoDevelopersKeys(t *testing.T) {
	assertHasNoDevelopersKeys(open(t, http.FileServerFS(shipped(t, program)), "", storySize))
}

func TestAShippedPage(t *testing.T) {
	cover, err := os.ReadFile(filepath.Join(root, "docs/images/demo.png"))
	require.NoError(t, err)
	script := writeFile(t, "s.maid", `maid 2
		story "Die Laterne" cover "cover.png" language "de"
		while 1
			say "Hallo"
		end`)
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(script), "cover.png"), cover, 0o666))
	site := shipped(t, script)

	for name, encode := range map[string]func(http.Header, []byte) []byte{
		"with gzip as its encoding": func(header http.Header, data []byte) []byte {
			header.Set("Content-Encoding", "gzip")
			return data
		},
		"compressed once more": func(header http.Header, data []byte) []byte {
			header.Set("Content-Encoding", "gzip")
			var again bytes.Buffer
			packer, _ := gzip.NewWriterLevel(&again, gzip.BestSpeed)
			_, _ = packer.Write(data)
			_ = packer.Close()
			return again.Bytes()
		},
	} {
		t.Run("shows its cover and a bar while the program is sent "+name, func(t *testing.T) {
			goOn := make(chan struct{})
			page := open(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path != "/main.wasm.gzip" {
					http.FileServerFS(site).ServeHTTP(w, r)
					return
				}
				data, _ := fs.ReadFile(site, "main.wasm.gzip")
				data = encode(w.Header(), data)
				_, _ = w.Write(data[:len(data)/2])
				select {
				case <-goOn:
					_, _ = w.Write(data[len(data)/2:])
				case <-r.Context().Done():
				}
			}), "", phone)
			const progress = `document.getElementById("progress").value`
			page.untilTrue(progress + ` > 0.35 && document.querySelector("#status img").naturalWidth > 0`)
			page.screenshot()
			assert.Less(t, value[float64](page, progress), 0.7)
			close(goOn)
			page.untilTrue(progress + " === 1")
			page.untilShown()
		})
	}

	notFound := func(w http.ResponseWriter, _ []byte) { w.WriteHeader(http.StatusNotFound) }
	half := func(w http.ResponseWriter, data []byte) { _, _ = w.Write(data[:len(data)/2]) }
	type fault struct {
		file, detail string
		send         func(http.ResponseWriter, []byte)
	}
	for name, faults := range map[string][]fault{
		"program": {
			{"loader.js", "A script did not arrive", notFound},
			{"main.wasm.gzip", "main.wasm.gzip: cut short", half},
			{"main.wasm.gzip", "main.wasm.gzip: cut short", func(w http.ResponseWriter, data []byte) {
				code, _ := gzip.NewReader(bytes.NewReader(data))
				_, _ = io.CopyN(w, code, 1<<20)
			}},
		},
		"scene": {
			{"scene.zip", "scene.zip: status 404", notFound},
			{"scene.zip", "scene.zip: cut short", half},
			{"scene.zip", "scene.zip: no answer", func(http.ResponseWriter, []byte) { panic(http.ErrAbortHandler) }},
		},
	} {
		t.Run("offers to try again for its "+name, func(t *testing.T) {
			var tries atomic.Int32
			page := open(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if n := int(tries.Load()); n < len(faults) && r.URL.Path == "/"+faults[n].file {
					data, _ := fs.ReadFile(site, faults[n].file)
					faults[n].send(w, data)
				} else {
					http.FileServerFS(site).ServeHTTP(w, r)
				}
			}), "", phone)
			for _, f := range faults {
				page.untilTrue(fmt.Sprintf(`document.querySelector(".cut #message").textContent.includes(%q)`, f.detail))
				assert.Contains(t, page.status(), "The download did not finish")
				page.screenshot()
				tries.Add(1)
				page.click("retry")
			}
			page.untilShown()
		})
	}

	t.Run("is for readers", func(t *testing.T) {
		page := open(t, http.FileServerFS(site), "", phone)
		assertHasNoDevelopersKeys(page)
		assert.Equal(t, "de", value[string](page, "document.documentElement.lang"))
		assert.Equal(t, "none", value[string](page, `getComputedStyle(document.querySelector("canvas")).touchAction`))

		const button = `document.getElementById("fullscreen")`
		assert.GreaterOrEqual(t, value[int](page, "Math.min("+button+".offsetWidth, "+button+".offsetHeight)"), 40)
		for _, isFull := range []bool{true, false} {
			page.screenshot()
			page.click("fullscreen")
			page.untilTrue(fmt.Sprintf(`Boolean(document.fullscreenElement) === %t && %s.ariaPressed === "%[1]t"`,
				isFull, button))
			assert.Equal(t, "CANVAS", value[string](page, "document.activeElement.tagName"))
		}

		page.runFirst(`Object.defineProperty(document, "fullscreenEnabled", {value: false})`)
		value[bool](page, `globalThis.isFirstVisit = true,
			document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(), true`)
		page.untilTrue(`!globalThis.isFirstVisit && document.getElementById("status")?.hidden === true`)
		assert.Zero(t, value[int](page, button+".offsetWidth"))
	})
}
