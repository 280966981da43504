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
