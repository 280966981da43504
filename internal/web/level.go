package web

import (
	"cmp"
	"context"

	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// A level is a side view as the physics takes it.
type level struct {
	Cells   []physics.Flags `json:"cells"`
	SkyGoal int             `json:"skyGoal"`
	Jump    [2]int          `json:"jump"`
	Verdict *judged         `json:"verdict"`
}

func (s *Server) level(ctx context.Context, q question) (l level, err error) {
	b, m, err := s.ask(q)
	book, unknown := bookOf(q.Rule)
	if err = cmp.Or(err, unknown); err != nil {
		return l, err
	}
	book = &rulebook.Book{Platformer: cmp.Or(book.Platformer, new(playable.PlatformerOptions))}
	l.Cells, l.SkyGoal = physics.Cells(nil, m, string(cmp.Or(book.Platformer.Goal, playable.Right)), m.Find(tilemap.Goal) != nil)
	l.Jump = [2]int{m.Legend().Jump().Height, m.Legend().Jump().Gap}
	l.Verdict, err = b.judge(ctx, book, m, b.onMap(q.Map.Name))
	return l, err
}
