package generate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/endless"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// A WorldRequest says what endless world to make. The zero WorldRequest asks for a seamless one.
//
// A world has no start, goal, exit, lock or teleport, unless one of its places has.
type WorldRequest struct {
	_ [0]func() // so that fields of any type can be added

	// Width and Height are the size of a chunk. The default is 32×32, but a strip is as broad as the first example.
	Width, Height int
	Seed          uint64

	// Joined asks that the player can walk from every open cell of the world to every other.
	Joined bool

	// Strip is "right", "left", "top" or "bottom" for a world that runs only along one axis, and is played
	// towards that edge. By default a side-scroller runs right, and any other world fills the plane.
	Strip string

	// Crossing must pass each chunk of a strip, as a level with a start on every footing at the seam
	// that the player comes in by, and a goal on the ledges at the other. Wishes are tried for.
	Crossing tilemap.Rule
	Wishes   []tilemap.Rule

	// Weights multiplies the odds of tiles and of classes of object, by name, by 0.001 to 1000. A weight
	// of 0 rules one out, except in a place.
	Weights map[string]float64

	Zones  []Zone // where two overlap, the later has the say
	Places []Place

	// These are as in a [Request].
	Wildcard    string
	Mix         bool
	WholeStacks bool
	Window      int

	// Cache is about how many chunks' worth of work is kept for their neighbours; the default is 128.
	// It never changes a chunk.
	Cache int
}

// A Place is an authored map that a world has at some position, and grows round. Cells that have
// the wildcard or, in a map from an editor, no tile are left to the world.
type Place struct {
	_ [0]func() // so that fields of any type can be added

	// Map may have any tiles and objects, but along its edge only tiles of the examples.
	Map *tilemap.Map

	X, Y int64 // the cell of the world that has its top left cell
}

// A Zone is a rectangle of chunks with weights or wishes of its own.
type Zone struct {
	_ [0]func() // so that fields of any type can be added

	MinX, MinY, MaxX, MaxY int32 // its first and last chunks

	// Weights replace the world's for the same names. Over Fade chunks round the zone they turn into those.
	// A weight of 0 makes a thing as rare as it can be, and does not rule it out.
	Weights map[string]float64
	Fade    int32

	Wishes []tilemap.Rule // if not nil, they replace those of a strip
}

// A World is an endless map, which is made a chunk at a time. A chunk depends only on the model, the
// request and its coordinates. Goroutines may share a World, and its memory does not grow with use.
type World struct {
	engine *endless.World
	points points
}

// The limits of a chunk's sides, and the usual length of one.
const leastChunk, mostChunk, usualChunk = 4, 1024, 32

// World checks a request, and makes sure that every chunk can be made. If the examples cannot tile the
// plane or the strip, it returns a [*tilemap.ImpossibleError] or, without a proof, a [*tilemap.LimitError].
func (m *Model) World(ctx context.Context, r WorldRequest) (*World, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	t := &worldTranslation{translation: translation{Model: m, from: Request{Wildcard: r.Wildcard}}, from: r}
	if err := t.setShape(); err != nil {
		return nil, err
	}
	if err := t.setSize(); err != nil {
		return nil, err
	}
	own, err := m.analyse(ctx, t.studyKind())
	if err != nil {
		return nil, err
	}
	return t.world(ctx, own)
}

// world finishes the translation for one study of the examples.
func (t worldTranslation) world(ctx context.Context, s *study) (*World, error) {
	t.study = s
	t.to.Collision = s.collision
	if err := cmp.Or(t.setFactors(), t.setZones(), t.setPlaces()); err != nil {
		return nil, err
	}
	engine, err := endless.New(ctx, t.planes, t.to)
	if err != nil {
		return nil, err
	}
	return &World{engine, t.studied.points()}, nil
}

// A worldTranslation puts a world's request in the terms of a model's planes.
type worldTranslation struct {
	translation
	from WorldRequest
	to   endless.Request
}

func (t *worldTranslation) setShape() error {
	r := t.from
	t.to = endless.Request{
		Seed:     r.Seed,
		Mix:      r.Mix,
		Blocks:   r.Window == 3,
		Joined:   r.Joined,
		Heading:  endless.Heading(r.Strip),
		Crossing: r.Crossing,
		Wishes:   slices.Clone(r.Wishes),
		Cache:    cmp.Or(min(r.Cache, 1<<16), 128),
	}
	if r.Strip == "" && (r.Crossing != nil || t.chain.Horizontal() && !r.Joined) {
		t.to.Heading = endless.Right
	}
	strip := t.to.Heading != ""
	wishes := slices.Clone(r.Wishes)
	for _, z := range r.Zones {
		wishes = append(wishes, z.Wishes...)
	}
	switch {
	case !slices.Contains([]endless.Heading{"", endless.Right, endless.Left, endless.Top, endless.Bottom}, t.to.Heading):
		return badRequest("use right, left, top or bottom", "a strip cannot run %q", r.Strip)
	case r.Window != 0 && r.Window != 2 && r.Window != 3:
		return badRequest("use 2 or 3", "the window cannot be %d", r.Window)
	case r.Cache < 0:
		return badRequest("give 1 or more", "the cache cannot hold %d chunks", r.Cache)
	case strip && r.Joined:
		return badRequest("use the rule walk or platformer, and not both", "a world is either a joined plane or a strip")
	case strip && t.Grid().Layout().Hex():
		return badRequest("let the world fill the plane", "a strip needs a square grid, and the examples' is %s", t.Grid())
	case !strip && len(wishes) > 0:
		return badRequest("use the rule platformer, or vary weights instead", "only a strip can have wishes, such as a number of jumps")
	case slices.ContainsFunc(wishes, func(rule tilemap.Rule) bool { return rule == nil }):
		return badRequest("leave it out", "a rule is nil")
	}
	return nil
}

