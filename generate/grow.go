package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/synth"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Growth extends a map. The result has every cell and object of that map, with its ID and properties, and is written as
// that map's file would be. The map is learned from along with the model's examples, and what is new is most like it.
// No start or goal is added. Where no example goes on from a tile at the map's edge, the tile stays all the same, and
// the result's origin warns of a seam.
type Growth struct {
	_ [0]func() // so that fields of any type can be added

	Map *tilemap.Map

	Left, Top, Right, Bottom int // how many columns or rows are added on each side

	// Overlap lets so many of the map's own columns or rows be drawn again, on each side that grows. That opens a closed border.
	// Objects stay there too, with the cells under them, and so do starts, goals and the like. Only a bare solid shape goes.
	Overlap int
}

// A growth is a Growth that has been checked.
type growth struct {
	Growth
	kept synth.Kept

	stays   *canvas.Canvas   // of the new size, and blank where a cell is drawn
	objects []tilemap.Object // of the old map, in their new places

	// deadEnds are cells that stay, but from which no example goes on. The search may draw others in their place,
	// and they are put back afterwards.
	deadEnds []tilemap.Cell
}

// grower returns the generator of a request that extends a map.
func (m *Model) grower(ctx context.Context, r Request) (*Generator, error) {
	g := &growth{Growth: *r.Grow}
	if err := cmp.Or(valid.Maps(g.Map), g.check(r)); err != nil {
		return nil, err
	}
	r.Width = g.Left + g.Map.Width() + g.Right
	r.Height = g.Top + g.Map.Height() + g.Bottom
	if err := tilemap.CheckSize(r.Width, r.Height); err != nil {
		return nil, err
	}
	r.Rules = g.onGrownMap(r.Rules)
	r.Wishes = g.onGrownMap(r.Wishes)
	both, err := m.ledBy(ctx, g.Map)
	if err != nil {
		return nil, err
	}
	for {
		generator, err := both.generator(ctx, r, g)
		var impossible *tilemap.ImpossibleError
		if !errors.As(err, &impossible) || !g.addDeadEnds(impossible.Cells) {
			return generator, err
		}
	}
}

// addDeadEnds notes the cells that stay among some that cannot be drawn round, and reports whether any is new.
// Once there have been many, their neighbours go with them, so that fewer rounds are needed.
func (g *growth) addDeadEnds(cells []tilemap.Cell) bool {
	const deepest = 16 // lines from the edge, which may cut through a large prop
	before := len(g.deadEnds)
	for _, c := range cells {
		for x, y := range canvas.Around(c).Grow(min(before/16, 2)).Clip(g.stays.Bounds()).Cells() {
			at := tilemap.Cell{X: x, Y: y}
			nearEdge := !g.core().Holds(canvas.Around(at).Grow(deepest).Clip(g.stays.Bounds()))
			if nearEdge && g.stays.At(x, y) != canvas.Blank && !slices.Contains(g.deadEnds, at) {
				g.deadEnds = append(g.deadEnds, at)
			}
		}
	}
	return len(g.deadEnds) > before
}

func (g *growth) check(r Request) error {
	sides := []int{g.Left, g.Top, g.Right, g.Bottom}
	switch {
	case r.Width != 0 || r.Height != 0 || r.Pins != nil || r.Mask != nil || r.Wrap != "":
		return badRequest("leave those out", "a map that grows takes no size, pins, mask or wrap")
	case r.Strategy == StrategyRaw || r.Strategy == StrategyRestart:
		return badRequest(advice.UseRepair, "the chain alone cannot extend a map")
	case slices.Min(sides) < 0 || slices.Max(sides) > tilemap.MaxSide:
		return badRequest(fmt.Sprintf("give from 0 to %d", tilemap.MaxSide), "a map cannot grow by %v on its left, top, right and bottom", sides)
	case slices.Max(sides) == 0:
		return badRequest("add some cells on its left, top, right or bottom", "the map is to grow on no side")
	case g.Overlap < 0 || g.Overlap > tilemap.MaxSide || g.core().Width() < 1 || g.core().Height() < 1:
		return badRequest("give from 0 to less than its size", "an overlap of %d leaves none of the map", g.Overlap)
	}
	return nil
}

func (g *growth) at() tilemap.Cell { return tilemap.Cell{X: g.Left, Y: g.Top} }

// core returns the cells of the grown map that are the old one's, without the overlap.
func (g *growth) core() canvas.Rect {
	r := canvas.Rect{X1: g.Map.Width(), Y1: g.Map.Height()}.Shift(g.at())
	r.X0 += min(g.Left, 1) * g.Overlap
	r.Y0 += min(g.Top, 1) * g.Overlap
	r.X1 -= min(g.Right, 1) * g.Overlap
	r.Y1 -= min(g.Bottom, 1) * g.Overlap
	return r
}

