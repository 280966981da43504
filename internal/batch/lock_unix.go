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

// hold keeps [removeUnlessHeld] from an open file until the function that it returns is called.
func hold(f *os.File) (release func()) {
	_ = syscall.Flock(int(f.Fd()), syscall.LOCK_EX) // without locks, nobody can take it either
	return func() { _ = f.Close() }
}

// removeUnlessHeld removes a file if it can lock it. It reports whether the lock gave an answer.
func removeUnlessHeld(path string) (known bool) {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }() // nothing was written
	err = syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if err == nil {
		_ = os.Remove(path) // it may be another user's
	}
	return err == nil || errors.Is(err, syscall.EWOULDBLOCK)
}
