package synth

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A search makes one plane of one map at a time. Only its memory and caches outlive a map.
type search struct {
	*task
	style  *style
	front  front   // for a backdrop
	window *Window // if a part of a map is drawn again
	rand   *rng.Stream

	sheet   *graft.Sheet
	grafter *graft.Grafter
	area    canvas.Rect // the cells that may be changed
	solver
	tally
	drafted
	width // of the changes that are now being made

	tries   int
	work    int64  // cells that were drawn since tries were last charged for that
	onTrial bool   // this round's changes are kept only if they lower the cost
	lenient bool   // the start and the goal may go anywhere
	fault   string // what was last wrong

	// Scratch space.
	snapshot        *graft.Sheet
	sought          []bool // for each item
	regions, former canvas.Regions
	steps           canvas.Steps
}

// A lead is what the planes of one map have in common.
type lead struct {
	sample int
	front  front
}

// draw returns a map of the task's plane. It updates the lead if it is the first.
func (t *task) draw(ctx context.Context, random *rng.Stream, l *lead) (*tilemap.Map, error) {
	s, ok := t.searches.Get().(*search)
	if !ok {
		s = t.newSearch()
	}
	defer t.searches.Put(s)
	s.rand = random
	s.style = t.style(ctx, l.sample)
	s.front = l.front
	s.tries = 0
	s.work = 0
	s.grafter.Work = 0
	found, err := s.run(ctx)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	if !found {
		return nil, t.overBudget(s.fault, "loosen the request, add examples that meet it, or "+advice.RaiseBudget)
	}
	if !t.backdrop {
		*l = lead{s.style.lead, front{t.Plane, s.sheet.Crop(s.sheet.Bounds()).Canvas}}
	}
	return s.result()
}

func (t *task) overBudget(fault, mend string) error {
	cause := fmt.Sprintf("no map was found within the budget of %d tries; in the last, %s", t.Budget, fault)
	return &tilemap.LimitError{Cause: cause, Mend: mend}
}

func (t *task) newSearch() *search {
	s := &search{task: t, sheet: graft.NewSheet(t.newCanvas(canvas.Blank)), area: t.bounds()}
	s.grafter = graft.New(&t.seams, s.sheet)
	s.grafter.Pins = t.pins
	if t.Kept != nil {
		s.area = t.Kept.Area
	}
	s.sought = make([]bool, len(t.items))
	s.solver = t.newSolver(s.sheet.Canvas)
	return s
}

// failedDraft is what it costs of the budget when no draft can be made.
const failedDraft = 250

// run drafts, stirs and improves until a map has no fault that must be mended.
func (s *search) run(ctx context.Context) (found bool, err error) {
	var fallback *saved
	for attempt := 0; (attempt == 0 || s.tries < s.Budget) && ctx.Err() == nil; attempt++ {
		s.tries++
		s.lenient = s.tries > s.Budget/2 || attempt >= 8 || s.Kept != nil || s.window != nil && (!s.window.Whole || attempt >= 2)
		if attempt > 0 && attempt%2 == 0 || fallback != nil || s.window != nil {
			s.style = s.task.style(ctx, s.nextLead())
		}
		switch s.draft(ctx, attempt) {
		case constraint.Unsolvable:
			return false, s.unsolvable()
		case constraint.GaveUp:
			s.tries += failedDraft
			s.fault = "no way was found to fill the free cells seamlessly"
			continue
		case constraint.Solved:
		}
		s.stir(ctx, attempt)
		// The rules are slow, so all else is put right before they are asked.
		now, err := s.improve(ctx, false)
		if err == nil && now.acceptable() && len(s.Rules) > 0 {
			now, err = s.improve(ctx, true)
		}
		switch {
		case err != nil || now.acceptable() && (!now.poor || !s.isAfresh() || s.Kept != nil):
			return err == nil, err
		case now.acceptable() && (fallback == nil || now.cost.less(fallback.cost)):
			fallback = &saved{s.sheet.Clone(), s.style, s.drafted, now.cost}
		}
		if fallback != nil && (attempt >= s.mostForPoor() || s.tries > s.Budget/4) {
			break
		}
	}
	if fallback != nil {
		s.style = fallback.style
		s.drafted = fallback.drafted
		s.adopt(fallback.sheet)
	}
	return fallback != nil, nil
}

// mostForPoor returns how many more drafts are tried for a map that is acceptable but poor. A side view's proofs are slow.
// Otherwise the last keeps its example's streets, since the art may have too few corners for new ones.
func (s *search) mostForPoor() int {
	if s.Model.Side {
		return 2
	}
	return furnishedDrafts
}

// A saved is a map that is kept while others are tried.
type saved struct {
	sheet *graft.Sheet
	style *style
	drafted
	cost cost
}

// polishRounds is the most rounds that are spent on a map that is already acceptable.
const polishRounds = 48

// With manyFaults, a round that mends only a few of those that it takes on does not stop the changes from widening.
const manyFaults = 32

// improve mends the faults of the map in rounds, until it has none or too many rounds pass without
// gain. A round takes on many faults, so that a large map is judged only a few times. One that
// raises the cost is undone, and the next takes on half as many. The longer there has been no
// gain, the wider the changes.
func (s *search) improve(ctx context.Context, withRules bool) (judgement, error) {
	now, err := s.judge(ctx, withRules)
	best := now.cost
	batch := len(now.faults)
	polish := polishRounds
	if withRules {
		polish /= 3 // most of it was done before
	}
	for idle, stall := 0, 0; err == nil && idle < now.patience() && s.tries < s.Budget && polish > 0; idle, stall = idle+1, stall+1 {
		if now.acceptable() {
			polish--
		}
		s.sheet.Commit()
		s.onTrial = false
		for _, f := range s.some(now.faults, batch) {
			s.mend(ctx, f, stall)
		}
		s.charge()
		if len(s.sheet.Journal) == 0 {
			err = ctx.Err()
			continue
		}
		var next judgement
		next, err = s.judge(ctx, withRules)
		if now.cost.less(next.cost) || s.onTrial && now.cost == next.cost {
			s.undo(0)
			batch /= 2
			continue
		}
		if next.cost.less(best) {
			best = next.cost
			idle = -1
			if mended := len(now.faults) - len(next.faults); len(next.faults) < manyFaults || mended < 0 || 4*mended > batch {
				stall = -1
			}
		}
		now = next
		batch = min(2*batch+1, len(now.faults))
	}
	if len(now.faults) > 0 {
		s.fault = now.faults[0].Cause
	}
	return now, err
}

// some returns n of the faults, and at least one.
func (s *search) some(faults []fault, n int) []fault {
	if n >= len(faults) {
		return faults
	}
	faults = slices.Clone(faults)
	rng.Shuffle(s.rand, faults)
	return faults[:max(n, 1)]
}

// graftsPerCell is how much quicker it is to copy a cell than to solve one.
const graftsPerCell = 32

// charge takes a try from the budget, and more for much drawing.
func (s *search) charge() {
	try := int64(max(s.area.Area(), 1<<10))
	s.work += s.grafter.Work / graftsPerCell
	s.grafter.Work = 0
	s.tries += 1 + int(s.work/try)
	s.work %= try
}
