package endless

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file cuts the examples into lines across a strip, and finds which may follow which.

// A line is a column of a strip that runs across, or a row of one that runs down.
type line struct {
	cells      []graft.Content
	prev, next int32 // its neighbours in its example, or -1
	links      []link
	items      []int
	boost      uint64 // of its odds, out of markov.Unit
	placed     bool   // it belongs to a place, and is found nowhere else
	shunned    bool   // the player seems never to get past it
}

// A link leads to a line that may come next, with a chance out of certain.
type link struct {
	to     int32
	chance uint32
}

const (
	certain  = 1 << 16
	mostCuts = 12           // from one line
	cutOdds  = certain / 64 // of a cut that cannot be seen
)

// A deck holds the lines of a strip. It does not change once the strip is made.
type deck struct {
	*stock
	lines    []line
	breadth  int
	vertical bool
	onward   int // the direction from one line to the next
	along    int // and from one cell of a line to the next
	overlap  int // how many lines must be the same on both sides of a cut
}

// cut adds the lines of the samples that can be brought to the strip's breadth.
func (k *deck) cut() {
	for _, sample := range k.kin {
		sheet := k.Samples[sample]
		first, end, breadth := k.inner[sample].X0, k.inner[sample].X1, sheet.Height
		if k.vertical {
			first, end, breadth = k.inner[sample].Y0, k.inner[sample].Y1, sheet.Width
		}
		var lines [][]graft.Content
		for at := first; at < end; at++ {
			lines = append(lines, k.readLine(sheet, at, breadth))
		}
		for _, fitted := range k.fit(lines) {
			k.add(fitted, false)
		}
	}
}

func (k *deck) readLine(sheet *graft.Sheet, at, breadth int) []graft.Content {
	cells := make([]graft.Content, breadth)
	for i := range cells {
		cells[i] = sheet.Content(indexOf(sheet.Canvas, k.vertical, at, i))
	}
	return cells
}

// indexOf returns where a canvas has a cell of a line.
func indexOf(c *canvas.Canvas, vertical bool, line, cell int) int {
	if vertical {
		return c.Index(cell, line)
	}
	return c.Index(line, cell)
}

// fit returns an example's lines at the strip's breadth, in any ways that leave no seam. The same cells of
// every line are repeated or left out, as near to the top or the left as they can be. Failing that it is cropped.
func (k *deck) fit(lines [][]graft.Content) (ways [][][]graft.Content) {
	breadth := len(lines[0])
	mayFollow := func(a, b int) bool {
		return !slices.ContainsFunc(lines, func(cells []graft.Content) bool { return !k.mayCut(cells[a], cells[b], k.along) })
	}
	edit := func(change func([]graft.Content) []graft.Content) (changed [][]graft.Content) {
		for _, cells := range lines {
			changed = append(changed, change(cells))
		}
		return changed
	}
	extra := breadth - k.breadth
	if extra == 0 {
		return append(ways, lines)
	}
	for at := 0; at < breadth && extra < 0; at++ {
		if mayFollow(at, at) && (!k.vertical || at >= breadth/2) {
			return append(ways, edit(func(cells []graft.Content) []graft.Content {
				return slices.Concat(cells[:at], slices.Repeat(cells[at:at+1], -extra), cells[at:])
			}))
		}
	}
	for at := 1; extra > 0 && extra < k.breadth && at+extra < breadth && (k.vertical || at < k.breadth/3); at++ {
		if mayFollow(at-1, at+extra) {
			return append(ways, edit(func(cells []graft.Content) []graft.Content { return slices.Concat(cells[:at], cells[at+extra:]) }))
		}
	}
	for at := extra; at >= 0 && (k.vertical || at == extra); at -= k.breadth {
		ways = append(ways, edit(func(cells []graft.Content) []graft.Content { return cells[at:][:k.breadth] }))
	}
	return ways
}

// add adds some lines that follow each other. Unless they are a place's, those with a banned tile are left out.
func (k *deck) add(lines [][]graft.Content, placed bool) {
	prev := int32(-1)
	for _, cells := range lines {
		banned := func(c graft.Content) bool { return c.Tile >= canvas.Blank || k.banned[c.Tile] }
		if !placed && slices.ContainsFunc(cells, banned) {
			prev = -1
			continue
		}
		own := line{cells: cells, prev: prev, next: -1, placed: placed}
		for _, c := range cells {
			own.items = k.appendItems(own.items, c)
		}
		if prev >= 0 {
			k.lines[prev].next = int32(len(k.lines))
		}
		prev = int32(len(k.lines))
		k.lines = append(k.lines, own)
	}
}

