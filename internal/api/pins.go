package api

import (
	"cmp"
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

// OldMapOptions adjusts the options for reading a map that a model is to grow or redraw.
// It is read as the model's examples were, unless the options have a legend of their own.
func OldMapOptions(o mapfile.Options, model *generate.Model) mapfile.Options {
	o.Legend = cmp.Or(o.Legend, model.Legend())
	o.Grid = model.Grid()
	o.CoarseGrid = true
	return o
}
