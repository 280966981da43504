package endless

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file finds the pattern that a plane begins as.

// repeat fills a canvas that begins at some corner with copies of a pattern.
func repeat(pattern *canvas.Canvas, corner Point, into *canvas.Canvas) {
	first := floorMod(corner.X, pattern.Width)
	for y := range into.Height {
		from := pattern.Row(pattern.Bounds(), floorMod(corner.Y+int64(y), pattern.Height))
		row := into.Row(into.Bounds(), y)
		done := copy(row, from[first:])
		done += copy(row[done:], from[:first])
		for done < len(row) {
			done += copy(row[done:], row[:done])
		}
	}
}

// findPattern looks for a rectangle that tiles the plane without a seam, and whose open cells are
// then all joined if they must be. The tiles of the examples' borders are used only if none does without them.
func (l *lattice) findPattern(ctx context.Context) error {
	seamless := false
	for _, withBorder := range []bool{false, true} {
		usable, cause := l.lastingTiles(withBorder)
		if withBorder && cause != "" {
			return &tilemap.ImpossibleError{
				Cause: "the examples cannot tile the plane: " + cause,
				Mend:  "add an example in which the pattern repeats, both across and down",
			}
		}
		l.usable = &constraint.Group{Has: usable}
		for pattern := range l.patterns(ctx) {
			if !l.fillsPlane(pattern) {
				continue
			}
			seamless = true
			if !l.Joined || l.joinsItself(pattern) {
				l.pattern = pattern
				return nil
			}
		}
	}
	// If the example's rooms are joined, they can still be cut like any other map, and ways opened through their walls.
	if open := l.Networks[0].Layout[l.lead]; seamless && l.hasRooms && 2*open.Largest > open.Cells {
		l.hasRooms = false
		return l.findPattern(ctx)
	}
	if seamless && l.hasRooms && !l.Blocks && !l.hasDoorways && l.openDoorways() {
		l.hasDoorways = true
		return cmp.Or(l.chooseLevels(ctx), l.findPattern(ctx))
	}
	if seamless {
		return &tilemap.LimitError{
			Cause: "the examples tile the plane, but no " + l.patternWords() + " was found whose open cells join up when it is repeated",
			Mend:  "add an example with open ground that leads both across and down, or " + advice.NoWalk,
		}
	}
	return &tilemap.LimitError{
		Cause: "no way was found to tile the plane: the examples have no " + l.patternWords() + " that can lie all round itself",
		Mend:  "add an example in which the pattern repeats, both across and down",
	}
}

// mostPattern is the longest side of a pattern, unless it is a room.
const mostPattern = 24

func (l *lattice) patternWords() string {
	if l.hasRooms {
		return fmt.Sprintf("room of %dx%d cells", l.Period.X, l.Period.Y)
	}
	return fmt.Sprintf("part of up to %dx%[1]d cells", mostPattern)
}

// lastingTiles returns the tiles that can have such a tile on every side. If there is none, it says why.
func (l *lattice) lastingTiles(withBorder bool) (usable []bool, cause string) {
	usable = make([]bool, len(l.Names))
	for _, sample := range l.kin {
		within := l.inner[sample]
		if withBorder || !l.solves() {
			within = l.Samples[sample].Bounds()
		}
		for x, y := range within.Cells() {
			if t := l.Samples[sample].At(x, y); t < canvas.Blank {
				usable[t] = !l.banned[t]
			}
		}
	}
	cause = "every tile is a start, a goal, an exit or a lock, or has a weight of 0"
	isUsable := func(t tilemap.Tile) bool { return usable[t] }
	for first, changed := true, l.solves(); changed; {
		changed = false
		for t := range tilemap.Tile(len(usable)) {
			for d := 0; d < l.Allowed.Directions && usable[t]; d++ {
				usable[t] = slices.ContainsFunc(l.Allowed.Beside(t, d), isUsable)
				changed = changed || !usable[t]
				if !usable[t] && first {
					first = false
					const end = "nothing can lie %s %q, and every other tile leads to an end like that"
					cause = fmt.Sprintf(end, l.directionWords(d), l.Names[t])
				}
			}
		}
	}
	if slices.Contains(usable, true) {
		cause = ""
	}
	return usable, cause
}

func (s *stock) directionWords(direction int) string {
	step := canvas.Edges(s.Model.Grid)[0][direction]
	switch {
	case step.Y > 0:
		return "below"
	case step.Y < 0:
		return "above"
	case step.X > 0:
		return "to the right of"
	}
	return "to the left of"
}

// patterns yields the rectangles to try: plain ones, and then parts of the
// examples, the smallest first.
func (l *lattice) patterns(ctx context.Context) iter.Seq[*canvas.Canvas] {
	return func(yield func(*canvas.Canvas) bool) {
		for _, pattern := range l.plainPatterns() {
			if !yield(pattern) {
				return
			}
		}
		left := 20_000 // patterns
		for _, size := range l.patternSizes() {
			seen := map[string]bool{}
			for sample, r := range l.rectangles(size) {
				if ctx.Err() != nil {
					return
				}
				if !l.wraps(l.Samples[sample].Canvas, r) {
					continue
				}
				tiles := l.Samples[sample].Read(nil, r)
				key := fmt.Sprint(tiles)
				if seen[key] || slices.Min(tiles) == slices.Max(tiles) {
					continue
				}
				seen[key] = true
				left--
				if left < 0 || !yield(canvas.From(size.X, size.Y, tiles)) {
					return
				}
			}
		}
	}
}

