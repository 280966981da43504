package generate

import (
	"context"
	"slices"
	"strconv"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/synth"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file shows the search a window of a map, and puts what it draws there back in the map.

// A view is a window of a [redrawing].
type view struct {
	*redrawing
	canvas.Rect
	pins *canvas.Canvas
}

func (v *view) inMap(c tilemap.Cell) tilemap.Cell { return tilemap.Cell{X: c.X + v.X0, Y: c.Y + v.Y0} }

func (v *view) inWindow(c tilemap.Cell) tilemap.Cell {
	return tilemap.Cell{X: c.X - v.X0, Y: c.Y - v.Y0}
}

// draw returns the whole map, with its solid shapes still in its stacks.
func (d *redrawing) draw(ctx context.Context, r synth.Request, window canvas.Rect) (*tilemap.Map, error) {
	v := &view{redrawing: d, Rect: window}
	w := synth.Window{
		Old:   canvas.From(v.Width(), v.Height(), d.tiles.Read(nil, window)),
		Whole: window == d.tiles.Bounds(),
		Stays: func(o tilemap.Object) bool { return !v.hasRoom(moved(o, v.inMap)) },
	}
	for _, o := range d.loose {
		w.Objects = append(w.Objects, moved(o, v.inWindow))
	}
	v.setPins()
	w.Unseen = v.unseenMarkers()
	r.Width, r.Height, r.Pins = v.Width(), v.Height(), []*canvas.Canvas{v.pins}
	r.Bounds = v.bounds(r.Bounds)
	r.Rules, r.Wishes = v.rules(r.Rules), v.rules(r.Wishes)
	drawn, err := synth.Redraw(ctx, d.planes[0], r, w, d.from.Seed)
	if err != nil {
		return nil, err
	}
	return v.merged(drawn)
}

// hasRoom reports whether a new object may be put on the map. One without tags may reach over cells that stay.
func (v *view) hasRoom(o tilemap.Object) bool {
	return v.isFree(o.At) && (len(o.Tags) == 0 || !slices.ContainsFunc(o.Cells, v.isKept))
}

// setPins pins the cells that stay. Round those that are unlike the examples, the search is left to imagine
// something that is like them. Only a cell in the midst of those to be drawn has to be joined up as it is.
func (v *view) setPins() {
	const reach = 2
	v.pins = canvas.New(v.Width(), v.Height(), canvas.Blank)
	for x, y := range v.Cells() {
		if v.isKept(tilemap.Cell{X: x, Y: y}) {
			v.pins.Set(x-v.X0, y-v.Y0, v.tiles.At(x, y))
		}
	}
	for x, y := range v.Cells() {
		odd := tilemap.Cell{X: x, Y: y}
		if v.isFree(odd) || !v.isOdd(odd) {
			continue
		}
		for x, y := range canvas.Around(odd).Grow(reach).Clip(v.Rect).Cells() {
			at := tilemap.Cell{X: x, Y: y}
			if !v.touchesFree(at) || at == odd && !v.box.Has(x, y) {
				v.pins.Set(x-v.X0, y-v.Y0, canvas.Blank)
			}
		}
	}
}

// stepsAt returns the steps to the cells that share an edge with one.
func (v *view) stepsAt(c tilemap.Cell) []tilemap.Cell {
	return canvas.Edges(v.Grid())[canvas.OrderOf(v.Grid()).Parity(c.X, c.Y)]
}

func (v *view) touchesFree(c tilemap.Cell) bool {
	return slices.ContainsFunc(v.stepsAt(c), func(step tilemap.Cell) bool { return v.isFree(canvas.Plus(c, step)) })
}

// isOdd reports whether no example has a cell's tile, or has it beside one of its neighbours that stay.
func (v *view) isOdd(c tilemap.Cell) bool {
	own := v.tiles.At(c.X, c.Y)
	if own == canvas.Blank {
		return true
	}
	for direction, step := range v.stepsAt(c) {
		beside := canvas.Plus(c, step)
		other := v.tiles.At(beside.X, beside.Y)
		if other < canvas.Blank && v.isKept(beside) && !v.planes[0].Allowed.Has(own, other, direction) {
			return true
		}
	}
	return false
}

// isUnseen reports whether a cell stays, and is not among the pins.
func (v *view) isUnseen(c tilemap.Cell) bool {
	return v.isKept(c) && (!v.Has(c.X, c.Y) || v.pins.At(c.X-v.X0, c.Y-v.Y0) == canvas.Blank)
}

func (v *view) unseenMarkers() map[string]int {
	unseen := map[string]int{}
	for _, tag := range []string{tilemap.Start, tilemap.Goal, tilemap.Exit} {
		for _, mark := range marks.Find(v.folded, tag) {
			stays := func(o tilemap.Object) bool { return o.ID == mark.Object.ID && o.At == mark.Object.At }
			if mark.Object == nil && v.isUnseen(mark.Cells[0]) || mark.Object != nil && slices.ContainsFunc(v.kept, stays) {
				unseen[tag]++
			}
		}
	}
	return unseen
}

// bounds returns what is left of some bounds after the tiles and objects that the search does not see.
func (v *view) bounds(whole []synth.Bound) []synth.Bound {
	plane := v.planes[0]
	unseen := make([]int, len(plane.Names)+len(plane.Objects))
	for x, y := range v.tiles.Bounds().Cells() {
		if tile := v.tiles.At(x, y); len(whole) > 0 && tile != canvas.Blank && v.isUnseen(tilemap.Cell{X: x, Y: y}) {
			unseen[tile]++
		}
	}
	for _, o := range v.kept {
		i := slices.IndexFunc(plane.Objects, func(like anatomy.Object) bool { return like.Class == o.Class && like.Name == o.Name })
		if i < 0 {
			i = slices.IndexFunc(plane.Objects, func(like anatomy.Object) bool { return synth.ClassOf(like.Object) == synth.ClassOf(o) })
		}
		if i >= 0 {
			unseen[len(plane.Names)+i]++
		}
	}
	left := slices.Clone(whole)
	for i := range left {
		for _, item := range left[i].Items {
			left[i].Min = max(0, left[i].Min-unseen[item])
			left[i].Max = max(0, left[i].Max-unseen[item])
		}
	}
	return left
}

// rules returns rules that judge the whole map by what is drawn in the window.
func (v *view) rules(whole []tilemap.Rule) (own []tilemap.Rule) {
	for _, rule := range whole {
		own = append(own, func(ctx context.Context, drawn *tilemap.Map) (tilemap.Verdict, error) {
			m, err := v.merged(drawn)
			if err != nil {
				return tilemap.Verdict{}, err
			}
			verdict, err := rule(ctx, m)
			verdict.Problems = slices.Clone(verdict.Problems)
			for i, p := range verdict.Problems {
				verdict.Problems[i] = v.problem(p)
			}
			return verdict, err
		})
	}
	return own
}

// problem returns a problem of the map as one of the window. If it lies outside, any free cell may be its cause.
func (v *view) problem(p tilemap.Problem) tilemap.Problem {
	within := func(cells []tilemap.Cell) (own []tilemap.Cell) {
		for _, c := range cells {
			if v.Has(c.X, c.Y) {
				own = append(own, v.inWindow(c))
			}
		}
		return own
	}
	var edits []tilemap.Edit
	for _, e := range p.Edits {
		if !slices.ContainsFunc(e.Cells, v.isKept) {
			edits = append(edits, tilemap.Edit{Cells: within(e.Cells), Close: e.Close})
		}
	}
	p.Cells, p.Edits = within(p.Cells), edits
	if p.Cells == nil {
		for x, y := range v.box.Cells() {
			p.Cells = append(p.Cells, v.inWindow(tilemap.Cell{X: x, Y: y}))
		}
	}
	return p
}

// merged returns the map with the free cells, and the objects on them, taken from a map of the window.
func (v *view) merged(drawn *tilemap.Map) (*tilemap.Map, error) {
	spec := v.folded.Spec()
	names := editTiles(&spec)
	into := map[[2]tilemap.Tile]tilemap.Tile{}
	for x, y := range v.box.Cells() {
		i := y*spec.Width + x
		if !v.free[i] {
			continue
		}
		pair := [2]tilemap.Tile{drawn.Tiles()[(y-v.Y0)*drawn.Width()+x-v.X0], spec.Tiles[i]}
		if _, known := into[pair]; !known {
			into[pair] = names.tile(v.withBackdrops(drawn.Names()[pair[0]], spec.Names[pair[1]]))
		}
		spec.Tiles[i] = into[pair]
	}
	spec.Objects = slices.Clip(v.kept)
	ids := idsAfter("", v.old.Objects())
	for _, o := range drawn.Objects() {
		if o = moved(o, v.inMap); v.hasRoom(o) {
			spec.Objects = append(spec.Objects, ids.adopt(o))
		}
	}
	return tilemap.New(spec)
}

// withBackdrops returns a tile of the first plane together with what an old stack has on the other layers.
func (v *view) withBackdrops(name, old string) string {
	parts, isStack := stack.Parse(name)
	if v.planes[0].Whole() || !isStack {
		return name
	}
	behind, _ := stack.Parse(old)
	behind = slices.DeleteFunc(behind, func(p stack.Part) bool { return slices.Contains(v.planes[0].Layers, p.Layer) })
	return stack.Name(append(parts, behind...))
}

// numbered gives IDs to the objects that lack one, and puts those that an old map had first, in its order.
func numbered(objects, old []tilemap.Object) []tilemap.Object {
	next := idsAfter("", slices.Concat(objects, old)).highest + 1
	places := map[string]int{}
	for i, o := range old {
		places[o.ID] = i - len(old)
	}
	objects = append([]tilemap.Object{}, objects...)
	for i := range objects {
		if objects[i].ID == "" {
			objects[i].ID = strconv.Itoa(next)
			next++
		}
	}
	slices.SortStableFunc(objects, func(a, b tilemap.Object) int { return places[a.ID] - places[b.ID] })
	return objects
}
