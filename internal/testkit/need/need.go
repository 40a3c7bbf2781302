// Package need skips the tests that a machine is not equipped for.
package need

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Tools skips a test if a program is missing, unless MAID_REQUIRE_TOOLS is set.
func Tools(t testing.TB, tools ...string) {
	t.Helper()
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil {
			require.Empty(t, os.Getenv("MAID_REQUIRE_TOOLS"), "%s is required", tool)
			t.Skipf("%s is not installed", tool)
		}
	}
}

// HasLinks reports whether symbolic links can be made. Windows allows that to
// few users, and Wine only pretends to make them.
func HasLinks(t testing.TB) bool {
	link := filepath.Join(t.TempDir(), "link")
	_ = os.Symlink(".", link)
	_, err := os.Readlink(link)
	return err == nil
}
