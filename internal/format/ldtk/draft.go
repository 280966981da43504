package ldtk

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// A draft is a map's cells on the layers of its first example.
type draft struct {
	*tilemap.Map
	*project
	level
	examples []detail.Detail // the levels
	parts    [][]stack.Part
	gridSize int
}

func newDraft(m *tilemap.Map) (d *draft, err error) {
	details := detail.List(m.Origin().Details)
	if len(details) < 2 || details[0].Kind != Kind {
		return nil, format.Fail(m.Origin().File, 0, "use an LDtk project as the example, or write another format", "these tiles come from no LDtk project")
	}
	d = &draft{Map: m, examples: slices.DeleteFunc(slices.Clone(details), func(d detail.Detail) bool { return d.Kind != levelKind })}
	if d.parts, err = format.PartsOf(m, "LDtk"); err != nil {
		return nil, err
	}
	d.project, _, err = parseProject("", []byte(details[0].Data))
	if err != nil || len(d.examples) == 0 || json.Unmarshal([]byte(d.examples[0].Data), &d.level) != nil || d.grid() == nil || d.grid().GridSize < 1 || d.grid().GridSize > art.MaxSide {
		return nil, format.Fail("", 0, "learn the model again", "what was kept of the LDtk project is damaged")
	}
	d.gridSize = d.grid().GridSize
	if err := cmp.Or(d.checkSize(), d.checkProjects(details)); err != nil {
		return nil, err
	}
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

// maxLayerCells bounds the IntGrid layers of a level together.
const maxLayerCells = 1 << 27

// cells returns how many columns and rows a layer needs to cover the map.
func (d *draft) cells(l *layer) (width, height int64) {
	size := int64(min(max(1, l.GridSize), 1<<30))
	return (int64(d.Width())*int64(d.gridSize) + size - 1) / size, (int64(d.Height())*int64(d.gridSize) + size - 1) / size
}

func (d *draft) checkSize() error {
	var cells int64
	for _, l := range d.LayerInstances {
		if width, height := d.cells(&l); l.Type == "IntGrid" {
			cells += width * height
		}
		if cells > maxLayerCells {
			return &tilemap.LimitError{Cause: fmt.Sprintf("the IntGrid layers together are past the limit of %d cells", maxLayerCells), Mend: "use fewer layers, larger cells or a smaller map"}
		}
	}
	return nil
}

// checkProjects refuses examples from a further project, if a tileset of the first's has other art there.
func (d *draft) checkProjects(details []detail.Detail) error {
	for _, one := range details[1:] {
		if one.Kind != Kind {
			continue
		}
		other, _, err := parseProject("", []byte(one.Data))
		if err != nil {
			return err
		}
		for _, theirs := range other.Defs.Tilesets {
			if slices.ContainsFunc(d.Defs.Tilesets, func(ours tileset) bool {
				return ours.Identifier == theirs.Identifier && ours.RelPath != "" && (d.IID != other.IID || ours.RelPath != theirs.RelPath) &&
					textio.Resolve(details[0].Dir, ours.RelPath) != textio.Resolve(one.Dir, theirs.RelPath)
			}) {
				return format.Fail("", 0, "learn from levels of one project", "two projects have different tilesets that are both called %q", theirs.Identifier)
			}
		}
	}
	return nil
}

func (d *draft) suits(l *layer, p stack.Part) bool {
	set := d.tileset(l.TilesetUID)
	return l.Name == p.Layer && (l.Type == "Entities" && p.Role != "" || l.GridSize == d.gridSize && p.Role == "" &&
		(l.Type == "IntGrid" && p.Tileset == "" || l.Type == "Tiles" && set != nil && set.Identifier == p.Tileset))
}

func (d *draft) fill(l *layer) {
	size := max(1, l.GridSize)
	width, height := d.cells(l)
	l.Width, l.Height = int(width), int(height)
	if l.IntGridCsv, l.GridTiles = []int{}, []tile{}; l.Type == "IntGrid" {
		l.IntGridCsv = make([]int, l.Width*l.Height)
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
