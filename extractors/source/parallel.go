package source

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
)

// Map applies work to each item on every core, and returns the results in the order of the items.
// A panic in work is raised again in the caller, where Guard can catch it.
func Map[T, R any](items []T, work func(T) R) []R {
	results := make([]R, len(items))
	var next atomic.Int64
	var fault atomic.Pointer[Fault]
	worker := func() {
		fault.CompareAndSwap(nil, Guard(func() {
			for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
				results[i] = work(items[i])
			}
		}))
	}
	var others sync.WaitGroup
	for range min(len(items), runtime.GOMAXPROCS(0)) - 1 {
		others.Go(worker)
	}
	worker()
	others.Wait()
	if fault.Load() != nil {
		panic(fault.Load())
	}
	return results
}

// Fault is a panic: a mistake of erkb's, not of the input's.
type Fault struct {
	cause any
	place string
}

func (f *Fault) Error() string { return fmt.Sprintf("%v, at %s", f.cause, f.place) }

// Guard returns the fault that stopped work, or nil, so that one source cannot cost a user all the others.
func Guard(work func()) (fault *Fault) {
	defer func() {
		cause := recover()
		if fault, _ = cause.(*Fault); fault == nil && cause != nil {
			fault = &Fault{cause, panickingFunction()}
		}
	}()
	work()
	return nil
}

func panickingFunction() string {
	const guardFrames = 3
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(guardFrames, callers)])
	for {
		if frame, more := frames.Next(); strings.HasPrefix(frame.Function, "erkb/") || !more {
			return fmt.Sprintf("%s:%d", frame.Function, frame.Line)
		}
	}
}
