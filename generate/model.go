// Package generate draws new tile maps in the style of a few examples.
//
// Pass examples to [Learn], then draw a map with [Model.Generate], or many with
// a [Generator].
//
// Every map is seamless: two tiles share an edge, in a given direction, only if
// they do so in an example. Where the examples have more than 64 stacks of layers, or
// have backdrops, that holds of each layer by itself; see [Request.WholeStacks]. A map has
// the examples' props and objects, each whole. It passes the request's rules, keeps its pins and
// meets its bounds. Generation always ends, with a map, a proof that there is
// none ([*tilemap.ImpossibleError]) or a spent budget ([*tilemap.LimitError]).
//
// The same model, request and seed give the same map on every CPU, with any
// number of threads. A deadline can turn a result into an error; it never turns
// it into a different result.
//
// A Model and a Generator do not change once made, so goroutines may share them.
package generate

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Model is what was learned from some examples, with their legend. Only [Learn] and
// [ParseModel] make one.
type Model struct {
	chain   *markov.Model
	studied *studies
}

// studies caches what the examples are made of, which is found when a generator first needs it.
type studies struct {
	mu   sync.Mutex
	done map[studyKind]*study

	hasZones func() bool
	points   func() points
}

type studyKind struct {
	layering anatomy.Layering
	fold     bool // solid shapes become parts of the stacks
	zones    bool // and so do the zones that are drawn round some art
}

type study struct {
	planes    []*anatomy.Plane
	collision *anatomy.Collision // may be nil
}

func newModel(chain *markov.Model) *Model {
	hasZones := sync.OnceValue(func() bool { return anatomy.HasZones(chain) })
	found := sync.OnceValue(func() points { return findPoints(chain) })
	return &Model{chain, &studies{done: map[studyKind]*study{}, hasZones: hasZones, points: found}}
}

func (m *Model) analyse(ctx context.Context, kind studyKind) (s *study, err error) {
	kind.zones = kind.zones && m.studied.hasZones() // without any, one study serves both kinds
	m.studied.mu.Lock()
	defer m.studied.mu.Unlock()
	s = m.studied.done[kind]
	if s != nil {
		return s, nil
	}
	s = new(study)
	chain := m.chain
	if kind.fold {
		if chain, s.collision, err = anatomy.FoldCollision(ctx, chain, kind.zones); err != nil {
			return nil, err
		}
	}
	if s.planes, err = anatomy.Study(ctx, chain, kind.layering); err != nil {
		return nil, err
	}
	m.studied.done[kind] = s
	return s, nil
}

func (m *Model) check() error {
	if m == nil || m.chain == nil {
		return valid.Unmade("model", "Learn or ParseModel")
	}
	return nil
}

// A Context says what a cell's tile depends on.
type Context string

// The contexts.
const (
	// ContextAuto, the default, is up to 14 cells chosen from the examples, and in a
	// side view the height and the ends. Where the examples lack a context, a narrower is used.
	ContextAuto Context = "auto"
	// ContextPaper is the cell to the left and the cell below: ns0, ns1 and ns2.
	ContextPaper Context = "paper"
)

// A Symmetry says which images of the examples are learned as well.
type Symmetry string

// The symmetries. The legend can say what a tile becomes when mirrored or turned.
const (
	SymmetryNone   Symmetry = "none" // the default
	SymmetryMirror Symmetry = "mirror"
	SymmetryAll    Symmetry = "all"  // mirrored, and turned every way that the grid allows
	SymmetryAuto   Symmetry = "auto" // mirror for side views, and otherwise all
)

// LearnOptions adjust [Learn].
type LearnOptions struct {
	_ [0]func() // so that fields of any type can be added

	Context  Context
	Symmetry Symmetry
}

