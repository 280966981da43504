package retrograde

import (
	"math"
	"slices"
)

// tuples numbers the ways to place some pursuers on n cells. Pursuers that move
// alike are interchangeable, so their tuples are sorted, and there are about k!
// times fewer. Either way the last cell is the most significant.
type tuples struct {
	n      int
	sorted bool
	below  [][]int // below[j][c]: how many tuples of size j have a last cell below c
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
	t := &tuples{n: n, sorted: sorted, below: make([][]int, k+1)}
	t.below[0] = slices.Repeat([]int{1}, n+1)
	for j := 1; j <= k; j++ {
		t.below[j] = make([]int, n+1)
		for c := range n {
			t.below[j][c+1] = t.below[j][c] + t.below[j-1][t.bound(c)]
		}
	}
	return t
}

// bound returns the cell that those before c in a tuple must be below.
func (t *tuples) bound(c int) int {
	if t.sorted {
		return c + 1
	}
	return t.n
}

func (t *tuples) rank(cells []int32) (rank int) {
	if t.sorted && !slices.IsSorted(cells) {
		var room [8]int32
		cells = append(room[:0], cells...)
		slices.Sort(cells)
	}
	for j, c := range cells {
		rank += t.below[j+1][c]
	}
	return rank
}

func (t *tuples) unrank(rank, k int) []int32 {
	cells := make([]int32, k)
	for j := k; j > 0; j-- {
		c, _ := slices.BinarySearch(t.below[j], rank+1)
		cells[j-1], rank = int32(c-1), rank-t.below[j][c-1]
	}
	return cells
}

// with appends, for each tuple of size j whose last cell is below bound, base plus
// the rank of that tuple with c added.
func (t *tuples) with(ranks []int32, j, bound, c, base int) []int32 {
	plain := bound // those in which c comes last
	if t.sorted {
		plain = min(bound, c+1)
	}
	first := base + t.below[j+1][c]
	for r := range t.below[j][plain] {
		ranks = append(ranks, int32(first+r))
	}
	for last := plain; last < bound && j > 0; last++ {
		ranks = t.with(ranks, j-1, last+1, c, base+t.below[j+1][last])
	}
	return ranks
}
