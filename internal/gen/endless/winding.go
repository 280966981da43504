package endless

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// Examples with much art have few straight cuts. A cut can also wind back round whatever is in its way, as
// the edge of a patch does. The lines that it passes through are then new ones, and are added to the deck.

// addWindingCuts tries for some from each line that has few straight ones.
func (k *deck) addWindingCuts(ctx context.Context, random *rng.Stream) {
	const allTries, enough = 20_000, 3
	var originals []int32
	for i, l := range k.lines {
		if !l.placed {
			originals = append(originals, int32(i))
		}
	}
	seams := k.Seams
	seams.Borders = nil
	all := k.sheetOf(originals)
	for _, from := range originals {
		cuts := len(k.lines[from].links) - 1
		if cuts >= enough || ctx.Err() != nil {
			continue
		}
		before := k.leadingTo(from)
		g := graft.New(&seams, k.sheetOf(append(slices.Clip(before), anyLine)))
		for _, to := range some(random, originals, min(allTries/len(originals), 100)) {
			if cuts < enough && to != k.lines[from].next && k.windTo(g, all, before, to) {
				cuts++
			}
			g.Sheet.Undo(0)
		}
	}
}

// leadingTo returns a line and those before it in its example, as far back as a cut may wind.
func (k *deck) leadingTo(last int32) (lines []int32) {
	const farthest = 16
	for ; last >= 0 && len(lines) < farthest; last = k.lines[last].prev {
		lines = append(lines, last)
	}
	slices.Reverse(lines)
	return lines
}

// sheetOf returns some lines side by side. It is blank for anyLine.
func (k *deck) sheetOf(lines []int32) *graft.Sheet {
	r := k.between(0, len(lines))
	sheet := graft.NewSheet(canvas.New(r.Width(), r.Height(), canvas.Blank))
	k.paint(lines, sheet)
	return sheet
}

func (k *deck) paint(lines []int32, into *graft.Sheet) {
	for at, own := range lines {
		if own == anyLine {
			continue
		}
		for i, c := range k.lines[own].cells {
			index := indexOf(into.Canvas, k.vertical, at, i)
			into.Cells[index] = c.Tile
			into.Marks[index] = c.Mark
		}
	}
}

// between returns the cells of a sheet from one line up to another.
func (k *deck) between(first, end int) canvas.Rect {
	if k.vertical {
		return canvas.Rect{X1: k.breadth, Y0: first, Y1: end}
	}
	return canvas.Rect{X0: first, X1: end, Y1: k.breadth}
}

// windTo grafts a line of all the deck's after some others, which the grafter's sheet has. If that
// changes them, it adds what they have become as a way to that line, and reports true.
func (k *deck) windTo(g *graft.Grafter, all *graft.Sheet, before []int32, to int32) bool {
	end := len(before)
	p := graft.Patch{From: all, Seed: k.between(end, end+1), Limit: k.between(max(1, end+1-len(k.leadingTo(to))), end+1)}
	p.Most = p.Limit.Area() / 2
	p.Shift = tilemap.Cell{X: int(to) - end}
	if k.vertical {
		p.Shift = tilemap.Cell{Y: int(to) - end}
	}
	if !g.Copy(p) {
		return false
	}
	changed := g.Sheet.Changed(0)
	first := max(changed.X0, changed.Y0) // the other is 0
	var lines [][]graft.Content
	for at := first; at < end; at++ {
		lines = append(lines, k.readLine(g.Sheet, at, k.breadth))
	}
	if lines == nil {
		return false
	}
	k.addDetour(before[first-1], lines, to)
	return true
}

// addDetour adds some new lines, as a way from one line to another.
func (k *deck) addDetour(from int32, lines [][]graft.Content, to int32) {
	start := int32(len(k.lines))
	k.add(lines, false)
	for i := start; int(i) < len(k.lines); i++ {
		k.lines[i].links = []link{{to: i + 1, lands: to, chance: certain}}
	}
	k.lines[len(k.lines)-1].links[0].to = to
	source := &k.lines[from]
	var chance uint32 = cutOdds
	if i := slices.IndexFunc(source.links, func(l link) bool { return l.to == source.next }); i >= 0 {
		chance = min(cutOdds, source.links[i].chance/8)
		source.links[i].chance -= chance
	}
	source.links = append(source.links, link{to: start, lands: to, chance: max(chance, 1)})
}
