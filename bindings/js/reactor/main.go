//go:build wasip1

// Reactor is Quarry's protocol as a WebAssembly module, which src/engine.js drives.
//
// The host calls an export with the size of a request. The module asks for the request's bytes
// through one import, and hands over each line of its answer through another.
package main

import (
	"context"
	"runtime"
	"runtime/debug"
	"time"
	"unsafe"

	"github.com/quarry-maps/quarry/internal/api/protocol"
	"github.com/quarry-maps/quarry/internal/headroom"
)

// version is set by the build.
var version = "(devel)"

var (
	server = protocol.Server{Release: version}
	queue  = server.NewQueue(tell)
)

// readRequest has the host write the request at an address, and returns how many bytes it wrote.
//
//go:wasmimport quarry readRequest
func readRequest(address unsafe.Pointer, room uint32) uint32

//go:wasmimport quarry writeLine
func writeLine(address unsafe.Pointer, size uint32)

func request(room uint32) []byte {
	text := make([]byte, room)
	return text[:readRequest(unsafe.Pointer(unsafe.SliceData(text)), room)]
}

func tell(line []byte) { writeLine(unsafe.Pointer(unsafe.SliceData(line)), uint32(len(line))) }

// Call answers a request of up to some bytes before it returns.
//
//go:wasmexport call
func Call(room uint32) { tell(server.Call(context.Background(), request(room), nil)) }

// Add puts a request of up to some bytes in the queue.
//
//go:wasmexport add
func Add(room uint32) { queue.Add(request(room)) }

// Work does the queue's requests for a time, and reports whether any is left.
//
//go:wasmexport work
func Work(milliseconds uint32) bool {
	return queue.Work(time.Duration(milliseconds) * time.Millisecond)
}

// ballast makes the heap seem larger, so that a small one is not collected every few hundred calls.
// With one thread, the caller waits for each collection. Its pages are never touched.
var ballast []byte

func init() {
	ballast = make([]byte, 16<<20)
	debug.SetMemoryLimit(headroom.Total())
}

func main() { runtime.KeepAlive(ballast) }
