package generate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// Learn from one small dungeon, and draw a larger one whose rooms all connect.
func Example() {
	ctx := context.Background()
	example, err := mapfile.Parse("cellar.txt", []byte(`
############
#...####...#
#..........#
#...####...#
##.######.##
##.######.##
#...####...#
#...####...#
############`))
	if err != nil {
		log.Fatal(err)
	}
	model, err := generate.Learn(ctx, []*tilemap.Map{example}, generate.LearnOptions{Symmetry: generate.SymmetryAll})
	if err != nil {
		log.Fatal(err)
	}
	walk := playable.Walk(playable.WalkOptions{})
	m, err := model.Generate(ctx, generate.Request{Width: 40, Height: 20, Seed: 1, Rules: []tilemap.Rule{walk}})
	if err != nil {
		log.Fatal(err)
	}
	verdict, _ := walk(ctx, m)
	fmt.Println(m.Width(), m.Height(), verdict.Playable)
	// Output: 40 20 true
}
