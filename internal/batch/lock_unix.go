//go:build linux || darwin

package batch

import (
	"errors"
	"os"
	"syscall"
)

// claim keeps other runs from a file until it is closed or this process ends. It
// reports false if one has it. A file system without locks lets every run have it.
func claim(f *os.File) bool {
	return !errors.Is(syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
