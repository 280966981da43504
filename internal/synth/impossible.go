package synth

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/canvas"
	"github.com/quarry-maps/quarry/internal/constraint"
	"github.com/quarry-maps/quarry/tilemap"
)

func tooManyBlocks() error {
	return &tilemap.LimitError{
		Cause: fmt.Sprintf("the examples have more than %d distinct 3x3 blocks, which is the limit for a window of 3", constraint.MaxBlocks),
		Mend:  "leave the window at 2, or use fewer examples",
	}
}

// prove runs the cheap tests that can show a request to be impossible.
func (p *Plan) prove(ctx context.Context) error {
	if err := cmp.Or(p.pinsBreach(), p.boundsClash()); err != nil {
		return err
	}
	if p.baseOf(ctx, p.styles[0]) == nil { // or else the looser styles are possible too
		base, conflict := constraint.NewBase(ctx, p.strict, p.frame(false))
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if conflict != nil {
			return p.explain(*conflict)
		}
		if err := p.crowded(base); err != nil {
			return err
		}
	}
	return cmp.Or(p.pinsHopeless(ctx), ctx.Err())
}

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

// boundsClash finds bounds that no map of the size could meet together.
func (p *Plan) boundsClash() error {
	cells, least, most := p.Width*p.Height, 0, 0
	bounded := make([]bool, len(p.model.Names))
	var names []string
	for _, b := range p.Bounds {
		if b.Min > cells {
			return &tilemap.ImpossibleError{
				Cause: fmt.Sprintf("%v is asked for, but the map has only %d cells", b, cells), Mend: "lower that bound, or enlarge the map",
			}
		}
		overlaps := false
		for t, has := range b.Tiles.Has {
			overlaps, bounded[t] = overlaps || has && bounded[t], bounded[t] || has
		}
		if most, names = min(cells, most+b.Max), append(names, b.String()); !overlaps {
			least = min(cells+1, least+b.Min)
		}
	}
	if least > cells || most < cells && !slices.Contains(bounded, false) {
		return &tilemap.ImpossibleError{
			Cause: fmt.Sprintf("the bounds %s cannot add up to the map's %d cells", strings.Join(names, " and "), cells), Mend: "widen one of them",
		}
	}
	return nil
}

// crowded finds a bound that the pins and the examples leave no room for.
func (p *Plan) crowded(base *constraint.Base) error {
	for _, b := range p.Bounds {
		must, may := base.Room(b.Tiles)
		if must > b.Max {
			return &tilemap.ImpossibleError{
				Cause: fmt.Sprintf("%v is asked for, but the pins and what the examples put beside them make %d", b, must),
				Mend:  "raise that bound, or free some cells",
			}
		}
		if may < b.Min {
			return &tilemap.ImpossibleError{
				Cause: fmt.Sprintf("%v is asked for, but the examples' neighbours, the pins and the tiles ruled out leave room for only %d", b, may),
				Mend:  "lower that bound, free some cells, or add an example with more of it",
			}
		}
	}
	return nil
}

// pinsHopeless asks the rules about the pinned cells alone.
func (p *Plan) pinsHopeless(ctx context.Context) error {
	if p.Pins == nil {
		return nil
	}
	spec := tilemap.Spec{
		Width: p.Width, Height: p.Height, Names: p.model.Names, Tiles: p.Pins.Read(nil, p.Pins.Bounds()),
		Grid: p.model.Grid, Legend: p.model.Legend, Origin: p.model.Origin,
	}
	partial := slices.Contains(spec.Tiles, canvas.Blank)
	if partial {
		spec.Names = append(slices.Clip(spec.Names), tilemap.Undecided)
		for i, t := range spec.Tiles {
			spec.Tiles[i] = min(t, tilemap.Tile(len(spec.Names)-1))
		}
	}
	m, err := tilemap.New(spec)
	if err != nil {
		return nil //nolint:nilerr // the model is at the limit of tiles, and this test can be done without
	}
	for _, rule := range p.Rules {
		v, err := rule(ctx, m)
		if err != nil && !partial {
			return err
		}
		if err == nil && (v.Hopeless || !partial && !v.Playable) {
			problem := firstProblem(v)
			return &tilemap.ImpossibleError{Cells: problem.Cells, Cause: "the pinned cells cannot be played: " + problem.Cause, Mend: "free some cells there"}
		}
	}
	return nil
}
