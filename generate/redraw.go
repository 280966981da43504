package generate

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/synth"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// Redraw returns a copy of a map in which some cells are drawn again. The request's size, pins, mask, exits and
// wrapping must be unset, and its bounds count the whole map.
//
// All else stays as it is, even tiles and neighbours that no example has. An object stays, with its ID, unless all
// its cells are among those to draw. Exits and teleports stay too, unless those cells reach every side of the map.
//
// The result passes each rule that the old map passes. If a rule that it fails cannot be met by those cells, the
// result is no further from passing it.
func (m *Model) Redraw(ctx context.Context, r Request, old *tilemap.Map, cells []tilemap.Cell) (*tilemap.Map, error) {
	if err := cmp.Or(m.check(), valid.Maps(old)); err != nil {
		return nil, err
	}
	d := &redrawing{translation: translation{Model: m, from: r}, old: old}
	analyse := func() (err error) {
		d.study, err = m.analyse(ctx, studyKind{layering: r.layering(), fold: r.layering() == anatomy.Planes})
		return err
	}
	steps := []func() error{
		d.checkRequest, d.setMethod, d.setSize, analyse, d.setFactors, d.setBounds, d.setObjects, d.setRuns,
		func() error { return d.setCells(cells) },
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	changed, err := d.underRules(ctx)
	if err != nil {
		return nil, err
	}
	if changed, err = d.collision.Refold(changed, old); err != nil {
		return nil, err
	}
	spec := changed.Spec()
	spec.Objects = numbered(spec.Objects, old.Objects())
	spec.Origin.Details = detail.Wrap(withExamples(spec.Origin.Details, m.chain.Origin.Details)...)
	if changed, err = tilemap.New(spec); err != nil {
		return nil, err
	}
	return m.studied.points().fit(changed, d.kept)
}

// A redrawing is the work of [Model.Redraw].
type redrawing struct {
	translation
	old    *tilemap.Map
	folded *tilemap.Map   // the same, with its solid shapes in its stacks
	tiles  *canvas.Canvas // and in the tiles of the first plane

	free        []bool // for each cell, row by row
	box         canvas.Rect
	kept, loose []tilemap.Object
}

func (d *redrawing) checkRequest() error {
	r := d.from
	switch {
	case r.Width != 0 || r.Height != 0 || r.Pins != nil || r.Mask != nil || r.Exits != nil || r.Wrap != "":
		return badRequest("leave those out", "cells that are drawn again take no size, pins, mask, exits or wrapping")
	case r.Strategy != "" && r.Strategy != StrategyRepair:
		return badRequest(advice.NoStrategy, "only the strategy repair can draw cells again")
	case d.old.Grid().Layout() != d.Grid().Layout():
		return badRequest("learn from maps on its grid", "the map's grid is %s but the examples' is %s", d.old.Grid(), d.Grid())
	}
	d.from.Width, d.from.Height = d.old.Width(), d.old.Height()
	return nil
}

func (d *redrawing) isFree(c tilemap.Cell) bool {
	return d.old.Contains(c) && d.free[c.Y*d.old.Width()+c.X]
}

func (d *redrawing) isKept(c tilemap.Cell) bool { return !d.isFree(c) }

func leadsOut(tags []string) bool {
	return marks.Values(tags, tilemap.Exit) != nil || marks.Values(tags, "teleport") != nil
}

// setCells settles which cells and objects may change. The cells under an object with tags stay if it does.
func (d *redrawing) setCells(cells []tilemap.Cell) (err error) {
	if len(cells) == 0 {
		return badRequest("give at least one", "there is no cell to draw again")
	}
	if i := slices.IndexFunc(cells, func(c tilemap.Cell) bool { return !d.old.Contains(c) }); i >= 0 {
		return badRequest("give cells of the map", "cell %v is off the map of %dx%d", cells[i], d.old.Width(), d.old.Height())
	}
	if d.folded, err = d.collision.Fold(d.old); err != nil {
		return err
	}
	into := make([]tilemap.Tile, len(d.folded.Names()))
	for t, name := range d.folded.Names() {
		var known bool
		if into[t], known = d.planes[0].Tile(d.Legend().Merged(name)); !known {
			into[t] = canvas.Blank
		}
	}
	d.tiles = canvas.From(d.old.Width(), d.old.Height(), d.folded.Tiles()).Mapped(into)
	d.box = canvas.Around(cells...)
	isPart := d.isPart()
	d.free = make([]bool, len(d.old.Tiles()))
	for _, c := range cells {
		d.free[c.Y*d.old.Width()+c.X] = !isPart || !leadsOut(marks.TileTags(d.old.Legend(), d.old.At(c)))
	}
	d.sortObjects(isPart)
	return nil
}

// isPart reports whether the cells to draw are far from some side of the map.
func (d *redrawing) isPart() bool { return !d.box.Grow(margin).Holds(d.tiles.Bounds()) }

func (d *redrawing) sortObjects(isPart bool) {
	d.loose = slices.Clone(d.folded.Objects())
	slices.SortStableFunc(d.loose, func(a, b tilemap.Object) int { // a file may list them in any order
		return cmp.Or(a.At.Y-b.At.Y, a.At.X-b.At.X, cmp.Compare(a.Class, b.Class))
	})
	for more := true; more; {
		more = false
		d.loose = slices.DeleteFunc(d.loose, func(o tilemap.Object) bool {
			stays := anatomy.IsSetting(o) || slices.ContainsFunc(o.Cells, d.isKept) || isPart && leadsOut(o.Tags)
			for i := 0; i < len(o.Cells) && stays && len(o.Tags) > 0; i++ {
				d.free[o.Cells[i].Y*d.old.Width()+o.Cells[i].X] = false
				more = true
			}
			if stays {
				d.kept = append(d.kept, o)
			}
			return stays
		})
	}
}

// hopefulTries is the most that is spent, in a part of a map, on a rule that the old map fails.
const hopefulTries = 40

// underRules draws the cells by the request's rules or, if the old map fails some and these cells cannot mend
// that, by what is left of them.
func (d *redrawing) underRules(ctx context.Context) (*tilemap.Map, error) {
	strict, lenient := d.to, d.to
	lenient.Rules = slices.Clone(strict.Rules)
	fails := false
	for i, rule := range strict.Rules {
		before, err := rule(ctx, d.folded)
		if err != nil && !errors.As(err, new(*tilemap.LimitError)) {
			return nil, err
		}
		if !before.Playable {
			lenient.Rules[i], fails = noWorse(rule, before), true
		}
	}
	window := d.window()
	if fails && d.isPart() {
		strict.Budget = min(strict.Budget, hopefulTries)
	}
	changed, err := d.draw(ctx, strict, window)
	isNo := errors.As(err, new(*tilemap.LimitError)) || errors.As(err, new(*tilemap.ImpossibleError))
	if fails && isNo {
		strict = lenient
		changed, err = d.draw(ctx, strict, window)
	}
	if errors.As(err, new(*tilemap.ImpossibleError)) && window != d.tiles.Bounds() {
		return d.draw(ctx, strict, d.tiles.Bounds()) // so that the error has the map's own cells
	}
	return changed, err
}

// noWorse returns a rule that passes whatever is as near to passing another as some map was.
func noWorse(rule tilemap.Rule, before tilemap.Verdict) tilemap.Rule {
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		v, err := rule(ctx, m)
		if errors.As(err, new(*tilemap.LimitError)) {
			err = nil
		}
		if v.Shortfall <= before.Shortfall || v.Hopeless {
			return tilemap.Verdict{Playable: true}, err
		}
		return v, err
	}
}

// margin is how many of the cells that stay are shown to the search, round those that may change.
const margin = 2

// window returns the rectangle to search in. Rooms and a hex stagger keep their phase in it, and a side view its
// height. With few tiles, only a whole map's search knows what may lie on the border.
func (d *redrawing) window() canvas.Rect {
	all, plane := d.tiles.Bounds(), d.planes[0]
	if !synth.Rich(plane) && !all.Grow(-1).Holds(d.box) {
		return all
	}
	w := d.box.Grow(margin).Clip(all)
	w.X0 -= w.X0 % plane.Period.X
	w.Y0 -= w.Y0 % plane.Period.Y
	if d.chain.Side {
		w.Y0, w.Y1 = all.Y0, all.Y1
	}
	return w
}
