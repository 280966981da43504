package terrain

import "github.com/quarry-maps/quarry/tilemap"

// A Run is a row of neighbouring open cells: the indices from First up to End.
type Run struct{ First, End int32 }

// Regions divides the open cells into those that can be walked between. They
// are numbered from 0, by their first cells.
type Regions struct {
	Sizes []int // in cells

	t      *Terrain
	runs   []Run
	region []int32 // of each run
	rows   []int32 // the first run of each row, and then the end
}

// Regions finds the regions of t, by joining the runs of each row to those above.
func (t *Terrain) Regions() *Regions {
	r := &Regions{t: t, rows: make([]int32, t.Height+1)}
	for y := range t.Height {
		first := t.Index(tilemap.Cell{Y: y})
		above := r.rows[max(y-1, 0)]
		for i := first; i < first+t.Width; i++ {
			if !t.Open[i] {
				continue
			}
			run := Run{First: int32(i)}
			for t.Open[i] {
				i++
			}
			run.End = int32(i)
			r.runs, r.region = append(r.runs, run), append(r.region, int32(len(r.runs)))
			above = r.joinAbove(above, r.rows[y])
		}
		r.rows[y+1] = int32(len(r.runs))
	}
	for i, run := range r.runs { // a run's parent comes before it, and is numbered by now
		if parent := r.region[i]; int(parent) == i {
			r.region[i] = int32(len(r.Sizes))
			r.Sizes = append(r.Sizes, 0)
		} else {
			r.region[i] = r.region[parent]
		}
		r.Sizes[r.region[i]] += int(run.End - run.First)
	}
	return r
}

// joinAbove joins the latest run to those from first up to end that it touches,
// and returns the first that the next run of its row could touch.
func (r *Regions) joinAbove(first, end int32) int32 {
	latest := int32(len(r.runs) - 1)
	low, _ := r.t.above(int(r.runs[latest].First))
	_, high := r.t.above(int(r.runs[latest].End) - 1)
	for first < end && int(r.runs[first].End) <= low {
		first++
	}
	for i := first; i < end && int(r.runs[i].First) <= high; i++ {
		a, b := r.root(i), r.root(latest)
		r.region[max(a, b)] = min(a, b)
	}
	return first
}

// above returns the first and last of the cells in the row above that share an edge with i.
func (t *Terrain) above(i int) (first, last int) {
	first, last = i, 0
	for _, step := range t.Edges(i) {
		if step < -1 {
			first, last = min(first, i+step), max(last, i+step)
		}
	}
	return first, last
}

func (r *Regions) root(i int32) int32 {
	for r.region[i] != i {
		r.region[i] = r.region[r.region[i]]
		i = r.region[i]
	}
	return i
}

// At returns the region of cell i, or -1 if it is closed.
func (r *Regions) At(i int) int {
	if !r.t.Open[i] {
		return -1
	}
	y := i/r.t.stride - 1
	low, high := r.rows[y], r.rows[y+1]-1
	for low < high {
		if mid := (low + high) / 2; int(r.runs[mid].End) <= i {
			low = mid + 1
		} else {
			high = mid
		}
	}
	return int(r.region[low])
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
		if list := &cells[r.region[i]]; *list != nil {
			c := r.t.Cell(int(run.First))
			for dx := range int(run.End - run.First) {
				*list = append(*list, tilemap.Cell{X: c.X + dx, Y: c.Y})
			}
		}
	}
	return cells
}
