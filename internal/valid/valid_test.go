package valid_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

func errorOf[T any](_ T, err error) error { return err }

func TestNilZeroAndSpoiltValuesAreBadInput(t *testing.T) {
	ctx, good, spoilt := t.Context(), testkit.Open(t, tilemap.Square4, 3, 3), testkit.Open(t, tilemap.Square4, 3, 3)
	spoilt.Tiles()[4] = 77
	model := testkit.Must(generate.Learn(ctx, []*tilemap.Map{good}, generate.LearnOptions{}))(t)
	player := testkit.Must(chase.NewPlayer(chase.LG, chase.PlayerOptions{}))(t)
	rules := chase.Rules{Pursuers: make([]chase.Piece, 1), Evaders: make([]chase.Piece, 1)}
	match := testkit.Must(chase.NewMatch(testkit.Must(chase.NewBoard(good))(t), rules))(t)
	_, _, noTable := new(chase.Table).Value(nil, tilemap.Cell{})
	calls := map[string][]error{
		"player":    {match.Step(ctx, nil), match.Run(ctx, nil, nil, 1)},
		"table":     {noTable},
		"generator": {errorOf(new(generate.Generator).Map(ctx, 0))},
		"pins":      {errorOf(model.Generate(ctx, generate.Request{Pins: spoilt}))},
		"edge":      {errorOf(playable.Onward("up")(ctx, good))},
	}
	for i, m := range []*tilemap.Map{nil, {}, spoilt} {
		calls[fmt.Sprint("map ", i)] = []error{
			errorOf(mapfile.Encode("a.txt", m)),
			errorOf(generate.Learn(ctx, []*tilemap.Map{good, m}, generate.LearnOptions{})),
			errorOf(model.Explain(m, tilemap.Cell{})),
			errorOf(playable.Walk(playable.WalkOptions{})(ctx, m)),
			errorOf(playable.Platformer(playable.PlatformerOptions{})(ctx, m)),
			errorOf(playable.Onward("")(ctx, m)),
			errorOf(playable.Chase(playable.ChaseOptions{})(ctx, m)),
			errorOf(playable.ExamineChase(ctx, m, playable.ChaseOptions{})),
			errorOf(chase.NewBoard(m)),
		}
	}
	for i, m := range []*generate.Model{nil, {}} {
		calls[fmt.Sprint("model ", i)] = []error{
			errorOf(m.Generate(ctx, generate.Request{})), errorOf(m.Encode("a")), errorOf(m.Explain(good, tilemap.Cell{})),
		}
	}
	for i, m := range []*chase.Match{nil, {}} {
		calls[fmt.Sprint("match ", i)] = []error{m.Play(nil), m.Step(ctx, player), m.Run(ctx, player, player, 1)}
	}
	for i, v := range []*chase.View{nil, {}} {
		calls[fmt.Sprint("view ", i)] = []error{errorOf(player(ctx, v)), errorOf(chase.Explain(ctx, v, chase.ExplainOptions{}))}
	}
	for name, errs := range calls {
		for i, err := range errs {
			if !errors.As(err, new(*tilemap.InputError)) {
				t.Errorf("%s, call %d: got %v, want bad input", name, i, err)
			}
		}
	}
}
