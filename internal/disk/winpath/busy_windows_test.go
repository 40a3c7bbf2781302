package winpath

import (
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/sys/windows"
)

func TestAReadOnlyFileIsHardlyWaitedFor(t *testing.T) {
	shared := patienceFor(&fs.PathError{Op: "open", Err: windows.ERROR_SHARING_VIOLATION})
	assert.Equal(t, shared, patienceFor(&os.LinkError{Op: "rename", Err: windows.ERROR_ACCESS_DENIED}))
	assert.Less(t, patienceFor(&fs.PathError{Op: "open", Err: windows.ERROR_ACCESS_DENIED}), shared/10)
	assert.False(t, IsBusy(&fs.PathError{Op: "open", Err: windows.ERROR_FILE_NOT_FOUND}))
}
