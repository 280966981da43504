package ldtk

import (
	"encoding/json"
	"slices"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// A draft is a map's cells on the layers of its first example.
type draft struct {
	*tilemap.Map
	*project
	level
	examples []tilemap.Detail // the levels
	parts    [][]stack.Part
	gridSize int
}

func newDraft(m *tilemap.Map) (d *draft, err error) {
	details := m.Origin().Details
	if len(details) < 2 || details[0].Kind != Kind {
		return nil, format.Fail(m.Origin().File, 0, "use an LDtk project as the example, or write another format", "these tiles come from no LDtk project")
	}
	d = &draft{Map: m, examples: slices.DeleteFunc(slices.Clone(details), func(d tilemap.Detail) bool { return d.Kind != levelKind })}
	if d.parts, err = format.PartsOf(m, "LDtk"); err != nil {
		return nil, err
	}
	d.project, _, err = parseProject("", []byte(details[0].Data))
	if err != nil || len(d.examples) == 0 || json.Unmarshal([]byte(d.examples[0].Data), &d.level) != nil || d.grid() == nil || d.grid().GridSize < 1 {
		return nil, format.Fail("", 0, "learn the model again", "what was kept of the LDtk project is damaged")
	}
	d.gridSize = d.grid().GridSize
	for _, p := range slices.Concat(d.parts...) {
		if !slices.ContainsFunc(d.LayerInstances, func(l layer) bool { return d.suits(&l, p) }) {
			return nil, format.Fail(m.Origin().File, 0, "learn from levels of one project, whose layers each keep to one tileset", "the first example has no layer that can hold %q", p)
		}
	}
	for i := range d.LayerInstances {
		d.fill(&d.LayerInstances[i])
	}
	d.decorate(&d.level)
	return d, nil
}

func (d *draft) suits(l *layer, p stack.Part) bool {
	set := d.tileset(l.TilesetUID)
	return l.Name == p.Layer && (l.Type == "Entities" && p.Role != "" || l.GridSize == d.gridSize && p.Role == "" &&
		(l.Type == "IntGrid" && p.Tileset == "" || l.Type == "Tiles" && set != nil && set.Identifier == p.Tileset))
}

func (d *draft) fill(l *layer) {
	size := max(1, l.GridSize)
	l.Width, l.Height = (d.Width()*d.gridSize+size-1)/size, (d.Height()*d.gridSize+size-1)/size
	if l.IntGridCsv, l.GridTiles = []int{}, []tile{}; l.Type == "IntGrid" {
		l.IntGridCsv = make([]int, min(l.Width*l.Height, 16*tilemap.MaxCells))
	}
	for i, t := range d.Tiles() {
		for _, p := range d.parts[t] {
			if p.Layer != l.Name || p.Role != "" || !d.suits(l, p) {
				continue
			} else if p.Tileset == "" {
				l.IntGridCsv[i] = p.ID
				continue
			}
			flips := p.Flags/stack.Horizontal&1 | p.Flags/stack.Vertical&1<<1
			l.GridTiles = append(l.GridTiles, tile{[2]int{i % l.Width * size, i / l.Width * size}, d.tileset(l.TilesetUID).source(p.ID), flips, p.ID, []int{i}, 1})
		}
	}
}
