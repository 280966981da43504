package synth

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/tilemap"
)

// An Exit asks for a way out of the map in some cells: along one side, or in one cell.
type Exit struct {
	Name  string
	Cells canvas.Rect
	Whole bool // it must take in all the cells, and not just one
}

// judgeExits asks that the open region which is played in reach each exit, and that one of the examples' exit
// tiles or objects be there if they have any. The border may have no other.
func (s *search) judgeExits(j *judgement) {
	if len(s.Exits) == 0 {
		s.judgeSpan(j)
		return
	}
	main := s.playedRegion()
	doors := s.doors()
	for i, e := range s.Exits {
		if amount := s.exitMiss(e, main, doors); amount > 0 {
			f := faultAt(makeExit, fmt.Sprintf("there was no exit at %s", e.Name))
			f.exit = &s.Exits[i]
			j.add(orders, amount, f)
		}
	}
	if s.seals() {
		s.judgeSealed(j, main, doors)
	}
	for _, d := range doors {
		asked := slices.ContainsFunc(s.Exits, func(e Exit) bool { return e.Cells.Grow(2).Clip(d.cells).Area() > 0 })
		if !asked && !s.sheet.Inner().Holds(d.cells) {
			j.add(orders, 1, faultAt(closeExit, fmt.Sprintf("there was an exit at %v that was not asked for", d.at), d.at))
		}
	}
}

// judgeSpan asks that the exits lie at least half as far apart as the leading example's do, for the
// map's size. A map whose exits are all in one doorway passes any rule easily, and leads nowhere.
func (s *search) judgeSpan(j *judgement) {
	if s.lenient || !slices.ContainsFunc(s.Bounds, func(b Bound) bool { return b.implicit && b.Name == tilemap.Exit }) {
		return
	}
	if s.span() < s.leastSpan() {
		j.add(orders, 1, faultAt(spreadExits, "the exits were all close together"))
	}
}

// span returns the half perimeter of the rectangle round the exits.
func (s *search) span() int {
	var cells []tilemap.Cell
	for _, d := range s.doors() {
		cells = append(cells, d.at)
	}
	return spanOf(cells)
}

func spanOf(cells []tilemap.Cell) int {
	if len(cells) == 0 {
		return 0
	}
	return perimeter(canvas.Around(cells...)) - 2
}

func (s *search) leastSpan() int {
	var cells []tilemap.Cell
	for _, item := range s.exitItems {
		for _, site := range s.Sites[item] {
			if int(site.Sample) == s.style.lead {
				cells = append(cells, site.Cell())
			}
		}
	}
	return int(int64(spanOf(cells)) * int64(perimeter(s.area)) / int64(2*perimeter(s.Samples[s.style.lead].Bounds())))
}

// spreadExits plants an exit far from the others.
func (s *search) spreadExits(ctx context.Context, w width) {
	std := standard{heat: anyHeat, helps: func(int) bool { return s.span() >= s.leastSpan() }}
	if s.repeat(ctx, w.patches, std, func() bool { return s.plantOne(s.exitItems, s.area, w) }) || !s.Masked {
		return
	}
	s.desperate = true // the shape may have no border
	if item := s.exitItems[s.rand.Intn(len(s.exitItems))]; item >= len(s.Names) {
		s.repeat(ctx, w.patches, std, func() bool { return s.reseat(&s.Objects[item-len(s.Names)], s.cellIn(s.area)) })
	}
}

// A door is an exit tile or object on the sheet.
type door struct {
	at    tilemap.Cell
	cells canvas.Rect

	fromBorder bool // it is an object that its example has on the border
	solid      bool // the examples have it in a wall, so it is used from beside it
}

// onBorder reports whether an object's example has it on the border.
func (t *task) onBorder(o *anatomy.Object) bool {
	return !t.Samples[o.Site.Sample].Inner().Holds(o.Box(o.Site.Cell()))
}

// takesExitInland reports whether the latest changes put an exit that its example has on the border anywhere else.
func (s *search) takesExitInland(start int) bool {
	if s.desperate || s.Wrap != "" {
		return false
	}
	for _, c := range s.sheet.Journal[start:] {
		if c.Now.Mark == 0 || s.sheet.Marks[c.Index] != c.Now.Mark {
			continue
		}
		for _, i := range s.Carried[c.Now.Mark] {
			o := &s.Objects[i]
			if slices.Contains(s.exitItems, len(s.Names)+i) && s.onBorder(o) && s.sheet.Inner().Holds(o.Box(s.sheet.Cell(int(c.Index)))) {
				return true
			}
		}
	}
	return false
}

func (s *search) doors() []door { return s.placesOf(s.exitItems) }

// placesOf returns where the sheet has some items.
func (s *search) placesOf(items []int) (doors []door) {
	for x, y := range s.area.Cells() {
		if at := (tilemap.Cell{X: x, Y: y}); slices.Contains(items, int(s.sheet.At(x, y))) {
			doors = append(doors, door{at, canvas.Around(at), false, !s.Open[s.sheet.At(x, y)]})
		}
	}
	for at, o := range s.placed() {
		if object := &s.Objects[o]; slices.Contains(items, len(s.Names)+o) {
			under := s.Samples[object.Site.Sample].At(int(object.Site.X), int(object.Site.Y))
			doors = append(doors, door{at, object.Box(at), s.onBorder(object), !s.Open[under]})
		}
	}
	return doors
}

