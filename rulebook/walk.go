package rulebook

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

type walkPolicy struct{ options playable.WalkOptions }

func (walkPolicy) name() string { return "walk" }

func (p walkPolicy) judge(ctx context.Context, m *tilemap.Map, j *Judgement) error {
	report, err := playable.ExamineWalk(ctx, m, p.options)
	if err != nil {
		return err
	}
	j.add(report.Verdict)
	j.Steps = figureOf(report.Verdict)
	j.Walk = report
	return nil
}

// strict allows no traps. A draft whose keys are past the budget fails, and another is tried.
func (p walkPolicy) strict() tilemap.Rule {
	o := p.options
	o.NoTraps = true
	rule := playable.Walk(o)
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		v, err := rule(ctx, m)
		if errors.As(err, new(*tilemap.LimitError)) && len(v.Problems) > 0 {
			return v, nil
		}
		return v, err
	}
}

// inOnePiece returns the rule that all open cells are connected.
func inOnePiece() tilemap.Rule {
	return walkPolicy{playable.WalkOptions{Whole: true}}.strict()
}

// order asks for what every example has: locks that matter, and no cut-off rooms. If some lock of theirs does not
// matter, that is only wished for.
func (p walkPolicy) order(ctx context.Context, o order) {
	if o.DeadEnds {
		return
	}
	examples := o.model.Examples()
	hasLocks := slices.ContainsFunc(examples, func(m *tilemap.Map) bool { return marks.Find(m, tilemap.Lock) != nil })
	matter := p
	matter.options.LocksMatter = true
	switch {
	case !hasLocks:
	case p.options.LocksMatter || allPass(ctx, examples, playable.Walk(playable.WalkOptions{LocksMatter: true})):
		*o.rule = matter.strict()
		o.keepALock()
	default:
		o.request.Wishes = append(o.request.Wishes, matter.strict())
	}

	// A chase asks for one piece already, and so does the rule itself of a map with no start and no exit.
	noEntrance := func(m *tilemap.Map) bool { return m.Find(tilemap.Start) == nil && marks.Find(m, tilemap.Exit) == nil }
	if o.book.Chase != nil || slices.ContainsFunc(examples, noEntrance) || !allPass(ctx, examples, inOnePiece()) {
		return
	}
	if p.options.Steps == nil {
		o.request.Wishes = append(o.request.Wishes, inOnePiece())
		return
	}
	// The search for a length takes more tries than a wish is given, so this must be a rule.
	o.request.Rules = slices.Insert(o.request.Rules, 0, inOnePiece())
}

// keepALock asks for one of the lock tiles that every example has, since the easiest way to make all
// locks matter is to have none. A request that has a say in the lock or key tiles is left as it is.
func (o order) keepALock() {
	examples := o.model.Examples()
	has := func(name, tag string) bool {
		return marks.Values(marks.TileTags(examples[0].Legend(), name), tag) != nil
	}
	named := slices.Collect(maps.Keys(o.request.Weights))
	for _, b := range o.request.Bounds {
		named = append(named, b.Tile)
	}
	if slices.ContainsFunc(named, func(name string) bool { return has(name, tilemap.Lock) || has(name, tilemap.Key) }) {
		return
	}
	for _, name := range examples[0].Names() {
		lacks := func(m *tilemap.Map) bool {
			return !slices.ContainsFunc(m.Tiles(), func(t tilemap.Tile) bool { return m.Names()[t] == name })
		}
		if has(name, tilemap.Lock) && !slices.ContainsFunc(examples, lacks) {
			o.request.Bounds = append(o.request.Bounds, generate.Bound{Tile: name, Min: 1, Max: tilemap.MaxCells})
			return
		}
	}
}

func allPass(ctx context.Context, examples []*tilemap.Map, rule tilemap.Rule) bool {
	for _, m := range examples {
		v, err := rule(ctx, m)
		if err != nil || !v.Playable {
			return false
		}
	}
	return true
}

func walkForExamples(o *playable.WalkOptions) *playable.WalkOptions {
	if o == nil {
		return nil
	}
	relaxed := *o
	relaxed.Steps = nil
	return &relaxed
}
