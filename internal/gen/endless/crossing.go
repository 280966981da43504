package endless

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file puts a stretch of a strip to the rules.

// A crossing is what the rule says of a chunk.
type crossing struct {
	passes bool
	stop   int // the line past the furthest that the player gets to, or -1
}

// canCross reports whether a stretch from one gate to the next can be crossed.
func (s *strip) canCross(ctx context.Context, st stretch) bool {
	if s.Crossing == nil {
		return true
	}
	key := fmt.Sprint(s.ledge, st.lines)
	if s.trials != nil { // its budget must not depend on the cache
		s.trials.proofs++
	}
	c, err := s.crossings.get(key, func() (crossing, error) { return s.cross(ctx, st), ctx.Err() })
	if s.trials != nil {
		s.trials.note(st.lines, c)
	}
	return err == nil && c.passes
}

func (s *strip) cross(ctx context.Context, st stretch) crossing {
	c := crossing{stop: -1}
	m := s.course(st)
	if m == nil {
		return c
	}
	verdict, err := s.Crossing(ctx, m)
	c.passes = err == nil && verdict.Playable
	if c.passes || len(verdict.Path) == 0 || len(verdict.Traps) > 0 {
		return c
	}
	last := verdict.Path[len(verdict.Path)-1]
	c.stop = last.X
	if s.vertical {
		c.stop = last.Y
	}
	c.stop++
	if s.backwards() {
		c.stop -= 2
	}
	if c.stop < 0 || c.stop >= len(st.lines) {
		c.stop = -1
	}
	return c
}

// isOpen reports whether open cells lead from each footing in the gate that a stretch is entered by to the other gate.
// Most drafts of a cave fail that, and a flood takes a hundredth of the time of a proof. Places are left to the proof.
func (s *strip) isOpen(lines []int32) bool {
	if slices.ContainsFunc(lines, func(own int32) bool { return s.lines[own].placed }) {
		return true
	}
	sheet := s.sheetOf(lines)
	var regions canvas.Regions
	regions.Find(sheet.Canvas, tilemap.Square4, sheet.Bounds(), s.hollow)
	entry, exit := s.gatesOf(lines)
	leadsOn := make([]bool, len(regions.List))
	for x, y := range exit.Cells() {
		if region := regions.At(x, y); region >= 0 {
			leadsOn[region] = true
		}
	}
	found := false
	for x, y := range entry.Cells() {
		if region := regions.At(x, y); region >= 0 && leadsOn[region] {
			found = true
		} else if region >= 0 && y+1 < sheet.Height && s.Open[sheet.At(x, y)] && !s.hollow[sheet.At(x, y+1)] {
			return false
		}
	}
	return found
}

// hollowTiles tells for each tile whether a body may be in some part of its cell.
func (s *stock) hollowTiles() (hollow []bool) {
	for _, name := range s.Names {
		tags := marks.TileTags(s.Model.Legend, name)
		hollow = append(hollow, !hasAny(tags, []string{tilemap.Solid}) || hasAny(tags, []string{"slope", "shape", "diggable"}))
	}
	return hollow
}

// gatesOf returns the cells of the gate that the player comes into a stretch by, and of the other.
func (s *strip) gatesOf(lines []int32) (entry, exit canvas.Rect) {
	last := len(lines) - gateMargin
	entry, exit = s.between(gateMargin, gateMargin+s.gate), s.between(last-s.gate, last)
	if s.backwards() {
		return exit, entry
	}
	return entry, exit
}

// shortfall returns how far a stretch is from meeting some wishes.
func (s *strip) shortfall(ctx context.Context, st stretch, wishes []tilemap.Rule) (sum int) {
	const hopeless = 1 << 24
	if len(wishes) == 0 {
		return 0
	}
	m := s.course(st)
	if m == nil {
		return hopeless
	}
	for _, wish := range wishes {
		if verdict, err := wish(ctx, m); err != nil || !verdict.Playable {
			sum += min(max(verdict.Shortfall, 1), hopeless)
		}
	}
	return sum
}

