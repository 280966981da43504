package web

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// An order asks for one map of a batch.
type order struct {
	Project       project
	Width, Height int
	Rule          string
	Seed          uint64
	Weights       map[string]float64
	Map           *grid // with Free, the pins
	Free          []int // places in the map's tiles
	Index         int
}

// tableMemory keeps a chase's verdict quick.
const tableMemory = 128 << 20

// rulesOf takes nothing, or a rule's name, which a platformer's goal may follow: "platformer top".
func rulesOf(rule string) api.Rules {
	name, goal, _ := strings.Cut(rule, " ")
	if name == "" {
		return nil
	}
	r := api.Rule{Rule: name}
	r.Goal = goal
	if name == "chase" {
		r.Memory = tableMemory
	}
	return api.Rules{r}
}

func bookOf(rule string) (*rulebook.Book, error) { return rulesOf(rule).Book(api.Checking) }

// A judged is a verdict as the page shows it.
type judged struct {
	*api.CheckResult
	Words   string `json:"words"`
	Command string `json:"command"`
}

type made struct {
	Map     grid    `json:"map"`
	Verdict *judged `json:"verdict"`
	Command string  `json:"command"`
}

// rerollBudget makes a reroll that cannot be had fail soon.
const rerollBudget = 400

func (s *Server) generate(ctx context.Context, o order) (out made, err error) {
	b, err := s.bench(o.Project)
	if err != nil {
		return out, err
	}
	if min(o.Width, o.Height) < 1 || max(o.Width, o.Height) > maxSide || o.Index < 0 {
		mend := fmt.Sprintf("give sides from 1 to %d, or use the command line", maxSide)
		return out, bad(mend, "the workshop cannot make a map of %dx%d", o.Width, o.Height)
	}
	book, err := bookOf(o.Rule)
	if err != nil {
		return out, err
	}
	generator, err := s.generator(ctx, b, o)
	if err != nil {
		return out, err
	}
	m, err := generator.Map(ctx, o.Index)
	if err != nil {
		return out, err
	}
	if out.Map, err = b.gridOf(m); err != nil {
		return out, err
	}
	out.Map.Name = fmt.Sprintf("map-%04d", o.Index+1)
	out.Command = b.generateCommand(o, book, o.Index)
	if out.Command != "" && b.mayHaveBackdrops() {
		out.Command += " --whole-stacks"
	}
	out.Verdict, err = b.judge(ctx, book, m, out.Map.Name)
	return out, err
}

// generator returns the generator of the batch that an order's map belongs to. It drops from the
// order any weight whose tile is no longer in the examples.
func (s *Server) generator(ctx context.Context, b *bench, o order) (*generate.Generator, error) {
	model, err := s.model(ctx, b, generate.LearnOptions{})
	if err != nil {
		return nil, err
	}
	tiles := model.Names()
	maps.DeleteFunc(o.Weights, func(name string, _ float64) bool { return !slices.Contains(tiles, name) })
	o.Index = 0
	return s.generators.get(keyOf(o, b.stamp), func() (*generate.Generator, error) {
		r := api.GenerateRequest{Model: model, Width: o.Width, Height: o.Height, Seed: o.Seed, Weights: o.Weights, Rules: rulesOf(o.Rule)}
		r.WholeStacks = b.mayHaveBackdrops()
		if o.Map != nil {
			r.Budget = rerollBudget
			if r.Pins, r.Wildcard, err = b.pins(o); err != nil {
				return nil, err
			}
		}
		batch, err := api.Generate(ctx, r)
		if err != nil {
			return nil, err
		}
		return batch.Generator, nil
	})
}

// mayHaveBackdrops reports whether the maps could get stacks that no example has. The page could
// not show those, since it has a picture for each of the examples' stacks.
func (b *bench) mayHaveBackdrops() bool {
	return slices.ContainsFunc(b.spec.Names, stack.HasArt) && markov.SeenFromSide(b.maps)
}

// pins returns a map with the free cells marked, in a way that its format can hold.
func (b *bench) pins(o order) (m *tilemap.Map, wildcard string, err error) {
	spec := b.spec
	spec.Width = o.Map.Width
	spec.Height = o.Map.Height
	spec.Tiles = slices.Clone(o.Map.Tiles)
	spec.Origin.File = ""
	free := stack.Empty
	wildcard = b.wildcard()
	if spec.Origin.Details == nil && spec.Origin.Format != "png" {
		free = wildcard
	}
	spec.Names = slices.Clone(spec.Names)
	if i := slices.Index(spec.Names, free); i >= 0 {
		spec.Names[i] = stack.KeptEmpty
	}
	for _, i := range o.Free {
		if i >= 0 && i < len(spec.Tiles) {
			spec.Tiles[i] = tilemap.Tile(len(spec.Names))
		}
	}
	spec.Names = append(spec.Names, free)
	m, err = tilemap.New(spec)
	return m, wildcard, err
}

// keepsEmpty reports whether an order pins an empty cell, which no file of pins can say.
func (b *bench) keepsEmpty(o order) bool {
	m, _, err := b.pins(o)
	if err != nil {
		return false
	}
	kept := slices.Index(m.Names(), stack.KeptEmpty)
	return kept >= 0 && slices.Contains(m.Tiles(), tilemap.Tile(kept))
}

func (b *bench) wildcard() string {
	mark := '*'
	for slices.Contains(b.spec.Names, string(mark)) {
		mark++
	}
	return string(mark)
}

func (b *bench) judge(ctx context.Context, book *rulebook.Book, m *tilemap.Map, name string) (*judged, error) {
	if len(book.Names()) == 0 {
		return nil, nil
	}
	result, err := api.CheckBy(ctx, book, m)
	if err != nil {
		return nil, err
	}
	return &judged{result, plain(result.Describe()), command(slices.Concat([]string{"check"}, b.onMap(name), ruleFlags(book))...)}, nil
}

// A question is about one map.
type question struct {
	Project project
	Map     grid
	Rule    string
	At      tilemap.Cell
}

func (s *Server) ask(q question) (*bench, *tilemap.Map, error) {
	b, err := s.bench(q.Project)
	if err != nil {
		return nil, nil, err
	}
	q.Map.Name = ""
	m, err := b.mapOf(q.Map)
	return b, m, err
}

func (s *Server) judge(ctx context.Context, q question) (*judged, error) {
	b, m, err := s.ask(q)
	book, unknown := bookOf(q.Rule)
	if err = cmp.Or(err, unknown); err != nil {
		return nil, err
	}
	return b.judge(ctx, book, m, q.Map.Name)
}
