package playable_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// noWallOnTop is a game's own judge.
type noWallOnTop struct{}

func (noWallOnTop) Judge(_ context.Context, m *tilemap.Map) (tilemap.Answer, error) {
	a := tilemap.Answer{Playable: true}
	for _, c := range m.Find(tilemap.Solid) {
		if c.Y == 0 {
			a.Playable = false
			a.Cause = "a wall hides the score board"
			a.Cells = append(a.Cells, c)
		}
	}
	return a, nil
}

func ExampleByJudge() {
	m, err := mapfile.Parse("room.txt", []byte(".#.\n#..\n"))
	if err != nil {
		log.Fatal(err)
	}
	v, err := playable.ByJudge(noWallOnTop{})(context.Background(), m)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(v.Playable, v.Problems[0].Cause, v.Problems[0].Cells)
	// Output: false a wall hides the score board [1,0]
}

// scoring always says no, with one score.
type scoring float64

func (s scoring) Judge(context.Context, *tilemap.Map) (tilemap.Answer, error) {
	return tilemap.Answer{Score: new(float64(s))}, nil
}

func TestABetterScoreIsASmallerShortfall(t *testing.T) {
	m := testkit.Text(t, "", "#.")
	worse := testkit.Must(playable.ByJudge(noWallOnTop{})(t.Context(), m))(t).Shortfall
	for _, score := range []scoring{-1e300, -999_999, -1, 0, 0.001, 0.5, 999_999, 1e300} {
		v := testkit.Must(playable.ByJudge(score)(t.Context(), m))(t)
		if v.Shortfall >= worse || v.Shortfall < 1 || !v.Problems[0].Steer {
			t.Errorf("the score %v gives %+v, after the shortfall %d", score, v, worse)
		}
		worse = v.Shortfall
	}
	if _, err := playable.ByJudge(scoring(math.NaN()))(t.Context(), m); err == nil {
		t.Error("NaN was taken as a score")
	}
}
