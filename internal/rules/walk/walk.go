// Package walk is the engine of the rule walk: whether a player who steps from cell to cell gets to
// everything that matters on a map, or in a world of maps.
//
// A [Field] holds the cells, with their one-way sides, teleports and locks. It is reduced to a graph
// of rooms, on which an order of keys and locks is searched for. The order is then turned into a path
// of cells, and that path is replayed on the field before it is returned as the proof.
package walk

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/verdict"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// Options are those of playable.WalkOptions, which describes them.
type Options struct {
	Whole, NoTraps, LocksMatter bool
	Budget                      int64

	// Tour asks for what only a reader needs: the run that takes every collectable, if the way is not
	// plain, and the notes that take a search.
	Tour bool
}

// A Result is a verdict with the rest of its proof. Its cells are those of the field.
type Result struct {
	tilemap.Verdict
	Tour  []tilemap.Cell
	Order []Event // on the tour if there is one, and otherwise on the path
}

// The stages of a verdict. They are added to its shortfall, so that a generator prefers a map that
// fails at a later stage.
const (
	stageTraps = 1 << 12
	stageLocks = 1 << 16
	stageWalls = 1 << 20
)

// A walk is one field while it is judged.
type walk struct {
	*graph
	*meter
	Options

	entrances []*mark  // where the player may come in; none if anywhere will do
	errands   []errand // what must be reached
	result    Result
}

// An errand is something that the player must be able to get to.
type errand struct {
	mark  *mark // or nil
	what  string
	cell  int // that stands for it
	rooms []int

	isRegion bool // it is a room that must be reached because every open cell must
}

// Judge judges the field. If the budget runs out, it returns a [*tilemap.LimitError] together with a
// result that has a problem.
func (f *Field) Judge(ctx context.Context, o Options) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	g, err := newGraph(ctx, f)
	if err != nil {
		return Result{}, err
	}
	w := &walk{graph: g, meter: newMeter(ctx, o.Budget), Options: o}
	switch {
	case verdict.Partial(f.levels[0].Map):
		w.judgePins()
	case len(w.rooms) == 0:
		w.fail(1, tilemap.Problem{Cause: "the map has no open cell"})
	case w.isPlain() && w.wantsEveryCell():
		w.judgeWhole()
	default:
		err = w.judgeErrands()
	}
	if f.broken != nil && !verdict.Partial(f.levels[0].Map) {
		w.result.Problems = slices.Concat(f.broken, w.result.Problems)
		w.result.Shortfall += stageWalls * min(len(f.broken), 64)
	}
	r := w.result
	r.Playable = len(r.Problems) == 0
	r.Figure = max(0, len(r.Path)-1)
	f.noteCrossings(r.Path)
	for _, l := range f.levels {
		for _, note := range verdict.Notes(l.Map) {
			f.note(note)
		}
	}
	r.Notes = f.notes
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	return r, err
}

// isPlain reports whether the field is one map on which every step can be taken back and needs no key.
func (w *walk) isPlain() bool { return w.busy == nil && !w.isWorld }

// wantsEveryCell reports whether all open cells must be joined. In a world, or on a map with exits
// or with a start and a goal, other cells may be scenery.
func (w *walk) wantsEveryCell() bool {
	return w.Whole || !w.isWorld && w.exits == nil && (w.starts == nil || w.goals == nil)
}

func (w *walk) fail(shortfall int, problems ...tilemap.Problem) {
	w.result.Shortfall += shortfall
	w.result.Problems = append(w.result.Problems, problems...)
}

func (w *walk) errandOf(k *mark) errand {
	return errand{mark: k, cell: k.cells[0], rooms: w.roomsAt(k.spots)}
}

func (w *walk) nameOf(e errand) string {
	if e.mark != nil {
		return w.name(e.mark)
	}
	return e.what
}

