package endless

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file cuts the examples into lines across a strip.

// A line is a column of a strip that runs across, or a row of one that runs down.
type line struct {
	cells      []graft.Content
	prev, next int32 // its neighbours in its example, or -1
	links      []link
	items      []int
	placed     bool // it belongs to a place, and is found nowhere else
	shunned    bool // the player seems never to get past it
}

// A link leads to a line that may come next.
type link struct {
	to, lands    int32  // that line, and the next line of an example from there on; they differ for a winding cut
	chance, odds uint32 // out of certain: by how little it shows, and after [deck.balance]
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
	examples []run
	breadth  int
	vertical bool
	onward   int // the direction from one line to the next
	along    int // and from one cell of a line to the next
	overlap  int // how many lines must be the same on both sides of a cut
}

// A run is the lines of one example.
type run struct{ first, end int32 }

// mostLines is how many a strip takes from the examples, since the time for a span grows with them.
const mostLines = 8192

// cut adds the lines of the samples that can be brought to the strip's breadth.
func (k *deck) cut() {
	for _, sample := range k.kin {
		sheet := k.Samples[sample]
		first, end, breadth := k.inner[sample].X0, k.inner[sample].X1, sheet.Height
		if k.vertical {
			first, end, breadth = k.inner[sample].Y0, k.inner[sample].Y1, sheet.Width
		}
		var lines [][]graft.Content
		for at := first; at < min(end, first+mostLines); at++ {
			lines = append(lines, k.readLine(sheet, at, breadth))
		}
		for _, fitted := range k.fit(lines) {
			start := int32(len(k.lines))
			k.add(fitted[:min(len(fitted), mostLines-len(k.lines))], false)
			k.examples = append(k.examples, run{start, int32(len(k.lines))})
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
		return !slices.ContainsFunc(lines, func(cells []graft.Content) bool {
			overlaps := min(a+1, b) >= k.overlap && slices.Equal(cells[a+1-k.overlap:a+1], cells[b-k.overlap:b])
			return !overlaps || !k.mayCut(cells[a], cells[b], k.along)
		})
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

// directions sets those along and across a strip.
func (k *deck) directions() {
	edges := canvas.Edges(tilemap.Square4)[0]
	k.onward = slices.Index(edges, tilemap.Cell{X: 1})
	k.along = slices.Index(edges, tilemap.Cell{Y: 1})
	if k.vertical {
		k.onward, k.along = k.along, k.onward
	}
}
