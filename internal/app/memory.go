package app

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// heapRoom is how much garbage the operator may gather between collections.
	heapRoom = 20 << 20
	// leastGrowth, in percent, keeps the cost of collecting in proportion however large the caches are.
	leastGrowth = 33
)

// TendMemory keeps the process's memory close to what it uses, until ctx ends. Go lets a heap double between
// collections, but an operator's is nearly all cache, and what its passes need does not grow with that.
func TendMemory(ctx context.Context) {
	unmapProgram()
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	started, tick := time.After(10*time.Second), time.Tick(time.Second)
	if os.Getenv("GOGC") != "" {
		tick = nil // The user's choice stands.
	}
	for percent := 100; ; {
		select {
		case <-ctx.Done():
			return
		case <-started:
			// An idle process would keep what discovery and the first lists needed for minutes.
			debug.FreeOSMemory()
			unmapProgram()
		case <-tick:
			metrics.Read(live)
			if next := growth(live[0].Value.Uint64()); next != percent {
				percent = next
				debug.SetGCPercent(percent)
			}
		}
	}
}

// growth returns the value of GOGC for a heap with that many live bytes.
func growth(live uint64) int {
	return max(leastGrowth, int(100*heapRoom/max(live, heapRoom)))
}