// mayCut reports whether one cell may have another in a direction, without a seam or a part of an object.
func (s *stock) mayCut(a, b graft.Content, direction int) bool {
	if a.Tile >= canvas.Blank || b.Tile >= canvas.Blank {
		return false
	}
	if a.Mark != 0 || b.Mark != 0 {
		next := s.Seams.Joins[a.Mark][direction]
		back := s.Seams.Joins[b.Mark][s.Seams.Cuts.Opposite(direction)]
		if next != 0 && next != b.Mark || back != 0 && back != a.Mark {
			return false
		}
	}
	return s.Seams.Cuts.Has(a.Tile, b.Tile, direction)
}

// A cut is a line that may follow another, though it does not in their examples.
type cut struct {
	to      int32
	novelty int // in how many cells neither example has what the other does, before the cut or after it
}

// cutBetween returns the cut from one line to another, if it leaves no seam.
func (k *deck) cutBetween(from, to int32) (c cut, ok bool) {
	a, b := &k.lines[from], &k.lines[to]
	for i := range a.cells {
		if !k.mayCut(a.cells[i], b.cells[i], k.onward) {
			return c, false
		}
		before := b.prev >= 0 && k.LookAlike(k.lines[b.prev].cells[i].Tile, a.cells[i].Tile)
		after := a.next >= 0 && k.LookAlike(k.lines[a.next].cells[i].Tile, b.cells[i].Tile)
		if !before && !after {
			c.novelty++
		}
	}
	c.to = to
	for range k.overlap {
		to = k.lines[to].prev
		if from < 0 || to < 0 || !slices.Equal(k.lines[from].cells, k.lines[to].cells) {
			return c, false
		}
		from = k.lines[from].prev
	}
	return c, true
}

// link gives each line its links: to the next of its example, and by a few of the cuts that show least.
// Every cut into or out of a place is kept, since there may be few.
func (k *deck) link(ctx context.Context, random *rng.Stream) {
	const tries = 400
	twins := map[string][]int32{} // lines with the same cells
	var others, placed []int32
	for i, l := range k.lines {
		if l.placed {
			placed = append(placed, int32(i))
			continue
		}
		others = append(others, int32(i))
		if l.next >= 0 {
			twins[fmt.Sprint(l.cells)] = append(twins[fmt.Sprint(l.cells)], l.next)
		}
	}
	for i := 0; i < len(k.lines) && ctx.Err() == nil; i++ {
		l := &k.lines[i]
		if l.placed {
			k.linkBy(int32(i), k.cutsTo(int32(i), others))
			continue
		}
		candidates := slices.Concat(some(random, twins[fmt.Sprint(l.cells)], mostCuts), some(random, others, tries))
		cuts := k.cutsTo(int32(i), candidates)
		k.linkBy(int32(i), append(cuts[:min(len(cuts), mostCuts)], k.cutsTo(int32(i), placed)...))
	}
}

// some returns up to about n of a list's members, in a random order.
func some(random *rng.Stream, list []int32, n int) []int32 {
	if len(list) <= n {
		list = slices.Clone(list)
		rng.Shuffle(random, list)
		return list
	}
	chosen := make([]int32, n)
	for i := range chosen {
		chosen[i] = list[random.Intn(len(list))]
	}
	return chosen
}

// cutsTo returns the cuts from a line to any of some others, those that show least first.
func (k *deck) cutsTo(from int32, candidates []int32) (cuts []cut) {
	own := &k.lines[from]
	if own.placed && own.next >= 0 {
		return nil
	}
	seen := map[int32]bool{own.next: true}
	for _, to := range candidates {
		if seen[to] || k.lines[to].placed && k.lines[to].prev >= 0 {
			continue
		}
		if c, ok := k.cutBetween(from, to); ok {
			seen[to] = true
			cuts = append(cuts, c)
		}
	}
	slices.SortStableFunc(cuts, func(a, b cut) int { return a.novelty - b.novelty })
	return cuts
}

func (k *deck) linkBy(from int32, cuts []cut) {
	l := &k.lines[from]
	var rest uint32 = certain
	for i, c := range cuts {
		chance := max(1, uint32(cutOdds)>>min(3*c.novelty, 31))
		l.links = append(l.links, link{c.to, chance})
		if i < mostCuts {
			rest -= chance
		}
	}
	if l.next >= 0 {
		l.links = append(l.links, link{l.next, rest})
	}
}

// directions sets those along and across a strip.
func (k *deck) directions() {
	edges := canvas.Edges(tilemap.Square4)[0]
	k.onward = slices.Index(edges, tilemap.Cell{X: 1})
	k.along = slices.Index(edges, tilemap.Cell{Y: 1})
	if k.vertical {
		k.onward, k.along = k.along, k.onward
	}
}
