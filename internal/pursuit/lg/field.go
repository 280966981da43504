package lg

import (
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// A field is the cells on which trajectories may end: a small board, or the part of a large one
// that is near the evader. It numbers them, so that a set of ends takes a bit for each, and the
// cost of a search does not depend on the size of the board.
type field struct {
	cells []int32
	place []int32 // each cell's index in cells, or -1
	words int     // in a set
	depth int     // a chart has the sets of the lengths below this

	// closed keeps trajectories inside the field. Otherwise only their ends must be.
	closed bool

	atlases  []*atlas
	drawn    int64 // how many charts have been drawn
	erasures int64 // how often they have all been dropped

	// Charts are cut from these two blocks, so drawing one allocates nothing.
	sets    []uint64
	lengths []int16

	visited []uint32 // the last flood that reached each cell
	floods  uint32
	queue   []int32
}

// A chart is every shortest trajectory from one cell, held by where it ends. When a piece moves,
// the translation of its trajectories is the chart of its new cell, read at one length less.
type chart struct {
	ends   []uint64 // for each length, the set of cells that are so many moves away or fewer
	length []int16  // of the trajectories to each place; only a closed field has these
}

// unreached is the length to a place where no trajectory leads.
const unreached = math.MaxInt16 / 2

// An atlas holds the charts of one way of moving, and draws each when it is first needed.
type atlas struct {
	*field
	reach  *game.Reach
	index  []int32 // for each cell, one more than the place of its chart in charts
	charts []chart
	owners []int32 // the cell of each chart
}

func newField(cells int, closed bool) *field {
	return &field{place: slices.Repeat([]int32{-1}, cells), visited: make([]uint32, cells), closed: closed}
}

// atlasOf returns the field's atlas for a reach.
func (f *field) atlasOf(r *game.Reach) *atlas {
	for _, a := range f.atlases {
		if a.reach == r {
			return a
		}
	}
	a := &atlas{field: f, reach: r, index: make([]int32, len(f.place))}
	if f.closed {
		a.charts = make([]chart, 0, min(len(f.place), mostWhole))
		a.owners = make([]int32, 0, cap(a.charts))
	}
	f.atlases = append(f.atlases, a)
	return a
}

// surround makes the field the cells nearest to some sources, up to a distance and a number of
// cells. It returns the greatest distance at which it has every cell, or [game.Far] if it has
// all that can be reached.
func (f *field) surround(r *game.Reach, sources []int32, distance, most int) int {
	for _, c := range f.cells {
		f.place[c] = -1
	}
	f.cells = f.cells[:0]
	for _, c := range sources {
		f.include(c)
	}
	for d, done := 0, 0; done < len(f.cells); d++ {
		for end := len(f.cells); done < end; done++ {
			for _, to := range r.From(f.cells[done])[1:] {
				if f.place[to] < 0 && (d == distance || len(f.cells) >= most) {
					return d
				}
				f.include(to)
			}
		}
	}
	return int(game.Far)
}

func (f *field) include(c int32) {
	if c >= 0 && f.place[c] < 0 {
		f.place[c] = int32(len(f.cells))
		f.cells = append(f.cells, c)
	}
}

// erase drops the charts, which is needed whenever the cells change, and sets the depth of the next ones.
func (f *field) erase(depth int) {
	f.words = (len(f.cells) + 63) / 64
	f.depth = depth
	f.erasures++
	f.sets = f.sets[:0]
	f.lengths = f.lengths[:0]
	for _, a := range f.atlases {
		for _, c := range a.owners {
			a.index[c] = 0
		}
		a.charts = a.charts[:0]
		a.owners = a.owners[:0]
	}
}

// reserve makes room in an erased field for some charts, so that drawing them allocates nothing.
func (f *field) reserve(charts int) {
	f.sets = slices.Grow(f.sets, charts*f.depth*f.words)
	f.lengths = slices.Grow(f.lengths, charts*len(f.cells))
}

// bytes returns the memory of the charts.
func (f *field) bytes() (total int64) {
	for _, a := range f.atlases {
		total += int64(len(a.charts)) * int64(8*f.words*f.depth+64)
	}
	return total
}

// cut returns n more items of a block. If it is full a larger one takes its place, and what
// was cut before stays where it is.
func cut[T any](block *[]T, n int) []T {
	if cap(*block)-len(*block) < n {
		*block = make([]T, 0, max(16*n, 2*cap(*block)))
	}
	end := len(*block) + n
	*block = (*block)[:end]
	return (*block)[end-n : end : end]
}

// chart returns the trajectories from a cell. They are valid until the field is erased.
func (a *atlas) chart(c int32) *chart {
	if a.index[c] == 0 {
		a.draw(c)
	}
	return &a.charts[a.index[c]-1]
}

// within returns the cells that are some moves or fewer from c.
func (a *atlas) within(c int32, moves int) []uint64 {
	if a.index[c] == 0 {
		a.draw(c)
	}
	first := moves * a.words
	return a.charts[a.index[c]-1].ends[first : first+a.words]
}

// draw floods out from a cell, one length at a time. A cell outside a closed field has no trajectories.
func (a *atlas) draw(from int32) {
	made := chart{ends: cut(&a.sets, a.depth*a.words)}
	if a.closed {
		made.length = cut(&a.lengths, len(a.cells))
		for i := range made.length {
			made.length[i] = unreached
		}
	}
	a.startFlood(from)
	clear(made.ends[:a.words])
	for length, done := 0, 0; length < a.depth || a.closed && done < len(a.queue); length++ {
		level := a.queue[done:]
		done = len(a.queue)
		a.note(made, length, level)
		a.spread(level)
	}
	a.drawn++
	a.charts = append(a.charts, made)
	a.owners = append(a.owners, from)
	a.index[from] = int32(len(a.charts))
}

func (f *field) startFlood(from int32) {
	f.floods++
	if f.floods == 0 {
		clear(f.visited)
		f.floods++
	}
	f.queue = f.queue[:0]
	if !f.closed || f.place[from] >= 0 {
		f.visited[from] = f.floods
		f.queue = append(f.queue, from)
	}
}

// note enters in a chart the cells that are just so many moves away.
func (f *field) note(made chart, length int, level []int32) {
	if f.closed {
		for _, c := range level {
			made.length[f.place[c]] = int16(length)
		}
	}
	if length >= f.depth {
		return
	}
	set := made.ends[length*f.words:][:f.words]
	if length > 0 {
		copy(set, made.ends[(length-1)*f.words:])
	}
	for _, c := range level {
		if place := f.place[c]; place >= 0 {
			put(set, place)
		}
	}
}

// spread queues the new cells that are one move from a level of the flood.
func (a *atlas) spread(level []int32) {
	queue, visited, flood := a.queue, a.visited, a.floods
	for _, c := range level {
		if a.closed && len(queue) == len(a.cells) {
			break
		}
		for _, to := range a.reach.From(c)[1:] {
			if visited[to] == flood {
				continue
			}
			visited[to] = flood
			if !a.closed || a.place[to] >= 0 {
				queue = append(queue, to)
			}
		}
	}
	a.queue = queue
}

// allows reports whether a piece may step to a cell.
func (f *field) allows(c int32) bool { return !f.closed || f.place[c] >= 0 }

// moves returns the cells one move from c. A piece that is outside a closed field can only stay.
func (f *field) moves(r *game.Reach, c int32) []int32 {
	if f.allows(c) {
		return r.From(c)
	}
	return r.From(c)[:1]
}
