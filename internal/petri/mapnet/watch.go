package mapnet

import (
	"context"

	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/petri"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Firing is one cell being filled.
type Firing struct {
	Cell   tilemap.Cell   `json:"cell"`
	Reads  []tilemap.Cell `json:"reads"`
	Rivals []Rival        `json:"rivals"` // the transitions that were enabled
	Tile   string         `json:"tile"`
}

// A Rival is an enabled transition.
type Rival struct {
	Tile   string `json:"tile"`
	Weight uint64 `json:"weight"`
}

// Watch returns the firings by which a net, as it was built, draws its first map.
func (n *Net) Watch(ctx context.Context, seed uint64) (firings []Firing, err error) {
	run := petri.NewRun(n.Net)
	_, err = run.Play(ctx, markov.Stream(seed, 0), petri.MaxSteps, func(chosen int32) {
		cell, s, _ := n.stepOf(chosen)
		if cell < 0 {
			return
		}
		f := Firing{Cell: n.Cells[cell], Reads: []tilemap.Cell{}, Tile: n.Spec.Names[s.tile]}
		for _, r := range s.reads {
			f.Reads = append(f.Reads, n.Cells[r.cell])
		}
		for _, t := range run.Enabled(nil) {
			_, rival, _ := n.stepOf(t)
			f.Rivals = append(f.Rivals, Rival{n.Spec.Names[rival.tile], n.Transitions[t].Weight})
		}
		firings = append(firings, f)
	})
	return firings, err
}
