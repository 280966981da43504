package retrograde

import (
	"math"
	"slices"
)

// tuples ranks the ways to place some pursuers on n cells. Pursuers that move alike are
// interchangeable, so their tuples are sorted, and there are about k! times fewer. Either
// way the last cell is the most significant.
type tuples struct {
	n, k   int
	sorted bool
	below  [][]int // below[j][c] counts the tuples of size j whose last cell is below c
}

// countTuples returns how many tuples there are, or +Inf.
func countTuples(n, k int, sorted bool) float64 {
	count := 1.0
	for j := range k {
		if sorted {
			count = math.Round(count * float64(n+j) / float64(j+1))
		} else {
			count *= float64(n)
		}
	}
	return count
}

func newTuples(n, k int, sorted bool) *tuples {
	t := &tuples{n: n, k: k, sorted: sorted, below: make([][]int, k+1)}
	t.below[0] = slices.Repeat([]int{1}, n+1)
	for j := 1; j <= k; j++ {
		t.below[j] = make([]int, n+1)
		for c := range n {
			t.below[j][c+1] = t.below[j][c] + t.below[j-1][t.bound(c)]
		}
	}
	return t
}

// count returns how many tuples of size k there are.
func (t *tuples) count() int { return t.below[t.k][t.n] }

// bound returns the cell that those before c in a tuple must be below.
func (t *tuples) bound(c int) int {
	if t.sorted {
		return c + 1
	}
	return t.n
}

// rank returns the rank of some cells, which it sorts in place if tuples are sorted.
func (t *tuples) rank(cells []int32) int {
	if t.sorted {
		slices.Sort(cells)
	}
	rank := 0
	for j, c := range cells {
		rank += t.below[j+1][c]
	}
	return rank
}

// unrank fills cells with the tuple of the given rank.
func (t *tuples) unrank(cells []int32, rank int) {
	for j := len(cells); j > 0; j-- {
		above, _ := slices.BinarySearch(t.below[j], rank+1)
		cells[j-1] = int32(above - 1)
		rank -= t.below[j][above-1]
	}
}

// with takes each tuple of size j whose last cell is at least first and below bound, and
// adds the cell c to it. It appends base plus the rank of each result.
func (t *tuples) with(ranks []int32, j, first, bound, c, base int) []int32 {
	if j == 0 {
		return append(ranks, int32(base+c))
	}
	split := bound // In the tuples that end below this cell, c comes last.
	if t.sorted {
		split = min(bound, c+1)
	}
	start := base + t.below[j+1][c]
	for r := t.below[j][first]; r < t.below[j][split]; r++ {
		ranks = append(ranks, int32(start+r))
	}
	for last := max(first, split); last < bound; last++ {
		ranks = t.with(ranks, j-1, 0, last+1, c, base+t.below[j+1][last])
	}
	return ranks
}
