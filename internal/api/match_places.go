package api

import (
	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Place is one cell, or all the cells that have a tag. The tag may be any word that the legend uses.
type Place struct {
	At  *tilemap.Cell `json:"at,omitempty"`
	Tag string        `json:"tag,omitempty"`
}

// A Cost makes a place slow ground.
type Cost struct {
	Place
	Cost int `json:"cost"`
}

// cells returns the cells of a place on a map, or on a graph if m is nil. The flag is for errors.
func (p Place) cells(m *tilemap.Map, flag string) ([]tilemap.Cell, error) {
	if p.At != nil {
		return cellsOn(m, flag, []tilemap.Cell{*p.At})
	}
	if m == nil {
		return nil, badMatch("give a vertex", "%s names the tag %q, but a graph has no tags", flag, p.Tag)
	}
	var cells []tilemap.Cell
	for _, mark := range marks.Find(m, p.Tag) {
		cells = append(cells, mark.Cells...)
	}
	if len(cells) == 0 {
		const mend = "give the tag to a tile in the legend, " + advice.WriteCell
		return nil, badMatch(mend, "%s names the tag %q, which no cell has", flag, p.Tag)
	}
	return cells, nil
}

// setCells sets the exits, hiding places and costs of a match.
func (r MatchRequest) setCells(rules *chase.Rules, m *tilemap.Map) (err error) {
	rules.Exits, err = r.ExitsOn(m)
	if err != nil {
		return err
	}
	for _, place := range r.Hiding {
		cells, err := place.cells(m, "--hiding")
		if err != nil {
			return err
		}
		rules.Hiding = append(rules.Hiding, cells...)
	}
	rules.Costs = map[tilemap.Cell]int{}
	for _, cost := range r.Costs {
		cells, err := cost.cells(m, "--cost")
		if err != nil {
			return err
		}
		for _, c := range cells {
			rules.Costs[c] = cost.Cost
		}
	}
	return nil
}
