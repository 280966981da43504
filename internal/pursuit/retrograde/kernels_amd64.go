//go:build !purego

package retrograde

import "golang.org/x/sys/cpu"

// available returns the kernels that this CPU can run, the fastest last.
func available() []kernels {
	all := []kernels{portable}
	if cpu.X86.HasAVX2 {
		all = append(all, kernels{"AVX2", meetAVX2, spreadAVX2})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasAVX512F {
		all = append(all, kernels{"AVX-512", meetWidest, spreadAVX512})
	}
	return all
}

func meetWidest(dst, src []uint64, width, stride int, index, lists []int32, count int) {
	if width <= lane/2 {
		meetAVX2(dst, src, width, stride, index, lists, count)
	} else {
		meetAVX512(dst, src, width, stride, index, lists, count)
	}
}

// These need at least one row, word, list and shift.

//go:noescape
func meetAVX2(dst, src []uint64, width, stride int, index, lists []int32, count int)

//go:noescape
func meetAVX512(dst, src []uint64, width, stride int, index, lists []int32, count int)

//go:noescape
func spreadAVX2(dst, src []uint64, at int, allowed []uint64, n int, shifts []shift, masks []uint64)

//go:noescape
func spreadAVX512(dst, src []uint64, at int, allowed []uint64, n int, shifts []shift, masks []uint64)
