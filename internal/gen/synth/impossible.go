package synth

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file has the quick tests that can prove a request impossible.

func tooManyBlocks(ctx context.Context) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return &tilemap.LimitError{
		Cause: fmt.Sprintf("the examples have more than %d distinct 3x3 blocks, which is the limit for a window of 3",
			constraint.MaxBlocks),
		Mend: advice.KeepWindow2 + ", or use fewer examples",
	}
}

func (t *task) prove(ctx context.Context) error {
	proofs := []func(context.Context) error{
		t.pinsBreach, t.markersPinned, t.runsPinned, t.boundsClash, t.noRoom, t.tooDense, t.tooSmall, t.pinsHopeless,
	}
	for _, proof := range proofs {
		err := proof(ctx)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
	}
	return nil
}

// tileBounds returns the bounds that count nothing but tiles. The proofs leave the others out.
func (t *task) tileBounds() []*Bound {
	var bounds []*Bound
	for i, b := range t.Bounds {
		if slices.Max(b.Items) < len(t.Names) {
			bounds = append(bounds, &t.Bounds[i])
		}
	}
	return bounds
}

// waiver says how to do without a bound that comes from the examples.
func (t *task) waiver(b *Bound) string {
	return fmt.Sprintf("give %s a count of its own", t.list(func(tile tilemap.Tile) bool { return b.tiles.Has[tile] }))
}

// markersPinned finds a second start or goal among the pins, where there may be only one.
func (t *task) markersPinned(ctx context.Context) error {
	for _, b := range t.tileBounds() {
		if t.pins == nil || !b.implicit || b.Max > 1 {
			continue
		}
		var cells []tilemap.Cell
		for x, y := range t.bounds().CellsUntil(ctx) {
			if tile := t.pins.At(x, y); tile != canvas.Blank && b.tiles.Has[tile] {
				cells = append(cells, tilemap.Cell{X: x, Y: y})
			}
		}
		if len(cells) > 1 {
			return &tilemap.ImpossibleError{
				Cells: cells,
				Cause: fmt.Sprintf("cells %v and %v are both pinned to a %s, but %s", cells[0], cells[1], b.Name, b.origin()),
				Mend:  "free all but one, or " + t.waiver(b),
			}
		}
	}
	return nil
}

// runsPinned finds a run among the pins that is too long.
func (t *task) runsPinned(context.Context) error {
	if t.pins == nil {
		return nil
	}
	for _, run := range t.Runs {
		for at := range run.breaches(t.pins) {
			return &tilemap.ImpossibleError{
				Cells: []tilemap.Cell{at},
				Cause: fmt.Sprintf("the run of %q that is pinned up to cell %v is longer than is allowed", t.Names[run.Tile], at),
				Mend:  "free a cell of it, or allow a longer run",
			}
		}
	}
	return nil
}

// boundsClash finds bounds that no map of the size could meet together.
func (t *task) boundsClash(context.Context) error {
	cells := t.Width * t.Height
	least := 0
	most := 0
	bounded := make([]bool, len(t.Names))
	for _, b := range t.tileBounds() {
		if b.Min > cells {
			return &tilemap.ImpossibleError{
				Cause: fmt.Sprintf("%v is asked for, but the map has only %d cells", b, cells),
				Mend:  advice.LowerBound + ", or enlarge the map",
			}
		}
		if !slices.ContainsFunc(b.Items, func(tile int) bool { return bounded[tile] }) {
			least = min(cells+1, least+b.Min)
		}
		most = min(cells, most+b.Max)
		for _, tile := range b.Items {
			bounded[tile] = true
		}
	}
	if least > cells || most < cells && !slices.Contains(bounded, false) {
		return t.unmet(fmt.Sprintf("that cannot add up to %dx%d cells", t.Width, t.Height))
	}
	return nil
}

// unmet says that all the bounds together cannot be met, and why.
func (t *task) unmet(why string) error {
	var own, implicit, causes []string
	mend := "change the size"
	for _, b := range t.tileBounds() {
		if !b.implicit {
			own = append(own, b.String())
			continue
		}
		if implicit == nil {
			mend += ", or " + t.waiver(b)
		}
		implicit = append(implicit, b.String())
	}
	if own != nil {
		causes = append(causes, "the request asks for "+strings.Join(own, " and "))
		mend = advice.WidenABound + ", or " + mend
	}
	if implicit != nil {
		causes = append(causes, "every map gets "+strings.Join(implicit, " and ")+", like the examples")
	}
	return &tilemap.ImpossibleError{Cause: strings.Join(causes, ", and ") + ", but " + why, Mend: mend}
}

