package synth

import (
	"context"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file drafts a map that wraps. Along such an axis it is a loop of bands of an example: a closed walk,
// of just the map's length, on the graph in which each line leads to the next and to those that a cut can join it to.

// draftWrapped is [search.draft] for a map that wraps. If no loop is found, the solver lays plain ground.
func (s *search) draftWrapped(ctx context.Context, attempt int) constraint.Outcome {
	s.spliced = false
	s.desperate = false
	from := s.Samples
	s.furnished = s.Skeletons != nil && attempt < 4
	if s.furnished {
		from = s.Skeletons
	}
	loops := s.prefersSplicing() != (attempt%3 == 2) && !s.Model.Paper
	if !loops || !s.draftByLooping(ctx, from) {
		if outcome := s.draftBySolving(ctx, attempt); outcome != constraint.Solved {
			return outcome
		}
		s.recountAll()
	}
	if s.furnished && !s.furnish(ctx) {
		return s.draftWrapped(ctx, attempt+1)
	}
	return constraint.Solved
}

// draftByLooping adopts the one of a few loops that is most like the examples, and reports whether it found any.
func (s *search) draftByLooping(ctx context.Context, samples []*graft.Sheet) bool {
	const drafts = 4
	var best *graft.Sheet
	least := int64(math.MaxInt64)
	for try := 0; try < drafts && ctx.Err() == nil; try++ {
		sample := s.style.lead
		if best == nil && try > 0 {
			sample = s.style.kin[s.rand.Intn(len(s.style.kin))]
		}
		sheet := s.looped(ctx, samples[sample])
		if sheet == nil {
			continue
		}
		s.adopt(sheet)
		if s.unlike < least {
			best = sheet
			least = s.unlike
		}
	}
	if best != nil {
		s.adopt(best)
	}
	return best != nil
}

// looped returns a sample cut to the map's size and wrap, or nil.
func (s *search) looped(ctx context.Context, sheet *graft.Sheet) *graft.Sheet {
	switch {
	case s.Wrap == tilemap.WrapX && s.Model.Horizontal():
		sheet = s.toHeight(ctx, s.rand, sheet)
	case s.Wrap == tilemap.WrapX:
		sheet = s.spliceAlong(ctx, s.rand, true, []source{{Sheet: sheet}}, s.Height, 0).Sheet
	case s.Wrap == tilemap.WrapY:
		sheet = s.spliceAlong(ctx, s.rand, false, []source{{Sheet: sheet}}, s.Width, 0).Sheet
	}
	if sheet != nil && s.Wrap.X() {
		sheet = s.loopAlong(ctx, false, sheet, canvas.NewWrapped(s.Width, sheet.Height, tilemap.WrapX, canvas.Blank))
	}
	if sheet != nil && s.Wrap.Y() {
		sheet = s.loopAlong(ctx, true, sheet, s.newCanvas(canvas.Blank))
	}
	return sheet
}

// A looper lays a loop of one source's lines along one axis.
type looper struct {
	*graft.Seams
	rand   *rng.Stream
	from   *graft.Sheet
	down   bool // the axis is y
	exact  bool
	period int
	jumps  [][]int // for each line, the others that may be laid in its place
}

// loopAlong fills a canvas with a loop, or returns nil.
func (s *search) loopAlong(ctx context.Context, down bool, from *graft.Sheet, onto *canvas.Canvas) *graft.Sheet {
	const walks = 12
	l := looper{Seams: &s.seams, rand: s.rand, from: from, down: down, period: s.Period.X}
	if down {
		l.period = s.Period.Y
	}
	g := graft.New(l.Seams, graft.NewSheet(onto))
	for _, l.exact = range slices.Compact([]bool{!s.Model.Side || s.backdrop, false}) {
		l.findJumps(ctx)
		for try := 0; try < walks && ctx.Err() == nil; try++ {
			if l.walk(g) {
				return g.Sheet
			}
		}
	}
	return nil
}

func (l *looper) lengthOf(s *graft.Sheet) int {
	if l.down {
		return s.Height
	}
	return s.Width
}

// lines returns the cells from one place along the axis up to another.
func (l *looper) lines(from, to int) canvas.Rect {
	if l.down {
		return canvas.Rect{X1: l.from.Width, Y0: from, Y1: to}
	}
	return canvas.Rect{X0: from, X1: to, Y1: l.from.Height}
}

// lay copies a line of the source to a place on a sheet. The cut may move some lines back to make it fit.
func (l *looper) lay(g *graft.Grafter, line, place int) bool {
	const reach = 12
	p := graft.Patch{From: l.from, Seed: l.lines(place, place+1), Shift: tilemap.Cell{X: line - place}, Exact: l.exact}
	if l.down {
		p.Shift = tilemap.Cell{Y: line - place}
	}
	p.Limit = l.lines(max(place-reach, min(place, 1)), place+1)
	p.Most = p.Limit.Area() / 3
	return g.Copy(p)
}

// findJumps tries to lay other lines in the place of each. The source's first and last, which are its border, are never laid.
func (l *looper) findJumps(ctx context.Context) {
	const mostTried, enough = 128, 12
	length := l.lengthOf(l.from)
	copied := *l.from.Canvas
	copied.Cells = slices.Clone(copied.Cells)
	g := graft.New(l.Seams, &graft.Sheet{Canvas: &copied, Marks: slices.Clone(l.from.Marks)})
	l.jumps = make([][]int, length)
	for place := length - 1; place > 1 && ctx.Err() == nil; place-- {
		for x, y := range l.lines(place, place+1).Cells() {
			g.Sheet.Put(g.Sheet.Index(x, y), graft.Content{Tile: canvas.Blank})
		}
		g.Sheet.Commit()
		if place == length-1 || l.period > 2 && place%l.period != 0 {
			continue
		}
		var others []int
		for line := 1 + (place-1)%l.period; line < length-1; line += l.period {
			others = append(others, line)
		}
		rng.Shuffle(l.rand, others)
		for _, line := range others[:min(len(others), mostTried)] {
			if line != place && len(l.jumps[place]) < enough && l.lay(g, line, place) {
				l.jumps[place] = append(l.jumps[place], line)
				g.Sheet.Undo(0)
			}
		}
	}
}

// closings tells, for each number of lines that are left and each line that is due, whether the loop can then close on its first line.
func (l *looper) closings(first, length int) [][]bool {
	closes := make([][]bool, length+1)
	for left := range closes {
		closes[left] = make([]bool, len(l.jumps))
		for due := 1; left > 0 && due < len(l.jumps)-1; due++ {
			goesOn := func(line int) bool { return closes[left-1][line+1] }
			closes[left][due] = goesOn(due) || slices.ContainsFunc(l.jumps[due], goesOn)
		}
		closes[0][first] = true
	}
	return closes
}

// walk lays one random loop. It fails if there is none from the line that it begins with, or if two cuts get in each other's way.
func (l *looper) walk(g *graft.Grafter) bool {
	length, lines := l.lengthOf(g.Sheet), len(l.jumps)
	due := lines/4 + l.rand.Intn(lines/2+1)
	due += (l.period - due%l.period) % l.period
	if due < 1 || due >= lines-1 {
		return false
	}
	closes := l.closings(due, length)
	used := make([]int, lines)
	piece := min(lines, length) / 3
	g.Sheet.Clear()
	for place, run := 0, piece; place < length; place++ {
		choices := slices.Clone(l.jumps[due])
		slices.SortStableFunc(choices, func(a, b int) int { return used[a] - used[b] })
		run--
		if run > 0 || place == 0 {
			choices = slices.Insert(choices, 0, due)
		} else {
			choices = append(choices, due)
		}
		i := slices.IndexFunc(choices, func(line int) bool {
			return closes[length-place-1][line+1] && (place > 0 || line == due) && l.lay(g, line, place)
		})
		if i < 0 {
			return false
		}
		if choices[i] != due {
			run = piece/2 + l.rand.Intn(piece+1)
		}
		used[choices[i]]++
		due = choices[i] + 1
		g.Sheet.Commit()
	}
	return true
}
