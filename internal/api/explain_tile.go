package api

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/tilemap"
)

// An ExplainTileRequest asks why a cell of a map has its tile.
type ExplainTileRequest struct {
	Model   *generate.Model
	Map     *tilemap.Map
	At      tilemap.Cell
	Weights map[string]float64 // as in a [GenerateRequest]
}

// ExplainTile returns the chain's odds for a cell, each multiplied by its tile's weight as the generator does.
func ExplainTile(r ExplainTileRequest) (*generate.Explanation, error) {
	e, err := r.Model.Explain(r.Map, r.At)
	if err != nil || len(r.Weights) == 0 {
		return e, err
	}
	weights := map[string]float64{}
	for _, name := range slices.Sorted(maps.Keys(r.Weights)) {
		tile, weight := r.Model.Legend().Merged(name), r.Weights[name]
		if !slices.Contains(r.Model.Names(), tile) {
			return nil, &tilemap.InputError{Cause: fmt.Sprintf("a weight is given for %q, a tile that no example has", name), Mend: "leave it out"}
		}
		if inRange := weight >= 0 && weight <= 1000; !inRange {
			return nil, &tilemap.InputError{Cause: fmt.Sprintf("the weight of %q cannot be %v", name, weight), Mend: "give from 0 to 1000"}
		}
		weights[tile] = weight
	}
	total := 0.0
	for i, rival := range e.Rivals {
		if weight, given := weights[rival.Tile]; given {
			e.Rivals[i].Chance *= weight
		}
		total += e.Rivals[i].Chance
	}
	for i := 0; i < len(e.Rivals) && total > 0; i++ {
		e.Rivals[i].Chance /= total
	}
	slices.SortStableFunc(e.Rivals, func(a, b generate.Rival) int { return cmp.Compare(b.Chance, a.Chance) })
	return e, nil
}
