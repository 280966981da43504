package lg

import (
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// A chart is every shortest trajectory from one cell, by its end.
type chart struct {
	length  []int16  // of the trajectories to each cell; beyond the horizon, one more than that
	first   []uint16 // nil until [charts.firstMoves] is asked for it, if the chart was shifted
	reached int      // how many other cells they lead to
	shifts  bool     // a neighbour's lengths follow from it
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

	bipartite bool
}

const (
	chartBytes, leastCharts = 64 << 20, 64

	lane        = 16 // cells that a kernel takes at once
	chartedToil = 12 // cells charted in the time that a position is scored
)

func newCharts(r *game.Reach, horizon int32, counts *search.Counts) *charts {
	c := &charts{reach: r, counts: counts, beyond: int16(min(horizon+1, math.MaxInt16)), made: make([]*chart, r.Size()), queue: make([]int32, r.Size())}
	c.blank = slices.Repeat([]int16{c.beyond}, (r.Size()+lane-1)/lane*lane)
	c.bipartite = r.Widest() <= 1+16 && bipartite(r)
	return c
}

// bipartite reports whether every move changes a cell's colour, as on a chessboard.
func bipartite(r *game.Reach) bool {
	flood, placed := game.NewFlood(r.Size()), make([]bool, r.Size())
	for start := range int32(r.Size()) {
		if placed[start] {
			continue
		}
		for _, c := range flood.Run(r, game.Far, start) {
			if placed[c] = true; slices.ContainsFunc(r.From(c)[1:], func(to int32) bool { return flood.Dist[to] == flood.Dist[c] }) {
				return false
			}
		}
	}
	return true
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
	made := c.shift(cell)
	if made == nil {
		made = c.flood(cell)
	}
	// The toil is a flood's either way, since a shifted chart may need one later.
	c.counts.Toil += int64(made.reached+len(made.length)/8) / chartedToil
	c.made[cell] = made
	return made
}

// firstMoves returns, for each end of a cell's chart, a bit for each move that begins a
// trajectory to it. Past 16 moves, they share bits.
func (c *charts) firstMoves(cell int32, of *chart) []uint16 {
	if of.first == nil {
		flooded := c.flood(cell)
		of.first, of.shifts = flooded.first, flooded.shifts
	}
	return of.first
}

func (c *charts) flood(cell int32) *chart {
	length, first, queue := slices.Clone(c.blank), make([]uint16, len(c.blank)), c.queue[:0]
	length[cell] = 0
	for i, to := range c.reach.From(cell)[1:] {
		length[to], first[to], queue = 1, 1<<(i%16), append(queue, to)
	}
	i, reach, beyond := 0, c.reach, c.beyond
	for ; i < len(queue) && length[queue[i]]+1 < beyond; i++ {
		next, begins := length[queue[i]]+1, first[queue[i]]
		for _, to := range reach.From(queue[i])[1:] {
			if was := length[to]; was >= next {
				if first[to] |= begins; was > next {
					length[to], queue = next, append(queue, to)
				}
			}
		}
	}
	return &chart{length, first, len(queue), c.bipartite && i == len(queue)}
}

// shift makes a chart from a neighbour's in one pass, or returns nil. On a bipartite board,
// a step shortens the trajectories that begin with it by one, and lengthens all others by one.
func (c *charts) shift(cell int32) *chart {
	for _, near := range c.reach.From(cell)[1:] {
		from := c.made[near]
		if from == nil || !from.shifts {
			continue
		}
		length, step, last := slices.Clone(from.length), from.first[cell], c.beyond-1
		for i, first := range from.first[:len(length)] {
			if length[i] = min(length[i], last) + 1; first&step != 0 {
				length[i] -= 2
			}
		}
		return &chart{length: length, reached: from.reached}
	}
	return nil
}
