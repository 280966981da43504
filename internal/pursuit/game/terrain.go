package game

// Costs give, for each cell, how many steps it takes to enter and cross. Nil stands for all 1.
//
// A walker pays in full for the cells that it passes in a move, and one step for the last. It pays
// the rest of that cell's cost by waiting there; see [Costs.Delay]. So moves stay symmetric.
type Costs []uint8

// MaxCost is the greatest cost of a cell.
const MaxCost = 100

// Delay returns how many turns a piece must stay in a cell after it has moved there.
func (costs Costs) Delay(g Gait, c int32) int32 {
	if costs == nil || g.Fly {
		return 0
	}
	return int32(costs[c]-1) / int32(g.Speed)
}

// A Visit is what a search does with a cell that it comes to.
type Visit int

// The visits.
const (
	Enter Visit = iota
	Skip        // leave the cell out
	Stop        // enter the cell, and end the search
)

// Search finds the quickest ways of a piece from some cells, over ground that may be slow. It calls
// visit for each cell, the sources included, in the order of the turn in which the piece arrives.
// It returns the cell at which it was stopped, or -1.
//
// Dist then holds the turn after which the piece can leave each cell, so [Nearer] leads back to a source.
func (f *Flood) Search(p *Piece, costs Costs, visit func(c, arrival int32) Visit, sources ...int32) int32 {
	f.reset()
	for _, c := range sources {
		if f.Dist[c] == Far && f.arrive(c, 0, visit(c, 0)) {
			return c
		}
	}
	f.waiting = f.waiting[:0]
	for turn, done := int32(0), 0; done < len(f.reached) || len(f.waiting) > 0; turn++ {
		ready := f.reached[done:]
		done = len(f.reached)
		if costs != nil {
			ready = f.readyAt(turn, ready)
		}
		for _, c := range ready {
			for _, to := range p.Reach.From(c)[1:] {
				if f.Dist[to] == Far && f.arrive(to, turn+1+costs.Delay(p.Gait, to), visit(to, turn+1)) {
					return to
				}
			}
		}
	}
	return -1
}

// arrive carries out a visit, and reports whether it ends the search.
func (f *Flood) arrive(c, ready int32, visit Visit) bool {
	if visit != Skip {
		f.Dist[c] = ready
		f.reached = append(f.reached, c)
	}
	return visit == Stop
}

// readyAt adds some cells to those in which the piece waits, and takes out those that it can leave after a turn.
func (f *Flood) readyAt(turn int32, entered []int32) []int32 {
	all := f.waiting
	all = append(all, entered...)
	f.waiting = all[:0]
	f.ready = f.ready[:0]
	for _, c := range all {
		if f.Dist[c] <= turn {
			f.ready = append(f.ready, c)
		} else {
			f.waiting = append(f.waiting, c)
		}
	}
	return f.ready
}
