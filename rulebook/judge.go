package rulebook

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Judgement is the verdict of all a book's rules together. Its path is that of the first rule
// to fail, or else of the last rule that gives one.
type Judgement struct {
	_ [0]func() // so that fields of any type can be added

	tilemap.Verdict

	Steps      *int                       // of the rule walk, if the player can finish
	Jumps      *int                       // of the rule platformer, if the player can finish
	Own        *playable.JudgeReport      // of the game's own judge
	Walk       *playable.WalkReport       // of the rule walk
	Platformer *playable.PlatformerReport // of the rule platformer
	Chase      *playable.ChaseReport      // of the rule chase
}

// Judge applies every rule of the book to a map. A book with no rules passes any map.
func (b *Book) Judge(ctx context.Context, m *tilemap.Map) (Judgement, error) {
	var j Judgement
	j.Playable = true
	for _, p := range b.policies() {
		if err := p.judge(ctx, m, &j); err != nil {
			return Judgement{}, err
		}
	}
	return j, nil
}

// add merges one rule's verdict into the judgement.
func (j *Judgement) add(v tilemap.Verdict) {
	if j.Playable && v.Path != nil {
		j.Path = v.Path
	}
	j.Playable = j.Playable && v.Playable
	j.Traps = append(j.Traps, v.Traps...)
	j.Problems = append(j.Problems, v.Problems...)
	for _, note := range v.Notes {
		if !slices.Contains(j.Notes, note) {
			j.Notes = append(j.Notes, note)
		}
	}
}

// figureOf returns a verdict's figure, or nil if the player cannot finish and there is none.
func figureOf(v tilemap.Verdict) *int {
	onlyOutOfRange := len(v.Problems) > 0 && v.Problems[0].Steer
	if v.Playable || onlyOutOfRange {
		return &v.Figure
	}
	return nil
}

// Headline sums the judgement up in a few words, such as "playable, with traps".
func (j Judgement) Headline() string {
	text := "playable"
	if j.platformerIsUnknown() {
		text = "unknown"
	} else if !j.Playable {
		text = "not playable"
	} else if len(j.Traps) > 0 {
		text += ", with traps"
	}
	if j.Chase != nil && j.Chase.Simulated {
		text += " (simulated, not proven)"
	}
	return text
}
