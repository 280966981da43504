package synth

import (
	"fmt"
	"iter"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file judges what a request orders of a map, apart from its rules and exits.

// A Run limits how many cells in a line may have one tile. A limit of 0 is none.
type Run struct {
	Tile         tilemap.Tile
	Across, Down int
}

func (s *search) judgeOrders(j *judgement) {
	if s.Masked && slices.Contains(s.Open, true) && s.openCells() == 0 {
		j.add(orders, 1, faultAt(redraw, "the examples had no tiles for some corner of the mask's edge, so all of the shape was filled in"))
	}
	for i := range s.Bounds {
		s.addBound(j, orders, &s.Bounds[i])
	}
	s.judgeCells(j)
	for _, run := range s.Runs {
		for at := range run.breaches(s.sheet.Canvas) {
			j.add(orders, 1, faultAt(replace, fmt.Sprintf("the run of %q at %v was too long", s.Names[run.Tile], at), at))
		}
	}
	s.judgeExits(j)
	s.judgeMarkers(j)
	if s.window != nil {
		s.judgeStrays(j)
	}
}

// judgeCells finds the cells that lack their pin, and the free ones whose tile is ruled out.
func (s *search) judgeCells(j *judgement) {
	if s.pins == nil && !s.bansTiles() {
		return
	}
	for x, y := range s.area.Cells() {
		at := tilemap.Cell{X: x, Y: y}
		tile := s.sheet.At(x, y)
		pin := s.pinAt(x, y)
		if pin != canvas.Blank && pin != tile {
			j.add(orders, 1, faultAt(restorePin, "a pin was not kept", at))
		} else if pin == canvas.Blank && s.Factors[tile] == 0 {
			j.add(orders, 1, faultAt(replace, "a tile that is ruled out was left", at))
		}
	}
}

func (t *task) pinAt(x, y int) tilemap.Tile {
	if t.pins == nil {
		return canvas.Blank
	}
	return t.pins.At(x, y)
}

// breaches yields the cells that would have to change to cut each run that is too long.
func (r Run) breaches(c *canvas.Canvas) iter.Seq[tilemap.Cell] {
	return func(yield func(tilemap.Cell) bool) {
		down := make([]int, c.Width)
		for x := 0; x < c.Width && c.Wrap.Y(); x++ { // a run comes round from the far side
			for down[x] < min(r.Down, c.Height) && c.At(x, c.Height-1-down[x]) == r.Tile {
				down[x]++
			}
		}
		for y := range c.Height {
			across := 0
			for c.Wrap.X() && across < min(r.Across, c.Width) && c.At(c.Width-1-across, y) == r.Tile {
				across++
			}
			for x, tile := range c.Row(c.Bounds(), y) {
				across++
				down[x]++
				tooLong := r.Across > 0 && across > r.Across || r.Down > 0 && down[x] > r.Down
				if tile == r.Tile && tooLong && !yield(tilemap.Cell{X: x, Y: y}) {
					return
				}
				if tile != r.Tile || tooLong {
					across = 0
					down[x] = 0
				}
			}
		}
	}
}

// judgeMarkers asks that the start and the goal be at least half as far apart as in the example.
// A map on which they are close passes any rule easily, and is no level. In a side-scroller each must also be
// about as far along as there, or else some of the level would lie behind the player.
func (s *search) judgeMarkers(j *judgement) {
	var markers []*Bound
	var cells []tilemap.Cell
	for i, b := range s.Bounds {
		if b.implicit && b.Max == 1 && b.miss(s.have.counts) == 0 && !s.lenient {
			markers = append(markers, &s.Bounds[i])
			cells = append(cells, s.locate(b.Items, tilemap.Cell{}))
		}
	}
	grid := s.Model.Grid
	tooClose := len(markers) > 1 && 2*grid.Distance(cells[0], cells[1]) < grid.Distance(s.spot(markers[0]), s.spot(markers[1]))
	for i, b := range markers {
		f := faultAt(moveMarker, "the start and the goal were too close")
		f.bound = b
		if tooClose {
			j.add(orders, 1, f)
		} else if s.astray(b, cells[i]) {
			f.Cause = fmt.Sprintf("the %s was too far from its end of the level", b.Name)
			j.add(orders, 1, f)
		}
	}
}

// astray reports whether a side-scroller's start or goal is over a tenth of the level further from its
// end than in the example.
func (s *search) astray(b *Bound, at tilemap.Cell) bool {
	spot := s.spot(b)
	inwards := at.X - spot.X
	if 2*spot.X > s.Width {
		inwards = -inwards
	}
	nearAnEnd := 4*min(spot.X, s.Width-spot.X) < s.Width
	return s.Model.Horizontal() && !s.Wrap.X() && nearAnEnd && inwards > 4+s.Width/10
}

// spot returns where the leading example has a start or a goal, scaled to the map.
func (s *search) spot(b *Bound) tilemap.Cell {
	spot := b.spots[s.style.lead%len(b.spots)]
	return tilemap.Cell{X: spot.X * s.Width / spotScale, Y: spot.Y * s.Height / spotScale}
}

// locate returns the first cell that has one of some items, going row by row from a cell and
// starting again at the top. If there is none, it returns that cell.
func (s *search) locate(items []int, from tilemap.Cell) tilemap.Cell {
	for _, i := range items {
		s.sought[i] = true
	}
	defer func() {
		for _, i := range items {
			s.sought[i] = false
		}
	}()
	at := from
	for range s.Height + 1 {
		first := s.sheet.Index(0, at.Y)
		for ; at.X < s.Width; at.X++ {
			if s.isSought(first + at.X) {
				return at
			}
		}
		at = tilemap.Cell{Y: (at.Y + 1) % s.Height}
	}
	return from
}

func (s *search) isSought(index int) bool {
	if s.isKept(index) {
		return false
	}
	if mark := s.sheet.Marks[index]; mark != 0 {
		for _, o := range s.Carried[mark] {
			if s.sought[len(s.Names)+o] {
				return true
			}
		}
	}
	return s.sought[s.sheet.Cells[index]]
}

func (s *search) openCells() (n int) {
	for tile, open := range s.Open {
		if open {
			n += s.have.counts[tile]
		}
	}
	return n
}
