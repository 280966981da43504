package chase_test

import (
	"reflect"
	"testing"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestAnEarlierMatchIsWhatTheMatchWas(t *testing.T) {
	board := testkit.Must(chase.NewBoard(testkit.Open(t, tilemap.HexOddR, 9, 7)))(t)
	rules := chase.Rules{Pursuers: []chase.Piece{{Cone: 90}, {Cone: 120}}, Evaders: make([]chase.Piece, 3), Sight: 3, Seed: 4}
	m := testkit.Must(chase.NewMatch(board, rules))(t)
	player := testkit.Must(chase.NewPlayer(chase.Greedy, chase.PlayerOptions{}))(t)
	look := func(m *chase.Match) []any {
		seen := m.AppendSeen(nil, chase.Pursuers, 0)
		return []any{m.State(), m.Turns(), m.ToMove(), m.Captured(), m.View(chase.Pursuers).Opponents(), seen}
	}
	was := [][]any{look(m)}
	for len(was) < 60 && !m.Over() {
		testkit.Must(0, m.Step(t.Context(), player))(t)
		was = append(was, look(m))
	}
	for state, want := range was {
		then := m.Earlier(state)
		if got := look(then); !reflect.DeepEqual(got, want) {
			t.Fatalf("state %d is %v, and was %v", state, got, want)
		}
		if !then.Over() {
			testkit.Must(0, then.Step(t.Context(), player))(t)
			testkit.Must(chase.ParseReplay("", then.Replay()))(t)
		}
	}
	if !reflect.DeepEqual(look(m), was[len(was)-1]) {
		t.Error("playing a copy has changed the match")
	}
}
