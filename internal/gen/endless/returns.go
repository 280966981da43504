package endless

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A strip can use only the lines that lead back to themselves. An example whose ground only rises, or whose art never
// pauses, has no cut from its end to its beginning. The solver then draws a return: some new lines that bring all in the one
// to an end, and begin all in the other.

// returnLines is how long a return is.
const returnLines = 12

// A drawnReturn leads from one line to another.
type drawnReturn struct {
	from, to int32
	lines    [][]graft.Content
	novelty  int // how many parts it has that neither example has there
}

// addReturns gives each example that has no way back from its last third to its first the best few of some returns.
func (k *deck) addReturns(ctx context.Context, random *rng.Stream) {
	const tries, kept = 48, 4
	var window *constraint.Window
	for _, own := range k.examples {
		third := (own.end - own.first) / 3
		if third < returnLines || k.leadsBack(own.end-third, own.first+third) {
			continue
		}
		if window == nil {
			all := k.between(0, returnLines+2)
			rules := constraint.Pairs(k.Canvases(), k.Model.Grid, k.Seams.Cuts)
			base, _ := constraint.NewBase(ctx, rules, constraint.Frame{Width: all.Width(), Height: all.Height()})
			if base == nil || ctx.Err() != nil {
				return
			}
			window = base.NewWindow()
		}
		var found []drawnReturn
		for range tries {
			from := own.end - 1 - int32(random.Intn(int(third)))
			to := own.first + int32(random.Intn(int(third)))
			if r, ok := k.drawReturn(ctx, window, from, to); ok {
				found = append(found, r)
			}
		}
		slices.SortStableFunc(found, func(a, b drawnReturn) int { return a.novelty - b.novelty })
		for _, r := range found[:min(len(found), kept)] {
			k.addDetour(r.from, r.lines, r.to)
		}
	}
}

// leadsBack reports whether there is a way from one line to another.
func (k *deck) leadsBack(from, to int32) bool {
	members, _ := k.circuit(from)
	return members[to]
}

// drawReturn keeps as near as it can to what follows one line in its example, and then to what comes before the other.
func (k *deck) drawReturn(ctx context.Context, w *constraint.Window, from, to int32) (r drawnReturn, ok bool) {
	leaving, coming := []int32{from}, []int32{to}
	for range returnLines + 1 {
		leaving = append(leaving, max(k.lines[leaving[len(leaving)-1]].next, leaving[len(leaving)-1]))
		coming = slices.Insert(coming, 0, coming[0])
		if prev := k.lines[coming[0]].prev; prev >= 0 {
			coming[0] = prev
		}
	}
	guides := [2]*graft.Sheet{k.sheetOf(leaving), k.sheetOf(coming)}
	sheet := k.sheetOf(slices.Concat([]int32{from}, slices.Repeat([]int32{anyLine}, returnLines), []int32{to}))
	inside := k.between(1, returnLines+1)
	w.Open(sheet.Canvas, inside)
	k.limitReturn(w, inside)
	lacks := func(t, other tilemap.Tile) (n int) { // how many of a tile's parts another lacks
		for _, part := range k.Parts(t) {
			if !slices.Contains(k.Parts(other), part) {
				n++
			}
		}
		return n
	}
	misfit := func(x, y int, t tilemap.Tile) (novel, off int) {
		a, b := guides[0].At(x, y), guides[1].At(x, y)
		if t == a || t == b {
			off = -1
		}
		if k.between(0, returnLines/2+1).Has(x, y) {
			return min(lacks(t, a), lacks(t, b)), off + lacks(t, a) + lacks(a, t)
		}
		return min(lacks(t, a), lacks(t, b)), off + lacks(t, b) + lacks(b, t)
	}
	var tiles []tilemap.Tile
	choose := func(x, y int, options []uint64) (best tilemap.Tile) {
		least := 0
		tiles = constraint.AppendTiles(tiles[:0], options)
		for i, t := range tiles {
			novel, off := misfit(x, y, t)
			if cost := 4*novel + off; i == 0 || cost < least || cost == least && k.Counts[t] > k.Counts[best] {
				best = t
				least = cost
			}
		}
		return best
	}
	if w.Solve(ctx, sheet.Canvas, choose, constraint.Effort{Backtracks: 8 * backtracks}) != constraint.Solved {
		return r, false
	}
	r = drawnReturn{from: from, to: to}
	for at := range returnLines {
		r.lines = append(r.lines, k.readLine(sheet, at+1, k.breadth))
	}
	for x, y := range inside.Cells() {
		novel, _ := misfit(x, y, sheet.At(x, y))
		r.novelty += novel
	}
	return r, k.mayFollow(k.lines[from].cells, r.lines[0]) && k.mayFollow(r.lines[returnLines-1], k.lines[to].cells)
}

// mayFollow reports whether one line may come after another, without a seam or a part of an object.
func (k *deck) mayFollow(a, b []graft.Content) bool {
	for i := range a {
		if !k.mayCut(a[i], b[i], k.onward) {
			return false
		}
	}
	return true
}

// limitReturn keeps banned tiles out of a return, and asks that its lines end as some of the deck's do.
func (k *deck) limitReturn(w *constraint.Window, inside canvas.Rect) {
	var usable, first, last constraint.Group
	for _, g := range []*constraint.Group{&usable, &first, &last} {
		g.Has = make([]bool, len(k.Names))
	}
	for _, l := range k.lines {
		for _, c := range l.cells {
			usable.Has[c.Tile] = !k.banned[c.Tile]
		}
		first.Has[l.cells[0].Tile] = true
		last.Has[l.cells[k.breadth-1].Tile] = true
	}
	for x, y := range inside.Cells() {
		w.Limit(x, y, &usable)
		along := y
		if k.vertical {
			along = x
		}
		switch along {
		case 0:
			w.Limit(x, y, &first)
		case k.breadth - 1:
			w.Limit(x, y, &last)
		}
	}
}
