package synth

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file says which cells cannot be seamless, and what the examples lack.

// directions names each direction of canvas.Edges.
func directions(g tilemap.Grid) []string {
	switch g {
	case tilemap.HexOddR, tilemap.HexEvenR:
		return []string{"to the right of", "to the lower right of", "to the lower left of", "to the left of", "to the upper left of", "to the upper right of"}
	case tilemap.HexOddQ, tilemap.HexEvenQ:
		return []string{"to the lower right of", "below", "to the lower left of", "to the upper left of", "above", "to the upper right of"}
	case tilemap.Square4, tilemap.Square8:
	}
	return []string{"to the right of", "below", "to the left of", "above"}
}

func (p *Plan) stepsAt(c tilemap.Cell) []tilemap.Cell {
	return canvas.Edges(p.model.Grid)[canvas.OrderOf(p.model.Grid).Parity(c.X, c.Y)]
}

func (p *Plan) pinAt(c tilemap.Cell) string { return p.model.Names[p.Pins.At(c.X, c.Y)] }

// pinsBreach finds pinned cells that are not seamless among themselves.
func (p *Plan) pinsBreach() error {
	if p.Pins == nil {
		return nil
	}
	const mend = "free one of those cells, or add that to an example"
	if cells := p.pairs.Breach(p.Pins); cells != nil {
		a, b := cells[0], cells[1]
		way := directions(p.model.Grid)[slices.Index(p.stepsAt(a), tilemap.Cell{X: b.X - a.X, Y: b.Y - a.Y})]
		return &tilemap.ImpossibleError{
			Cells: cells, Mend: mend,
			Cause: fmt.Sprintf("cells %v and %v are pinned, but no example has %q %s %q", a, b, p.pinAt(b), way, p.pinAt(a)),
		}
	}
	if cells := p.strict.Breach(p.Pins); cells != nil {
		return &tilemap.ImpossibleError{Cells: cells, Mend: mend, Cause: fmt.Sprintf("no example has the 3x3 block that is pinned round cell %v", cells[4])}
	}
	return nil
}

// squeezed finds a free cell beside a pin in which no tile suits all the pins round it.
func (p *Plan) squeezed(pin tilemap.Cell) error {
	ways := directions(p.model.Grid)
	for _, step := range p.stepsAt(pin) {
		at := tilemap.Cell{X: pin.X + step.X, Y: pin.Y + step.Y}
		if p.Pins.At(at.X, at.Y) != canvas.Blank {
			continue
		}
		suits, cells := make([]int, len(p.model.Names)), []tilemap.Cell{at}
		var wants []string
		for d, step := range p.stepsAt(at) {
			if c := (tilemap.Cell{X: at.X + step.X, Y: at.Y + step.Y}); p.Pins.At(c.X, c.Y) < canvas.Blank {
				back := (d + len(ways)/2) % len(ways)
				for _, t := range p.pairs.Beside(p.Pins.At(c.X, c.Y), back) {
					suits[t]++
				}
				cells, wants = append(cells, c), append(wants, fmt.Sprintf("%s %q at %v", ways[back], p.pinAt(c), c))
			}
		}
		if len(wants) > 1 && slices.Max(suits) < len(wants) {
			return &tilemap.ImpossibleError{
				Cells: cells, Cause: fmt.Sprintf("nothing fits at cell %v: no tile of the examples may lie %s", at, strings.Join(wants, " and also ")),
				Mend: "move or free one of those pins, or add an example that joins them",
			}
		}
	}
	return nil
}

func (p *Plan) explain(c constraint.Conflict) error {
	unit := "pair of neighbours"
	if p.strict.Span == 3 {
		unit = "3x3 block"
	}
	if !c.Pinned {
		e := &tilemap.ImpossibleError{
			Cells: []tilemap.Cell{c.At},
			Cause: fmt.Sprintf("the examples cannot fill %dx%d cells: none has a %s that would do at cell %v", p.Width, p.Height, unit, c.At),
			Mend:  "ask for a smaller map, or add an example in which some tile lies beside itself in every direction",
		}
		if banned := p.list(func(t tilemap.Tile) bool { return p.Factors[t] == 0 }); banned != "" {
			e.Cause, e.Mend = e.Cause+" without "+banned, "allow more tiles, or add an example that does without those"
		}
		return e
	}
	if err := p.squeezed(c.Pin); err != nil {
		return err
	}
	e := &tilemap.ImpossibleError{
		Cells: slices.Compact([]tilemap.Cell{c.Pin, c.At}),
		Cause: fmt.Sprintf("%q cannot be pinned at cell %v: no example has a %s that would then do at cell %v", p.pinAt(c.Pin), c.Pin, unit, c.At),
		Mend:  "move or free that pin, or add an example that has it so",
	}
	if lack := p.lack(c.Pin); lack != "" && p.strict.Span == 1 {
		e.Cause = fmt.Sprintf("%q cannot be pinned at cell %v, given the other pins and the map's edges: %s", p.pinAt(c.Pin), c.Pin, lack)
	}
	return e
}

// lack says what the examples allow round a pinned tile, the narrowest first.
func (p *Plan) lack(pin tilemap.Cell) string {
	type side struct {
		way   string
		tiles []tilemap.Tile
	}
	var sides []side
	for d, step := range p.stepsAt(pin) {
		if p.Pins.Bounds().Has(pin.X+step.X, pin.Y+step.Y) {
			sides = append(sides, side{directions(p.model.Grid)[d], p.pairs.Beside(p.Pins.At(pin.X, pin.Y), d)})
		}
	}
	slices.SortStableFunc(sides, func(a, b side) int { return len(a.tiles) - len(b.tiles) })
	var parts []string
	for _, s := range sides {
		if len(s.tiles) == 0 {
			return fmt.Sprintf("no example has anything %s it", s.way)
		}
		parts = append(parts, fmt.Sprintf("only %s %s it", p.list(func(t tilemap.Tile) bool { return slices.Contains(s.tiles, t) }), s.way))
	}
	if parts == nil {
		return ""
	}
	return "the examples have " + strings.Join(parts, ", ")
}

// list names the first few of the chosen tiles.
func (p *Plan) list(chosen func(tilemap.Tile) bool) string {
	var names []string
	for t, name := range p.model.Names {
		if chosen(tilemap.Tile(t)) {
			names = append(names, fmt.Sprintf("%q", name))
		}
	}
	if len(names) > 6 {
		names = append(names[:5], fmt.Sprintf("%d others", len(names)-5))
	}
	return strings.Join(names, " or ")
}
