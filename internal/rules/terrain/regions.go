package terrain

import "github.com/quarry-maps/quarry/tilemap"

// A run is a stretch of a row whose cells are open and joined: the indices from first up to end.
type run struct{ first, end int32 }

// Regions divides the open cells into those that can be walked between. They
// are numbered from 0, by their first cells.
type Regions struct {
	Sizes  []int // in cells
	Firsts []int // the index of each region's first cell

	t    *Terrain
	runs []run
	rows []int32 // the first run of each row, and then the number of runs

	// region holds each run's region. While the regions are being found, it holds each run's
	// parent in a union-find forest.
	region []int32
}

// Regions finds the regions of t, by joining the runs of each row to those above.
func (t *Terrain) Regions() *Regions {
	r := &Regions{t: t, rows: make([]int32, t.Height+1)}
	for y := range t.Height {
		if t.grid == t.layout {
			r.addRow(y)
		} else {
			r.addDiamonds(y)
		}
	}
	if t.Wrap != "" {
		r.joinAcross()
	}
	r.number()
	return r
}

func (r *Regions) addRun(first, end int) {
	r.region = append(r.region, int32(len(r.runs)))
	r.runs = append(r.runs, run{int32(first), int32(end)})
}

func (r *Regions) addRow(y int) {
	open := r.t.Open
	left := r.t.Index(tilemap.Cell{Y: y})
	above := r.rows[max(y-1, 0)]
	for i := left; i < left+r.t.Width; i++ {
		if !open[i] {
			continue
		}
		first := i
		for open[i] {
			i++
		}
		r.addRun(first, i)
		above = r.joinAbove(above, r.rows[y])
	}
	r.rows[y+1] = int32(len(r.runs))
}

// addDiamonds adds a row of diamonds. Those in a row need not share edges, so each is a run.
func (r *Regions) addDiamonds(y int) {
	left := r.t.Index(tilemap.Cell{Y: y})
	r.rows[y+1] = r.rows[y]
	for i := left; i < left+r.t.Width; i++ {
		if !r.t.Open[i] {
			continue
		}
		r.addRun(i, i+1)
		r.rows[y+1]++
		for _, step := range r.t.Edges(i) {
			if step < 0 && r.t.Open[i+step] {
				r.join(r.runAt(i+step), r.rows[y+1]-1)
			}
		}
	}
}

// number turns the forest into regions. A run's parent comes before it, so has its number by then.
func (r *Regions) number() {
	for i, run := range r.runs {
		if parent := r.region[i]; int(parent) == i {
			r.region[i] = int32(len(r.Sizes))
			r.Sizes = append(r.Sizes, 0)
			r.Firsts = append(r.Firsts, int(run.first))
		} else {
			r.region[i] = r.region[parent]
		}
		r.Sizes[r.region[i]] += int(run.end - run.first)
	}
}

// joinAbove joins the latest run to those from first up to end that it touches,
// and returns the first that the next run of its row could touch.
func (r *Regions) joinAbove(first, end int32) int32 {
	latest := int32(len(r.runs) - 1)
	low, _ := r.t.above(int(r.runs[latest].first))
	_, high := r.t.above(int(r.runs[latest].end) - 1)
	for first < end && int(r.runs[first].end) <= low {
		first++
	}
	for i := first; i < end && int(r.runs[i].first) <= high; i++ {
		r.join(i, latest)
	}
	return first
}

// above returns the first and last of the cells in the row above that share an edge with i.
func (t *Terrain) above(i int) (first, last int) {
	first = i
	for _, step := range t.Edges(i) {
		if step < -1 {
			first = min(first, i+step)
			last = max(last, i+step)
		}
	}
	return first, last
}

func (r *Regions) join(a, b int32) {
	a = r.root(a)
	b = r.root(b)
	r.region[max(a, b)] = min(a, b)
}

func (r *Regions) root(i int32) int32 {
	for r.region[i] != i {
		r.region[i] = r.region[r.region[i]]
		i = r.region[i]
	}
	return i
}

// runAt returns the run that holds an open cell.
func (r *Regions) runAt(i int) int32 {
	y := i/r.t.stride - 1
	low, high := r.rows[y], r.rows[y+1]-1
	for low < high {
		mid := (low + high) / 2
		if int(r.runs[mid].end) <= i {
			low = mid + 1
		} else {
			high = mid
		}
	}
	return low
}

// At returns the region of cell i, or -1 if it is closed.
func (r *Regions) At(i int) int {
	if !r.t.Open[i] {
		return -1
	}
	return int(r.region[r.runAt(i)])
}

// Cells returns the cells of each wanted region, row by row, and nil for the others.
func (r *Regions) Cells(wanted func(region int) bool) [][]tilemap.Cell {
	cells := make([][]tilemap.Cell, len(r.Sizes))
	for region, size := range r.Sizes {
		if wanted(region) {
			cells[region] = make([]tilemap.Cell, 0, size)
		}
	}
	for i, run := range r.runs {
		region := r.region[i]
		if cells[region] == nil {
			continue
		}
		c := r.t.Cell(int(run.first))
		for dx := range int(run.end - run.first) {
			cells[region] = append(cells[region], tilemap.Cell{X: c.X + dx, Y: c.Y})
		}
	}
	return cells
}
