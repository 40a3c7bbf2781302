//go:build unix

package web

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/tool/gotool"
)

// fakeGo stands for the Go tool. Its wasm_exec.js names the toolchain and experiments that it ran with.
const fakeGo = `#!/bin/sh
case $1 in
env)
	if [ "$2" = GOROOT ]; then
		echo "$GOTOOLCHAIN $GOEXPERIMENT" > lib/wasm/wasm_exec.js
		pwd
	else
		printf '%s\n' "$PRESENT" "$GOTOOLCHAIN" "$GOEXPERIMENT"
	fi ;;
version)
	case $RELEASE,$GOPROXY in
	cached,* | online,on) ;;
	silent,on) exec sleep 600 ;;
	*) echo no network >&2; exit 1 ;;
	esac ;;
build)
	case $BREAKS,$GOEXPERIMENT in always,* | vectors,*simd) echo undefined name >&2; exit 1 ;; esac
	printf '\000asm' > "$6" ;;
esac
`

func installFakeGo(t *testing.T, settings string) gotool.Tool {
	folder := t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(folder, "lib", "wasm"), 0o777))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "go"), []byte(fakeGo), 0o777))
	t.Setenv("PATH", folder+":"+os.Getenv("PATH"))
	for setting := range strings.FieldsSeq("PRESENT=go1.26.8 GOTOOLCHAIN=auto GOEXPERIMENT= GOPROXY=on " + settings) {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
	return gotool.Tool{Folder: folder, Package: "."}
}

func TestAPageGetsVectorsOrAReason(t *testing.T) {
	for _, c := range []struct{ settings, builtWith, told, warned string }{
		{"RELEASE=cached", "go1.27.3 simd", "", ""},
		{"RELEASE=online", "go1.27.3 simd", "fetching go1.27.3", ""},
		{"RELEASE=cached GOEXPERIMENT=other", "go1.27.3 other,simd", "", ""},
		{"PRESENT=go1.27.0 GOTOOLCHAIN=local", "local simd", "", ""},
		{"RELEASE=cached GOTOOLCHAIN=local", "local", "", "GOTOOLCHAIN=local keeps to go1.26.8"},
		{"RELEASE=cached GOTOOLCHAIN=go1.26.8", "go1.26.8", "", "GOTOOLCHAIN=go1.26.8 keeps"},
		{"RELEASE=offline", "auto", "fetching", "no network"},
		{"RELEASE=cached BREAKS=vectors", "auto", "", "undefined name"},
	} {
		t.Run(c.settings, func(t *testing.T) {
			var told, warned string
			b := Builder{Tell: func(s string) { told = s }, Warn: func(s string) { warned = s }}
			files, err := b.ForProgram(t.Context(), installFakeGo(t, c.settings))
			require.NoError(t, err)
			var runtime strings.Builder
			require.NoError(t, files[2].Write(&runtime))
			assert.Equal(t, c.builtWith, strings.TrimSpace(runtime.String()))
			assert.Contains(t, cmp.Or(told, "nothing"), cmp.Or(c.told, "nothing"))
			assert.Contains(t, cmp.Or(warned, "nothing"), cmp.Or(c.warned, "nothing"))
		})
	}
}

func TestABrokenProgramIsNotBlamedOnTheToolchain(t *testing.T) {
	b := Builder{Warn: func(s string) { t.Error(s) }}
	_, err := b.ForProgram(t.Context(), installFakeGo(t, "RELEASE=cached BREAKS=always"))
	assert.ErrorContains(t, err, "undefined name")
}

func TestASilentNetworkEndsTheFetch(t *testing.T) {
	tool := installFakeGo(t, "RELEASE=silent")
	assert.ErrorContains(t, fetch(t.Context(), tool, time.Millisecond), "did not arrive")
}
