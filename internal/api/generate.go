package api

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// A GenerateRequest asks for maps from a model. Its settings have the names of the command's flags.
type GenerateRequest struct {
	Model *generate.Model  `json:"-"`
	Pins  *tilemap.Map     `json:"-"`
	Mask  *tilemap.Map     `json:"-"`
	Grow  *generate.Growth `json:"-"` // set by [Grow]

	Width       int                `json:"width,omitempty"`
	Height      int                `json:"height,omitempty"`
	Seed        uint64             `json:"seed"`
	Rules       Rules              `json:"rules,omitempty"`
	DeadEnds    bool               `json:"dead_ends,omitempty"`
	Wildcard    string             `json:"wildcard,omitempty"`
	Tiles       []string           `json:"tiles,omitempty"`   // bounds, such as "$=2..5"
	Objects     []string           `json:"objects,omitempty"` // bounds, such as "enemy=2..5"
	MaxRun      []string           `json:"max_run,omitempty"` // such as "#=8"
	ExitAt      []string           `json:"exit_at,omitempty"` // sides, or cells such as "4,0"
	Wrap        tilemap.Wrap       `json:"wrap,omitempty"`    // "x", "y" or "xy": the map tiles with itself
	Mix         bool               `json:"mix,omitempty"`
	WholeStacks bool               `json:"whole_stacks,omitempty"`
	Weights     map[string]float64 `json:"weights,omitempty"`
	Window      int                `json:"window,omitempty"`
	Strategy    string             `json:"strategy,omitempty"`
	Budget      int                `json:"budget,omitempty"`
}

// A Batch makes the maps of one [GenerateRequest]. Goroutines may share it.
type Batch struct {
	Book      *rulebook.Book
	Generator *generate.Generator

	seed      uint64
	grows     bool
	originals []*tilemap.Map // the examples, unless the request itself asks for old cells
}

// A Generated is one map of a batch.
type Generated struct {
	Index int    `json:"index"`
	Seed  uint64 `json:"seed"`

	// Turns and Starts are set if a chase was ordered.
	Turns  *int    `json:"turns,omitempty"`
	Starts *Starts `json:"starts,omitempty"`

	// Fill lists the fields that the designer has to fill in.
	Fill []string `json:"fill,omitempty"`

	Map *tilemap.Map `json:"-"`

	originals []*tilemap.Map    // that it should not be a copy of
	own       []tilemap.Warning // what the generator gave up
}

// Generate checks a request, and does the work that all its maps share.
func Generate(ctx context.Context, r GenerateRequest) (*Batch, error) {
	request, book, err := r.parse()
	if err != nil {
		return nil, err
	}
	request = book.Order(ctx, r.Model, request, rulebook.OrderOptions{DeadEnds: r.DeadEnds})
	generator, err := r.Model.Generator(ctx, request)
	if err != nil {
		return nil, err
	}
	b := &Batch{Book: book, Generator: generator, seed: r.Seed, grows: r.Grow != nil}
	if r.Pins == nil && r.Grow == nil {
		b.originals = r.Model.Examples()
	}
	return b, nil
}

func (r GenerateRequest) parse() (generate.Request, *rulebook.Book, error) {
	book, err := r.Rules.Book(Generating)
	request := generate.Request{
		Width:       r.Width,
		Height:      r.Height,
		Seed:        r.Seed,
		Pins:        r.Pins,
		Wildcard:    norm.NFC.String(r.Wildcard),
		Weights:     r.Weights,
		Window:      r.Window,
		Strategy:    generate.Strategy(strings.ToLower(r.Strategy)),
		Budget:      r.Budget,
		Grow:        r.Grow,
		Mask:        r.Mask,
		Wrap:        r.Wrap,
		Mix:         r.Mix,
		WholeStacks: r.WholeStacks,
		Bounds:      parseAll(r.Tiles, parseTileBound, &err),
		Objects:     parseAll(r.Objects, parseObjectBound, &err),
		Runs:        parseAll(r.MaxRun, parseRun, &err),
		Exits:       parseAll(r.ExitAt, parseExit, &err),
	}
	return request, book, err
}

// Warnings returns an error if a setting cannot be read. Otherwise it says whether the examples
// all fail the rules, since maps that pass them then cannot be like the examples.
func (r GenerateRequest) Warnings(ctx context.Context) ([]string, error) {
	_, book, err := r.parse()
	if err != nil {
		return nil, err
	}
	book = book.ForExamples()
	cause := ""
	for _, example := range r.Model.Examples() {
		j, err := book.Judge(ctx, example)
		if err != nil || len(j.Problems) == 0 {
			return nil, ctx.Err() // if the rules cannot judge, generating will say why
		}
		cause = cmp.Or(cause, j.Problems[0].Cause)
	}
	const warning = "warning: no example passes --rule %s, so the maps will differ from them; in the first, %s"
	return []string{fmt.Sprintf(warning, strings.Join(book.Names(), ","), cause)}, nil
}

// Map makes the map with the given index, counted from 0.
func (b *Batch) Map(ctx context.Context, index int) (*Generated, error) {
	m, err := b.Generator.Map(ctx, index)
	if err != nil {
		return nil, err
	}
	g := &Generated{Index: index, Seed: b.seed, Fill: mapfile.FieldsToFill(m), Map: m, originals: b.originals}
	if !b.grows { // a grown map's warnings are reported with it
		g.own = m.Origin().Warnings
	}
	if !b.Book.Has("chase") {
		return g, nil
	}
	checked, err := CheckBy(ctx, b.Book, m)
	if err != nil {
		return nil, err
	}
	if checked.ChaseFields != nil && checked.Turns != nil {
		g.Turns = checked.Turns
		g.Starts = &checked.Starts
	}
	return g, nil
}
