package testkit

import (
	"bytes"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// RandomDuel returns a small game of one or two pursuers and one evader, under any of the
// rules. It also returns a start at which the evader is free: the pursuers' cells and then its own.
func RandomDuel(t testing.TB, r *rng.Stream, side int) (*game.Game, []int32) {
	t.Helper()
	for {
		k := 1 + r.Intn(2)
		g := RandomGame(t, r, k, side)
		rules := game.Rules{
			Exits:     RandomCells(r, g, max(0, r.Intn(6)-3)),
			Exclusive: r.Intn(3) == 0,
			Lazy:      r.Intn(4) == 0,
			Radius:    r.Intn(5) / 4,
		}
		g = Must(g.WithRules(rules))(t)
		at := RandomCells(r, g, k+1)
		if !g.Caught(at[:k], at[k]) && (k == 1 || at[0] != at[1] || !g.Exclusive) {
			return g, at
		}
	}
}

// An Oracle answers questions about a small duel straight from the rules. It takes up to three pursuers.
type Oracle struct {
	game  *game.Game
	known map[[5]int32]bool
}

// NewOracle returns the oracle of a duel.
func NewOracle(g *game.Game) *Oracle { return &Oracle{game: g, known: map[[5]int32]bool{}} }

// Captures reports whether the pursuers, who are to move, force a capture within some turns.
func (o *Oracle) Captures(at []int32, turns int) bool {
	evader := at[len(at)-1]
	if game.Gone(evader) || turns == 0 {
		return evader == game.Captured
	}
	key := [5]int32{int32(turns)}
	copy(key[1:], at)
	won, known := o.known[key]
	if !known {
		won = slices.ContainsFunc(o.Moves(game.Pursuers, at), func(next []int32) bool { return o.CapturesAfter(next, turns-1) })
		o.known[key] = won
	}
	return won
}

// CapturesAfter is Captures with the evader to move.
func (o *Oracle) CapturesAfter(at []int32, turns int) bool {
	if at[len(at)-1] == game.Captured {
		return true
	}
	return !slices.ContainsFunc(o.Moves(game.Evaders, at), func(next []int32) bool { return !o.Captures(next, turns) })
}

// Moves returns the positions that a side's moves lead to.
func (o *Oracle) Moves(s game.Side, at []int32) (positions [][]int32) {
	k := len(at) - 1
	o.game.EachLegalMove(s, game.Position{at[:k], at[k:]}, func(to []int32) bool {
		next := slices.Clone(at)
		copy(next[k*int(s):], to)
		o.game.Resolve(s, next[:k], next[k:])
		positions = append(positions, next)
		return true
	})
	return positions
}

// Rooms returns a square map of rooms, with a wall at every so many cells. Four walls in five have a doorway.
func Rooms(t testing.TB, seed uint64, side, pitch int) *tilemap.Map {
	t.Helper()
	r := rng.New(seed, "rooms", 0)
	rows := make([][]byte, side)
	for y := range rows {
		rows[y] = bytes.Repeat([]byte("."), side)
		for x := range rows[y] {
			if x%pitch == 0 || y%pitch == 0 {
				rows[y][x] = '#'
			}
		}
	}
	for wall := pitch; wall < side-1; wall += pitch {
		for corner := 0; corner < side; corner += pitch {
			if y := corner + 1 + r.Intn(pitch-1); y < side && r.Intn(5) > 0 {
				rows[y][wall] = '.'
			}
			if x := corner + 1 + r.Intn(pitch-1); x < side && r.Intn(5) > 0 {
				rows[wall][x] = '.'
			}
		}
	}
	return Must(mapfile.Parse("rooms.txt", bytes.Join(rows, []byte("\n"))))(t)
}
