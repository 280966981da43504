package playable

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/terrain"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// WalkOptions adjust the [Walk] rule.
type WalkOptions struct {
	_ [0]func() // so that fields of any type can be added

	// Whole asks that all open cells be connected even on a map with a start and a goal.
	Whole bool

	Steps *Range // of the path, which is the verdict's figure
}

// Walk returns the rule that a player who walks from cell to open cell gets from
// the start to the goal and to every collectable. Of several starts and goals,
// all must be joined. A map that lacks a start or a goal must have all its open
// cells connected. A legend with no solid tile gives a [*tilemap.InputError].
//
// The path is a shortest one from the first start to the first goal. Where
// there are none, it leads from the first open cell to the last.
func Walk(o WalkOptions) tilemap.Rule {
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		if err := valid.Maps(m); err != nil {
			return tilemap.Verdict{}, err
		}
		if err := cmp.Or(needSolid(m, tilemap.Solid), o.Steps.check()); err != nil {
			return tilemap.Verdict{}, err
		}
		w := newWalk(m)
		var v tilemap.Verdict
		switch {
		case partial(m):
			v = w.judgePins(o.Whole)
		case len(w.starts) > 0 && len(w.goals) > 0 && !o.Whole:
			v = w.judgeErrands()
		default:
			v = w.judgeWhole()
		}
		if v.Playable, v.Figure, v.Notes = len(v.Problems) == 0, max(0, len(v.Path)-1), notesOn(m); !partial(m) {
			o.Steps.order(&v, "step")
		}
		return v, ctx.Err()
	}
}

// A walk is one map while it is judged.
type walk struct {
	m             *tilemap.Map
	ground        *terrain.Terrain
	regions       *terrain.Regions
	starts, goals []tilemap.Cell
}

func newWalk(m *tilemap.Map) *walk {
	w := &walk{m: m, ground: terrain.New(m), starts: m.Find(tilemap.Start), goals: m.Find(tilemap.Goal)}
	for _, c := range slices.Concat(w.starts, w.goals) { // a door may be solid to all but the winner
		w.ground.Open[w.ground.Index(c)] = true
	}
	w.regions = w.ground.Regions()
	return w
}

func (w *walk) regionOf(c tilemap.Cell) int { return w.regions.At(w.ground.Index(c)) }

// judgeWhole asks that there be one region.
func (w *walk) judgeWhole() (v tilemap.Verdict) {
	sizes := w.regions.Sizes
	if len(sizes) == 0 {
		return tilemap.Verdict{Shortfall: 1, Problems: []tilemap.Problem{{Cause: "the map has no open cell"}}}
	}
	if len(sizes) == 1 {
		open := w.ground.Open
		last := len(open) - 1
		for !open[last] {
			last--
		}
		v.Path = w.ground.Path(w.ground.Cell(slices.Index(open, true)), w.ground.Cell(last))
		return v
	}
	largest := slices.Index(sizes, slices.Max(sizes))
	for _, cells := range w.regions.Cells(func(r int) bool { return r != largest }) {
		if cells != nil {
			v.Problems = append(v.Problems, tilemap.Problem{
				Cause: fmt.Sprintf("the region of %s at %v is cut off from the largest", words.Count(len(cells), "cell"), cells[0]),
				Cells: cells, Edits: w.waysOut(cells),
			})
		}
	}
	v.Shortfall = len(v.Problems)
	return v
}

// An errand is a cell that the player must be able to get to.
type errand struct {
	what string
	at   tilemap.Cell
}

func (w *walk) errands() []errand {
	var all []errand
	for _, tag := range []string{tilemap.Goal, tilemap.Start, tilemap.Collectable} {
		for _, c := range w.m.Find(tag) {
			all = append(all, errand{tag, c})
		}
	}
	return all
}

// reaches reports whether a player in the region gets to c, or beside it if it is closed.
func (w *walk) reaches(region int, c tilemap.Cell) bool {
	i := w.ground.Index(c)
	if w.ground.Open[i] {
		return w.regions.At(i) == region
	}
	return slices.ContainsFunc(w.ground.Edges(i), func(step int) bool { return w.regions.At(i+step) == region })
}

// judgeErrands asks that the start's region hold every errand.
func (w *walk) judgeErrands() (v tilemap.Verdict) {
	home := w.regionOf(w.starts[0])
	v.Path = w.ground.Path(w.starts[0], w.goals[0])
	missed := slices.DeleteFunc(w.errands(), func(e errand) bool { return w.reaches(home, e.at) })
	if len(missed) == 0 {
		return v
	}
	cutOff := make([]bool, len(w.regions.Sizes))
	for _, e := range missed {
		if r := w.regionOf(e.at); r >= 0 {
			cutOff[r] = true
		}
	}
	cells := w.regions.Cells(func(r int) bool { return cutOff[r] })
	told := map[int]int{} // the problem of each region
	for _, e := range missed {
		r := w.regionOf(e.at)
		if i, ok := told[r]; ok {
			v.Problems[i].Cells = append(v.Problems[i].Cells, e.at)
			continue
		}
		p := tilemap.Problem{Cause: fmt.Sprintf("the %s at %v cannot be reached from the start at %v", e.what, e.at, w.starts[0]), Cells: []tilemap.Cell{e.at}}
		if e.at == w.goals[0] {
			end := v.Path[len(v.Path)-1]
			p.Cause += fmt.Sprintf(": the player gets no nearer than %v, where %s is in the way", end, w.barrier(end, e.at))
		}
		if r >= 0 {
			told[r], p.Edits = len(v.Problems), w.waysOut(cells[r])
		}
		v.Problems = append(v.Problems, p)
	}
	for i, p := range v.Problems {
		if more := len(p.Cells) - 1; more > 0 {
			v.Problems[i].Cause += fmt.Sprintf("; nor can %d more in its region", more)
		}
	}
	v.Shortfall = len(w.regions.Sizes) // which each tunnel lowers, even one that ends short of home
	return v
}

// barrier names the closed cell beside from that lies most towards to.
func (w *walk) barrier(from, to tilemap.Cell) string {
	grid := w.m.Grid()
	near := slices.DeleteFunc(grid.Neighbors(from), func(c tilemap.Cell) bool { return !w.m.Contains(c) || w.regionOf(c) >= 0 })
	if len(near) == 0 {
		return "the edge of the map"
	}
	c := slices.MinFunc(near, func(a, b tilemap.Cell) int { return grid.Distance(a, to) - grid.Distance(b, to) })
	return fmt.Sprintf("%q at %v", w.m.At(c), c)
}

// judgePins looks for pinned cells that stay apart even if all undecided ones are open.
func (w *walk) judgePins(whole bool) tilemap.Verdict {
	must := w.errands()
	if whole || !mayHave(w.m, tilemap.Start) || !mayHave(w.m, tilemap.Goal) {
		must = nil
		for i, open := range w.ground.Open {
			if open && w.m.At(w.ground.Cell(i)) != tilemap.Undecided {
				must = append(must, errand{"open cell", w.ground.Cell(i)})
			}
		}
	}
	must = slices.DeleteFunc(must, func(e errand) bool { return w.regionOf(e.at) < 0 })
	for _, e := range must {
		if first := must[0]; w.regionOf(e.at) != w.regionOf(first.at) {
			return tilemap.Verdict{Hopeless: true, Problems: []tilemap.Problem{{
				Cause: fmt.Sprintf("the %s at %v is walled off from the %s at %v", e.what, e.at, first.what, first.at),
				Cells: []tilemap.Cell{e.at, first.at},
			}}}
		}
	}
	return tilemap.Verdict{}
}
