package rulebook_test

import (
	"context"
	"fmt"
	"log"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// Choose the rule that suits an example, and generate a map as quarry generate would.
func Example() {
	ctx := context.Background()
	cave, err := mapfile.Parse("cave.txt", []byte("#######\n#..#..#\n#.....#\n#..#..#\n#######\n"))
	if err != nil {
		log.Fatal(err)
	}
	book, err := rulebook.Default(ctx, cave)
	if err != nil {
		log.Fatal(err)
	}
	model, err := generate.Learn(ctx, []*tilemap.Map{cave}, generate.LearnOptions{})
	if err != nil {
		log.Fatal(err)
	}
	request := book.Order(ctx, model, generate.Request{Width: 12, Height: 8, Seed: 1}, rulebook.OrderOptions{})
	generator, err := model.Generator(ctx, request)
	if err != nil {
		log.Fatal(err)
	}
	m, err := generator.Map(ctx, 0)
	if err != nil {
		log.Fatal(err)
	}
	judgement, err := book.Judge(ctx, m)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(book.Names(), judgement.Headline())
	// Output: [walk] playable
}
