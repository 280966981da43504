package generate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/synth"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file turns what a request says of objects, runs and exits into the search's terms.

func (t *translation) setObjects() error {
	main := t.planes[0]
	for _, b := range t.from.Objects {
		if b.Min < 0 || b.Min > b.Max {
			const mend = "give the least and then the most, neither below 0"
			return badRequest(mend, "the bound %d..%d on %q is out of order or range", b.Min, b.Max, b.Class)
		}
		bound := synth.Bound{Name: fmt.Sprintf("objects of %q", b.Class), Min: b.Min, Max: b.Max}
		for i, o := range main.Objects {
			if b.matches(o.Object) {
				bound.Items = append(bound.Items, len(main.Names)+i)
			}
		}
		if len(bound.Items) == 0 {
			return t.unknownClass(b)
		}
		if b.Min > t.to.Width*t.to.Height {
			return &tilemap.ImpossibleError{
				Cause: fmt.Sprintf("%d objects of %q are asked for, but the map has only %d cells", b.Min, b.Class, t.to.Width*t.to.Height),
				Mend:  advice.LowerBound + ", or enlarge the map",
			}
		}
		if err := t.addBound(bound, b.Class); err != nil {
			return err
		}
	}
	return nil
}

func (b ObjectBound) matches(o tilemap.Object) bool {
	class, name, named := strings.Cut(b.Class, "#")
	return (named && class == "" || strings.EqualFold(class, synth.ClassOf(o))) && (!named || strings.EqualFold(name, o.Name))
}

func (t *translation) unknownClass(b ObjectBound) error {
	var classes []string
	for _, o := range t.planes[0].Objects {
		classes = append(classes, synth.ClassOf(o.Object))
	}
	slices.Sort(classes)
	mend := "use one of " + words.Some(slices.Compact(classes), 12, ", ")
	if len(classes) == 0 {
		mend = "learn from Tiled or LDtk maps with objects, or bound a tile instead"
	}
	if b.Min > 0 {
		return &tilemap.ImpossibleError{Cause: fmt.Sprintf("objects of %q are asked for, but no example places one", b.Class), Mend: mend}
	}
	return badRequest(mend, "a bound is given for objects of %q, but no example places one", b.Class)
}

func (t *translation) setRuns() error {
	for _, r := range t.from.Runs {
		tile, known := t.tile(r.Tile)
		if !known {
			what, mend := t.unknownTile(r.Tile)
			return badRequest(mend, "a longest run is given for %q, %s", r.Tile, what)
		}
		if min(r.Across, r.Down) < 0 || r.Across+r.Down == 0 {
			const mend = "give 1 or more; a weight of 0 rules a tile out"
			return badRequest(mend, "the longest run of %q cannot be %d", r.Tile, min(r.Across, r.Down))
		}
		t.to.Runs = append(t.to.Runs, synth.Run{Tile: tile, Across: r.Across, Down: r.Down})
	}
	return nil
}

func (t *translation) setExits() error {
	w, h := t.to.Width, t.to.Height
	sides := map[string]canvas.Rect{
		"left":   {X1: 1, Y1: h},
		"right":  {X0: w - 1, X1: w, Y1: h},
		"top":    {X1: w, Y1: 1},
		"bottom": {Y0: h - 1, X1: w, Y1: h},
	}
	for _, e := range t.from.Exits {
		side := strings.ToLower(e.Side)
		exit := synth.Exit{Name: "the " + side, Cells: sides[side]}
		if side == "" {
			cells := canvas.Rect{X1: max(e.Size.X, 1), Y1: max(e.Size.Y, 1)}.Shift(e.At)
			exit = synth.Exit{Name: e.At.String(), Cells: cells.Clip(canvas.Rect{X1: w, Y1: h}), Whole: true}
		}
		switch {
		case exit.Cells.Area() > 0:
			t.to.Exits = append(t.to.Exits, exit)
		case side == "":
			return badRequest(fmt.Sprintf("give x from 0 to %d and y from 0 to %d", w-1, h-1), "an exit at %v would be off the map", e.At)
		default:
			return badRequest("use left, right, top, bottom or a cell X,Y", "an exit cannot be at %q", e.Side)
		}
	}
	return nil
}
