package chase_test

import (
	"context"
	"fmt"
	"log"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

func pillar() *chase.Board {
	room, err := mapfile.Parse("pillar.txt", []byte("...\n.#.\n...\n"))
	if err != nil {
		log.Fatal(err)
	}
	b, err := chase.NewBoard(room)
	if err != nil {
		log.Fatal(err)
	}
	return b
}

// One guard can never catch a thief who has a pillar to run round.
func ExampleSolve() {
	for guards := 1; guards <= 2; guards++ {
		s, err := chase.Solve(context.Background(), pillar(), chase.SolveOptions{Pursuers: make([]chase.Piece, guards)})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("guards: %d, caught: %t\n", guards, s.Capture)
	}
	// Output:
	// guards: 1, caught: false
	// guards: 2, caught: true
}

// A program keeps its own loop, and may bring its own player.
func ExampleMatch() {
	m, err := chase.NewMatch(pillar(), chase.Rules{
		Pursuers: []chase.Piece{chase.At(0, 0), chase.At(1, 0)},
		Evaders:  []chase.Piece{chase.At(2, 2)},
	})
	if err != nil {
		log.Fatal(err)
	}
	guards, err := chase.NewPlayer(chase.Auto, chase.PlayerOptions{})
	if err != nil {
		log.Fatal(err)
	}
	asleep := func(_ context.Context, v *chase.View) ([]tilemap.Cell, error) { return v.Own(), nil }
	for !m.Over() {
		if err := m.Step(context.Background(), []chase.Player{guards, asleep}[m.ToMove()]); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("caught in", m.Turns(), "turns")
	// Output: caught in 3 turns
}

// The Petersen graph is the smallest that needs three pursuers.
func ExampleParseGraph() {
	petersen, err := chase.ParseGraph("petersen", "IheA@GUAo")
	if err != nil {
		log.Fatal(err)
	}
	s, err := chase.Solve(context.Background(), petersen, chase.SolveOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Pursuers)
	// Output: 3
}

// A table answers for any position at once.
func ExampleNewTable() {
	path, err := chase.NewGraph(4, [][2]int{{0, 1}, {1, 2}, {2, 3}})
	if err != nil {
		log.Fatal(err)
	}
	table, err := chase.NewTable(context.Background(), path, chase.SolveOptions{Pursuers: make([]chase.Piece, 1)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Value([]tilemap.Cell{{X: 0}}, tilemap.Cell{X: 2}))
	// Output: 3 true <nil>
}

func ExampleParseReplay() {
	m, err := chase.NewMatch(pillar(), chase.Rules{Pursuers: []chase.Piece{chase.At(0, 0)}, Evaders: []chase.Piece{chase.At(2, 2)}})
	if err == nil {
		err = m.Play([]tilemap.Cell{{X: 1}})
	}
	if err == nil {
		m, err = chase.ParseReplay("saved.json", m.Replay())
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.State().Pursuers, m.ToMove())
	// Output: [1,0] evaders
}

// Two guards on one cell go round the pillar in opposite ways.
func ExampleExplain() {
	m, err := chase.NewMatch(pillar(), chase.Rules{
		Pursuers: []chase.Piece{chase.At(0, 0), chase.At(0, 0)},
		Evaders:  []chase.Piece{chase.At(2, 2)},
	})
	if err != nil {
		log.Fatal(err)
	}
	why, err := chase.Explain(context.Background(), m.View(chase.Pursuers), chase.ExplainOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("they part:", why.Move[0] != why.Move[1])
	// Output: they part: true
}
