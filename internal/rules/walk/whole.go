package walk

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rules/verdict"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// judgeWhole asks that a plain map be one region. Its path leads from the first open cell to the last.
func (w *walk) judgeWhole() {
	if len(w.rooms) == 1 {
		last := len(w.ground.Open) - 1
		for !w.ground.Open[last] {
			last--
		}
		search := &pathSearch{walk: w}
		w.result.Path = w.cellsOf(search.run([]int{w.rooms[0].spot}, state{}, func(spot int) bool { return spot == last }))
		return
	}
	largest := slices.Index(w.regions.Sizes, slices.Max(w.regions.Sizes))
	for _, cells := range w.regions.Cells(func(r int) bool { return r != largest }) {
		if cells == nil || w.cancelled() {
			continue
		}
		cause := fmt.Sprintf("the region of %s at %v is cut off from the largest", words.Count(len(cells), "cell"), cells[0])
		w.fail(1, tilemap.Problem{Cause: cause, Cells: cells, Edits: w.waysOut(cells)})
	}
	w.noteScenery()
}

// judgePins looks for pinned cells that stay apart even if all undecided ones are open. It says
// nothing if there may be teleports, which could join them.
func (w *walk) judgePins() {
	m := w.levels[0].Map
	if mayHave(m, tagTeleport) {
		return
	}
	regions := w.ground.Regions()
	pinned := w.pinnedErrands()
	for _, e := range pinned {
		if first := pinned[0]; regions.At(e.cell) != regions.At(first.cell) {
			w.result.Hopeless = true
			cells := w.cellsOf([]int{e.cell, first.cell})
			cause := fmt.Sprintf("the %s at %v is walled off from the %s at %v", e.what, cells[0], first.what, cells[1])
			w.fail(0, tilemap.Problem{Cause: cause, Cells: cells})
			return
		}
	}
}

// pinnedErrands returns the open cells of a partial map that will have to be joined.
func (w *walk) pinnedErrands() []errand {
	m := w.levels[0].Map
	var pinned []errand
	startAndGoal := verdict.MayHave(m, tilemap.Start) && verdict.MayHave(m, tilemap.Goal)
	if w.Whole || !startAndGoal && !mayHave(m, tilemap.Exit) {
		for cell, open := range w.ground.Open {
			if open && w.gates[cell] == nil && m.At(w.cellOf(cell)) != tilemap.Undecided {
				pinned = append(pinned, errand{what: "open cell", cell: cell})
			}
		}
		return pinned
	}
	for _, k := range slices.Concat(w.goals, w.starts, w.exits, w.collectables) {
		if len(k.cells) == 1 && w.ground.Open[k.cells[0]] {
			pinned = append(pinned, errand{what: k.Tag, cell: k.cells[0]})
		}
	}
	return pinned
}

// mayHave is [verdict.MayHave] for the tags of a legend of version 2, which may have values.
func mayHave(m *tilemap.Map, tag string) bool {
	tile := func(name string) bool { return marks.Values(marks.TileTags(m.Legend(), name), tag) != nil }
	object := func(o tilemap.Object) bool { return marks.Values(o.Tags, tag) != nil }
	return slices.ContainsFunc(m.Names(), tile) || slices.ContainsFunc(m.Objects(), object)
}

// NeedWalls refuses a map on which nothing can stop the player.
func NeedWalls(m *tilemap.Map) error {
	err := verdict.NeedSolid(m)
	if err == nil {
		return nil
	}
	for _, tag := range []string{tilemap.Deadly, tilemap.Lock, tagEnter, tagLeave, tagOneWay} {
		if mayHave(m, tag) {
			return nil
		}
	}
	return err
}
