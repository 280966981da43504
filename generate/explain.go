package generate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/markov"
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

// Explain gives the chain's odds for a cell of any map on the model's grid. By default a generator
// starts from those, and then rules out seams and steers by the tiles' shares.
func (m *Model) Explain(of *tilemap.Map, at tilemap.Cell) (*Explanation, error) {
	if err := cmp.Or(m.check(), valid.Maps(of)); err != nil {
		return nil, err
	}
	if of.Grid() != m.Grid() {
		return nil, badRequest("give one", "the model explains only a map on the grid %s", m.Grid())
	}
	if !of.Contains(at) {
		return nil, badRequest(fmt.Sprintf("give x from 0 to %d and y from 0 to %d", of.Width()-1, of.Height()-1), "cell %v is off the map", at)
	}
	own, known := m.chain.Tile(of.At(at))
	if !known {
		return nil, badRequest("use the model that the map came from", "cell %v holds %q, a tile that no example has", at, of.At(at))
	}
	a := m.chain.Explain(m.chain.CanvasOf(of), at.X, at.Y)
	e := &Explanation{Tile: of.At(at), Context: []Neighbor{}, Where: []string{}, Example: a.Example, At: a.At, Exact: a.Matched == len(a.Readings)}
	for _, r := range a.Readings {
		switch r.Place {
		case markov.Height:
			e.Where = append(e.Where, fmt.Sprintf("at height %d above the examples' bottom row", r.Value))
		case markov.Ends:
			e.Where = append(e.Where, []string{"away from both ends", "near the left end", "near the right end"}[r.Value])
		default:
			e.Context = append(e.Context, Neighbor{Cell: r.Cell})
			if r.Value != canvas.Outside {
				e.Context[len(e.Context)-1].Tile = m.chain.Names[r.Value]
			}
		}
	}
	odds, total := a.Odds, 0.0
	if !slices.ContainsFunc(odds, func(o markov.Odds) bool { return o.Tile == own }) {
		odds = append(slices.Clip(odds), markov.Odds{Tile: own})
	}
	for _, o := range odds {
		total += float64(o.Weight)
	}
	for _, o := range odds {
		e.Rivals = append(e.Rivals, Rival{m.chain.Names[o.Tile], float64(o.Weight) / total, int(o.Count), a.Fits[o.Tile]})
	}
	slices.SortStableFunc(e.Rivals, func(a, b Rival) int { return cmp.Compare(b.Chance, a.Chance) })
	return e, nil
}
