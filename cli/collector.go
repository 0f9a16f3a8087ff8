package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// relaxCollector puts off the first garbage collection. Most runs end before it, and would otherwise spend a
// fifth of their time collecting a heap that is still growing. After it, Go's usual pace holds.
func relaxCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const firstAt32MB = 800 // per cent of Go's least heap, 4 MB
	usual := debug.SetGCPercent(firstAt32MB)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
