package web

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/api"
)

// A chunkOrder asks for one chunk of an endless world. A side of 0 takes the usual size.
type chunkOrder struct {
	Project       project
	Width, Height int
	Rule          string
	Seed          uint64
	Weights       map[string]float64
	At            [2]int32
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
	r, err := g.request(ctx, b, order{Width: o.Width, Height: o.Height, Rule: o.Rule, Seed: o.Seed, Weights: o.Weights})
	if err != nil {
		return out, err
	}
	world, err := g.worlds.get(keyOf(b.modelKey(), r), func() (*api.Endless, error) {
		return api.NewEndless(ctx, api.EndlessRequest{
			Model: r.Model, Width: r.Width, Height: r.Height, Seed: r.Seed, Rules: r.Rules, Weights: r.Weights, WholeStacks: r.WholeStacks,
		})
	})
	if err != nil {
		return out, err
	}
	made, err := world.Chunk(ctx, o.At[0], o.At[1])
	if err != nil {
		return out, err
	}
	book, _ := bookOf(o.Rule) // the world has been made by it
	size := []string{"--size", fmt.Sprintf("%dx%d", world.Width, world.Height)}
	output := []string{"--chunk", fmt.Sprintf("%d,%d", made.X, made.Y), "--out", "maps"}
	out.Command = command(slices.Concat([]string{"generate"}, b.source(), size, requestFlags(r, book), output)...)
	out.Strip = world.Strip
	out.Map, err = b.gridOf(made.Map)
	out.Map.Name = fmt.Sprintf("chunk_%d_%d", made.X, made.Y)
	return out, err
}
