package rulebook

import (
	"context"

	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// ownPolicy is that of a game's own judge. It comes last, so in generating it sees only maps that
// have passed the other rules.
type ownPolicy struct{ own tilemap.Judge }

func (ownPolicy) name() string { return "judge" }

func (p ownPolicy) judge(ctx context.Context, m *tilemap.Map, j *Judgement) error {
	report, err := playable.AskJudge(ctx, m, p.own)
	if err != nil {
		return err
	}
	j.add(report.Verdict)
	j.Own = report
	return nil
}

func (p ownPolicy) strict() tilemap.Rule { return playable.ByJudge(p.own) }

func (ownPolicy) order(context.Context, order) {}
