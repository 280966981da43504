package web

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/petri/mapnet"
)

type explained struct {
	*generate.Explanation
	Command string `json:"command"`
}

func (s *Server) explain(ctx context.Context, q question) (e explained, err error) {
	b, m, err := s.ask(q)
	if err != nil {
		return e, err
	}
	model, err := s.model(ctx, b, generate.LearnOptions{})
	if err != nil {
		return e, err
	}
	weights := knownWeights(model, q.Weights)
	e.Explanation, err = api.ExplainTile(api.ExplainTileRequest{Model: model, Map: m, At: q.At, Weights: weights})
	flags := append([]string{"--at", q.At.String()}, weightFlags(weights)...)
	e.Command = command(slices.Concat([]string{"explain", "tile"}, b.source(b.fileOf(q.Map.Name)), flags)...)
	return e, err
}

// A netRun is a small map being filled by its Petri net.
type netRun struct {
	Width   int             `json:"width"`
	Height  int             `json:"height"`
	Firings []mapnet.Firing `json:"firings"`
	Command string          `json:"command"`
}

func (s *Server) net(ctx context.Context, o order) (run netRun, err error) {
	b, err := s.bench(o.Project)
	if err != nil {
		return run, err
	}
	chain, err := markov.Learn(ctx, b.maps, markov.AsDrawn, true)
	if err != nil {
		return run, err
	}
	run.Width = 8
	run.Height = 6
	run.Firings = mapnet.Trace(chain, run.Width, run.Height, o.Seed)
	source := []string{paperModel}
	if b.onDisk() {
		source = append(b.source(), "--context", "paper")
	}
	source = append(source, "--size", fmt.Sprintf("%dx%d", run.Width, run.Height))
	seed := []string{"--seed", fmt.Sprint(o.Seed)}
	if len(chain.Names) > mostNetTiles {
		run.Command = command(slices.Concat([]string{"generate"}, source, seed, []string{"--raw", "--out", "maps"})...)
		return run, nil
	}
	export := command(slices.Concat([]string{"net", "export"}, source, []string{"--out", "net.pnml"})...)
	run.Command = export + " && " + command(slices.Concat([]string{"net", "run", "net.pnml"}, seed, []string{"--trace"})...)
	return run, nil
}

// mostNetTiles is how many tiles a net may have for the command to write it out. It has a transition for each
// cell and each three tiles. With more, the command draws the same map by the chain.
const mostNetTiles = 32
