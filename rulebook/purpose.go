package rulebook

import (
	"context"
	"sync"

	"github.com/quarry-maps/quarry/tilemap"
)

// A purpose says how winding and eventful the way through a side view is.
type purpose struct {
	detour int // its steps beyond the distance between its ends, for 100 of that
	rises  int // how often it turns upwards, by a jump or a climb, for 1,000 columns
}

func purposeOf(m *tilemap.Map, path []tilemap.Cell) (p purpose) {
	rising := false
	for i := 1; i < len(path); i++ {
		dy := path[i].Y - path[i-1].Y
		if dy < 0 && !rising {
			p.rises++
		}
		rising = dy < 0 || dy == 0 && rising && path[max(i-2, 0)].Y > path[i].Y
	}
	p.rises = 1000 * p.rises / m.Width()
	p.detour = 100*(len(path)-1)/max(1, m.Grid().Distance(path[0], path[len(path)-1])) - 100
	return p
}

// dullest is the least purpose of some examples. They are judged one at a time, and only until one is dull enough to
// excuse the map in hand.
type dullest struct {
	rule tilemap.Rule

	mu    sync.Mutex
	left  []*tilemap.Map
	least *purpose // nil until an example has passed
}

// isAbove reports whether a purpose is under four fifths of that of every example which passes, and there is one.
func (d *dullest) isAbove(ctx context.Context, own purpose) (bool, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	above := func() bool {
		return d.least != nil && (own.detour < d.least.detour*4/5 || own.rises < d.least.rises*4/5)
	}
	for ; len(d.left) > 0 && (d.least == nil || above()); d.left = d.left[1:] {
		v, err := d.rule(ctx, d.left[0])
		if ctx.Err() != nil {
			return false, ctx.Err()
		}
		if err != nil || len(v.Path) < 2 || !v.Playable && len(v.Traps) == 0 {
			continue
		}
		theirs := purposeOf(d.left[0], v.Path)
		if d.least != nil {
			theirs = purpose{min(theirs.detour, d.least.detour), min(theirs.rises, d.least.rises)}
		}
		d.least = &theirs
	}
	return above(), nil
}

// withPurpose returns a rule that passes the same maps, but names a problem in each whose way through is much duller
// than that of any example which passes. A flat floor passes every rule, and is no level.
func withPurpose(rule tilemap.Rule, examples []*tilemap.Map) tilemap.Rule {
	d := &dullest{rule: rule, left: examples}
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		v, err := rule(ctx, m)
		if err != nil || !v.Playable || len(v.Path) < 2 {
			return v, err
		}
		dull, err := d.isAbove(ctx, purposeOf(m, v.Path))
		if dull {
			v.Problems = append(v.Problems, tilemap.Problem{Cause: "the way through is duller than in any example"})
		}
		return v, err
	}
}
