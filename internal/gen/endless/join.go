package endless

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file keeps a world in one piece. A change inside a rectangle, which leaves its rim alone, does so if
//
//   - any two cells of the rim that were joined within the rectangle still are, and
//   - every open cell of the rectangle is joined to the rim.
//
// For then a way through the rectangle can be replaced by another with the same ends.

// A labelling numbers the pieces of open ground in a rectangle, from 1.
type labelling struct {
	of    []int32 // for each of the sheet's Cells in or beside the rectangle; 0 if it is closed or outside
	sizes []int   // for each piece
	stack []int32
}

func (d *drafter) isOpen(i int) bool {
	if d.holds[i].pinned() {
		return d.holds[i] == pinnedOpen
	}
	return d.walkable(d.sheet.Content(i))
}

// label finds the pieces in a rectangle of the sheet.
func (d *drafter) label(l *labelling, r canvas.Rect) {
	const unvisited = -1
	if l.of == nil {
		l.of = make([]int32, len(d.sheet.Cells))
	}
	l.sizes = append(l.sizes[:0], 0)
	clear(l.of[d.sheet.Index(r.X0-1, r.Y0-1) : d.sheet.Index(r.X1, r.Y1)+1])
	for y := r.Y0; y < r.Y1; y++ {
		for i, end := d.sheet.Index(r.X0, y), d.sheet.Index(r.X1, y); i < end; i++ {
			if d.isOpen(i) {
				l.of[i] = unvisited
			}
		}
	}
	for y := r.Y0; y < r.Y1; y++ {
		for i, end := d.sheet.Index(r.X0, y), d.sheet.Index(r.X1, y); i < end; i++ {
			if l.of[i] == unvisited {
				d.flood(l, int32(i))
			}
		}
	}
}

func (d *drafter) flood(l *labelling, first int32) {
	piece := int32(len(l.sizes))
	size := 0
	l.of[first] = piece
	stack := l.stack[:0]
	stack = append(stack, first)
	for len(stack) > 0 {
		i := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		size++
		for _, step := range d.strides[d.parities[i]] {
			if l.of[i+step] < 0 {
				l.of[i+step] = piece
				stack = append(stack, i+step)
			}
		}
	}
	l.stack = stack
	l.sizes = append(l.sizes, size)
}

// parted labels r as it now is, and returns the pieces that break either condition, the smallest first.
// The labelling of how it was must be at hand.
func (d *drafter) parted(r canvas.Rect) (pieces []int32) {
	d.label(&d.after, r)
	onRim := make([]bool, len(d.after.sizes))
	largest := make([]int32, len(d.before.sizes)) // for each old piece, the largest of those that it has become
	for x, y := range r.Rim() {
		was, now := d.before.of[d.sheet.Index(x, y)], d.after.of[d.sheet.Index(x, y)]
		onRim[now] = true
		if d.after.sizes[now] > d.after.sizes[largest[was]] {
			largest[was] = now
		}
	}
	for x, y := range r.Rim() {
		was, now := d.before.of[d.sheet.Index(x, y)], d.after.of[d.sheet.Index(x, y)]
		if now != largest[was] && !slices.Contains(pieces, now) {
			pieces = append(pieces, now)
		}
	}
	for piece := 1; piece < len(onRim); piece++ {
		if !onRim[piece] {
			pieces = append(pieces, int32(piece))
		}
	}
	slices.SortStableFunc(pieces, func(a, b int32) int { return d.after.sizes[a] - d.after.sizes[b] })
	return pieces
}

// staysJoined reports whether the changes in the journal keep the world in one piece, judged within some cells of them.
func (d *drafter) staysJoined(margin int) bool {
	if !d.Joined || len(d.sheet.Journal) == 0 {
		return true
	}
	r := d.sheet.Changed(0).Grow(margin).Clip(d.sheet.Bounds())
	d.sheet.Before(0, func() { d.label(&d.before, r) })
	return len(d.parted(r)) == 0
}

// join mends the sheet until it keeps the world in one piece, and reports whether it could. The
// labelling of the whole sheet as it was must be at hand. It gives up after some tries in a row have failed.
func (d *drafter) join(ctx context.Context, rules *constraint.Rules, patience int) bool {
	pieces := d.parted(d.sheet.Bounds())
	for stall := 0; len(pieces) > 0 && stall < patience && ctx.Err() == nil; stall++ {
		start := len(d.sheet.Journal)
		if !d.mend(ctx, rules, pieces[stall%len(pieces)], stall) {
			continue
		}
		all := len(d.after.sizes)
		left := d.parted(d.sheet.Bounds())
		if len(left) < len(pieces) || len(left) == len(pieces) && len(d.after.sizes) < all {
			pieces = left
			stall = -1
			continue
		}
		d.sheet.Undo(start)
		d.label(&d.after, d.sheet.Bounds())
	}
	return len(pieces) == 0
}

