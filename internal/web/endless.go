package web

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
)

// A worldOrder asks for an endless world. A side of 0 takes the usual size.
type worldOrder struct {
	Project       project
	Width, Height int
	Rule          string
	Seed          uint64
	Weights       map[string]float64
}

// A chunkOrder asks for one of its chunks.
type chunkOrder struct {
	worldOrder
	At [2]int32
}

type chunk struct {
	Map     grid   `json:"map"`
	Strip   string `json:"strip"` // as in [api.Endless]
	Command string `json:"command"`
}

const maxChunkSide = 128

func (g *games) chunk(ctx context.Context, o chunkOrder) (out chunk, err error) {
	b, err := g.bench(o.Project)
	if err != nil {
		return out, err
	}
	if max(o.Width, o.Height) > maxChunkSide {
		return out, bad(fmt.Sprint("give sides up to ", maxChunkSide), "the workshop cannot show chunks of %dx%d", o.Width, o.Height)
	}
	model, err := g.model(ctx, b, generate.LearnOptions{})
	if err != nil {
		return out, err
	}
	tiles := model.Names()
	maps.DeleteFunc(o.Weights, func(name string, _ float64) bool { return !slices.Contains(tiles, name) })
	r := api.EndlessRequest{Model: model, Width: o.Width, Height: o.Height, Seed: o.Seed, Rules: rulesOf(o.Rule), Weights: o.Weights}
	r.WholeStacks = b.mayHaveBackdrops()
	world, err := g.worlds.get(keyOf(o.worldOrder, b.stamp), func() (*api.Endless, error) { return api.NewEndless(ctx, r) })
	if err != nil {
		return out, err
	}
	made, err := world.Chunk(ctx, o.At[0], o.At[1])
	if err != nil {
		return out, err
	}
	out = chunk{Strip: world.Strip, Command: b.chunkCommand(o, world)}
	out.Map, err = b.gridOf(made.Map)
	out.Map.Name = fmt.Sprintf("chunk_%d_%d", made.X, made.Y)
	return out, err
}

func (b *bench) chunkCommand(o chunkOrder, world *api.Endless) string {
	book, _ := bookOf(o.Rule) // the world has been made by it
	words := append([]string{"generate"}, b.source()...)
	words = append(words, "--size", fmt.Sprintf("%dx%d", world.Width, world.Height), "--seed", fmt.Sprint(o.Seed))
	words = append(words, ruleFlags(book)...)
	for _, name := range slices.Sorted(maps.Keys(o.Weights)) {
		words = append(words, "--weight", fmt.Sprint(name, "=", o.Weights[name]))
	}
	if b.mayHaveBackdrops() {
		words = append(words, "--whole-stacks")
	}
	return command(append(words, "--chunk", fmt.Sprintf("%d,%d", o.At[0], o.At[1]), "--out", "maps")...)
}
