package synth

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// This file deals with markers: the start and the goal.

const spotScale = 1 << 10

// markerBounds asks for one start and one goal if no example has more and some
// have one, or else for at least one if every example has some. A request's own
// bound on such a tile stands instead, and so does a factor of 0 for all of them.
func (p *Plan) markerBounds() []Bound {
	var bounds []Bound
	for _, tag := range []string{tilemap.Start, tilemap.Goal} {
		b := Bound{Name: tag, Tiles: p.group(func(name string) bool { return p.model.Legend.Has(name, tag) }), Min: 1, Max: 1}
		for _, e := range p.model.Examples {
			n := 0
			for x, y := range e.Bounds().Cells() {
				if b.Tiles.Has[e.At(x, y)] {
					if n++; n == 1 {
						b.spots = append(b.spots, tilemap.Cell{X: (2*x + 1) * spotScale / 2 / e.Width, Y: (2*y + 1) * spotScale / 2 / e.Height})
					}
				}
			}
			if n > 1 {
				b.Max = max(p.Width*p.Height, 2)
			}
		}
		allowed := false
		for t, has := range b.Tiles.Has {
			allowed = allowed || has && p.Factors[t] > 0
		}
		overruled := !allowed || slices.ContainsFunc(p.Bounds, func(own Bound) bool { return b.Tiles.Has[slices.Index(own.Tiles.Has, true)] })
		if len(b.spots) > 0 && !overruled && (b.Max == 1 || len(b.spots) == len(p.model.Examples)) {
			bounds = append(bounds, b)
		}
	}
	return bounds
}

// origin says where a bound comes from, to begin a sentence.
func (b Bound) origin() string {
	if b.implicit() {
		return fmt.Sprintf("every map gets %v, like the examples", b)
	}
	return fmt.Sprintf("%v is asked for", b)
}

// waiver says how to do without a marker's bound.
func (p *Plan) waiver(b Bound) string {
	return fmt.Sprintf("give %s a count of its own", p.list(func(t tilemap.Tile) bool { return b.Tiles.Has[t] }))
}

// markersPinned finds a second start or goal among the pins, where there may be one.
func (p *Plan) markersPinned() error {
	for _, b := range p.Bounds {
		if p.Pins == nil || !b.implicit() || b.Max > 1 {
			continue
		}
		var cells []tilemap.Cell
		for x, y := range p.Pins.Bounds().Cells() {
			if t := int(p.Pins.At(x, y)); t < len(b.Tiles.Has) && b.Tiles.Has[t] {
				cells = append(cells, tilemap.Cell{X: x, Y: y})
			}
		}
		if len(cells) > 1 {
			return &tilemap.ImpossibleError{
				Cells: cells, Cause: fmt.Sprintf("cells %v and %v are both pinned to a %s, but %s", cells[0], cells[1], b.Name, b.origin()),
				Mend: "free all but one, or " + p.waiver(b),
			}
		}
	}
	return nil
}

// spot returns where the map's example has a marker, scaled to the map.
func (k *painter) spot(b Bound) tilemap.Cell {
	s := b.spots[k.example%len(b.spots)]
	return tilemap.Cell{X: s.X * k.Width / spotScale, Y: s.Y * k.Height / spotScale}
}

// place tries a start or goal near its spot: at first where nothing else need
// change, and then further off and with more change. Only as a last resort does
// it go near the other marker.
func (k *painter) place(b Bound, failures int) {
	near := func(at, size int) int {
		tries := int64(min(failures%400, 300))
		spread := 1 + int(int64(size)*tries*tries*tries/(300*300*300))
		return min(max(at+k.rand.Intn(2*spread+1)-spread, 0), size-1)
	}
	spot := k.spot(b)
	at := tilemap.Cell{X: near(spot.X, k.Width), Y: near(spot.Y, k.Height)}
	if k.lenient { // the spot may be what fails the rules
		at = k.randomCell()
	} else if k.model.Horizontal() { // the ground is wherever it was drawn
		at.Y = k.rand.Intn(k.Height)
	}
	mark, margin := len(k.journal), failures/400*3
	if k.optional() && failures%4 == 3 { // a marker's blocks seldom lie ready, and this style soon gives way
		at, margin = k.openNear(at), 4
	}
	if k.put(at, b.Tiles, margin); len(k.journal) > mark && failures < patience*7/8 && k.huddled() {
		k.undo(mark)
	}
}

// openNear returns an open cell near another, if it soon finds one.
func (k *painter) openNear(at tilemap.Cell) tilemap.Cell {
	for try := range 64 {
		spread := 1 + try/4
		x, y := at.X+k.rand.Intn(2*spread+1)-spread, at.Y+k.rand.Intn(2*spread+1)-spread
		if k.canvas.Bounds().Grow(-2).Has(x, y) && k.open.Has[k.canvas.At(x, y)] {
			return tilemap.Cell{X: x, Y: y}
		}
	}
	return at
}

// huddled reports whether the start and the goal are less than half as far apart as
// their spots. Such a map passes any rule easily, and is no level. One that is yet
// to be placed counts as being at its spot.
func (k *painter) huddled() bool {
	if k.lenient {
		return false
	}
	var cells, spots []tilemap.Cell
	for _, b := range k.Bounds {
		if b.implicit() && b.count(k.counts) <= 1 {
			cells, spots = append(cells, k.find(b)), append(spots, k.spot(b))
		}
	}
	return len(cells) == 2 && 2*k.model.Grid.Distance(cells[0], cells[1]) < k.model.Grid.Distance(spots[0], spots[1])
}

// find returns where a marker is, or else its spot.
func (k *painter) find(b Bound) tilemap.Cell {
	for y := 0; y < k.Height && b.count(k.counts) > 0; y++ {
		if x := slices.IndexFunc(k.canvas.Row(k.canvas.Bounds(), y), func(t tilemap.Tile) bool { return b.Tiles.Has[t] }); x >= 0 {
			return tilemap.Cell{X: x, Y: y}
		}
	}
	return k.spot(b)
}
