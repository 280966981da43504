package bands

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/rng"
)

// This file lays bands between two given ends. Each line of a source leads to the next, and to those that a cut can
// join it to. The bands are a walk on that graph, of just the length that is needed.

// A walker lays one source's lines along one axis.
type walker struct {
	*graft.Seams
	rand *rng.Stream
	from *graft.Sheet
	axis
	exact bool
	jumps [][]int // for each line, the others that may be laid in its place
}

// Loop fills a canvas with a walk that ends just before the line that it began with, or returns nil.
func (c Cutter) Loop(ctx context.Context, random *rng.Stream, down bool, from *graft.Sheet, onto *canvas.Canvas) *graft.Sheet {
	g := graft.New(c.Seams, graft.NewSheet(onto))
	found := c.tryWalks(ctx, random, down, from, func(w *walker) bool {
		lines := w.lengthOf(from)
		first := lines/4 + random.Intn(lines/2+1)
		first += (w.period - first%w.period) % w.period
		return first > 0 && first < lines-1 && w.walk(g, 0, w.lengthOf(g.Sheet), []int{first}, []int{first - 1})
	})
	if !found {
		return nil
	}
	return g.Sheet
}

// Extend lays a source on a canvas, some lines in along one axis, and fills the rest with its bands. Only the places
// from first up to end must stay the source's own. It returns nil if there are no such bands.
func (c Cutter) Extend(
	ctx context.Context, random *rng.Stream, down bool, from *graft.Sheet, onto *canvas.Canvas, shift, first, end int,
) *graft.Sheet {
	if onto.Bounds() == from.Bounds() {
		return from
	}
	g := graft.New(c.Seams, graft.NewSheet(onto))
	found := c.tryWalks(ctx, random, down, from, func(w *walker) bool {
		g.Sheet.Clear()
		corner := w.step(shift)
		for x, y := range w.lines(first, end).Cells() {
			g.Sheet.Put(g.Sheet.Index(x, y), from.Content(from.Index(x-corner.X, y-corner.Y)))
		}
		length := w.lengthOf(g.Sheet)
		before := first == 0 || w.walk(g, 0, first, []int{0}, w.fitting(g, first-1))
		return before && (end == length || w.walk(g, end, length, w.fitting(g, end), []int{w.lengthOf(from) - 1}))
	})
	if !found {
		return nil
	}
	return g.Sheet
}

// tryWalks calls try until it succeeds, first with exact cuts and then with any. It reports whether it did.
func (c Cutter) tryWalks(ctx context.Context, random *rng.Stream, down bool, from *graft.Sheet, try func(*walker) bool) bool {
	const tries = 12
	w := &walker{Seams: c.Seams, axis: c.axis(down, from), rand: random, from: from}
	for _, w.exact = range slices.Compact([]bool{!c.Loose, false}) {
		w.findJumps(ctx)
		for i := 0; i < tries && ctx.Err() == nil; i++ {
			if try(w) {
				return true
			}
		}
	}
	return false
}

// patch returns the patch that puts a line of the source in a place.
func (w *walker) patch(line, place int) graft.Patch {
	p := graft.Patch{From: w.from, Seed: w.lines(place, place+1), Shift: w.step(line - place), Exact: w.exact}
	p.Limit = p.Seed
	return p
}

// lay copies a line of the source to a place. To make it fit, the cut may move some lines back, but not before the earliest.
func (w *walker) lay(g *graft.Grafter, line, place, earliest int) bool {
	const reach = 12
	p := w.patch(line, place)
	p.Limit = w.lines(min(place, max(place-reach, earliest)), place+1)
	p.Most = p.Limit.Area() / 3
	return g.Copy(p)
}

// fitting returns the lines that may be laid in a place, in a random order.
func (w *walker) fitting(g *graft.Grafter, place int) (lines []int) {
	start := len(g.Sheet.Journal)
	for line := place % w.period; line < len(w.jumps); line += w.period {
		if g.Copy(w.patch(line, place)) {
			lines = append(lines, line)
			g.Sheet.Undo(start)
		}
	}
	rng.Shuffle(w.rand, lines)
	return lines
}

// findJumps tries to lay other lines in the place of each. No jump leads to the source's first or last, which are its border.
func (w *walker) findJumps(ctx context.Context) {
	const mostTried, enough = 128, 12
	length := w.lengthOf(w.from)
	g := graft.New(w.Seams, w.from.Clone())
	w.jumps = make([][]int, length)
	for place := length - 1; place > 1 && ctx.Err() == nil; place-- {
		for x, y := range w.lines(place, place+1).Cells() {
			g.Sheet.Put(g.Sheet.Index(x, y), graft.Content{Tile: canvas.Blank})
		}
		g.Sheet.Commit()
		if place == length-1 || w.period > 2 && place%w.period != 0 {
			continue
		}
		var others []int
		for line := 1 + (place-1)%w.period; line < length-1; line += w.period {
			others = append(others, line)
		}
		rng.Shuffle(w.rand, others)
		for _, line := range others[:min(len(others), mostTried)] {
			if line != place && len(w.jumps[place]) < enough && w.lay(g, line, place, 1) {
				w.jumps[place] = append(w.jumps[place], line)
				g.Sheet.Undo(0)
			}
		}
	}
}

// endings tells, for each number of lines that are left and each line that is due, whether the walk can then end with one of some lines.
func (w *walker) endings(lasts []int, length int) [][]bool {
	ends := [][]bool{make([]bool, len(w.jumps)+1)}
	for _, line := range lasts {
		ends[0][line+1] = true
	}
	for left := 1; left < length; left++ {
		goesOn := func(line int) bool { return ends[left-1][line+1] }
		own := make([]bool, len(w.jumps)+1)
		for due, jumps := range w.jumps {
			own[due] = goesOn(due) || slices.ContainsFunc(jumps, goesOn)
		}
		ends = append(ends, own)
	}
	return ends
}

// walk fills the places from first up to end with a random walk, from one of some lines to one of some others. It fails
// if there is none, or if two cuts get in each other's way, and then changes nothing.
func (w *walker) walk(g *graft.Grafter, first, end int, firsts, lasts []int) bool {
	start := len(g.Sheet.Journal)
	ends := w.endings(lasts, end-first)
	used := make([]int, len(w.jumps))
	piece := min(len(w.jumps), end-first) / 3
	choices, due, run := firsts, -1, 0
	for place := first; place < end; place++ {
		i := slices.IndexFunc(choices, func(line int) bool { return ends[end-place-1][line+1] && w.lay(g, line, place, first+1) })
		if i < 0 {
			g.Sheet.Undo(start)
			return false
		}
		run--
		if choices[i] != due {
			run = piece/2 + w.rand.Intn(piece+1)
		}
		used[choices[i]]++
		due = choices[i] + 1
		choices = w.next(due, used, run > 0)
	}
	return true
}

// next returns the lines that may come when one is due, the least used first. The due one is the first choice or the last.
func (w *walker) next(due int, used []int, goOn bool) []int {
	if due == len(w.jumps) {
		return nil
	}
	choices := slices.Clone(w.jumps[due])
	slices.SortStableFunc(choices, func(a, b int) int { return used[a] - used[b] })
	if goOn {
		return slices.Insert(choices, 0, due)
	}
	return append(choices, due)
}
