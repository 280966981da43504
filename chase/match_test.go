package chase_test

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

var ais = []chase.AI{chase.Auto, chase.LG, chase.Exact, chase.AlphaBeta, chase.Minimax, chase.Greedy, chase.Random, chase.TrailMax}

var drivers = []chase.Driver{
	chase.DriverBestFirst, chase.DriverDepthFirst, chase.DriverAlphaBeta,
	chase.DriverMinimax, chase.DriverBruteForce, chase.DriverHillClimbing,
}

func begin(t testing.TB, b *chase.Board, r chase.Rules) *chase.Match {
	t.Helper()
	return testkit.Must(chase.NewMatch(b, r))(t)
}

func pieces(list ...chase.Piece) []chase.Piece { return list }

func stay(_ context.Context, v *chase.View) ([]tilemap.Cell, error) { return v.Own(), nil }

func TestIllegalMovesAreRefused(t *testing.T) {
	m := begin(t, text(t, "... .#. ..."), chase.Rules{Pursuers: pieces(chase.At(0, 1)), Evaders: pieces(chase.At(2, 2))})
	for want, move := range map[string][]tilemap.Cell{
		"an obstacle": {{X: 1, Y: 1}}, "off the board": {{X: -1, Y: 1}}, "cannot go from 0,1 to 1,0": {{X: 1}}, "has 0 cells": nil,
	} {
		err := m.Play(move)
		if !errors.As(err, new(*tilemap.InputError)) || !strings.Contains(err.Error(), want) || len(m.States()) != 1 {
			t.Errorf("got %v, want an error that says %q and no change", err, want)
		}
	}
}

func TestExactPlayersTakeTheValue(t *testing.T) {
	for seed := range uint64(testkit.Sweep(30, 100)) {
		r := rng.New(seed, "exact", 0)
		b := randomBoard(t, r, 8)
		rules := chase.Rules{Pursuers: randomPieces(r, b, 1+r.Intn(2)), Evaders: randomPieces(r, b, 1)}
		s := solve(t, b, chase.SolveOptions{Pursuers: rules.Pursuers, Evaders: rules.Evaders})
		if m := play(t, b, rules, chase.Exact, chase.Exact, 60); m.Over() != s.Capture || s.Capture && m.Turns() != s.Turns {
			t.Fatalf("seed %d: the match took %d turns, and the solution is %+v", seed, m.Turns(), s)
		}
		if m := play(t, b, rules, chase.Exact, chase.TrailMax, 60); s.Capture && m.Turns() > s.Turns {
			t.Fatalf("seed %d: trailmax lasts %d turns, past the value %d", seed, m.Turns(), s.Turns)
		}
		if s.Capture && s.Turns*len(rules.Pursuers) <= 4 {
			if m := play(t, b, rules, chase.AlphaBeta, chase.AlphaBeta, 60); m.Turns() != s.Turns {
				t.Fatalf("seed %d: alpha-beta takes %d turns where the end is in sight, want %d", seed, m.Turns(), s.Turns)
			}
		}
	}
}

func TestEveryPlayerPlaysLegallyAndReplaysOpen(t *testing.T) {
	for seed := range uint64(testkit.Sweep(50, 250)) {
		r := rng.New(seed, "legal", 0)
		b := randomBoard(t, r, 6)
		rules := chase.Rules{Pursuers: randomPieces(r, b, 1+r.Intn(3)), Evaders: randomPieces(r, b, 1+r.Intn(3))}
		rules.Sight = r.Intn(4) - 1
		rules.Occlusion = r.Intn(3) == 0
		m := begin(t, b, rules)
		o := chase.PlayerOptions{Budget: 1 + int64(r.Intn(500)), Driver: drivers[r.Intn(len(drivers))], Horizon: r.Intn(5)}
		o.Paper = r.Intn(4) == 0
		pursuers := testkit.Must(chase.NewPlayer(ais[r.Intn(len(ais)-1)], o))(t)
		evaders := testkit.Must(chase.NewPlayer(ais[r.Intn(len(ais))], o))(t)
		if err := m.Run(t.Context(), pursuers, evaders, 12); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		again, err := chase.ParseReplay("r.json", m.Replay())
		if err != nil || !reflect.DeepEqual(again.States(), m.States()) || !bytes.Equal(again.Replay(), m.Replay()) {
			t.Fatalf("seed %d: the replay opens as another match: %v", seed, err)
		}
		states := m.States()
		for i, v := range m.Views(chase.Pursuers) {
			for e, maybe := range v.Opponents() {
				if c := states[i].Evaders[e]; i > 0 && c != chase.Gone && !slices.Contains(maybe, c) {
					t.Fatalf("seed %d: evader %d is at %v, where the pursuers think it cannot be", seed, e, c)
				}
			}
		}
	}
}