// ledBy returns the model of a map and then of m's examples, leaving out any that is that map again.
func (m *Model) ledBy(ctx context.Context, first *tilemap.Map) (*Model, error) {
	own := m.chain.CanvasOf(first)
	examples := []*tilemap.Map{first}
	for i, e := range m.Examples() {
		if theirs := m.chain.Examples[i]; theirs.Width != own.Width || !slices.Equal(theirs.Cells, own.Cells) {
			examples = append(examples, e)
		}
	}
	o := LearnOptions{Symmetry: Symmetry(m.chain.Symmetry)}
	if m.chain.Paper {
		o.Context = ContextPaper
	}
	return Learn(ctx, examples, o)
}

// setKept pins the cells that stay, on each plane.
func (t *translation) setKept() error {
	g := t.growth
	if g == nil {
		return nil
	}
	period := t.planes[0].Period
	err := cmp.Or(checkStep("left", g.Left, period.X), checkStep("top", g.Top, period.Y))
	if t.planes[0].Periodic() {
		err = cmp.Or(err, checkStep("right", g.Right, period.X), checkStep("bottom", g.Bottom, period.Y))
	}
	if err != nil {
		return err
	}
	t.findKept()
	for _, plane := range t.planes {
		pins := canvas.New(t.to.Width, t.to.Height, canvas.Blank)
		for x, y := range plane.Samples[0].Bounds().Cells() {
			if g.stays.At(x+g.Left, y+g.Top) != canvas.Blank {
				pins.Set(x+g.Left, y+g.Top, plane.Samples[0].At(x, y))
			}
		}
		for _, c := range g.deadEnds {
			pins.Set(c.X, c.Y, canvas.Blank)
		}
		t.to.Pins = append(t.to.Pins, pins)
	}
	t.to.Kept = &g.kept
	return nil
}

func checkStep(side string, added, period int) error {
	if added%period == 0 {
		return nil
	}
	what := fmt.Sprintf("the rooms, which repeat every %d cells,", period)
	if period == 2 {
		what = "the staggered cells"
	}
	mend := fmt.Sprintf("use a multiple of %d, such as %d", period, roundUp(added, period))
	return badRequest(mend, "%d more on the %s would put %s out of step", added, side, what)
}

// findKept finds the cells and the objects that stay.
func (t *translation) findKept() {
	g := t.growth
	g.objects = nil
	core := g.core()
	inCore := func(c tilemap.Cell) bool { return core.Has(c.X+g.Left, c.Y+g.Top) }
	g.stays = canvas.New(t.to.Width, t.to.Height, canvas.Blank)
	keep := func(c tilemap.Cell) { g.stays.Set(c.X+g.Left, c.Y+g.Top, g.Map.Tiles()[c.Y*g.Map.Width()+c.X]) }
	sample := t.planes[0].Samples[0]
	for x, y := range sample.Bounds().Cells() {
		if c := (tilemap.Cell{X: x, Y: y}); inCore(c) || sample.Marks[sample.Index(x, y)] != 0 {
			keep(c)
		}
	}
	for _, tag := range []string{tilemap.Start, tilemap.Goal, tilemap.Key, tilemap.Lock, tilemap.Pursuer, tilemap.Evader} {
		for _, k := range marks.Find(g.Map, tag) {
			keep(k.Cells[0])
		}
	}
	for _, o := range g.Map.Objects() {
		isSolid := slices.Contains(o.Tags, tilemap.Solid)
		isShape := isSolid && !slices.ContainsFunc(t.planes[0].Model.Examples[0].Objects, func(e tilemap.Object) bool { return e.ID == o.ID })
		if isShape && len(o.Cells) > 0 && !slices.ContainsFunc(o.Cells, inCore) {
			continue
		}
		for i := 0; isSolid && i < len(o.Cells); i++ {
			keep(o.Cells[i])
		}
		g.objects = append(g.objects, moved(o, func(c tilemap.Cell) tilemap.Cell { return canvas.Plus(c, g.at()) }))
	}
	g.kept = synth.Kept{At: g.at(), Core: core, Area: g.stays.Bounds()}
	switch area := &g.kept.Area; g.Left + g.Top + g.Right + g.Bottom {
	case g.Left:
		area.X1 = core.X0
	case g.Top:
		area.Y1 = core.Y0
	case g.Right:
		area.X0 = core.X1
	case g.Bottom:
		area.Y0 = core.Y1
	}
	for _, c := range g.deadEnds {
		g.kept.Area = g.kept.Area.With(c)
	}
}
