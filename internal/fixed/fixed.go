// Package fixed has logarithms and powers in integers, which unlike those of
// package math give the same bits on every CPU.
package fixed

import (
	"math/bits"
	"sort"
)

// Bit is the unit of a logarithm: Log2(2) is Bit.
const Bit = 1 << 10

// logs holds log2(1 + i/256).
var logs = func() (table [256]int32) {
	for i := range table {
		x := uint64(256+i) << 22 // with 30 binary places
		for place := int32(Bit / 2); place > 0; place /= 2 {
			x = x * x >> 30
			if x >= 2<<30 {
				x /= 2
				table[i] += place
			}
		}
	}
	return table
}()

// Log2 returns the logarithm of x, which must be positive, to within 0.01 Bit.
func Log2(x uint64) int {
	n := bits.Len64(x)
	return (n-1)*Bit + int(logs[x<<(64-n)>>55&255])
}

// Scale returns x times 2 to the power of log/Bit, to within 1%.
func Scale(x uint64, log int) uint64 {
	whole := log >> 10
	part := int32(log & (Bit - 1))
	x *= uint64(256 + sort.Search(256, func(i int) bool { return logs[i] >= part }))
	if whole >= 0 {
		return x << whole >> 8
	}
	return x >> (8 - whole)
}
