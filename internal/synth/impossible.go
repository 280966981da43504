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