// noRoom propagates the pins and the map's edges. It finds a cell in which nothing fits, or a bound
// that is left no room.
func (t *task) noRoom(ctx context.Context) error {
	var conflict *constraint.Conflict
	base := t.levels[len(t.levels)-1].base.get(ctx, func() (base *constraint.Base) {
		base, conflict = constraint.NewBase(ctx, t.strict, t.frame(false))
		return base
	})
	var groups []*constraint.Group
	for _, b := range t.tileBounds() {
		groups = append(groups, b.tiles)
	}
	var rooms []constraint.Room
	if conflict == nil && ctx.Err() == nil && (t.pins != nil || groups != nil) {
		rooms, conflict = base.Survey(ctx, groups)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if conflict != nil {
		return t.explain(*conflict)
	}
	for i, b := range t.tileBounds() {
		if err := t.crowded(b, rooms[i]); err != nil {
			return err
		}
	}
	return nil
}

func (t *task) crowded(b *Bound, room constraint.Room) error {
	e := &tilemap.ImpossibleError{}
	switch {
	case room.Must > b.Max:
		e.Cause = fmt.Sprintf("%s, but the pins and what the examples put beside them make %d", b.origin(), room.Must)
		e.Mend = advice.RaiseBound + ", or " + advice.FreeCells
	case room.May < b.Min:
		e.Cause = fmt.Sprintf("%s, but the examples' neighbours, the pins and the tiles ruled out leave room for only %d",
			b.origin(), room.May)
		e.Mend = advice.LowerBound + ", " + advice.FreeCells + ", or add an example with more of it"
	default:
		return nil
	}
	if b.implicit {
		e.Mend = "leave more cells free, or " + t.waiver(b)
	}
	return e
}

// tooDense finds a bound that asks for more than every other cell, of a tile that never lies
// beside itself along a row or along a column.
func (t *task) tooDense(context.Context) error {
	edges := canvas.Edges(t.Model.Grid)
	for _, b := range t.tileBounds() {
		tile := tilemap.Tile(b.Items[0])
		for d, step := range edges[0] {
			most := (t.Width + 1) / 2 * t.Height
			if step.Y != 0 {
				most = (t.Height + 1) / 2 * t.Width
			}
			straight := step.X*step.Y == 0 && edges[1][d] == step
			if straight && !b.implicit && b.Min > most && !t.Allowed.Has(tile, tile, d) {
				return &tilemap.ImpossibleError{
					Cause: fmt.Sprintf("%s, but no example has it %s itself, so at most %d fit",
						b.origin(), directions(t.Model.Grid)[d], most),
					Mend: advice.LowerBound + ", or add an example with two of it together",
				}
			}
		}
	}
	return nil
}

// A map of up to smallCells is searched in full, if that takes at most smallSteps.
const (
	smallCells = 16
	smallSteps = 20_000
)

// tooSmall proves of a tiny map that no seamless filling meets the bounds.
func (t *task) tooSmall(context.Context) error {
	bounds := t.tileBounds()
	if t.Width*t.Height > smallCells || len(bounds) == 0 {
		return nil
	}
	possible := false
	complete := t.eachFilling(bounds, func(*canvas.Canvas) bool {
		possible = true
		return false
	})
	if possible || !complete {
		return nil
	}
	return t.unmet(fmt.Sprintf("every such way to fill %dx%d cells needs neighbours that no example has", t.Width, t.Height))
}

// eachFilling visits the fillings of a tiny map that have no seam between pairs, keep the pins and
// meet some bounds. It reports whether it got through them all: visit may stop it, and so may smallSteps.
func (t *task) eachFilling(bounds []*Bound, visit func(*canvas.Canvas) bool) (complete bool) {
	c := canvas.New(t.Width, t.Height, canvas.Blank)
	counts := make([]int, len(t.Names))
	steps := 0
	var fill func(i int) bool
	fill = func(i int) bool {
		left := t.Width*t.Height - i
		if slices.ContainsFunc(bounds, func(b *Bound) bool { return b.count(counts) > b.Max || b.count(counts)+left < b.Min }) {
			return true
		}
		if left == 0 {
			return visit(c)
		}
		x, y := i%t.Width, i/t.Width
		defer c.Set(x, y, canvas.Blank)
		for tile := range tilemap.Tile(len(t.Names)) {
			if pin := t.pinAt(x, y); pin != tile && (pin != canvas.Blank || t.Factors[tile] == 0) {
				continue
			}
			c.Set(x, y, tile)
			counts[tile]++
			steps++
			if steps > smallSteps || t.pairs.Breach(c) == nil && !fill(i+1) {
				return false
			}
			counts[tile]--
		}
		return true
	}
	return fill(0)
}

// pinsHopeless asks the rules about the pinned cells alone.
func (t *task) pinsHopeless(ctx context.Context) error {
	if t.pins == nil || len(t.Objects) > 0 { // objects may yet make any pins playable
		return nil
	}
	spec := t.spec(t.pins)
	partial := t.pinned < len(spec.Tiles)
	if partial {
		spec.Names = append(slices.Clip(spec.Names), tilemap.Undecided)
		for i, tile := range spec.Tiles {
			spec.Tiles[i] = min(tile, tilemap.Tile(len(spec.Names)-1))
		}
	}
	m, err := tilemap.New(spec)
	if err != nil {
		return nil //nolint:nilerr // the model is at the limit of tiles, and this test can be done without
	}
	for _, rule := range t.Rules {
		v, err := rule(ctx, m)
		if err != nil && !partial {
			return err
		}
		if err == nil && (v.Hopeless || !partial && !v.Playable) {
			problem := firstProblem(v)
			return &tilemap.ImpossibleError{
				Cells: problem.Cells,
				Cause: "the pinned cells cannot be played: " + problem.Cause,
				Mend:  advice.FreeCells + " there",
			}
		}
	}
	return nil
}
