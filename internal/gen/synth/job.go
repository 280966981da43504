package synth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// What some failures cost of the budget, in tries.
const (
	settleTries = 100
	draftTries  = 250
)

// markerDrafts is how many drafts an optional style gets to find room for a start and a goal.
const markerDrafts = 4

// A job is the making of one map.
type job struct {
	*Plan
	rand  *rng.Stream
	tries int
	m     *tilemap.Map // as last judged
	fault string       // what was last wrong
}

// A judgement is the verdict of the first rule that fails, if any does.
type judgement struct {
	tilemap.Verdict
	rule   int
	passed bool
}

func (a judgement) worseThan(b judgement) bool {
	return cmp.Or(b.rule-a.rule, cmp.Compare(a.Shortfall, b.Shortfall)) > 0
}

// blind reports whether a failure gives nothing to repair by.
func (a judgement) blind() bool { return a.Shortfall == 0 && len(a.Problems) == 0 }

func firstProblem(v tilemap.Verdict) tilemap.Problem {
	var p tilemap.Problem
	if len(v.Problems) > 0 {
		p = v.Problems[0]
	}
	p.Cause = cmp.Or(p.Cause, "a rule refuses the map")
	return p
}

// Map makes the map that the seed and index stand for.
func (p *Plan) Map(ctx context.Context, seed uint64, index int) (*tilemap.Map, error) {
	j := &job{Plan: p, rand: markov.Stream(seed, index)}
	var err error
	if j.m, err = p.model.Map(p.Width, p.Height, make([]tilemap.Tile, p.Width*p.Height)); err != nil {
		return nil, err
	}
	work, mend := j.draftAndRepair, "loosen the request, add examples that meet it, or raise the budget"
	if p.Restart || p.Raw {
		work, mend = j.startAgain, "use the strategy repair, or raise the budget"
	}
	passed, err := work(ctx)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	if !passed {
		return nil, &tilemap.LimitError{Cause: fmt.Sprintf("no map was found within the budget of %d tries; in the last, %s", p.Budget, j.fault), Mend: mend}
	}
	return j.m, nil
}

func (j *job) judge(ctx context.Context, c *canvas.Canvas, rules []tilemap.Rule) (judgement, error) {
	c.Read(j.m.Tiles()[:0], c.Bounds())
	for i, rule := range rules {
		v, err := rule(ctx, j.m)
		if err != nil || !v.Playable {
			j.fault = firstProblem(v).Cause
			return judgement{Verdict: v, rule: i}, cmp.Or(err, ctx.Err())
		}
	}
	return judgement{passed: true}, nil
}

// startAgain is the paper's loop: sample the chain, test the map, and if it fails
// throw it away.
func (j *job) startAgain(ctx context.Context) (passed bool, err error) {
	c := canvas.New(j.Width, j.Height, canvas.Blank)
	sampler := j.model.Sampler(c)
	copy(sampler.Factors, j.Factors)
	for ; j.tries < j.Budget && ctx.Err() == nil; j.tries++ {
		if sampler.Fill(j.Pins, j.rand); !j.Raw && !j.sound(c) {
			continue
		}
		if v, err := j.judge(ctx, c, j.Rules); err != nil || v.passed {
			return v.passed, err
		}
	}
	return false, nil
}

// sound reports whether a map is seamless and within the bounds.
func (j *job) sound(c *canvas.Canvas) bool {
	if cells := j.strict.Breach(c); cells != nil {
		j.fault = fmt.Sprintf("there was a seam at %v", cells[0])
		return false
	}
	counts := make([]int, len(j.model.Names))
	for x, y := range c.Bounds().Cells() {
		counts[c.At(x, y)]++
	}
	return j.within(counts)
}

func (j *job) within(counts []int) bool {
	broken := j.broken(counts)
	if len(broken) > 0 {
		j.fault = fmt.Sprintf("there were %d where %s", broken[0].count(counts), broken[0].origin())
	}
	return len(broken) == 0
}

// draftAndRepair gives each style in turn an equal part of the budget, and the
// last whatever is left.
func (j *job) draftAndRepair(ctx context.Context) (passed bool, err error) {
	var spoilt *constraint.Rules // these would fare no better without the borders
	for i, s := range j.styles {
		if s.rules == spoilt {
			continue
		}
		base, last := j.baseOf(ctx, s), i == len(j.styles)-1
		if base == nil {
			continue
		}
		k, ok := s.painter.Get().(*painter)
		if !ok {
			k = j.newPainter(s, base)
		}
		k.rand = j.rand
		passed, err = j.paint(ctx, k, j.Budget*(i+1)/len(j.styles), last)
		if s.painter.Put(k); passed || err != nil && !errors.Is(err, errSpoilt) {
			return passed, err
		} else if err != nil {
			spoilt = s.rules
		}
	}
	return false, nil
}

// paint drafts and repairs in one style, at least once and until the tries reach a limit.
func (j *job) paint(ctx context.Context, k *painter, limit int, last bool) (passed bool, err error) {
	for drafts := 1; (drafts == 1 || j.tries < limit) && !passed && err == nil; drafts++ {
		j.tries++
		switch outcome := k.variedDraft(ctx); {
		case ctx.Err() != nil:
			return false, ctx.Err()
		case outcome == constraint.Unsolvable && last:
			return false, &tilemap.ImpossibleError{
				Cause: fmt.Sprintf("every way to fill %dx%d cells was tried, and each needs neighbours that no example has", j.Width, j.Height),
				Mend:  "change the size or the pins, or add examples",
			}
		case outcome == constraint.Unsolvable:
			return false, nil
		case outcome != constraint.Solved:
			j.tries, j.fault = j.tries+draftTries, "no way was found to fill the map seamlessly"
		default:
			if k.example = j.rand.Intn(1 << 20); j.settle(ctx, k, limit) {
				passed, err = k.finish(ctx, j)
			} else if k.optional() && (drafts >= markerDrafts || slices.ContainsFunc(k.broken(k.counts), func(b Bound) bool { return !b.implicit() })) {
				return false, nil
			}
		}
	}
	return passed, err
}

// settle brings a draft within the bounds, and charges the work to the budget. It
// stops when the tries reach a limit, but may always take settleTries, which is all
// that an optional style gets.
func (j *job) settle(ctx context.Context, k *painter, limit int) bool {
	k.lenient = j.tries > j.Budget/2
	allowed := max(limit-j.tries, settleTries)
	if k.optional() {
		allowed = settleTries
	}
	settled, tries := k.settle(ctx, allowed)
	if j.tries += tries; !settled {
		j.within(k.counts)
	}
	return settled
}
