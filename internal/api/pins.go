package api

import (
	"slices"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// PinOptions adjusts the options for reading a map of pins, or a mask, for a model.
func PinOptions(o mapfile.Options, model *generate.Model, wildcard string) mapfile.Options {
	o.Legend = model.Legend()
	o.Grid = model.Grid()
	if wildcard == " " || slices.Contains(model.Names(), " ") {
		// A legend that lists the space keeps the ends of rows. The model merges tiles itself.
		o.Legend = tilemap.NewLegend(map[string][]string{" ": nil})
	}
	return o
}
