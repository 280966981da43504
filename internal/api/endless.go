package api

import (
	"context"

	"golang.org/x/text/unicode/norm"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// An EndlessRequest asks for an endless world from a model. Its settings have the names of the command's flags.
type EndlessRequest struct {
	Model  *generate.Model  `json:"-"`
	Places []generate.Place `json:"-"`

	Width       int                `json:"width,omitempty"`  // of a chunk; the default is 32, or the examples' breadth across a strip
	Height      int                `json:"height,omitempty"` // likewise
	Seed        uint64             `json:"seed,omitempty"`
	Rules       Rules              `json:"rules,omitempty"`     // walk or platformer
	Wildcard    string             `json:"wildcard,omitempty"`  // the tile of a place's cells that are left to the world
	Weights     map[string]float64 `json:"weights,omitempty"`   // by tile, or by class of object
	WeightIn    []string           `json:"weight_in,omitempty"` // weights in some chunks, such as "5..,..+3:~=3"
	JumpsIn     []string           `json:"jumps_in,omitempty"`  // the jumps to try for in some chunks, such as "10..,0:3..5"
	Mix         bool               `json:"mix,omitempty"`
	WholeStacks bool               `json:"whole_stacks,omitempty"`
	Window      int                `json:"window,omitempty"`
}

// An Endless makes the chunks of one [EndlessRequest]. Goroutines may share it.
type Endless struct {
	Width  int    `json:"width"` // of a chunk
	Height int    `json:"height"`
	Strip  string `json:"strip,omitempty"` // the edge towards which a strip is played: right, left, top or bottom

	// Runs says that the world is proven with a game's own movement, so that each chunk has buttons that cross it.
	Runs bool `json:"runs,omitempty"`

	World *generate.World `json:"-"`
	Guess string          `json:"-"` // a note, if it is a strip only because of how the examples look
}

// A Chunk is one chunk of an endless world.
type Chunk struct {
	X int32 `json:"x"`
	Y int32 `json:"y"`

	// Fill lists the fields that the designer has to fill in.
	Fill []string `json:"fill,omitempty"`

	Map *tilemap.Map `json:"-"`
}

// A Crossing is a run through one chunk of a strip.
type Crossing struct {
	Start  playable.Footing `json:"start"`
	Inputs [][2]any         `json:"inputs"`
	End    playable.Footing `json:"end"` // in the next chunk, whose run should begin here
}

// NewEndless checks a request, and makes sure that every chunk of its world can be made.
func NewEndless(ctx context.Context, r EndlessRequest) (*Endless, error) {
	book, err := r.Rules.Book(Generating)
	if err != nil {
		return nil, err
	}
	request, err := book.OrderWorld(generate.WorldRequest{
		Width:       r.Width,
		Height:      r.Height,
		Seed:        r.Seed,
		Wildcard:    norm.NFC.String(r.Wildcard),
		Weights:     r.Weights,
		Places:      r.Places,
		Mix:         r.Mix,
		WholeStacks: r.WholeStacks,
		Window:      r.Window,
	})
	parseJumps := func(text string) (generate.Zone, error) { return parseJumpsIn(text, book) }
	request.Zones = append(parseAll(r.WeightIn, parseWeightIn, &err), parseAll(r.JumpsIn, parseJumps, &err)...)
	if err != nil {
		return nil, err
	}
	if err := checkRulesCanJudge(ctx, book, r.Model); err != nil {
		return nil, err
	}
	world, err := r.Model.World(ctx, request)
	if err != nil {
		return nil, err
	}
	e := &Endless{Strip: world.Strip(), Runs: book.Platformer != nil && r.Model.Legend().Movement() != nil, World: world}
	e.Width, e.Height = world.Size()
	if e.Strip != "" && book.Platformer == nil && r.Model.Legend().View() == "" {
		e.Guess = `the examples look like a side-scroller's, so the world is a strip; for one that fills the plane, give the legend "view": "top"`
	}
	return e, nil
}

// checkRulesCanJudge returns the error of a rule that cannot judge maps like the examples, as when no tile is solid.
func checkRulesCanJudge(ctx context.Context, book *rulebook.Book, model *generate.Model) error {
	rule := book.ForExamples().Rule()
	if rule == nil || model == nil {
		return nil
	}
	_, err := rule(ctx, model.Examples()[0])
	if StatusOf(err) == StatusUnknown {
		return nil
	}
	return err
}

// Chunk makes the chunk at some coordinates.
func (e *Endless) Chunk(ctx context.Context, x, y int32) (*Chunk, error) {
	m, err := e.World.Chunk(ctx, x, y)
	if err != nil {
		return nil, err
	}
	return &Chunk{X: x, Y: y, Fill: mapfile.FieldsToFill(m), Map: m}, nil
}

// Cross finds the run through a chunk of a strip, from a footing or, if that is nil, from the chunk's first.
func (e *Endless) Cross(ctx context.Context, x, y int32, from *playable.Footing) (*Crossing, error) {
	found, err := rulebook.Cross(ctx, e.World, x, y, from)
	if err != nil {
		return nil, err
	}
	return &Crossing{Start: found.Start, Inputs: inputFields(found.Inputs), End: found.End}, nil
}