// mend tries to open a way from a piece to another, or now and then to fill a small one in. The longer
// the stall, the more is drawn again round it.
func (d *drafter) mend(ctx context.Context, rules *constraint.Rules, piece int32, stall int) bool {
	const small = 24
	d.cells = d.cells[:0]
	for x, y := range d.area.Grow(1).Cells() {
		if d.after.of[d.sheet.Index(x, y)] == piece {
			d.cells = append(d.cells, tilemap.Cell{X: x, Y: y})
		}
	}
	if len(d.cells) == 0 {
		return false
	}
	ways := d.shortWays(piece)
	if d.clearOne(ways) {
		return true
	}
	cells, group := d.cells, d.closed
	if len(ways) > 0 && (len(cells) > small || d.rand.Intn(len(cells)) > 2) {
		cells, group = ways[0], d.open
	} else if len(cells) > small {
		return false
	}
	r := canvas.Around(cells...).Grow(2 + stall/4).Clip(d.area)
	return r.Area() > 0 && d.solve(ctx, rules, r, d.byOld, func(w *constraint.Window) {
		for _, at := range cells {
			if r.Has(at.X, at.Y) && !d.holds[d.sheet.Index(at.X, at.Y)].pinned() {
				w.Limit(at.X, at.Y, group)
			}
		}
	})
}

// clearOne opens one of some ways without the solver, which is far quicker. It reports whether it could.
// Neat ways come first. But a crossing of corridors that no example has is better than a long search for one.
func (d *drafter) clearOne(ways [][]tilemap.Cell) bool {
	opens := func(how func([]tilemap.Cell) bool) bool {
		return slices.ContainsFunc(ways[:min(len(ways), 8)], func(way []tilemap.Cell) bool { return how(way[1 : len(way)-1]) })
	}
	if d.junctions == nil || d.Blocks {
		return opens(d.clear)
	}
	return opens(func(way []tilemap.Cell) bool { return d.openWay(way, true) }) ||
		opens(func(way []tilemap.Cell) bool { return d.openWay(way, false) })
}

// clear grafts the pattern on a straight way, and reports whether it could.
func (d *drafter) clear(way []tilemap.Cell) bool {
	p := graft.Patch{From: d.plain, Seed: canvas.Around(way...), Limit: d.area}
	if !d.solves() {
		p.Most = smallThing
	}
	start := len(d.sheet.Journal)
	if p.Seed.Area() > len(way) || !d.grafter.Copy(p) {
		return false
	}
	if slices.ContainsFunc(d.sheet.Journal[start:], d.forbidden) {
		d.sheet.Undo(start)
	}
	return len(d.sheet.Journal) > start
}

// shortWays returns a few random ways from a piece to others, each with both its ends, the shortest
// first. Most are straight, and the rest have one turn.
func (d *drafter) shortWays(piece int32) (ways [][]tilemap.Cell) {
	const tries, turnCost = 24, 8
	for try := 0; try < tries || ways == nil && try < 2*tries; try++ {
		turnAfter := -1
		if try%4 == 3 {
			turnAfter = 2 + d.rand.Intn(mostBrick)
		}
		var found bool
		if d.way, found = d.dig(d.way[:0], piece, turnAfter); found {
			ways = append(ways, slices.Clone(d.way))
		}
	}
	cost := func(way []tilemap.Cell) int {
		if first, last := way[0], way[len(way)-1]; first.X != last.X && first.Y != last.Y {
			return len(way) + turnCost
		}
		return len(way)
	}
	slices.SortStableFunc(ways, func(a, b []tilemap.Cell) int { return cost(a) - cost(b) })
	return ways
}

// dig follows a line from a random cell of a piece until it meets another, and appends the cells
// from the last of that piece on. It turns once, if it gets to some length.
func (d *drafter) dig(way []tilemap.Cell, piece int32, turnAfter int) (_ []tilemap.Cell, found bool) {
	at := d.cells[d.rand.Intn(len(d.cells))]
	directions := len(d.steps[0])
	direction := d.rand.Intn(directions)
	for {
		i := d.sheet.Index(at.X, at.Y)
		now := d.after.of[i]
		if now == piece {
			way = way[:0]
		}
		way = append(way, at)
		if now != piece && now != 0 {
			return way, true
		}
		fixed := !d.area.Has(at.X, at.Y) || d.holds[i].pinned() || d.sheet.Marks[i] != 0
		if now == 0 && fixed || !d.area.Grow(1).Has(at.X, at.Y) {
			return way, false
		}
		if len(way) == turnAfter {
			direction = (direction + directions - 1 + 2*d.rand.Intn(2)) % directions
			turnAfter = -1
		}
		at = canvas.Plus(at, d.steps[d.parities[i]][direction])
	}
}
