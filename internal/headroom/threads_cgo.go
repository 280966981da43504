//go:build cgo

package headroom

// threadSpace is the address space that a thread takes. The C library gives each a stack of
// 8 MB, and 64 MB to allocate from.
const threadSpace = 72 << 20
