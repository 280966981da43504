package api

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/petri"
	"github.com/quarry-maps/quarry/internal/petri/mapnet"
	"github.com/quarry-maps/quarry/internal/words"
)

// BuildNet returns the Petri net that draws a model's maps of one size. A side of 0 is the first
// example's. Paths in the net are relative to the file that is to hold it, which may be "".
func BuildNet(ctx context.Context, model *generate.Model, width, height int, file string) (*mapnet.Net, error) {
	data, err := model.Encode("")
	if err != nil {
		return nil, err
	}
	chain, err := markov.Decode("", data)
	if err != nil {
		return nil, err
	}
	first := chain.Examples[0]
	return mapnet.Build(ctx, chain, cmp.Or(width, first.Width), cmp.Or(height, first.Height), file)
}

// A NetSize tells how large the net in a file is.
type NetSize struct {
	File        string `json:"file"`
	Places      int    `json:"places"`
	Transitions int    `json:"transitions"`
	Arcs        int    `json:"arcs"`
}

// SizeOfNet returns a net's size.
func SizeOfNet(file string, n *petri.Net) NetSize {
	return NetSize{file, len(n.Places), len(n.Transitions), n.Arcs()}
}

func (s NetSize) String() string {
	places := words.Count(s.Places, "place")
	transitions := words.Count(s.Transitions, "transition")
	return fmt.Sprintf("%s: %s, %s, %s", s.File, places, transitions, words.Count(s.Arcs, "arc"))
}

// A NetRun is how the run of a plain net ended.
type NetRun struct {
	Steps   int     `json:"steps"`
	Dead    bool    `json:"dead"`
	Marking Marking `json:"marking"`

	Held []petri.Holding `json:"-"` // the marking, in the order of the places
}

// A Marking gives tokens by the ids of their places, with nil for a place that has no bound.
type Marking map[string]*int64

// RunNet fires a net until it is dead or has taken some steps. Watch may be nil.
func RunNet(ctx context.Context, net *petri.Net, seed uint64, steps int, watch func(transition int32)) (*NetRun, error) {
	run := petri.NewRun(net)
	taken, err := run.Play(ctx, markov.Stream(seed, 0), steps, watch)
	if err != nil {
		return nil, err
	}
	held := slices.DeleteFunc(holdings(run.Marking), func(h petri.Holding) bool { return h.Tokens == 0 })
	return &NetRun{Steps: taken, Dead: run.Dead(), Marking: markingOf(net, held), Held: held}, nil
}

func holdings(tokensByPlace []int64) (list []petri.Holding) {
	for place, tokens := range tokensByPlace {
		list = append(list, petri.Holding{Place: int32(place), Tokens: tokens})
	}
	return list
}

func markingOf(net *petri.Net, held []petri.Holding) Marking {
	marking := Marking{}
	for _, h := range held {
		tokens := &h.Tokens
		if h.Tokens == petri.Unbounded {
			tokens = nil
		}
		marking[net.Places[h.Place].ID] = tokens
	}
	return marking
}

// NetReach is what a search of a net's markings found.
type NetReach struct {
	Complete     bool      `json:"complete"`
	Bounded      *bool     `json:"bounded"`
	Markings     *int      `json:"markings"`
	Bounds       Marking   `json:"bounds"`
	Dead         int       `json:"dead"`
	DeadMarkings []Marking `json:"dead_markings"`
	Unused       []string  `json:"unused"`

	Found      petri.Reach     `json:"-"` // what the fields were made from
	HeldAtMost []petri.Holding `json:"-"` // the bounds, the highest first
}

// ExploreNet searches up to some number of a net's markings.
func ExploreNet(ctx context.Context, net *petri.Net, markings int) (*NetReach, error) {
	found, err := petri.Explore(ctx, net, markings)
	if err != nil {
		return nil, err
	}
	bounds := holdings(found.Bounds)
	slices.SortStableFunc(bounds, func(a, b petri.Holding) int { return cmp.Compare(b.Tokens, a.Tokens) })
	r := &NetReach{
		Complete:     found.Complete,
		Bounds:       markingOf(net, bounds),
		Dead:         found.Dead,
		DeadMarkings: []Marking{},
		Unused:       []string{},
		Found:        found,
		HeldAtMost:   bounds,
	}
	if found.Complete || found.Infinite {
		r.Bounded = new(!found.Infinite)
	}
	if !found.Infinite {
		r.Markings = &found.Markings
	}
	for _, held := range found.SomeDead {
		r.DeadMarkings = append(r.DeadMarkings, markingOf(net, held))
	}
	for _, t := range found.Unused {
		r.Unused = append(r.Unused, net.Transitions[t].ID)
	}
	return r, nil
}