// course returns a stretch as a level. Every footing of the gate that the player comes in by is a
// start, and the middle of each ledge of the other gate is a goal. It returns nil if either has none.
func (s *strip) course(st stretch) *tilemap.Map {
	entry, exit := s.gatesOf(st.lines)
	corner := s.pointOf(st.first)
	if s.trials != nil { // the pattern is being sought, and knows nothing of the places
		corner = Point{1 << 60, 1 << 60}
	}
	spec := s.withoutEnds(s.spec(corner, s.sheetOf(st.lines)))
	spec.Legend = s.rules
	footing := footings(spec)
	starts, goals := s.ledges(footing, entry, 1), raised(spec, s.ledges(footing, exit, s.ledge))
	if starts == nil || goals == nil || s.ledges(footing, entry, s.ledge) == nil {
		return nil
	}
	for i, at := range starts {
		if i == 0 || canvas.Minus(at, starts[i-1]) != (tilemap.Cell{X: 1}) { // the rest of a ledge is a walk away
			spec.Objects = append(spec.Objects, tilemap.Object{At: at, Cells: []tilemap.Cell{at}, Tags: []string{tilemap.Start}})
		}
	}
	spec.Objects = append(spec.Objects, tilemap.Object{At: goals[0], Cells: goals, Tags: []string{tilemap.Goal}})
	m, _ := tilemap.New(spec) // its size was checked with the chunk's
	return m
}

// raised moves up each goal that is on a one-way platform. The player could touch it with its head from below, and never land
// there; a body that touches the cell a body's height higher has its feet above the platform. A goal with no room for that is left out.
func raised(spec tilemap.Spec, goals []tilemap.Cell) (kept []tilemap.Cell) {
	height := 1
	if movement := spec.Legend.Movement(); movement != nil {
		height = int(math.Ceil(movement.Body[1] / movement.Tile))
	}
	nameAt := func(x, y int) string { return spec.Names[spec.Tiles[y*spec.Width+x]] }
	for _, at := range goals {
		if spec.Legend.CanJump() && spec.Legend.Has(nameAt(at.X, at.Y+1), tilemap.SolidTop) {
			at.Y -= height
		}
		if at.Y >= 0 && spec.Legend.Open(nameAt(at.X, at.Y)) {
			kept = append(kept, at)
		}
	}
	return kept
}

// withoutEnds takes out the starts, goals and exits of places, so that they do not count in a crossing.
func (s *strip) withoutEnds(spec tilemap.Spec) tilemap.Spec {
	if len(s.Places) == 0 {
		return spec
	}
	ends := []string{tilemap.Start, tilemap.Goal, tilemap.Exit}
	spec.Objects = slices.DeleteFunc(spec.Objects, func(o tilemap.Object) bool { return hasAny(o.Tags, ends) })
	air, _ := s.Ground()
	for i, t := range spec.Tiles {
		if hasAny(marks.TileTags(spec.Legend, spec.Names[t]), ends) {
			spec.Tiles[i] = air
		}
	}
	return spec
}

// footings returns a canvas that has 1 in each open cell with a whole, safe floor under it, and otherwise 0.
func footings(spec tilemap.Spec) *canvas.Canvas {
	type meaning struct{ open, floor bool }
	meanings := map[tilemap.Tile]meaning{}
	cells := make([]meaning, len(spec.Tiles))
	for i, t := range spec.Tiles {
		if _, known := meanings[t]; !known {
			tags := marks.TileTags(spec.Legend, spec.Names[t])
			floor := hasAny(tags, []string{tilemap.Solid, tilemap.SolidTop}) && !hasAny(tags, []string{tilemap.Deadly, "slope", "spring"})
			meanings[t] = meaning{spec.Legend.Open(spec.Names[t]), floor}
		}
		cells[i] = meanings[t]
	}
	for _, o := range spec.Objects {
		for _, at := range o.Cells {
			if blocks(o.Tags) {
				cells[at.Y*spec.Width+at.X] = meaning{floor: !hasAny(o.Tags, []string{tilemap.Deadly, tilemap.Hazard})}
			}
		}
	}
	c := canvas.New(spec.Width, spec.Height, 0)
	for x, y := range (canvas.Rect{X1: spec.Width, Y1: spec.Height - 1}).Cells() {
		if cells[y*spec.Width+x].open && cells[(y+1)*spec.Width+x].floor {
			c.Set(x, y, 1)
		}
	}
	return c
}

// ledges returns the cells of a gate that are the middle of some number of footings in a row.
func (s *strip) ledges(footing *canvas.Canvas, gate canvas.Rect, width int) (cells []tilemap.Cell) {
	for x, y := range gate.Cells() {
		row := footing.Row(canvas.Rect{X0: x - width/2, X1: x + width/2 + 1}, y)
		if slices.Min(row) == 1 && slices.Max(row) == 1 {
			cells = append(cells, tilemap.Cell{X: x, Y: y})
		}
	}
	return cells
}
