package api_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestAMatchFromJSONIsTheLibrarysMatch(t *testing.T) {
	board := testkit.Must(chase.NewBoard(testkit.Open(t, tilemap.HexOddR, 12, 9)))(t)
	request := api.MatchRequest{Board: board}
	var edits api.EditRequest
	testkit.Must(0, json.Unmarshal([]byte(`{"pursuer": [{"start": [0,0], "cone": 120}], "pursuers": 2, "evader": [{"start": [11,8]}],
		"sight": 2, "exclusive": true, "hiding": [{"at": [5,5]}], "costs": [{"at": [1,1], "cost": 3}],
		"pursuer_ai": "LG", "evader_ai": "trailmax", "difficulty": 2, "seed": 7}`), &request))(t)
	testkit.Must(0, json.Unmarshal([]byte(`{"edits": [{"edit": "noise", "side": "pursuers", "at": [3,3], "distance": 9}]}`), &edits))(t)
	got := testkit.Must(api.NewMatch(request))(t)
	testkit.Must(0, got.Apply(edits))(t)
	for played := false; !played; {
		played = testkit.Must(got.ThinkFor(api.ThinkRequest{Microseconds: 100}))(t)
	}
	got = testkit.Must(api.LoadMatch("", got.Saved(api.SaveRequest{History: true}), request.Players))(t)
	testkit.Must(0, got.PlayTo(t.Context(), 3))(t)

	want := testkit.Must(chase.NewMatch(board, chase.Rules{
		Pursuers:  []chase.Piece{{Start: &tilemap.Cell{}, Cone: 120}, {}},
		Evaders:   []chase.Piece{chase.At(11, 8)},
		Sight:     2,
		Exclusive: true,
		Hiding:    []tilemap.Cell{{X: 5, Y: 5}},
		Costs:     map[tilemap.Cell]int{{X: 1, Y: 1}: 3},
		Seed:      7,
	}))(t)
	testkit.Must(0, want.Edit(chase.Noise(chase.Pursuers, tilemap.Cell{X: 3, Y: 3}, 9)))(t)
	guards := testkit.Must(chase.NewPlayer(chase.LG, chase.PlayerOptions{Seed: 7, Difficulty: 2}))(t)
	thief := testkit.Must(chase.NewPlayer(chase.TrailMax, chase.PlayerOptions{Seed: 7}))(t)
	testkit.Must(0, want.Run(t.Context(), guards, thief, 3))(t)
	if !bytes.Equal(got.Replay(), want.Replay()) {
		t.Errorf("the api plays\n%s\nand the library\n%s", got.Replay(), want.Replay())
	}
}

func TestASidesViewLeavesOutAHiddenOpponent(t *testing.T) {
	sight := 1
	m := testkit.Must(api.NewMatch(api.MatchRequest{
		Board:   testkit.Must(chase.NewBoard(testkit.Open(t, tilemap.Square4, 4, 1)))(t),
		Pursuer: []chase.Piece{chase.At(0, 0)},
		Evader:  []chase.Piece{chase.At(3, 0)},
		Sight:   &sight,
	}))(t)
	view := testkit.Must(m.SideView(api.ViewRequest{Maybe: true}))(t)
	got := testkit.Must(json.Marshal(view.Opponents))(t)
	if want := `[{"at":null,"gone":false,"maybe":[[2,0],[3,0]]}]`; string(got) != want {
		t.Errorf("the opponents are %s, want %s", got, want)
	}
}
