package lg

import (
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/game"
	"github.com/quarry-maps/quarry/internal/search"
)

// A chart is every shortest trajectory from one cell, by its end.
type chart struct {
	length []int16  // of the trajectories to each cell; beyond the horizon, one more than that
	first  []uint16 // a bit for each move that begins one of them; past 16 moves, they share bits
}

// charts makes the charts of one reach when they are first needed, and keeps a bounded
// number, so its memory is linear in the cells.
type charts struct {
	reach  *game.Reach
	counts *search.Counts
	blank  []int16
	beyond int16
	made   []*chart
	kept   []int32 // a ring
	next   int
	queue  []int32
}

const (
	chartBytes, leastCharts = 64 << 20, 64

	lane        = 16 // cells that a kernel takes at once
	chartedToil = 12 // cells charted in the time that a position is scored
)

func newCharts(r *game.Reach, horizon int32, counts *search.Counts) *charts {
	c := &charts{reach: r, counts: counts, beyond: int16(min(horizon+1, math.MaxInt16)), made: make([]*chart, r.Size()), queue: make([]int32, r.Size())}
	c.blank = slices.Repeat([]int16{c.beyond}, (r.Size()+lane-1)/lane*lane)
	return c
}

func (c *charts) from(cell int32) *chart {
	if made := c.made[cell]; made != nil {
		return made
	}
	return c.draw(cell)
}

func (c *charts) draw(cell int32) *chart {
	if len(c.kept) < max(leastCharts, chartBytes/4/len(c.made)) {
		c.kept = append(c.kept, cell)
	} else {
		c.made[c.kept[c.next]], c.kept[c.next] = nil, cell
		c.next = (c.next + 1) % len(c.kept)
	}
	length, first, queue := slices.Clone(c.blank), make([]uint16, len(c.blank)), c.queue[:0]
	length[cell] = 0
	for i, to := range c.reach.From(cell)[1:] {
		length[to], first[to], queue = 1, 1<<(i%16), append(queue, to)
	}
	for i := 0; i < len(queue) && length[queue[i]]+1 < c.beyond; i++ {
		next, begins := length[queue[i]]+1, first[queue[i]]
		for _, to := range c.reach.From(queue[i])[1:] {
			if length[to] > next {
				length[to], first[to], queue = next, begins, append(queue, to)
			} else if length[to] == next {
				first[to] |= begins
			}
		}
	}
	c.counts.Toil += int64(len(queue)+len(length)/8) / chartedToil
	c.made[cell] = &chart{length, first}
	return c.made[cell]
}
