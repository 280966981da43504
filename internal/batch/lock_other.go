//go:build !linux && !darwin

package batch

import "os"

// claim lets every run have a file, since Windows' locks would keep readers out too.
func claim(*os.File) bool { return true }
