package playback

import (
	"os"
	"runtime/debug"
)

// CollectOften keeps the process's heap near to what is in use, unless the user has set GOGC. By default the
// heap doubles between collections. A game's is mostly pixels, which take no time to scan, and its ticks
// allocate little, so collecting sooner costs next to nothing.
func CollectOften() {
	const growthPercent = 10
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(growthPercent)
	}
}
