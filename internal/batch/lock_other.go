//go:build !linux && !darwin

package batch

import "os"

// claim lets every run have a file, since Windows' locks would keep readers out too.
func claim(*os.File) bool { return true }

// hold closes a file, since Windows cannot rename one that is open.
func hold(f *os.File) (release func()) {
	_ = f.Close() // nothing was written
	return func() {}
}

// removeUnlessHeld cannot tell whether a file is in use.
func removeUnlessHeld(string) (known bool) { return false }
