//go:build !cgo

package headroom

// threadSpace is the address space that a thread takes. Go's own threads take too little to count.
const threadSpace = 0
