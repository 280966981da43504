package playable

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/verdict"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// ByJudge returns the rule that a game's own judge passes the map.
//
// A generator draws the cells at fault again, and undoes changes that lower the score. Given a score
// and no cells, it makes small changes anywhere. Given neither, it can only start again.
func ByJudge(j tilemap.Judge) tilemap.Rule {
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		report, err := AskJudge(ctx, m, j)
		if err != nil {
			return tilemap.Verdict{}, err
		}
		return report.Verdict, nil
	}
}

// A JudgeReport is the verdict of [ByJudge], with the judge's score if it gave one.
type JudgeReport struct {
	_ [0]func() // so that fields of any type can be added

	tilemap.Verdict
	Score *float64
}

// AskJudge judges a map as [ByJudge] does. An answer that names a cell off the map, or whose score is
// not a number, gives a [*tilemap.InputError].
func AskJudge(ctx context.Context, m *tilemap.Map, j tilemap.Judge) (*JudgeReport, error) {
	if j == nil {
		return nil, &tilemap.InputError{Cause: "the judge is nil", Mend: "give one"}
	}
	if err := valid.Maps(m); err != nil {
		return nil, err
	}
	if verdict.Partial(m) {
		return new(JudgeReport), nil
	}
	a, err := j.Judge(ctx, m)
	if err != nil {
		return nil, err
	}
	if err := checkAnswer(m, a); err != nil {
		return nil, err
	}
	report := &JudgeReport{Score: a.Score}
	report.Playable = a.Playable
	report.Path = a.Path
	if !a.Playable {
		report.Shortfall = shortfallOf(a)
		report.Problems = []tilemap.Problem{{
			Cause: cmp.Or(a.Cause, "the judge says no"),
			Cells: a.Cells,
			Steer: a.Score != nil && len(a.Cells) == 0,
		}}
	}
	return report, nil
}

func checkAnswer(m *tilemap.Map, a tilemap.Answer) error {
	if a.Score != nil && (math.IsNaN(*a.Score) || math.IsInf(*a.Score, 0)) {
		return &tilemap.InputError{File: m.Origin().File, Cause: fmt.Sprint("the judge gave the score ", *a.Score), Mend: "give a number"}
	}
	for _, c := range slices.Concat(a.Cells, a.Path) {
		if !m.Contains(c) {
			return &tilemap.InputError{
				File:  m.Origin().File,
				Cause: fmt.Sprintf("the judge named the cell %v, which is off the map of %dx%d", c, m.Width(), m.Height()),
				Mend:  "give cells as [x, y], counted from 0 at the top left",
			}
		}
	}
	return nil
}

// shortfallOf turns the score of a no into a shortfall, which is less for a better map and fits in
// 32 bits. An answer with no score is worse than any with one, and better the fewer cells it blames.
func shortfallOf(a tilemap.Answer) int {
	const widest, scale = 1_000_000, 1000
	if a.Score == nil {
		return 2*widest*scale + 2 + min(len(a.Cells), tilemap.MaxCells)
	}
	score := min(max(*a.Score, -widest), widest)
	return 1 + widest*scale - int(math.Round(score*scale))
}
