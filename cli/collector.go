package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// relaxCollector puts off the first garbage collection. Most runs end before it, and would otherwise spend a
// fifth of their time collecting a heap that is still growing. After it, Go's usual pace holds.
func relaxCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const firstAt32MB = 800 // per cent of Go's least heap, 4 MB
	usual := debug.SetGCPercent(firstAt32MB)
	afterCollection(func() { debug.SetGCPercent(usual) })
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softLimit)
		afterCollection(watchHeap)
	}
}

// softLimit makes the collector work harder before the heap doubles past it, so that ten thousand tables fit in 500 MB.
const softLimit = 450 << 20

// watchHeap lifts the limit once the live heap leaves no room under it, when collecting would only waste time.
func watchHeap() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	if metrics.Read(live); live[0].Value.Uint64() > softLimit*9/10 {
		debug.SetMemoryLimit(math.MaxInt64)
		return
	}
	afterCollection(watchHeap)
}

func afterCollection(work func()) {
	runtime.AddCleanup(new([64]byte), func(work func()) { work() }, work)
}
