//go:build !amd64 || purego

package retrograde

// available returns the kernels that this CPU can run, the fastest last.
func available() []kernels { return []kernels{portable} }