// versionOne is a replay as the first release wrote it.
const versionOne = `{"kind":"quarry-replay","version":1,"vertices":[10,20,30,40],"edges":[[10,20],[20,30],[30,40]],` +
	`"pursuers":[{"speed":1,"fly":false,"value":0}],"evaders":[{"speed":1,"fly":false,"value":0}],"sight":null,"occlusion":false,"states":[
{"pursuers":[[10,0]],"evaders":[[40,0]]},
{"pursuers":[[20,0]],"evaders":[[40,0]]},
{"pursuers":[[20,0]],"evaders":[[40,0]]}
]}`

func TestATamperedReplayNamesItsLine(t *testing.T) {
	for want, edit := range map[string][2]string{
		"r.json:3: pursuer 1 cannot go from 10 to 30": {`"pursuers":[[20,0]]`, `"pursuers":[[30,0]]`},
		"r.json:3: state 1 does not follow":           {`[[20,0]],"evaders":[[40,0]]`, `[[20,0]],"evaders":[[30,0]]`},
		"version 3":                                   {`"version":1`, `"version":3`},
		"does not join":                               {`[10,20]`, `[10,21]`},
	} {
		_, err := chase.ParseReplay("r.json", []byte(strings.Replace(versionOne, edit[0], edit[1], 1)))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheMoreValuableEvaderIsTakenFirst(t *testing.T) {
	prize := chase.At(10, 0)
	prize.Value = 2
	rules := chase.Rules{Pursuers: pieces(chase.At(2, 0)), Evaders: pieces(chase.At(0, 0), prize)}
	for _, ai := range ais[:len(ais)-2] {
		m := play(t, text(t, "..........."), rules, ai, chase.Greedy, 8)
		if left := m.State().Evaders; left[0] == chase.Gone || left[1] != chase.Gone {
			t.Errorf("%s leaves %v", ai, left)
		}
	}
}

func TestObstaclesBlockSightOnlyWithOcclusion(t *testing.T) {
	for occlusion, want := range map[bool]int{false: 1, true: 2} {
		rules := chase.Rules{Pursuers: pieces(chase.At(1, 0)), Evaders: pieces(chase.At(3, 0)), Sight: 3, Occlusion: occlusion}
		m := begin(t, text(t, "..#.."), rules)
		if got := m.View(chase.Pursuers).Opponents()[0]; len(got) != want {
			t.Errorf("with occlusion %t the evader may be at %v", occlusion, got)
		}
	}
}

// Whatever opens must save as the same match, and be fit to play on.
func FuzzParseReplay(f *testing.F) {
	f.Add([]byte(versionOne))
	for seed := range uint64(6) {
		c := newLiveCase(f, seed)
		m, players := c.begin(f), c.players(f)
		for move := 0; move < 6 && !m.Over(); move++ {
			testkit.Must(0, m.Step(f.Context(), players[m.ToMove()]))(f)
			c.edit(f, m, move)
		}
		f.Add(m.Replay())
		f.Add(m.Save())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := chase.ParseReplay("r.json", data)
		if err != nil {
			return
		}
		again := testkit.Must(chase.ParseReplay("r.json", m.Replay()))(t)
		if !reflect.DeepEqual(again.States(), m.States()) {
			t.Error("it changes when saved again")
		}
		both := testkit.Must(chase.NewPlayer(chase.LG, chase.PlayerOptions{Budget: 50, Memory: 1 << 16}))(t)
		if err := m.Run(t.Context(), both, both, m.Turns()+2); err != nil {
			t.Errorf("it cannot be played on: %v", err)
		}
	})
}

// A pursuer that looks everywhere must come upon an evader that never moves.
func TestASweepFindsAnEvaderThatStandsStill(t *testing.T) {
	for seed := range uint64(testkit.Sweep(42, 240)) {
		b := open(t, testkit.Grids[seed%6], 2+int(seed%7), 2+int(seed%5))
		m := testkit.Must(chase.NewMatch(b, chase.Rules{Pursuers: walkers(1), Evaders: walkers(2), Sight: chase.Blind, Seed: seed}))(t)
		if err := m.Run(t.Context(), player(t, chase.Exact), stay, 10*len(b.Cells())); err != nil || !m.Over() {
			t.Errorf("seed %d: %d captured in %d turns: %v", seed, m.Captured(), m.Turns(), err)
		}
	}
}
