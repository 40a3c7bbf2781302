package outfile

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/windows"
)

// seize opens a file and shares it with no one.
func seize(t *testing.T, path string) (release func()) {
	file, err := windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_READ, 0, nil, windows.OPEN_ALWAYS, 0, 0)
	require.NoError(t, err)
	return func() { _ = windows.CloseHandle(file) }
}

func TestASharingViolationIsWaitedOut(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("marks", nil, 0o666))
	for _, path := range []string{"marks", lockOf("marks").file.Path()} {
		time.AfterFunc(200*time.Millisecond, seize(t, path))
		require.NoError(t, addMark(), path)
	}
	assert.Equal(t, map[string]string{"marks": "||"}, contents(t, "."))
}

func TestALockThatStaysBusyIsNotTakenForNoLocks(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("marks", nil, 0o666))
	release := seize(t, lockOf("marks").file.Path())
	assert.ErrorIs(t, addMark(), windows.ERROR_SHARING_VIOLATION)
	release()
	assert.Empty(t, contents(t, ".")["marks"])
}