// exitMiss returns 0 if an exit is as it was asked for, and otherwise more the further the largest
// region is from it.
func (s *search) exitMiss(e Exit, main int, doors []door) (miss int) {
	for _, part := range e.parts() {
		miss += s.partMiss(part, main, doors)
	}
	return miss
}

func (s *search) partMiss(e Exit, main int, doors []door) int {
	for _, d := range doors {
		for x, y := range d.cells.Clip(e.Cells).Cells() {
			if s.regions.At(x, y) == main || d.solid && s.regions.Touches(main, tilemap.Cell{X: x, Y: y}) {
				return 0
			}
		}
	}
	_, _, steps := s.nearestTo(e, main)
	return steps + min(len(s.exitItems), 1)
}

// nearestTo returns the cell of a region that is nearest to an exit, the exit's cell that is
// nearest to that, and how far apart they are.
func (s *search) nearestTo(e Exit, region int) (from, to tilemap.Cell, steps int) {
	steps = perimeter(s.area)
	if region < 0 {
		return s.cellIn(e.Cells), s.cellIn(e.Cells), steps
	}
	ties := 0
	for x, y := range s.regions.List[region].Box.Cells() {
		end := tilemap.Cell{X: min(max(x, e.Cells.X0), e.Cells.X1-1), Y: min(max(y, e.Cells.Y0), e.Cells.Y1-1)}
		own := gap(x, end.X) + gap(y, end.Y)
		if own > steps || s.regions.At(x, y) != region {
			continue
		}
		if own < steps {
			ties = 0
		}
		ties++
		if s.rand.Intn(ties) == 0 {
			from = tilemap.Cell{X: x, Y: y}
			to = end
			steps = own
		}
	}
	return from, to, steps
}

// makeExit plants one of the examples' exits there with its surroundings. If none fits, it opens a
// way to the place, and then sets an exit down on it.
func (s *search) makeExit(ctx context.Context, e *Exit, w width) {
	miss := func() int { return s.exitMiss(*e, s.playedRegion(), s.doors()) }
	before := miss()
	if before == 0 { // mending another fault has seen to it
		return
	}
	parts, main := e.parts(), s.playedRegion()
	missed := slices.IndexFunc(parts, func(part Exit) bool { return s.partMiss(part, main, s.doors()) > 0 })
	from, to, steps := s.nearestTo(parts[missed], main)
	std := standard{heat: anyHeat, helps: func(int) bool { return miss() < before }}
	if len(s.exitItems) > 0 && s.repeat(ctx, w.patches, std, func() bool { return s.plantExit(e, w) }) {
		return
	}
	if s.mayYetPlant(e, w) {
		return
	}
	if steps == 0 {
		s.repeat(ctx, 8, std, func() bool { return s.setExitDown(ctx, to, w) })
		return
	}
	const stride = 4 // cells of the way that are opened at a time
	var way tilemap.Edit
	for from != to && len(way.Cells) < stride {
		if from.X != to.X {
			from.X += cmp.Compare(to.X, from.X)
		} else {
			from.Y += cmp.Compare(to.Y, from.Y)
		}
		way.Cells = append(way.Cells, from)
	}
	w.level = min(w.stall/2, len(s.levels)-1)
	w.stall *= 4 // the solver is soon needed, since the examples' border may have no such gap
	s.edit(ctx, []tilemap.Edit{way}, w)
}

// closeExit covers an exit with border. Only if that keeps failing is the exit simply taken away.
func (s *search) closeExit(ctx context.Context, at tilemap.Cell, w width) {
	std := standard{heat: anyHeat}
	if w.stall < lastResort/2 {
		std.helps = func(start int) bool { return s.gain(start, s.Open, s.area.Grow(-1)) < 0 }
	}
	w.reach += 2
	s.replace(ctx, at, std, w)
}

// setExitDown puts an exit tile in a cell, or an exit object over it whatever its tiles are.
func (s *search) setExitDown(ctx context.Context, at tilemap.Cell, w width) bool {
	item := s.exitItems[s.rand.Intn(len(s.exitItems))]
	if item < len(s.Names) {
		w.level = len(s.levels) - 1
		return s.resolve(ctx, w.level, canvas.Around(at).Grow(w.reach).Clip(s.area), s.byOld, func(window *constraint.Window) {
			window.Fix(at.X, at.Y, tilemap.Tile(item))
		})
	}
	return s.setDown(&s.Objects[item-len(s.Names)], at)
}

// dropExit takes away the exit that a fault is about or, in the end, any exit in case it is that one. Examples
// have exits that only their story opens.
func (s *search) dropExit(ctx context.Context, f fault, w width) bool {
	doors := s.doors()
	if w.stall < lastResort {
		doors = slices.DeleteFunc(doors, func(d door) bool {
			return !slices.ContainsFunc(f.Cells, func(at tilemap.Cell) bool { return d.cells.Has(at.X, at.Y) })
		})
	}
	if len(doors) == 0 || len(s.Exits) > 0 {
		return false
	}
	at := doors[s.rand.Intn(len(doors))].at
	dropped := s.try(standard{heat: anyHeat}, func() bool { return s.clear(ctx, at, w) })
	s.onTrial = dropped && w.stall >= lastResort
	return dropped
}

func gap(a, b int) int { return max(a-b, b-a) }
