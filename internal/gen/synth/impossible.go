package synth

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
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
	if err := cmp.Or(p.pinsBreach(), p.markersPinned(), p.boundsClash()); err != nil {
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
	return cmp.Or(p.tooDense(), p.tooSmall(), p.pinsHopeless(ctx), ctx.Err())
}

// boundsClash finds bounds that no map of the size could meet together.
func (p *Plan) boundsClash() error {
	cells, least, most := p.Width*p.Height, 0, 0
	bounded := make([]bool, len(p.model.Names))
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
		if most = min(cells, most+b.Max); !overlaps {
			least = min(cells+1, least+b.Min)
		}
	}
	if least > cells || most < cells && !slices.Contains(bounded, false) {
		return p.unmet(fmt.Sprintf("that cannot add up to %dx%d cells", p.Width, p.Height))
	}
	return nil
}

// unmet says that all the bounds together cannot be met, and why.
func (p *Plan) unmet(why string) error {
	var own, implicit, causes []string
	mend := "change the size"
	for _, b := range p.Bounds {
		if !b.implicit() {
			own = append(own, b.String())
		} else if implicit = append(implicit, b.String()); len(implicit) == 1 {
			mend += ", or " + p.waiver(b)
		}
	}
	if own != nil {
		causes, mend = append(causes, "the request asks for "+strings.Join(own, " and ")), "widen a bound, or "+mend
	}
	if implicit != nil {
		causes = append(causes, "every map gets "+strings.Join(implicit, " and ")+", like the examples")
	}
	return &tilemap.ImpossibleError{Cause: strings.Join(causes, ", and ") + ", but " + why, Mend: mend}
}

// crowded finds a bound that the pins and the examples leave no room for.
func (p *Plan) crowded(base *constraint.Base) error {
	for _, b := range p.Bounds {
		must, may := base.Room(b.Tiles)
		e := &tilemap.ImpossibleError{}
		switch {
		case must > b.Max:
			e.Cause = fmt.Sprintf("%s, but the pins and what the examples put beside them make %d", b.origin(), must)
			e.Mend = "raise that bound, or free some cells"
		case may < b.Min:
			e.Cause = fmt.Sprintf("%s, but the examples' neighbours, the pins and the tiles ruled out leave room for only %d", b.origin(), may)
			e.Mend = "lower that bound, free some cells, or add an example with more of it"
		default:
			continue
		}
		if b.implicit() {
			e.Mend = "leave more cells free, or " + p.waiver(b)
		}
		return e
	}
	return nil
}

// tooDense finds a bound that asks for more than every other cell, of a tile that
// never lies beside itself along a row or along a column.
func (p *Plan) tooDense() error {
	for _, b := range p.Bounds {
		t := tilemap.Tile(slices.Index(b.Tiles.Has, true))
		for d, step := range p.stepsAt(tilemap.Cell{}) {
			most := (p.Width + 1) / 2 * p.Height
			if step.Y != 0 {
				most = (p.Height + 1) / 2 * p.Width
			}
			straight := step.X*step.Y == 0 && slices.Index(canvas.Edges(p.model.Grid)[1], step) == d
			if straight && !b.implicit() && b.Min > most && !slices.Contains(p.pairs.Beside(t, d), t) {
				return &tilemap.ImpossibleError{
					Cause: fmt.Sprintf("%s, but no example has it %s itself, so at most %d fit", b.origin(), directions(p.model.Grid)[d], most),
					Mend:  "lower that bound, or add an example with two of it together",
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
func (p *Plan) tooSmall() error {
	if p.Width*p.Height > smallCells || len(p.Bounds) == 0 {
		return nil
	}
	c, counts, steps := canvas.New(p.Width, p.Height, canvas.Blank), make([]int, len(p.model.Names)), 0
	var fill func(i int) (possible bool)
	fill = func(i int) bool {
		left := p.Width*p.Height - i
		if slices.ContainsFunc(p.Bounds, func(b Bound) bool { n := b.count(counts); return n > b.Max || n+left < b.Min }) {
			return false
		} else if left == 0 {
			return true
		}
		x, y := i%p.Width, i/p.Width
		defer c.Set(x, y, canvas.Blank)
		for t := range counts {
			if pinned := p.Pins != nil && p.Pins.At(x, y) != canvas.Blank; pinned && int(p.Pins.At(x, y)) != t || !pinned && p.Factors[t] == 0 {
				continue
			}
			c.Set(x, y, tilemap.Tile(t))
			counts[t]++
			if steps++; steps > smallSteps || p.pairs.Breach(c) == nil && fill(i+1) {
				return true
			}
			counts[t]--
		}
		return false
	}
	if fill(0) {
		return nil
	}
	return p.unmet(fmt.Sprintf("every such way to fill %dx%d cells needs neighbours that no example has", p.Width, p.Height))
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
