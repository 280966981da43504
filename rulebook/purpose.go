package rulebook

import (
	"context"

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

// withPurpose returns a rule that passes the same maps, but names a problem in each whose way through is duller than
// that of any example which passes. A flat floor passes every rule, and is no level.
func withPurpose(ctx context.Context, rule tilemap.Rule, examples []*tilemap.Map) tilemap.Rule {
	var least *purpose
	for _, m := range examples {
		v, err := rule(ctx, m)
		if err != nil || len(v.Path) < 2 || !v.Playable && len(v.Traps) == 0 {
			continue
		}
		own := purposeOf(m, v.Path)
		if least != nil {
			own = purpose{min(own.detour, least.detour), min(own.rises, least.rises)}
		}
		least = &own
	}
	if least == nil {
		return rule
	}
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		v, err := rule(ctx, m)
		if err != nil || !v.Playable || len(v.Path) < 2 {
			return v, err
		}
		if own := purposeOf(m, v.Path); own.detour < least.detour*4/5 || own.rises < least.rises*4/5 {
			v.Problems = append(v.Problems, tilemap.Problem{Cause: "the way through is duller than in any example"})
		}
		return v, nil
	}
}
