package terrain

import "github.com/quarry-maps/quarry/tilemap"

// Next returns the cell that one of the [Terrain.Steps] leads to. Past an edge that wraps, that is a
// cell on the far side.
func (t *Terrain) Next(i, step int) int {
	if t.Wrap == "" {
		return i + step
	}
	return t.fold(i + step)
}

func (t *Terrain) fold(i int) int { return t.Index(t.Wrap.Fold(t.Cell(i), t.Width, t.Height)) }

// wrappedMoves is [Terrain.Moves] for a terrain that wraps.
func (t *Terrain) wrappedMoves(to []int, i int) []int {
	steps := t.Steps(i)
	open := func(k int) bool { return t.Open[t.fold(i+steps[k])] }
	for k, step := range steps {
		if open(k) && (k < t.edges || open(k-4) && open((k-3)%4)) {
			to = append(to, t.fold(i+step))
		}
	}
	return to
}

// joinAcross joins the runs that meet across an edge that wraps.
func (r *Regions) joinAcross() {
	t := r.t
	join := func(c tilemap.Cell) {
		i := t.Index(c)
		for _, step := range t.Edges(i) {
			next := t.Next(i, step)
			if t.Open[i] && t.Open[next] {
				r.join(r.runAt(i), r.runAt(next))
			}
		}
	}
	for y := range t.Height {
		join(tilemap.Cell{Y: y})
	}
	for x := range t.Width {
		join(tilemap.Cell{X: x})
	}
}
