package rulebook

import (
	"cmp"
	"context"
	"slices"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

type chasePolicy struct{ options playable.ChaseOptions }

func (chasePolicy) name() string { return "chase" }

func (p chasePolicy) judge(ctx context.Context, m *tilemap.Map, j *Judgement) error {
	report, err := playable.ExamineChase(ctx, m, p.options)
	if err != nil {
		return err
	}
	j.add(report.Verdict)
	j.Chase = report
	return nil
}

func (p chasePolicy) strict() tilemap.Rule { return playable.Chase(p.options) }

// order asks for a board in one piece, with a start tile for each piece that is given no start.
func (p chasePolicy) order(_ context.Context, o order) {
	pursuers := cmp.Or(p.options.Pursuers, len(chase.WithStarts(o.model.Examples()[0], chase.Pursuers, nil)), 2)
	evaders := 1
	if p.options.PlaceStarts || p.options.Starts.Pursuers != nil {
		pursuers = 0
		evaders = 0
	}
	if p.options.Starts.Evaders != nil {
		evaders = 0
	}
	r := o.request
	r.Rules = slices.Insert(r.Rules, 0, inOnePiece())
	r.Bounds = append(r.Bounds, exactly(pursuers, tilemap.Pursuer, o.model)...)
	r.Bounds = append(r.Bounds, exactly(evaders, tilemap.Evader, o.model)...)

	// Fewer guards seldom hold the exits against an evader that may start anywhere, so that says
	// little of the level. Where the pieces have starts, each guard should matter from those.
	example := o.model.Examples()[0]
	hasStarts := (p.options.Starts.Pursuers != nil || example.Find(tilemap.Pursuer) != nil) &&
		(p.options.Starts.Evaders != nil || example.Find(tilemap.Evader) != nil)
	hasExits := p.options.TaggedExits || len(p.options.Exits) > 0
	if p.options.Needed && !p.options.EachNeeded && !p.options.PlaceStarts && hasExits && hasStarts {
		p.options.EachNeeded = true
		r.Wishes = append(r.Wishes, p.strict())
	}
}

// exactly returns bounds that give a map count cells with a tag, all of the first tile that has it.
func exactly(count int, tag string, model *generate.Model) []generate.Bound {
	var bounds []generate.Bound
	for _, name := range model.Names() {
		if model.Legend().Has(name, tag) {
			bounds = append(bounds, generate.Bound{Tile: name, Min: float64(count), Max: float64(count)})
			count = 0
		}
	}
	return bounds
}