// Learn makes the model of some examples, which must share a grid. The model takes its legend
// and its format from the first.
func Learn(ctx context.Context, examples []*tilemap.Map, o LearnOptions) (*Model, error) {
	if len(examples) == 0 {
		return nil, &tilemap.InputError{Cause: "there is no example to learn from", Mend: "give one map or more"}
	}
	if err := valid.Maps(examples...); err != nil {
		return nil, err
	}
	for _, e := range examples {
		if e.Grid() != examples[0].Grid() {
			return nil, &tilemap.InputError{
				File:  e.Origin().File,
				Cause: fmt.Sprintf("its grid is %s but the first example's is %s", e.Grid(), examples[0].Grid()),
				Mend:  "learn from maps on one grid",
			}
		}
	}
	if err := checkArt(examples, o.Symmetry); err != nil {
		return nil, err
	}
	if o.Context != "" && o.Context != ContextAuto && o.Context != ContextPaper {
		return nil, &tilemap.InputError{Cause: fmt.Sprintf("there is no context %q", o.Context), Mend: "use auto or paper"}
	}
	symmetry, known := map[Symmetry]markov.Symmetry{
		"": markov.AsDrawn, SymmetryNone: markov.AsDrawn, SymmetryMirror: markov.Mirror, SymmetryAll: markov.All, SymmetryAuto: markov.All,
	}[o.Symmetry]
	if !known {
		return nil, &tilemap.InputError{Cause: fmt.Sprintf("there is no symmetry %q", o.Symmetry), Mend: "use none, mirror, all or auto"}
	}
	if o.Symmetry == SymmetryAuto && markov.SeenFromSide(examples) {
		symmetry = markov.Mirror
	}
	chain, err := markov.Learn(ctx, examples, symmetry, o.Context == ContextPaper)
	if err != nil {
		return nil, err
	}
	return newModel(chain), nil
}

// checkArt refuses examples that come from different editors, or whose art cannot follow a symmetry.
func checkArt(examples []*tilemap.Map, s Symmetry) error {
	first := examples[0].Origin()
	for _, e := range examples {
		own := detail.First(e.Origin().Details)
		if own.Kind != detail.First(first.Details).Kind {
			return &tilemap.InputError{
				File:  e.Origin().File,
				Cause: fmt.Sprintf("it is .%s but the first example is .%s, so they share no tiles", e.Origin().Format, first.Format),
				Mend:  "learn from maps of one kind",
			}
		}
		if s != "" && s != SymmetryNone && !own.Flat && slices.ContainsFunc(e.Names(), stack.HasArt) {
			return &tilemap.InputError{
				File:  e.Origin().File,
				Cause: "its art cannot be mirrored or turned with the map, as only that of an orthogonal Tiled map can",
				Mend:  advice.NoSymmetry,
			}
		}
	}
	return nil
}

// ParseModel reads a model from the bytes of the named file.
func ParseModel(file string, data []byte) (*Model, error) {
	chain, err := markov.Decode(file, data)
	if err != nil {
		return nil, err
	}
	return newModel(chain), nil
}

// Encode returns the bytes that the named file should hold, for [ParseModel]. It is
// versioned JSON. It holds the examples themselves, and the way from that file to their art.
func (m *Model) Encode(file string) ([]byte, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	return m.chain.Encode(file)
}

// Names returns the names of the tiles that the model knows, sorted.
func (m *Model) Names() []string { return slices.Clone(m.chain.Names) }

// Examples returns copies of the maps that the model was learned from.
func (m *Model) Examples() []*tilemap.Map { return m.chain.Maps() }

// Legend returns the examples' legend.
func (m *Model) Legend() *tilemap.Legend { return m.chain.Legend }

// Grid returns the examples' grid.
func (m *Model) Grid() tilemap.Grid { return m.chain.Grid }

// Format returns the extension, without a dot, of the examples' format.
func (m *Model) Format() string { return m.chain.Origin.Format }

// String says in a line what was learned.
func (m *Model) String() string {
	c := m.chain
	view := "from above"
	context := fmt.Sprintf("%d cells", len(c.Context))
	if c.Side {
		view = "from the side"
	}
	if slices.ContainsFunc(c.Context, func(f markov.Feature) bool { return f.Place != "" }) {
		context = fmt.Sprintf("%d cells, the height and the ends", len(c.Context)-2)
	}
	return fmt.Sprintf("examples: %d; tiles: %d; %s, seen %s; context: %s", len(c.Examples), len(c.Names), c.Grid, view, context)
}
