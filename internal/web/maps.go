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
	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/playable"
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

// bookOf takes nothing, or a rule's name, which a platformer's goal may follow: "platformer top".
func bookOf(rule string) (*rulebook.Book, error) {
	name, goal, _ := strings.Cut(rule, " ")
	if name == "" {
		return new(rulebook.Book), nil
	}
	r := api.Rule{Rule: name}
	r.Goal = goal
	if name == "chase" {
		r.Memory = tableMemory
	}
	return api.Rules{r}.Book(api.Checking)
}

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
	book, unknown := bookOf(o.Rule)
	if err = cmp.Or(err, unknown); err != nil {
		return out, err
	} else if min(o.Width, o.Height) < 1 || max(o.Width, o.Height) > maxSide || o.Index < 0 {
		return out, bad(fmt.Sprintf("give sides from 1 to %d, or use the command line", maxSide), "the workshop cannot make a map of %dx%d", o.Width, o.Height)
	}
	model, err := s.model(ctx, b, generate.LearnOptions{})
	if err != nil {
		return out, err
	}
	tiles := model.Names() // a weight may have outlasted its tile
	maps.DeleteFunc(o.Weights, func(name string, _ float64) bool { return !slices.Contains(tiles, name) })
	index := o.Index
	o.Index = 0
	generator, err := s.generators.get(keyOf(o, b.stamp), func() (_ *generate.Generator, err error) {
		r := generate.Request{Width: o.Width, Height: o.Height, Seed: o.Seed, Weights: o.Weights}
		if o.Map != nil {
			r.Pins, r.Wildcard, err = b.pins(o)
			r.Budget = rerollBudget
		}
		if err != nil {
			return nil, err
		}
		return model.Generator(ctx, book.Order(ctx, model, r, rulebook.OrderOptions{}))
	})
	var m *tilemap.Map
	if err == nil {
		m, err = generator.Map(ctx, index)
	}
	if err == nil {
		out.Map, err = b.gridOf(m)
	}
	if err != nil {
		return out, err
	}
	out.Map.Name, out.Command = fmt.Sprintf("map-%04d", index+1), b.generateCommand(o, book, index)
	out.Verdict, err = b.judge(ctx, book, m, out.Map.Name)
	return out, err
}

// pins returns a map with the free cells marked, in a way that its format can hold.
func (b *bench) pins(o order) (m *tilemap.Map, wildcard string, err error) {
	spec := b.spec
	spec.Width, spec.Height, spec.Tiles, spec.Origin.File = o.Map.Width, o.Map.Height, slices.Clone(o.Map.Tiles), ""
	free := stack.Empty
	if wildcard = b.wildcard(); spec.Origin.Details == nil && spec.Origin.Format != "png" {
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
	return &judged{result, result.Describe(), command(slices.Concat([]string{"check"}, b.onMap(name), ruleFlags(book))...)}, nil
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

// A level is a side view as the physics takes it.
type level struct {
	Cells   []physics.Flags `json:"cells"`
	SkyGoal int             `json:"skyGoal"`
	Jump    [2]int          `json:"jump"`
	Verdict *judged         `json:"verdict"`
}

func (s *Server) level(ctx context.Context, q question) (l level, err error) {
	b, m, err := s.ask(q)
	book, unknown := bookOf(q.Rule)
	if err = cmp.Or(err, unknown); err != nil {
		return l, err
	}
	book = &rulebook.Book{Platformer: cmp.Or(book.Platformer, new(playable.PlatformerOptions))}
	l.Cells, l.SkyGoal = physics.Cells(nil, m, string(cmp.Or(book.Platformer.Goal, playable.Right)), m.Find(tilemap.Goal) != nil)
	l.Jump = [2]int{m.Legend().Jump().Height, m.Legend().Jump().Gap}
	l.Verdict, err = b.judge(ctx, book, m, q.Map.Name)
	return l, err
}
