package web

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/generate"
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
	if err == nil {
		e.Explanation, err = model.Explain(m, q.At)
	}
	e.Command = command(slices.Concat([]string{"explain", "tile"}, b.source(b.fileOf(q.Map.Name)), []string{"--at", q.At.String()})...)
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
	run.Width, run.Height = 8, 6
	if len(chain.Names) > 32 {
		run.Width, run.Height = 4, 3
	}
	n, err := mapnet.Build(ctx, chain, run.Width, run.Height, "")
	if err != nil {
		return run, err
	}
	source := []string{paperModel}
	if b.onDisk() {
		source = append(b.source(), "--context", "paper")
	}
	output := []string{"--size", fmt.Sprintf("%dx%d", run.Width, run.Height), "--out", "net.pnml"}
	export := command(slices.Concat([]string{"net", "export"}, source, output)...)
	run.Command = export + " && " + command("net", "run", "net.pnml", "--seed", fmt.Sprint(o.Seed), "--trace")
	run.Firings, err = n.Watch(ctx, o.Seed)
	return run, err
}
