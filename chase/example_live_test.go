package chase_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// vault returns a match in two rooms with a shut door at 4,1, and the guard's player.
func vault() (*chase.Match, chase.Player) {
	rooms, err := mapfile.Parse("vault.txt", []byte("....#....\n....#....\n....#....\n"))
	if err != nil {
		log.Fatal(err)
	}
	board, err := chase.NewBoard(rooms)
	if err != nil {
		log.Fatal(err)
	}
	match, err := chase.NewMatch(board, chase.Rules{
		Pursuers:  []chase.Piece{chase.At(0, 1)},
		Evaders:   []chase.Piece{chase.At(8, 0)},
		Sight:     2,
		Occlusion: true,
	})
	if err != nil {
		log.Fatal(err)
	}
	guard, err := chase.NewPlayer(chase.LG, chase.PlayerOptions{})
	if err != nil {
		log.Fatal(err)
	}
	return match, guard
}

// A door opens with a creak, and the guard goes to look.
func ExampleMatch_Edit() {
	match, guard := vault()
	door := tilemap.Cell{X: 4, Y: 1}
	if err := match.Edit(chase.OpenCells(door), chase.Noise(chase.Pursuers, door, 6)); err != nil {
		log.Fatal(err)
	}
	if err := match.Advance(context.Background(), guard); err != nil {
		log.Fatal(err)
	}
	status := match.Status(chase.Pursuers, 0)
	fmt.Println(status.At, status.Intent, match.AppendPath(nil, chase.Pursuers, 0))
	// Output: 1,1 search [2,1 3,1 4,1]
}

// A game gives the guards half a millisecond in each frame.
func ExampleMatch_Think() {
	match, guard := vault()
	thought := match.Think(context.Background(), guard)
	for done := false; !done; {
		var err error
		done, err = thought.Continue(500 * time.Microsecond)
		if err != nil {
			log.Fatal(err)
		}
		// Draw the frame here.
	}
	fmt.Println(match.ToMove())
	// Output: evaders
}
