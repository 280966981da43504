package game

import "slices"

// Far is the distance to a cell that cannot be reached.
const Far int32 = 1 << 29

// A Flood is a breadth-first search whose cost depends only on how far it goes.
type Flood struct {
	Dist    []int32 // Far for the cells that the last run did not reach
	reached []int32

	waiting, ready []int32 // for [Flood.Search] over slow ground
}

// NewFlood returns a flood for a board of n cells.
func NewFlood(n int) *Flood {
	return &Flood{Dist: slices.Repeat([]int32{Far}, n), reached: make([]int32, 0, n)}
}

// Reached returns the cells of the last run, nearest first. The slice is valid until the next run.
func (f *Flood) Reached() []int32 { return f.reached }

func (f *Flood) reset() {
	for _, c := range f.reached {
		f.Dist[c] = Far
	}
	f.reached = f.reached[:0]
}

// Run returns the cells within a number of moves of any source, nearest first.
// The slice is valid until the next run.
func (f *Flood) Run(r *Reach, limit int32, sources ...int32) []int32 {
	return f.RunWhere(r, func(_, d int32) bool { return d <= limit }, sources...)
}

// RunWhere is Run over the cells that may be entered at the given distance.
func (f *Flood) RunWhere(r *Reach, may func(c, dist int32) bool, sources ...int32) []int32 {
	f.reset()
	dist, queue := f.Dist, f.reached
	for _, c := range sources {
		if dist[c] == Far {
			dist[c] = 0
			queue = append(queue, c)
		}
	}
	for i := 0; i < len(queue); i++ {
		d := dist[queue[i]] + 1
		for _, to := range r.From(queue[i])[1:] {
			if dist[to] == Far && may(to, d) {
				dist[to] = d
				queue = append(queue, to)
			}
		}
	}
	f.reached = queue
	return queue
}

// Distances is the papers' MAP: how many moves each cell is from each other. It
// works out a cell's row when first asked, and keeps a bounded number of rows, so
// its memory is linear in the cells. It is for one goroutine.
type Distances struct {
	Cost int // cells visited in working out rows

	reach *Reach
	rows  [][]int32
	kept  []int32 // the cells that have a row, as a ring
	next  int
	queue []int32
}

// keptBytes is the memory that rows may take, unless that would be under minKept rows.
const keptBytes, minKept = 32 << 20, 64

// NewDistances returns the distances of a reach.
func NewDistances(r *Reach) *Distances {
	return &Distances{reach: r, rows: make([][]int32, r.Size()), queue: make([]int32, r.Size())}
}

// From returns the distance from c to every cell. The row never changes.
func (d *Distances) From(c int32) []int32 {
	if row := d.rows[c]; row != nil {
		return row
	}
	return d.workOut(c)
}

func (d *Distances) workOut(c int32) []int32 {
	if len(d.kept) < max(minKept, keptBytes/4/len(d.rows)) {
		d.kept = append(d.kept, c)
	} else {
		d.rows[d.kept[d.next]] = nil
		d.kept[d.next] = c
		d.next = (d.next + 1) % len(d.kept)
	}
	row := slices.Repeat([]int32{Far}, len(d.rows))
	row[c] = 0
	queue := d.queue[:1]
	queue[0] = c
	for i := 0; i < len(queue); i++ {
		next := row[queue[i]] + 1
		for _, to := range d.reach.From(queue[i])[1:] {
			if row[to] == Far {
				row[to] = next
				queue = append(queue, to)
			}
		}
	}
	d.rows[c] = row
	d.Cost += len(queue)
	return row
}

// An Atlas holds the distances of each reach that is asked for.
type Atlas map[*Reach]*Distances

// Of returns the distances of a reach.
func (a Atlas) Of(r *Reach) *Distances {
	if a[r] == nil {
		a[r] = NewDistances(r)
	}
	return a[r]
}

// Cost returns how many cells have been visited in working out distances.
func (a Atlas) Cost() (cells int) {
	for _, d := range a {
		cells += d.Cost
	}
	return cells
}

// Nearer returns the first cell one move from c that has the least distance in row.
func Nearer(r *Reach, c int32, row []int32) int32 {
	return slices.MinFunc(r.From(c), func(a, b int32) int { return int(row[a] - row[b]) })
}

// Gaps returns the least of the pursuers' distances from a cell, and the sum of
// those that can reach it.
func (g *Game) Gaps(a Atlas, pursuers []int32, cell int32) (least, sum int) {
	least = int(Far)
	for i, c := range pursuers {
		if gap := a.Of(g.Pieces[Pursuers][i].Reach).From(cell)[c]; gap < Far {
			least = min(least, int(gap))
			sum += int(gap)
		}
	}
	return least, sum
}

// Threat sets row to each cell's distance from the nearest pursuer. The flood is scratch space.
func (g *Game) Threat(row, pursuers []int32, flood *Flood) {
	pieces := g.Pieces[Pursuers]
	for c := range row {
		row[c] = Far
	}
	for i, p := range pieces {
		if slices.ContainsFunc(pieces[:i], func(earlier Piece) bool { return earlier.Gait == p.Gait }) {
			continue
		}
		var room [16]int32
		sources := room[:0]
		for j, c := range pursuers {
			if pieces[j].Gait == p.Gait {
				sources = append(sources, c)
			}
		}
		for _, c := range flood.Run(p.Reach, Far, sources...) {
			row[c] = min(row[c], flood.Dist[c])
		}
	}
}

// Components returns the sets of cells that can reach each other, each in rising order.
func Components(r *Reach) [][]int32 {
	var parts [][]int32
	flood, placed := NewFlood(r.Size()), make([]bool, r.Size())
	for c := range int32(r.Size()) {
		if !placed[c] {
			part := slices.Sorted(slices.Values(flood.Run(r, Far, c)))
			for _, member := range part {
				placed[member] = true
			}
			parts = append(parts, part)
		}
	}
	return parts
}