func (t *worldTranslation) setSize() error {
	width, height := usualChunk, usualChunk
	if t.to.Heading.Vertical() {
		width = t.chain.Examples[0].Width
	} else if t.to.Heading != "" {
		height = t.chain.Examples[0].Height
	}
	t.to.Width = cmp.Or(t.from.Width, min(max(width, leastChunk), mostChunk))
	t.to.Height = cmp.Or(t.from.Height, min(max(height, leastChunk), mostChunk))
	if min(t.to.Width, t.to.Height) < leastChunk || max(t.to.Width, t.to.Height) > mostChunk {
		mend := fmt.Sprintf("give sides from %d to %d", leastChunk, mostChunk)
		return badRequest(mend, "a chunk cannot be %dx%d", t.to.Width, t.to.Height)
	}
	order := canvas.OrderOf(t.Grid())
	const cause = "a chunk cannot be %dx%d on the grid %s: an odd %s breaks the stagger from one chunk to the next"
	if order.Parity(t.to.Width, 0) != 0 {
		return badRequest("use an even width", cause, t.to.Width, t.to.Height, t.Grid(), "width")
	}
	if order.Parity(0, t.to.Height) != 0 {
		return badRequest("use an even height", cause, t.to.Width, t.to.Height, t.Grid(), "height")
	}
	return nil
}

// studyKind draws backdrops apart only in a strip, and only if nothing names a whole stack.
func (t *worldTranslation) studyKind() studyKind {
	r := t.from
	if r.WholeStacks || r.Window == 3 {
		return studyKind{layering: anatomy.WholeStacks}
	}
	namesTiles := t.weighsTiles(r.Weights) || slices.ContainsFunc(r.Zones, func(z Zone) bool { return t.weighsTiles(z.Weights) })
	if t.chain.Side && (t.to.Heading == "" || namesTiles || len(r.Places) > 0) {
		return studyKind{layering: anatomy.OnePlane, fold: true}
	}
	return studyKind{layering: anatomy.Planes, fold: true}
}

// Size returns that of a chunk.
func (w *World) Size() (width, height int) { return w.engine.Width, w.engine.Height }

// Strip returns the edge towards which the world is played, or "" if it fills the plane.
func (w *World) Strip() string { return string(w.engine.Heading) }

// Chunk returns the chunk whose top left cell is x widths to the right of the origin, and y heights
// below it. A strip has chunks only where the other coordinate is 0. Otherwise it fails only if ctx ends.
//
// An object is in the chunk that holds its middle, and may reach into the next. Its ID is a number that no
// chunk nearby has; see the manual for how near. In a Tiled map it also has the property "uid",
// which no other object of the world has.
func (w *World) Chunk(ctx context.Context, x, y int32) (*tilemap.Map, error) {
	if err := w.CheckChunk(x, y); err != nil {
		return nil, err
	}
	chunk, err := w.engine.Chunk(ctx, x, y)
	if err != nil {
		return nil, err
	}
	return w.points.fit(chunk, nil)
}

// CheckChunk returns an error unless the world has a chunk at some coordinates.
func (w *World) CheckChunk(x, y int32) error {
	if w == nil || w.engine == nil {
		return valid.Unmade("world", "Model.World")
	}
	return w.checkOnStrip(int64(x), int64(y), fmt.Sprintf("there is no chunk %d,%d", x, y))
}

// Area returns the cells of any rectangle of the world as one map, with its objects numbered from 1. In a strip
// it must be as broad as the strip, and on a hex grid it must begin on an even row or column of the stagger.
func (w *World) Area(ctx context.Context, x, y int64, width, height int) (*tilemap.Map, error) {
	if w == nil || w.engine == nil {
		return nil, valid.Unmade("world", "Model.World")
	}
	fault := fmt.Sprintf("there is no area of %dx%d at %d,%d", width, height, x, y)
	err := cmp.Or(tilemap.CheckSize(width, height), checkMemory(width, height), checkInWorld(x, y), w.checkOnStrip(x, y, fault))
	if err != nil {
		return nil, err
	}
	e := w.engine
	if e.Heading.Vertical() && width != e.Width || e.Heading != "" && !e.Heading.Vertical() && height != e.Height {
		return nil, badRequest("ask for all of its breadth", "%s: the world is a strip of chunks of %dx%d", fault, e.Width, e.Height)
	}
	if canvas.OrderOf(e.Grid()).Parity(int(x&1), int(y&1)) != 0 {
		return nil, badRequest("begin a cell further on", "%s: it would break the stagger of the grid %s", fault, e.Grid())
	}
	area, err := e.Area(ctx, endless.Point{X: x, Y: y}, width, height)
	if err != nil {
		return nil, err
	}
	return w.points.fit(area, nil)
}

func (w *World) checkOnStrip(x, y int64, fault string) error {
	switch heading := w.engine.Heading; {
	case heading.Vertical() && x != 0:
		return badRequest("give an x of 0", "%s: the world is a strip that runs up and down", fault)
	case heading != "" && !heading.Vertical() && y != 0:
		return badRequest("give a y of 0", "%s: the world is a strip that runs across", fault)
	}
	return nil
}

// farthest is past every cell of every chunk.
const farthest = 1 << 42

func checkInWorld(x, y int64) error {
	if max(x, y) > farthest || min(x, y) < -farthest {
		return badRequest(fmt.Sprintf("stay within %d cells of the origin", int64(farthest)), "the cell %d,%d is beyond every chunk", x, y)
	}
	return nil
}
