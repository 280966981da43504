// Package shrink makes a WebAssembly module that Go has linked smaller and faster.
//
// Go's compiler gives every function one loop round a switch, through which each jump goes, so that a
// goroutine can be resumed after any call. Its linker adds tables that serve only to print stack traces.
// General optimizers such as wasm-opt can know neither, and save about 1%.
//
// [Module] turns forward jumps into branches, keeps in each switch only the cases that can be taken, shortens
// common runs of instructions, and clears those tables. The program does what it did, and still recovers from
// panics. Only its stack traces differ: they name no file, no line, and no function outside the runtime.
package shrink

import (
	"errors"
	"fmt"
	"strings"
)

// Toolchain is the release of Go whose calling convention and tables this package knows.
const Toolchain = "go1.26"

// Knows reports whether modules of a version of Go, such as "go1.26.8", can be shrunk.
func Knows(version string) bool { return strings.HasPrefix(version+".", Toolchain+".") }

// Module returns a smaller module that does the same. The given one must have its
// functions' names, so it must be linked without -s. The result has none.
func Module(linked []byte) ([]byte, error) {
	m, err := parseModule(linked)
	if err != nil {
		return nil, fmt.Errorf("reading the module: %w", err)
	}
	if len(m.indexes) == 0 {
		return nil, errors.New("the module does not name its functions; link it without -s")
	}
	for _, f := range m.functions {
		m.shareNilPanics(f)
		m.straighten(f)
		f.code = shorten(f.code)
	}
	if err := clearTraceTables(m.memory); err != nil {
		return nil, err
	}
	return m.encode(), nil
}
