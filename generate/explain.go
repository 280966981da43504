package generate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// An Explanation says why a cell has its tile.
type Explanation struct {
	Tile string `json:"tile"`

	// Context is the cells that the chain looked at, the most telling first: as many as
	// the examples have seen together. Where says in words what else it took into account.
	Context []Neighbor `json:"context"`
	Where   []string   `json:"where"`

	Rivals []Rival `json:"rivals"` // the likeliest first; the cell's own tile is among them

	// Example and At are a place where the tile occurs in that context or, if Exact is
	// false, in as much of it as any does.
	Example string       `json:"example"`
	At      tilemap.Cell `json:"at"`
	Exact   bool         `json:"exact"`
}

// A Neighbor is a cell of a context. Off the map, its tile is "".
type Neighbor struct {
	Cell tilemap.Cell `json:"cell"`
	Tile string       `json:"tile"`
}

// A Rival is a tile that the chain might have put in a cell.
type Rival struct {
	Tile   string  `json:"tile"`
	Chance float64 `json:"chance"`
	Count  int     `json:"count"` // how often the examples have it in the context
	Fits   bool    `json:"fits"`  // it makes no seam with the cell's neighbours as they now are
}

// Explain gives the chain's odds for a cell of any map on the model's grid. A generator uses those
// where it draws cell by cell; elsewhere it copies patches from the examples. If the map's backdrops
// were drawn apart, a stack that no example has is taken for the commonest that differs only in those.
func (m *Model) Explain(of *tilemap.Map, at tilemap.Cell) (*Explanation, error) {
	if err := cmp.Or(m.check(), valid.Maps(of)); err != nil {
		return nil, err
	}
	if of.Grid().Layout() != m.Grid().Layout() {
		return nil, badRequest("give one", "the model explains only a map on the grid %s", m.Grid())
	}
	if !of.Contains(at) {
		mend := fmt.Sprintf("give x from 0 to %d and y from 0 to %d", of.Width()-1, of.Height()-1)
		return nil, badRequest(mend, "cell %v is off the map", at)
	}
	c := m.canvasOf(of)
	own := c.At(at.X, at.Y)
	if own == canvas.Blank {
		return nil, badRequest("use the model that the map came from", "cell %v holds %q, a tile that no example has", at, of.At(at))
	}
	a := m.chain.Explain(c, at.X, at.Y)
	e := &Explanation{Tile: m.chain.Names[own], Example: a.Example, At: a.At, Exact: a.Matched == len(a.Readings)}
	e.Context, e.Where = m.describeContext(a.Readings)
	e.Rivals = m.rivals(a, own)
	return e, nil
}

// canvasOf returns a map in the chain's tiles. Those that it has nothing like are blank.
func (m *Model) canvasOf(of *tilemap.Map) *canvas.Canvas {
	into := make([]tilemap.Tile, len(of.Names()))
	for t, name := range of.Names() {
		var known bool
		into[t], known = m.chain.Tile(name)
		if !known {
			into[t] = m.withOtherBackdrop(name)
		}
	}
	return canvas.From(of.Width(), of.Height(), of.Tiles()).Mapped(into)
}

// withOtherBackdrop returns the commonest stack that is the same as the named one on the first plane,
// or a blank.
func (m *Model) withOtherBackdrop(name string) tilemap.Tile {
	best := canvas.Blank
	if !m.chain.Side || !stack.HasArt(name) {
		return best
	}
	s, _ := m.analyse(context.Background(), studyKind{layering: anatomy.Planes}) // it fails only if the context ends
	own, known := s.planes[0].Tile(name)
	for t, part := range s.planes[0].Of {
		if known && part == own && (best == canvas.Blank || m.chain.Counts[t] > m.chain.Counts[best]) {
			best = tilemap.Tile(t)
		}
	}
	return best
}

func (m *Model) describeContext(readings []markov.Reading) ([]Neighbor, []string) {
	cells := []Neighbor{}
	where := []string{}
	for _, r := range readings {
		switch {
		case r.Place == markov.Height:
			where = append(where, fmt.Sprintf("at height %d above the examples' bottom row", r.Value))
		case r.Place == markov.Ends:
			where = append(where, []string{"away from both ends", "near the left end", "near the right end"}[r.Value])
		case r.Value == canvas.Outside:
			cells = append(cells, Neighbor{Cell: r.Cell})
		default:
			cells = append(cells, Neighbor{r.Cell, m.chain.Names[r.Value]})
		}
	}
	return cells, where
}

func (m *Model) rivals(a markov.Account, own tilemap.Tile) (rivals []Rival) {
	odds, total := a.Odds, 0.0
	if !slices.ContainsFunc(odds, func(o markov.Odds) bool { return o.Tile == own }) {
		odds = append(slices.Clip(odds), markov.Odds{Tile: own})
	}
	for _, o := range odds {
		total += float64(o.Weight)
	}
	for _, o := range odds {
		rivals = append(rivals, Rival{m.chain.Names[o.Tile], float64(o.Weight) / total, int(o.Count), a.Fits[o.Tile]})
	}
	slices.SortStableFunc(rivals, func(a, b Rival) int { return cmp.Compare(b.Chance, a.Chance) })
	return rivals
}
