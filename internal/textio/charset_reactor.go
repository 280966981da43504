//go:build reactor

package textio

import (
	"bytes"
	"io"
	"testing/iotest"
	"unsafe"
)

// hostDecode writes some text as UTF-8, and returns how many bytes that took.
//
//go:wasmimport quarry decodeCharset
func hostDecode(name string, text unsafe.Pointer, size uint32, out unsafe.Pointer, room uint32) uint32

// decodeCharset leaves the work to JavaScript's TextDecoder, which follows the same standard as
// package htmlindex. That package's tables would add half a megabyte to the download.
func decodeCharset(name string, text io.Reader) io.Reader {
	in, err := io.ReadAll(text)
	if err != nil {
		return iotest.ErrReader(err)
	}
	out := make([]byte, 3*len(in))
	size := hostDecode(name, unsafe.Pointer(unsafe.SliceData(in)), uint32(len(in)), unsafe.Pointer(unsafe.SliceData(out)), uint32(len(out)))
	return bytes.NewReader(out[:size])
}
