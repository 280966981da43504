package chase_test

import (
	"context"
	"testing"
	"time"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestAPanicInAThoughtReachesTheCaller(t *testing.T) {
	board := testkit.Must(chase.NewBoard(testkit.Text(t, "", ".....")))(t)
	rules := chase.Rules{Pursuers: []chase.Piece{chase.At(0, 0)}, Evaders: []chase.Piece{chase.At(4, 0)}}
	match := testkit.Must(chase.NewMatch(board, rules))(t)
	thought := match.Think(t.Context(), func(context.Context, *chase.View) ([]tilemap.Cell, error) { panic("a bug") })
	defer func() {
		if cause := recover(); cause != "a bug" {
			t.Errorf("the caller recovers %v", cause)
		}
	}()
	_, _ = thought.Continue(time.Minute)
}
