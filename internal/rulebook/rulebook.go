// Package rulebook turns rules that are chosen by name into verdicts, and into a
// generator's request. The command line and the workshop both go by it.
package rulebook

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Book is some rules, and their settings.
type Book struct {
	Names        []string
	Goal         playable.Edge
	Steps, Jumps *playable.Range
	Chase        playable.ChaseOptions
}

// Has reports whether a rule is in the book.
func (b *Book) Has(name string) bool { return slices.Contains(b.Names, name) }

// Check returns an error if a name is unknown.
func (b *Book) Check() error {
	for _, name := range b.Names {
		if !slices.Contains([]string{"walk", "platformer", "chase"}, name) {
			return &tilemap.InputError{Cause: fmt.Sprintf("there is no rule %q", name), Mend: "use walk, platformer or chase"}
		}
	}
	return nil
}

// Rules returns the rules, the cheapest first. Those for generating allow no traps.
func (b *Book) Rules(generating bool) (rules []tilemap.Rule) {
	if b.Has("walk") {
		rules = append(rules, playable.Walk(playable.WalkOptions{Steps: b.Steps}))
	}
	if b.Has("platformer") {
		rules = append(rules, playable.Platformer(playable.PlatformerOptions{Goal: b.Goal, NoTraps: generating, Jumps: b.Jumps}))
	}
	if b.Has("chase") {
		rules = append(rules, playable.Chase(b.Chase))
	}
	return rules
}

// Unordered returns the book without the figures that it asks for.
func (b Book) Unordered() *Book {
	b.Steps, b.Jumps, b.Names = nil, nil, slices.DeleteFunc(slices.Clone(b.Names), func(name string) bool { return name == "chase" })
	return &b
}

// Order adds the rules to a request. A chase's board must be in one piece, and gets as
// many starts as it needs where the examples have tiles for them. With wishes, the
// generator also tries for no dead ends in a side-scroller, and for no cut-off rooms if
// the examples have none.
func (b *Book) Order(ctx context.Context, r *generate.Request, model *generate.Model, wishes bool) {
	whole := playable.Walk(playable.WalkOptions{Whole: true})
	if r.Rules = b.Rules(true); b.Has("chase") {
		r.Rules = slices.Insert(r.Rules, 0, whole)
		r.Bounds = append(r.Bounds, b.startBounds(model)...)
	}
	if wishes && b.Has("platformer") && b.Jumps == nil {
		r.Wishes = append(r.Wishes, playable.Onward(b.Goal))
	}
	unlike := func(m *tilemap.Map) bool {
		v, _ := whole(ctx, m)
		return !v.Playable || len(m.Find(tilemap.Start)) == 0 // without a start, the rule itself asks this
	}
	if wishes && b.Has("walk") && !b.Has("chase") && !slices.ContainsFunc(model.Examples(), unlike) {
		if r.Wishes = append(r.Wishes, whole); b.Steps != nil {
			r.Wishes, r.Rules = nil, slices.Insert(r.Rules, 0, whole) // steering would outlast a wish
		}
	}
}

func (b *Book) startBounds(model *generate.Model) (bounds []generate.Bound) {
	first := model.Examples()[0]
	for _, tag := range []string{tilemap.Pursuer, tilemap.Evader} {
		count := 1
		if tag == tilemap.Pursuer {
			count = cmp.Or(b.Chase.Pursuers, len(first.Find(tag)), 2)
		}
		if b.Chase.PlaceStarts || b.Chase.Starts.Pursuers != nil || tag == tilemap.Evader && b.Chase.Starts.Evaders != nil {
			count = 0
		}
		for _, name := range model.Names() {
			if model.Legend().Has(name, tag) {
				bounds, count = append(bounds, generate.Bound{Tile: name, Min: float64(count), Max: float64(count)}), 0
			}
		}
	}
	return bounds
}

// A Judgement is the verdict of all a book's rules together. Its path is that of the first
// rule to fail, or else of the last that has one.
type Judgement struct {
	tilemap.Verdict
	Steps, Jumps *int // where the rule has found them
	Chase        *playable.ChaseReport
}

// Judge judges a map. Edits is as in [playable.ChaseOptions].
func (b *Book) Judge(ctx context.Context, m *tilemap.Map, edits int) (j Judgement, err error) {
	j.Playable = true
	if b.Has("walk") {
		j.Steps, err = j.apply(ctx, m, playable.Walk(playable.WalkOptions{Steps: b.Steps}))
	}
	if b.Has("platformer") && err == nil {
		j.Jumps, err = j.apply(ctx, m, playable.Platformer(playable.PlatformerOptions{Goal: b.Goal, Jumps: cmp.Or(b.Jumps, &playable.Range{Max: tilemap.MaxCells})}))
	}
	if b.Has("chase") && err == nil {
		o := b.Chase
		o.Edits = edits
		if j.Chase, err = playable.ExamineChase(ctx, m, o); err == nil {
			j.add(j.Chase.Verdict)
		}
	}
	return j, err
}

func (j *Judgement) apply(ctx context.Context, m *tilemap.Map, rule tilemap.Rule) (figure *int, err error) {
	v, err := rule(ctx, m)
	if j.add(v); v.Playable || len(v.Problems) > 0 && v.Problems[0].Steer {
		figure = &v.Figure
	}
	return figure, err
}

func (j *Judgement) add(v tilemap.Verdict) {
	if j.Playable && v.Path != nil {
		j.Path = v.Path
	}
	j.Playable, j.Traps, j.Problems = j.Playable && v.Playable, append(j.Traps, v.Traps...), append(j.Problems, v.Problems...)
	for _, note := range v.Notes {
		if !slices.Contains(j.Notes, note) {
			j.Notes = append(j.Notes, note)
		}
	}
}

// Headline sums a judgement up in a few words.
func (j Judgement) Headline() string {
	text := "playable"
	if !j.Playable {
		text = "not playable"
	} else if len(j.Traps) > 0 {
		text += ", with traps"
	}
	if j.Chase != nil && j.Chase.Simulated {
		text += " (simulated, not proven)"
	}
	return text
}

// All returns the rule that some rules all pass, or nil for none.
func All(rules []tilemap.Rule) tilemap.Rule {
	if len(rules) == 0 {
		return nil
	}
	return func(ctx context.Context, m *tilemap.Map) (v tilemap.Verdict, err error) {
		for _, rule := range rules {
			if v, err = rule(ctx, m); err != nil || !v.Playable {
				break
			}
		}
		return v, err
	}
}
