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

// heist plays a thief who stands still against three guards, until the match is over.
func heist(ctx context.Context, board *chase.Board, bushes, doors []tilemap.Cell, seed uint64) error {
	guard := chase.Piece{Sight: 5, Cone: 120} // with no start, it is placed at random
	match, err := chase.NewMatch(board, chase.Rules{
		Pursuers:  []chase.Piece{guard, guard, guard},
		Evaders:   []chase.Piece{chase.At(3, 2)},
		Hiding:    bushes,
		Exits:     doors,
		Occlusion: true,
		Exclusive: true,
		Seed:      seed,
	})
	if err != nil {
		return err
	}
	guards, err := chase.NewPlayer(chase.LG, chase.PlayerOptions{Seed: seed, Difficulty: 3})
	for err == nil && !match.Over() {
		if match.ToMove() == chase.Pursuers {
			err = match.Advance(ctx, guards)
		} else {
			err = match.Play([]tilemap.Cell{{X: 3, Y: 2}})
		}
	}
	fmt.Println("captured:", match.Captured())
	return err
}

// Guards with cones of sight search a yard until they find a thief.
func ExampleNewMatch() {
	yard, err := mapfile.Parse("yard.txt", []byte("........\n.##..#..\n........\n..#..##.\n........\n"))
	if err != nil {
		log.Fatal(err)
	}
	board, err := chase.NewBoard(yard)
	if err != nil {
		log.Fatal(err)
	}
	if err := heist(context.Background(), board, []tilemap.Cell{{X: 3, Y: 2}}, nil, 1); err != nil {
		log.Fatal(err)
	}
	// Output: captured: 1
}

// A thief in the dark is not seen, however near.
func ExampleRules_sees() {
	lit := map[tilemap.Cell]bool{{X: 0, Y: 0}: true, {X: 1, Y: 0}: true}
	myLineOfSight := func(from, to tilemap.Cell) bool { return from.X == to.X || from.Y == to.Y }
	match, err := chase.NewMatch(pillar(), chase.Rules{
		Pursuers: []chase.Piece{chase.At(0, 0)},
		Evaders:  []chase.Piece{chase.At(2, 0)},
		Sight:    4,

		Sees: func(_ chase.Side, _ int, from, to tilemap.Cell) bool { return lit[to] && myLineOfSight(from, to) },
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("seen:", match.Status(chase.Evaders, 0).Seen)
	// Output: seen: false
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
