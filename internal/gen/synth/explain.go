package synth

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file says which cells cannot be seamless, and what the examples lack.

// directions names each direction of canvas.Edges.
func directions(g tilemap.Grid) []string {
	switch g.Layout() {
	case tilemap.HexOddR, tilemap.HexEvenR:
		return []string{
			"to the right of", "to the lower right of", "to the lower left of",
			"to the left of", "to the upper left of", "to the upper right of",
		}
	case tilemap.HexOddQ, tilemap.HexEvenQ:
		return []string{"to the lower right of", "below", "to the lower left of", "to the upper left of", "above", "to the upper right of"}
	default:
		return []string{"to the right of", "below", "to the left of", "above"}
	}
}

func (t *task) stepsAt(c tilemap.Cell) []tilemap.Cell {
	return canvas.Edges(t.Model.Grid)[canvas.OrderOf(t.Model.Grid).Parity(c.X, c.Y)]
}

func (t *task) pinName(c tilemap.Cell) string { return t.Names[t.pins.At(c.X, c.Y)] }

// pinsBreach finds pinned cells that are not seamless among themselves.
func (t *task) pinsBreach(context.Context) error {
	if t.pins == nil {
		return nil
	}
	const mend = advice.FreeOneCell + ", or add that to an example"
	if cells := t.pairs.Breach(t.pins); cells != nil {
		a, b := cells[0], cells[1]
		way := directions(t.Model.Grid)[slices.Index(t.stepsAt(a), tilemap.Cell{X: b.X - a.X, Y: b.Y - a.Y})]
		b = t.pins.Fold(b)
		return &tilemap.ImpossibleError{
			Cells: []tilemap.Cell{a, b}, Mend: mend,
			Cause: fmt.Sprintf("cells %v and %v are pinned, but no example has %q %s %q", a, b, t.pinName(b), way, t.pinName(a)),
		}
	}
	if cells := t.strict.Breach(t.pins); cells != nil {
		cause := fmt.Sprintf("no example has the 3x3 block that is pinned round cell %v", cells[4])
		return &tilemap.ImpossibleError{Cells: cells, Cause: cause, Mend: mend}
	}
	return nil
}

// squeezed finds a free cell beside a pin in which no tile suits all the pins round it.
func (t *task) squeezed(pin tilemap.Cell) error {
	ways := directions(t.Model.Grid)
	for _, step := range t.stepsAt(pin) {
		at := tilemap.Cell{X: pin.X + step.X, Y: pin.Y + step.Y}
		if t.pins.At(at.X, at.Y) != canvas.Blank {
			continue
		}
		suits := make([]int, len(t.Names))
		cells := []tilemap.Cell{at}
		var wants []string
		for d, step := range t.stepsAt(at) {
			if c := (tilemap.Cell{X: at.X + step.X, Y: at.Y + step.Y}); t.pins.At(c.X, c.Y) < canvas.Blank {
				back := (d + len(ways)/2) % len(ways)
				for _, tile := range t.Allowed.Beside(t.pins.At(c.X, c.Y), back) {
					suits[tile]++
				}
				cells = append(cells, c)
				wants = append(wants, fmt.Sprintf("%s %q at %v", ways[back], t.pinName(c), c))
			}
		}
		if len(wants) > 1 && slices.Max(suits) < len(wants) {
			return &tilemap.ImpossibleError{
				Cells: cells,
				Cause: fmt.Sprintf("nothing fits at cell %v: no tile of the examples may lie %s", at, strings.Join(wants, " and also ")),
				Mend:  advice.FreePins + ", or add an example that joins them",
			}
		}
	}
	return nil
}

func (t *task) explain(c constraint.Conflict) error {
	c.At = t.Wrap.Fold(c.At, t.Width, t.Height)
	c.Pin = t.Wrap.Fold(c.Pin, t.Width, t.Height)
	unit := "pair of neighbours"
	if t.strict.Span == 3 {
		unit = "3x3 block"
	}
	if !c.Pinned {
		e := &tilemap.ImpossibleError{
			Cells: []tilemap.Cell{c.At},
			Cause: fmt.Sprintf("the examples cannot fill %dx%d cells: none has a %s that would do at cell %v",
				t.Width, t.Height, unit, c.At),
			Mend: "ask for a smaller map, or add an example in which some tile lies beside itself in every direction",
		}
		if banned := t.list(func(tile tilemap.Tile) bool { return t.Factors[tile] == 0 }); banned != "" {
			e.Cause = e.Cause + " without " + banned
			e.Mend = "allow more tiles, or add an example that does without those"
		}
		return e
	}
	if err := t.squeezed(c.Pin); err != nil {
		return err
	}
	e := &tilemap.ImpossibleError{
		Cells: slices.Compact([]tilemap.Cell{c.Pin, c.At}),
		Cause: fmt.Sprintf("%q cannot be pinned at cell %v: no example has a %s that would then do at cell %v",
			t.pinName(c.Pin), c.Pin, unit, c.At),
		Mend: advice.FreePin + ", or add an example that has it so",
	}
	if lack := t.lack(c.Pin); lack != "" && t.strict.Span == 1 {
		e.Cause = fmt.Sprintf("%q cannot be pinned at cell %v, given the other pins and the map's edges: %s", t.pinName(c.Pin), c.Pin, lack)
	}
	return e
}

// lack says what the examples allow round a pinned tile, the narrowest first.
func (t *task) lack(pin tilemap.Cell) string {
	type side struct {
		way   string
		tiles []tilemap.Tile
	}
	var sides []side
	for d, step := range t.stepsAt(pin) {
		if t.pins.Bounds().Has(pin.X+step.X, pin.Y+step.Y) {
			sides = append(sides, side{directions(t.Model.Grid)[d], t.Allowed.Beside(t.pins.At(pin.X, pin.Y), d)})
		}
	}
	slices.SortStableFunc(sides, func(a, b side) int { return len(a.tiles) - len(b.tiles) })
	var parts []string
	for _, s := range sides {
		if len(s.tiles) == 0 {
			return fmt.Sprintf("no example has anything %s it", s.way)
		}
		names := t.list(func(tile tilemap.Tile) bool { return slices.Contains(s.tiles, tile) })
		parts = append(parts, fmt.Sprintf("only %s %s it", names, s.way))
	}
	if parts == nil {
		return ""
	}
	return "the examples have " + strings.Join(parts, ", ")
}

// list names the first few of the chosen tiles.
func (t *task) list(chosen func(tilemap.Tile) bool) string {
	var names []string
	for tile, name := range t.Names {
		if chosen(tilemap.Tile(tile)) {
			names = append(names, fmt.Sprintf("%q", name))
		}
	}
	if len(names) > 6 {
		names = append(names[:5], fmt.Sprintf("%d others", len(names)-5))
	}
	return strings.Join(names, " or ")
}
