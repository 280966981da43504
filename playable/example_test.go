package playable_test

import (
	"context"
	"fmt"
	"log"

	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

func drawn(text string) *tilemap.Map {
	legend := tilemap.NewLegend(map[string][]string{"#": {tilemap.Solid}, "S": {tilemap.Start}, "G": {tilemap.Goal}})
	m, err := mapfile.Options{Legend: legend}.Parse("level.txt", []byte(text))
	if err != nil {
		log.Fatal(err)
	}
	return m
}

func ExampleWalk() {
	verdict, err := playable.Walk(playable.WalkOptions{})(context.Background(), drawn("S#G\n..."))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(verdict.Playable, verdict.Path)
	// Output: true [0,0 0,1 1,1 2,1 2,0]
}

// The default jump clears a level gap of seven tiles.
func ExamplePlatformer() {
	for _, level := range []string{"S.........G\n##.......##", "S..........G\n##........##"} {
		verdict, err := playable.Platformer(playable.PlatformerOptions{})(context.Background(), drawn(level))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(verdict.Playable)
	}
	// Output:
	// true
	// false
}

// A ring of eight cells takes two pursuers, who start opposite each other.
func ExampleChase() {
	verdict, err := playable.Chase(playable.ChaseOptions{Pursuers: 2, Needed: true})(context.Background(), drawn("...\n.#.\n..."))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(verdict.Playable, verdict.Figure)
	// Output: true 2
}

// One pursuer is outrun on a ring, and wins if any of its eight cells is closed.
func ExampleExamineChase() {
	report, err := playable.ExamineChase(context.Background(), drawn("...\n.#.\n..."), playable.ChaseOptions{Pursuers: 1, Edits: 9})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Capture, len(report.Edits))
	// Output: false 8
}
