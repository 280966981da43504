package synth

import (
	"context"
	"errors"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// How many rounds of repair may pass without gain before a draft, or its wishes,
// are given up.
const (
	maxStall  = 80
	wishStall = 16
)

// optionalTries is the work after which the repair of a draft in an optional style is given up.
const optionalTries = 1500

// errSpoilt says that a style can pass the rules only by wiping out what was drawn,
// or by too much work.
var errSpoilt = errors.New("the style is spoilt by repair")

// emptied reports whether repairs have closed more than two fifths of the draft's
// open cells.
func (k *painter) emptied() bool { return 5*int64(k.openCells()) < 3*int64(k.drafted.open) }

func (k *painter) openCells() int { return Bound{Tiles: k.open}.count(k.counts) }

// optional reports whether the style keeps to blocks that the request does not ask for.
func (k *painter) optional() bool { return k.style.rules != k.strict }

// spoilt reports whether repairs have emptied the draft or taken its tile shares
// far off, in a style that could give way to a looser one.
func (k *painter) spoilt() bool {
	return k.optional() && (k.emptied() || k.drift() > k.drafted.drift+maxDrift/2)
}

// finish repairs a draft to meet the wishes and the rules, or else just the rules.
func (k *painter) finish(ctx context.Context, j *job) (passed bool, err error) {
	k.drafted.drift, k.drafted.open, k.drafted.work = k.drift(), k.openCells(), k.work
	if len(k.Wishes) > 0 {
		before := j.tries
		if passed, err = k.repair(ctx, j, slices.Concat(k.Wishes, k.Rules), wishStall); passed || err != nil {
			return passed, err
		}
		j.tries = (j.tries + 3*before) / 4 // wishes should not starve the rules
	}
	return k.repair(ctx, j, k.Rules, maxStall)
}

// repair mends what the rules find fault with until they pass the map. Each round
// tackles many faults, so that a large map is judged only a few times. A round
// that makes matters worse is undone, and the next tackles half as many.
func (k *painter) repair(ctx context.Context, j *job, rules []tilemap.Rule, patience int) (passed bool, err error) {
	now, err := j.judge(ctx, k.canvas, rules)
	if err != nil || now.passed || now.blind() {
		return now.passed, err
	}
	best, batch, huddled := now, len(now.Problems), k.huddled()
	for stall := 0; (stall < patience || now.steering() && stall < k.steerStall()) && j.tries < k.Budget; stall++ {
		if k.commit(); now.steering() {
			if k.steer(now.Problems[0].Cells); !k.changed() {
				k.undo(0)
				continue
			}
		} else {
			k.tackle(now.Problems, max(batch, 1), stall)
		}
		next := now
		settled := j.settle(ctx, k, k.Budget) && (huddled || now.steering() || !k.huddled())
		if j.tries++; settled {
			if next, err = j.judge(ctx, k.canvas, rules); err != nil || next.passed && (now.steering() || !k.spoilt()) {
				return next.passed, err
			}
		} else if ctx.Err() != nil {
			return false, ctx.Err()
		}
		if now.steering() && k.drift() > k.drafted.drift+maxDrift {
			settled = false
		} else if !now.steering() && (k.spoilt() || k.optional() && k.cost(k.work-k.drafted.work) > optionalTries) {
			return false, errSpoilt
		}
		if !settled || next.worseThan(now) {
			k.undo(0)
			batch /= 2
			continue
		}
		if now, batch = next, min(2*batch+1, len(next.Problems)); best.worseThan(now) {
			best, stall = now, -1
		}
	}
	if now.steering() && k.optional() {
		return false, errSpoilt
	}
	return false, nil
}

// tackle tries to mend some of the problems, or draws a random window if there are none.
func (k *painter) tackle(problems []tilemap.Problem, n, stall int) {
	if len(problems) == 0 {
		problems = []tilemap.Problem{{}}
	}
	if n < len(problems) {
		problems = slices.Clone(problems)
		rng.Shuffle(k.rand, problems)
		problems = problems[:n]
	}
	for _, p := range problems {
		if stall%4 == 3 || !k.edit(p.Edits, stall) {
			k.resample(p.Cells, stall)
		}
	}
}

// edit makes the first of the edits that needs the least other change.
func (k *painter) edit(edits []tilemap.Edit, stall int) bool {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e tilemap.Edit) bool {
		return len(e.Cells) == 0 || slices.ContainsFunc(e.Cells, func(c tilemap.Cell) bool { return !k.canvas.Bounds().Has(c.X, c.Y) })
	})
	margins := []int{0, 2, 5}
	if stall > 0 { // the same edits would mostly fail again, so a few get more room
		rng.Shuffle(k.rand, edits)
		edits, margins = edits[:min(len(edits), 2)], append(margins, 9)
	}
	for _, margin := range margins {
		for _, e := range edits {
			if k.apply(e, margin) {
				return true
			}
		}
	}
	return false
}

// apply makes an edit, and whatever else seamlessness then needs within a margin.
// No other open cell is closed, so no path is lost.
func (k *painter) apply(e tilemap.Edit, margin int) bool {
	r, want := canvas.Around(e.Cells...).Grow(margin).Clip(k.canvas.Bounds()), k.open
	edited := make([]bool, r.Area())
	index := func(x, y int) int { return (y-r.Y0)*(r.X1-r.X0) + x - r.X0 }
	if e.Close {
		want = k.closed
	}
	return k.redraw(r, k.byOld, func() {
		for _, c := range e.Cells {
			edited[index(c.X, c.Y)] = true
			k.window.Limit(c.X, c.Y, want)
		}
		for x, y := range r.Cells() {
			if t := k.canvas.At(x, y); k.marker[t] {
				k.window.Fix(x, y, t)
			} else if k.open.Has[t] && !edited[index(x, y)] {
				k.window.Limit(x, y, k.open)
			}
		}
	})
}

// widestFault is the side of the largest fault that is drawn again whole.
const widestFault = 16

// resample draws again round some cells, the more widely the longer it has stalled.
func (k *painter) resample(cells []tilemap.Cell, stall int) {
	all := k.canvas.Bounds()
	fault := canvas.Around(k.randomCell())
	if len(cells) > 0 {
		fault = canvas.Around(cells...)
		if max(fault.X1-fault.X0, fault.Y1-fault.Y0) > widestFault {
			fault = canvas.Around(cells[k.rand.Intn(len(cells))]).Grow(3)
		}
	}
	margin := 2 + k.rand.Intn(1+min(stall, 16))
	if fault.Grow(margin).Clip(all).Area() == 0 {
		return
	}
	r := k.reach(fault, margin)
	k.redraw(r, k.byChain, func() {
		if stall < maxStall/8 {
			k.holdMarkers(r)
		}
	})
}