// plainPatterns returns single tiles, the commonest first. If every block must be the examples', a dungeon cannot
// be drawn on open ground, since nothing would lead from that to its walls. It gets halls with corridors first.
func (l *lattice) plainPatterns() (patterns []*canvas.Canvas) {
	grounds := l.grounds()
	floor := slices.IndexFunc(grounds, func(t tilemap.Tile) bool { return l.passable[t] })
	for corridor := 1; corridor <= 3 && l.Blocks && l.Joined && floor > 0; corridor++ {
		const side = 14
		halls := canvas.New(side, side, grounds[0])
		halls.Fill(canvas.Rect{X1: corridor + 4, Y1: corridor + 4}, grounds[floor])
		halls.Fill(canvas.Rect{Y0: 2, X1: side, Y1: 2 + corridor}, grounds[floor])
		halls.Fill(canvas.Rect{X0: 2, X1: 2 + corridor, Y1: side}, grounds[floor])
		patterns = append(patterns, halls)
	}
	for _, t := range grounds {
		patterns = append(patterns, canvas.New(l.Period.X, l.Period.Y, t))
	}
	return patterns
}

// grounds returns the tiles that may fill a world alone, the best first. Props need open ground to stand on.
func (l *lattice) grounds() []tilemap.Tile {
	if l.hasRooms {
		return nil
	}
	counts := make([]int, len(l.Names))
	for _, sample := range l.kin {
		for x, y := range l.inner[sample].Cells() {
			if t := l.Samples[sample].At(x, y); t < canvas.Blank && (l.solves() || l.passable[t]) {
				counts[t]++
			}
		}
	}
	tiles := slices.Clone(l.Backgrounds)
	slices.SortStableFunc(tiles, func(a, b tilemap.Tile) int { return counts[b] - counts[a] })
	return tiles
}

func (l *lattice) patternSizes() (sizes []tilemap.Cell) {
	for width := l.Period.X; width <= max(mostPattern, l.Period.X); width += l.Period.X {
		for height := l.Period.Y; height <= max(mostPattern, l.Period.Y); height += l.Period.Y {
			sizes = append(sizes, tilemap.Cell{X: width, Y: height})
		}
	}
	slices.SortStableFunc(sizes, func(a, b tilemap.Cell) int { return a.X*a.Y - b.X*b.Y })
	return sizes
}

// rectangles yields those of a size in the samples of the style that are in step with the period.
func (s *stock) rectangles(size tilemap.Cell) iter.Seq2[int, canvas.Rect] {
	const far = 256 // the rest of a larger sample is left out
	return func(yield func(int, canvas.Rect) bool) {
		for _, sample := range s.kin {
			for y := 0; y+size.Y <= min(s.Samples[sample].Height, far); y += s.Period.Y {
				for x := 0; x+size.X <= min(s.Samples[sample].Width, far); x += s.Period.X {
					if !yield(sample, canvas.Rect{X0: x, Y0: y, X1: x + size.X, Y1: y + size.Y}) {
						return
					}
				}
			}
		}
	}
}

// wraps is a quick test that the first line of a rectangle may follow its last, across and down.
func (l *lattice) wraps(c *canvas.Canvas, r canvas.Rect) bool {
	order := canvas.OrderOf(l.Model.Grid)
	edges := canvas.Edges(l.Model.Grid)
	for x, y := range r.Rim() {
		for d, step := range edges[order.Parity(x, y)] {
			a := c.At(x, y)
			b := c.At(r.X0+floorMod(int64(x+step.X-r.X0), r.Width()), r.Y0+floorMod(int64(y+step.Y-r.Y0), r.Height()))
			if a >= canvas.Blank || b >= canvas.Blank || !l.Allowed.Has(a, b, d) {
				return false
			}
		}
	}
	return true
}

// fillsPlane reports whether copies of a pattern fill the plane without a seam, and with the doors of rooms paired.
func (l *lattice) fillsPlane(pattern *canvas.Canvas) bool {
	unusable := func(t tilemap.Tile) bool { return t >= canvas.Blank || !l.usable.Has[t] }
	if slices.ContainsFunc(pattern.Read(nil, pattern.Bounds()), unusable) {
		return false
	}
	copies := canvas.New(2*pattern.Width+2, 2*pattern.Height+2, canvas.Blank)
	repeat(pattern, Point{}, copies)
	if l.levels[len(l.levels)-1].Breach(copies) != nil {
		return false
	}
	if !l.hasRooms {
		return true
	}
	copies.Fill(copies.Bounds(), canvas.Blank)
	g := graft.New(&l.seams, graft.NewSheet(copies))
	from := graft.NewSheet(pattern)
	for x, y := range (canvas.Rect{X1: 2, Y1: 2}).Cells() {
		at := tilemap.Cell{X: 1 + x*pattern.Width, Y: 1 + y*pattern.Height}
		seed := pattern.Bounds().Shift(at)
		if !g.Copy(graft.Patch{From: from, Shift: canvas.Minus(tilemap.Cell{}, at), Seed: seed, Limit: seed}) {
			return false
		}
	}
	return true
}

// joinsItself reports whether a pattern has open cells, and those of one copy are joined to each
// other and to those of the next copies across and down. Then so are all in the plane.
func (l *lattice) joinsItself(pattern *canvas.Canvas) bool {
	d := l.newDrafter(4*pattern.Width, 4*pattern.Height)
	repeat(pattern, Point{}, d.sheet.Canvas)
	d.label(&d.after, d.sheet.Bounds())
	var pieces []int32
	for x, y := range (canvas.Rect{X1: 2 * pattern.Width, Y1: 2 * pattern.Height}).Cells() {
		if piece := d.after.of[d.sheet.Index(pattern.Width+x, pattern.Height+y)]; piece > 0 {
			pieces = append(pieces, piece)
		}
	}
	return len(slices.Compact(pieces)) == 1
}