// listErrands lists what must be reached. Where steps can be taken back, the other starts are
// errands of the first. Elsewhere each start is judged by itself.
func (w *walk) listErrands() {
	list := slices.Clone(w.goals)
	if w.isPlain() {
		list = append(list, w.starts...)
	}
	for _, k := range slices.Concat(list, w.exits, w.collectables) {
		w.errands = append(w.errands, w.errandOf(k))
	}
	if w.wantsEveryCell() {
		for r, room := range w.rooms {
			if room.size > 0 {
				what := fmt.Sprintf("region of %s at %s", words.Count(room.size, "cell"), w.where(room.spot))
				w.errands = append(w.errands, errand{what: what, cell: room.spot, rooms: []int{r}, isRegion: true})
			}
		}
	} else if w.isWorld {
		w.errands = append(w.errands, w.levelErrands()...)
	}
}

// levelErrands returns an errand for each level that has an open cell: to enter it.
func (w *walk) levelErrands() []errand {
	spots := make([][]int, len(w.levels))
	for _, spot := range slices.Concat(w.regions.Firsts, slices.Sorted(maps.Keys(w.singles))) {
		level, _ := w.Locate(w.cellOf(spot))
		spots[level] = append(spots[level], spot)
	}
	var errands []errand
	for level, l := range w.levels {
		if spots[level] != nil {
			errands = append(errands, errand{what: "map " + l.Name, cell: spots[level][0], rooms: w.roomsAt(spots[level])})
		}
	}
	return errands
}

// judgeErrands judges from each start or, if there is none, from the exit that does best.
func (w *walk) judgeErrands() error {
	w.listErrands()
	choices := [][]*mark{w.exits}
	if w.starts != nil {
		choices = slices.Collect(slices.Chunk(w.starts, 1))
	}
	if w.isPlain() {
		choices = choices[:1]
	}
	w.noteLoneMark()
	w.noteDeadlyMarks()
	judged := map[string]bool{}
	for _, entrances := range choices {
		w.entrances = entrances
		origins := w.origins()
		rooms := fmt.Sprint(w.roomsOf(origins))
		if judged[rooms] {
			continue
		}
		judged[rooms] = true
		if err := w.judgeFrom(origins); err != nil || w.result.Problems != nil {
			return err
		}
	}
	return nil
}

// judgeFrom passes the field if the player can win from one of the origins.
func (w *walk) judgeFrom(origins []origin) error {
	if len(origins) == 0 {
		w.fail(stageWalls+len(w.rooms), w.nowhereToBegin())
		return nil
	}
	origins, reached := w.bestOrigins(origins)
	if missed := missedIn(w.errands, reached); missed != nil {
		w.explainWalls(origins[0], reached, missed)
		w.noteScenery()
		w.noteLooseMaps()
		return nil
	}
	if w.isPlain() {
		target, _ := w.target(origins[0])
		path := w.openPath(origins[0], target)
		w.result.Path = w.withEnds(origins[0], path, target)
		_, err := w.replay(path, w.arrivedAt(target), nil)
		return err
	}
	return newQuest(w).judge(origins)
}

// nowhereToBegin returns the problem of a field on which the player has no cell to stand in.
func (w *walk) nowhereToBegin() tilemap.Problem {
	if w.entrances == nil {
		return tilemap.Problem{Cause: "the map has no open cell that is not a lock", Cells: w.cellsOf([]int{w.rooms[0].spot})}
	}
	k := w.entrances[0]
	return tilemap.Problem{
		Cause: fmt.Sprintf("the %s has no open cell in it or beside it", w.name(k)),
		Cells: w.cellsOf(k.cells),
		Edits: []tilemap.Edit{{Cells: w.cellsOf(k.cells[:1])}},
	}
}

// missedIn returns the errands that are in none of some rooms.
func missedIn(errands []errand, reached *roomSet) []errand {
	var missed []errand
	for _, e := range errands {
		if !reached.hasAny(e.rooms) {
			missed = append(missed, e)
		}
	}
	return missed
}
