package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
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
	Map           *grid // the map to reroll
	Free          []int // the places in its tiles that may change
	Index         int
	Failed        int  // how many of the batch's earlier maps could not be made
	NewStacks     bool // the page can take stacks that no example has
	Unjudged      bool // the map is wanted without waiting for its verdict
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
	Map     grid       `json:"map"`
	Verdict *judged    `json:"verdict"`
	Command string     `json:"command"`
	More    *moreTiles `json:"more"` // those of the map that the project lacked, which are numbered on from its own
}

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
	r, err := s.request(ctx, b, o)
	if err != nil {
		return out, err
	}
	var m *tilemap.Map
	if o.Map == nil {
		m, err = s.mapOfBatch(ctx, b, r, o.Index)
		out.Command = b.generateCommand(r, book, o)
	} else {
		m, out.Command, err = s.reroll(ctx, b, r, o, book)
	}
	if err != nil {
		return out, err
	}
	if o.NewStacks {
		if out.More, err = s.learnTiles(b, m); err != nil {
			return out, err
		}
	}
	if out.Map, err = b.gridOf(m); err != nil {
		return out, err
	}
	out.Map.Name = fmt.Sprintf("map-%04d", o.Index+1)
	if o.Unjudged {
		return out, nil
	}
	out.Verdict, err = b.judge(ctx, book, m, b.onMap(out.Map.Name))
	if errors.As(err, new(*tilemap.LimitError)) {
		return out, nil // the map has passed the generator's own test
	}
	return out, err
}

// request returns what an order asks of the generator, but for the size.
func (s *Server) request(ctx context.Context, b *bench, o order) (api.GenerateRequest, error) {
	model, err := s.model(ctx, b, generate.LearnOptions{})
	if err != nil {
		return api.GenerateRequest{}, err
	}
	return api.GenerateRequest{
		Model:       model,
		Width:       o.Width,
		Height:      o.Height,
		Seed:        o.Seed,
		Weights:     knownWeights(model, o.Weights),
		Rules:       rulesOf(o.Rule),
		WholeStacks: !o.NewStacks && b.mayHaveBackdrops(),
	}, nil
}

// study does the work that the first map of a project has to wait for. The page asks for it while the atlas is drawn.
func (s *Server) study(ctx context.Context, p project) (struct{}, error) {
	b, err := s.bench(p)
	if err != nil {
		return struct{}{}, err
	}
	model, err := s.model(ctx, b, generate.LearnOptions{})
	if err == nil {
		_, err = model.Generator(ctx, generate.Request{})
	}
	return struct{}{}, err
}

// Prepare studies the user's own files, so that less is left to do by the time a browser has opened the page.
func (s *Server) Prepare(ctx context.Context) {
	if len(s.Paths) > 0 {
		_, _ = s.study(ctx, project{Set: ownID}) // the page will be told of any fault when it asks
	}
}

// knownWeights leaves out any weight whose tile is no longer in the examples.
func knownWeights(model *generate.Model, weights map[string]float64) map[string]float64 {
	tiles := model.Names()
	known := maps.Clone(weights)
	maps.DeleteFunc(known, func(name string, _ float64) bool { return !slices.Contains(tiles, name) })
	return known
}

func (s *Server) mapOfBatch(ctx context.Context, b *bench, r api.GenerateRequest, index int) (*tilemap.Map, error) {
	generator, err := s.generators.get(keyOf(b.modelKey(), r), func() (*generate.Generator, error) {
		batch, err := api.Generate(ctx, r)
		// The rules take what they ask for from the examples' verdicts, and a verdict that was cut short asks for less.
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		return batch.Generator, nil
	})
	if err != nil {
		return nil, err
	}
	return generator.Map(ctx, index)
}

// reroll draws the free cells of an order's map again. It also returns the command that does so.
func (s *Server) reroll(ctx context.Context, b *bench, r api.GenerateRequest, o order, book *rulebook.Book) (*tilemap.Map, string, error) {
	old, err := b.mapOf(*o.Map)
	if err == nil {
		old, err = withNames(old, nil)
	}
	if err != nil {
		return nil, "", err
	}
	r.Width = 0
	r.Height = 0
	r.Seed += uint64(o.Index)
	redraw := api.RedrawRequest{GenerateRequest: r, Map: old}
	for _, i := range o.Free {
		if i >= 0 && i < len(old.Tiles()) {
			redraw.Cells = append(redraw.Cells, tilemap.Cell{X: i % old.Width(), Y: i / old.Width()})
		}
	}
	if redraw.Cells == nil {
		return old, "", nil
	}
	r.Seed = 0 // one redrawer serves every seed
	redrawer, err := s.redrawers.get(keyOf(b.modelKey(), r), func() (*api.Redrawer, error) { return api.NewRedrawer(ctx, r) })
	if err != nil {
		return nil, "", err
	}
	m, err := redrawer.Redraw(ctx, redraw.Seed, old, redraw.Cells)
	return m, b.rerollCommand(redraw, book), err
}

// mayHaveBackdrops reports whether the maps could get stacks that no example has, which are not in the page's atlas.
func (b *bench) mayHaveBackdrops() bool {
	return slices.ContainsFunc(b.spec.Names, stack.HasArt) && markov.SeenFromSide(b.maps)
}

var caveat = regexp.MustCompile(`(\(but see \d+ warnings?)\)`)

// judge returns a map's verdict. The words name the map in a command.
func (b *bench) judge(ctx context.Context, book *rulebook.Book, m *tilemap.Map, onMap []string) (*judged, error) {
	if len(book.Names()) == 0 {
		return nil, nil
	}
	result, err := api.CheckBy(ctx, book, m)
	if err != nil {
		return nil, err
	}
	result.Warnings = orEmpty(b.doubts) // a map of the page's has no file of its own, but rests on the same guesses
	words := caveat.ReplaceAllString(plain(result.Describe()), "$1 in Set up)")
	return &judged{result, words, command(slices.Concat([]string{"check"}, onMap, ruleFlags(book))...)}, nil
}

// A question is about one map.
type question struct {
	Project project
	Map     grid
	Rule    string
	At      tilemap.Cell
	Weights map[string]float64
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
	if m, err = withNames(m, b.isInExamples()); err != nil {
		return nil, err
	}
	return b.judge(ctx, book, m, b.onMapOrFile(q.Map))
}
