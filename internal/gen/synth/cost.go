package synth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// A cost says how far a map is from being done. Each tier counts for more than all those after it.
type cost [tiers]int

// The tiers. A map is acceptable if it costs nothing before the wishes.
const (
	orders     = iota // bounds, pins, runs and exits
	rulesLeft         // the rules from the first that fails
	shortfall         // of that rule
	wishesLeft        // the same for the request's wishes
	wishShortfall
	layout // how unlike the examples the map is laid out
	tiers
)

func (c cost) less(other cost) bool { return slices.Compare(c[:], other[:]) < 0 }

// A fault is one thing to mend.
type fault struct {
	tilemap.Problem
	remedy remedy
	bound  *Bound // for recount and moveMarker
	roads  bool   // mending it may take away some road
	exit   *Exit  // for makeExit
}

// A remedy is a kind of change.
type remedy int

const (
	redraw     remedy = iota // change what the map means round the cells, or make the edits
	replace                  // put other tiles in the cells
	recount                  // add or remove an item of the bound
	moveMarker               // move the bound's one item
	restorePin
	takeOff // the cell's objects
	makeExit
	closeExit
	closeHole
	spreadExits
)

// A judgement is a map's cost, with the faults of its first tier that costs anything.
type judgement struct {
	cost   cost
	faults []fault
	poor   bool // it may be acceptable, but another draft is likely to be better
}

func (j *judgement) add(tier, amount int, f fault) {
	j.cost[tier] += amount
	j.faults = append(j.faults, f)
}

func (j *judgement) acceptable() bool { return j.cost[orders] == 0 && j.cost[rulesLeft] == 0 }

// patience returns how many rounds may pass without gain.
func (j *judgement) patience() int {
	switch {
	case len(j.faults) == 0:
		return 0
	case j.acceptable():
		return 12
	case j.faults[0].Steer:
		return 300
	}
	return 80
}

// judge works out the cost as far as the first tier that has any.
func (s *search) judge(ctx context.Context, withRules bool) (j judgement, err error) {
	s.judgeOrders(&j)
	if j.cost == (cost{}) && (withRules && len(s.Rules) > 0 || len(s.Wishes) > 0) {
		err = s.judgeRules(ctx, &j, withRules)
	}
	if j.cost == (cost{}) && ctx.Err() == nil && (s.window == nil || s.window.Whole) { // the layout is a matter for a whole map
		s.judgeLayout(&j)
	}
	return j, cmp.Or(ctx.Err(), err)
}

// addBound adds a fault for each item by which a bound is missed.
func (s *search) addBound(j *judgement, tier int, b *Bound) {
	miss := b.miss(s.have.counts)
	if miss == 0 {
		return
	}
	f := fault{remedy: recount, bound: b}
	f.Cause = b.describe(s.have.counts)
	j.cost[tier] += miss
	j.faults = append(j.faults, slices.Repeat([]fault{f}, min(miss, 4096))...)
}

func (b *Bound) describe(counts []int) string {
	return fmt.Sprintf("%s, but the map had %d", b.origin(), b.count(counts))
}

func (s *search) judgeRules(ctx context.Context, j *judgement, withRules bool) error {
	m, err := s.result()
	if err != nil {
		return err
	}
	rules := s.Rules
	if !withRules {
		rules = nil
	}
	left, verdict, err := firstFailure(ctx, rules, m)
	j.poor = left == 0 && len(verdict.Problems) > 0
	tier := rulesLeft
	if left == 0 && err == nil {
		tier = wishesLeft
		left, verdict, err = firstFailure(ctx, s.Wishes, m)
	}
	if left == 0 || err != nil {
		return err
	}
	j.cost[tier] = left
	j.cost[tier+1] = verdict.Shortfall
	s.fault = firstProblem(verdict).Cause
	for _, p := range verdict.Problems {
		p.Cause = cmp.Or(p.Cause, s.fault)
		j.faults = append(j.faults, fault{Problem: p})
	}
	if len(j.faults) == 0 && verdict.Shortfall != 0 { // with neither, only a new draft can help
		j.faults = []fault{{Problem: firstProblem(verdict)}}
	}
	return nil
}

// firstFailure returns the verdict of the first rule that fails, and how many rules there are from
// that one on. A rule that reaches a limit but still names problems has failed. If none
// does, the verdict has whatever problems they name all the same.
func firstFailure(ctx context.Context, rules []tilemap.Rule, m *tilemap.Map) (left int, v tilemap.Verdict, err error) {
	var remarks []tilemap.Problem
	for i, rule := range rules {
		v, err = rule(ctx, m)
		if len(v.Problems) > 0 && errors.As(err, new(*tilemap.LimitError)) {
			return len(rules) - i, v, nil
		}
		if err != nil || !v.Playable {
			return len(rules) - i, v, err
		}
		remarks = append(remarks, v.Problems...)
	}
	return 0, tilemap.Verdict{Playable: true, Problems: remarks}, nil
}

func firstProblem(v tilemap.Verdict) tilemap.Problem {
	var p tilemap.Problem
	if len(v.Problems) > 0 {
		p = v.Problems[0]
	}
	p.Cause = cmp.Or(p.Cause, "a rule refuses the map")
	return p
}

func faultAt(r remedy, cause string, cells ...tilemap.Cell) fault {
	return fault{remedy: r, Problem: tilemap.Problem{Cause: cause, Cells: cells}}
}
