package generate_test

import (
	"context"
	"errors"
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

func stripes() *generate.Model {
	example, err := mapfile.Parse("stripes.txt", []byte("abcabc\nabcabc\n"))
	if err != nil {
		log.Fatal(err)
	}
	model, err := generate.Learn(context.Background(), []*tilemap.Map{example}, generate.LearnOptions{})
	if err != nil {
		log.Fatal(err)
	}
	return model
}

// Pins keep some cells. Here one settles the rest, since the example has only one pattern.
func ExampleModel_Generator() {
	pins, err := mapfile.Parse("pins.txt", []byte("*a**\n****\n"))
	if err != nil {
		log.Fatal(err)
	}
	generator, err := stripes().Generator(context.Background(), generate.Request{Pins: pins})
	if err != nil {
		log.Fatal(err)
	}
	m, err := generator.Map(context.Background(), 0)
	if err != nil {
		log.Fatal(err)
	}
	text, _ := mapfile.Encode("map.txt", m)
	fmt.Print(string(text))
	// Output:
	// cabc
	// cabc
}

// Any function can be a rule. The error's type tells a proven no from a spent budget.
func ExampleModel_Generate() {
	endsInB := func(_ context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		return tilemap.Verdict{Playable: m.At(tilemap.Cell{X: m.Width() - 1}) == "b"}, nil
	}
	m, err := stripes().Generate(context.Background(), generate.Request{Rules: []tilemap.Rule{endsInB}})
	switch {
	case errors.As(err, new(*tilemap.ImpossibleError)):
		fmt.Println("there is no such map")
	case errors.As(err, new(*tilemap.LimitError)):
		fmt.Println("none was found in time")
	case err != nil:
		log.Fatal(err)
	default:
		fmt.Println("it starts with", m.At(tilemap.Cell{}))
	}
	// Output: it starts with c
}

// Learn once, and ship the model with the game.
func ExampleParseModel() {
	data, err := stripes().Encode("stripes.model")
	if err != nil {
		log.Fatal(err)
	}
	model, err := generate.ParseModel("stripes.model", data)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Names())
	// Output: [a b c]
}

func ExampleModel_Explain() {
	model := stripes()
	why, err := model.Explain(model.Examples()[0], tilemap.Cell{X: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the likeliest is", why.Rivals[0].Tile)
	// Output: the likeliest is b
}
