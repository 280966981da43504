package rulebook

import (
	"cmp"
	"context"
	"slices"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/levels"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// LevelsOptions adjust [Book.Levels].
type LevelsOptions struct {
	_ [0]func() // so that fields of any type can be added

	OrderOptions
	Columns, Rows int    // of levels
	Name          string // the levels are called NAME_COLUMN_ROW; the default is "level"

	// Progress, if not nil, is called after each level. It starts again if a plan is given up.
	Progress func(done, total int)
}

// Levels makes a finite world: a grid of levels, each as r asks, whose exits match. The top left one has the start, and
// the one that is furthest from it the goal. If the examples have keys and locks, each lock's key lies in another level.
// Exit objects are pointed at the levels that they lead to. What was tried for and given up, such as a lock with no way
// round it, is among the warnings of the maps' origins.
//
// With the rule walk, the world passes playable.WalkWorld and has no traps. With platformer alone it passes
// playable.PlatformerWorld so, and is played from the top left to the bottom right: along each row, and by a drop into
// the next. The book must have one of those two, and no chase.
//
// The same model, request and options give the same world. The mapfile package's EncodeWorld writes it.
func (b *Book) Levels(ctx context.Context, model *generate.Model, r generate.Request, o LevelsOptions) (*tilemap.World, error) {
	if model == nil || *model == (generate.Model{}) {
		return nil, valid.Unmade("model", "generate.Learn or generate.ParseModel")
	}
	if b.Walk == nil && b.Platformer == nil || b.Chase != nil {
		return nil, &tilemap.InputError{Cause: "a world is proven by the rule walk or platformer", Mend: "give one of those, and no chase"}
	}
	if b.Walk == nil && cmp.Or(b.Platformer.Goal, playable.Right) != playable.Right {
		return nil, &tilemap.InputError{Cause: "a platformer's world is played towards the right", Mend: "leave the goal's edge out"}
	}
	order := levels.Order{Model: model, Columns: o.Columns, Rows: o.Rows, Name: cmp.Or(o.Name, "level"), Walk: b.Walk, Progress: o.Progress}
	r.Rules = append(b.strictRules(), r.Rules...)
	if b.Walk != nil && !o.DeadEnds && allPass(ctx, model.Examples(), inOnePiece()) {
		r.Wishes = append(slices.Clip(r.Wishes), inOnePiece())
	}
	order.Request = r
	return levels.Make(ctx, order)
}
