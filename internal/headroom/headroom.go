// Package headroom decides, before anything is allocated, whether a piece of work fits in
// the memory that this process may take and in a bearable time.
package headroom

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"sync"

	"github.com/quarry-maps/quarry/tilemap"
)

// Total returns the memory that the process may take.
var Total = sync.OnceValue(func() int64 {
	room := min(Of(os.DirFS("/"), threadSpace*int64(runtime.GOMAXPROCS(0)+spareThreads)), math.MaxInt)
	if runtime.GOARCH == "wasm" {
		return min(room, wasmMemory)
	}
	if room == Unknown {
		return assumedMemory
	}
	return room
})

// spareThreads is about how many more threads will start than there are cores.
const spareThreads = 3

// assumedMemory stands in for the machine's memory on systems that do not tell it as Linux does.
const assumedMemory = 16 << 30

// wasmMemory is half of what WebAssembly can address, since its memory is never given back or moved.
const wasmMemory = 2 << 30

// Usable returns how much of the [Total] one piece of work may count on. The rest is for the
// program itself and for garbage.
func Usable() int64 { return max(1, Total()/5*4) }

// maxSteps is the most work that is begun unasked. It takes about a minute.
const maxSteps = 5e10

// A Need is an estimate of what some work takes. Its numbers are floats so that products
// cannot overflow.
type Need struct {
	Bytes float64 // at the peak
	Steps float64 // of a few instructions each; 0 for work that has a budget of its own
}

// Check returns a [*tilemap.LimitError] if the work cannot be done. What names the work, as in
// "a board of 9 cells", and mend says how to ask for less.
func (n Need) Check(what, mend string) error {
	if n.Steps > maxSteps {
		cause := fmt.Sprintf("%s would take about %.1g steps, and the limit is %.1g", what, n.Steps, maxSteps)
		return &tilemap.LimitError{Cause: cause, Mend: mend}
	}
	if n.Bytes < 1<<20 {
		return nil // asking the system would cost more than the work
	}
	if free, ok := process.grant(n.Bytes); !ok {
		cause := fmt.Sprintf("%s would need %s of memory, and %s is free", what, size(n.Bytes), size(free))
		return &tilemap.LimitError{Cause: cause, Mend: mend}
	}
	return nil
}

func size(bytes float64) string {
	if bytes < 1<<30 {
		return fmt.Sprintf("%.0f MB", bytes/(1<<20))
	}
	return fmt.Sprintf("%.1f GB", bytes/(1<<30))
}
