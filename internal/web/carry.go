package web

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// A luggage is the work that the page keeps, on its way over a change to the examples or to their legend.
type luggage struct {
	Project project
	Maps    []grid
	Weights map[string]float64
}

// A carried is a luggage as it arrives.
type carried struct {
	Names   []string           `json:"names"`
	Legend  api.LegendChanges  `json:"legend"`
	Maps    []grid             `json:"maps"`
	Weights map[string]float64 `json:"weights"`
	Notes   []string           `json:"notes"` // on what was followed, and on what no longer matches
}

// carry makes the page's work fit the examples as they now are. It follows layers and tilesets that were renamed,
// and gives the objects of each map the meaning that they now have.
func (s *Server) carry(ctx context.Context, in luggage) (*carried, error) {
	b, err := s.bench(in.Project)
	if err != nil {
		return nil, err
	}
	oldNames := b.spec.Names
	r := findRenames(b, in.Maps)
	changes, legendFollowed := r.legend(b.reader.Legend, b.Legend)
	if legendFollowed {
		p := b.project
		p.Legend = changes
		if b, err = s.bench(p); err != nil {
			return nil, err
		}
	}
	out := &carried{Legend: b.Legend, Maps: []grid{}, Weights: map[string]float64{}, Notes: []string{}}
	into := b.rename(r)
	b.learnNames(b.common.Names)
	for name, weight := range in.Weights {
		out.Weights[r.stack(name)] = weight
	}
	followed := legendFollowed || !maps.Equal(in.Weights, out.Weights)
	for _, old := range in.Maps {
		if len(old.Tiles) == 0 || int(slices.Max(old.Tiles)) >= len(oldNames) {
			return nil, bad("start over", "the kept map %q is damaged", old.Name)
		}
		g := r.grid(b.withFilesObjects(old), into)
		followed = followed || !slices.Equal(g.Tiles, old.Tiles)
		g, notes := s.reread(ctx, b, g)
		out.Maps = append(out.Maps, g)
		out.Notes = append(out.Notes, notes...)
	}
	if followed {
		out.Notes = append(r.describe(legendFollowed), out.Notes...)
	}
	out.Names = b.withoutUnused(out.Maps)
	return out, ctx.Err()
}

// mostUnused is how many tiles that no map has may stay among a project's. Each roll with backdrops leaves some.
const mostUnused = 2048

// withoutUnused returns the project's names. If too many are unused it drops those, and renumbers some maps' tiles.
func (b *bench) withoutUnused(all []grid) []string {
	inExamples := b.isInExamples()
	used := make([]bool, len(b.spec.Names))
	for _, g := range all {
		for _, t := range g.Tiles {
			used[t] = true
		}
	}
	var names []string
	into := make([]tilemap.Tile, len(used))
	for t, name := range b.spec.Names {
		if used[t] || inExamples(name) {
			into[t] = tilemap.Tile(len(names))
			names = append(names, name)
		}
	}
	if len(used)-len(names) <= mostUnused {
		return b.spec.Names
	}
	for _, g := range all {
		for i, t := range g.Tiles {
			g.Tiles[i] = into[t]
		}
	}
	return names
}

// rename adds the new name of each of the project's tiles, and returns the tile that each has become.
func (b *bench) rename(r renames) []tilemap.Tile {
	renamed := make([]string, len(b.spec.Names))
	for t, name := range b.spec.Names {
		renamed[t] = r.stack(name)
	}
	b.learnNames(slices.Compact(slices.Sorted(slices.Values(renamed))))
	numbers := map[string]tilemap.Tile{}
	for t, name := range b.spec.Names {
		numbers[name] = tilemap.Tile(t)
	}
	into := make([]tilemap.Tile, len(renamed))
	for t, name := range renamed {
		into[t] = numbers[name]
	}
	return into
}

// reread returns a map as it would be read from its own file, which is what gives objects their meaning.
// If it cannot be written, it stays as it is, and the notes say why.
func (s *Server) reread(ctx context.Context, b *bench, g grid) (_ grid, notes []string) {
	g.Objects = orEmpty(g.Objects)
	if b.spec.Origin.Details == nil {
		return g, nil
	}
	m, err := s.writeAndRead(ctx, b, g)
	if err != nil {
		return g, []string{fmt.Sprintf("%s no longer matches your files: %s.", g.Name, plain(err.Error()))}
	}
	b.learnNames(m.Names())
	again, _ := b.gridOf(m) // every name has just been listed
	again.Name = g.Name
	return again, nil
}

func (s *Server) writeAndRead(ctx context.Context, b *bench, g grid) (*tilemap.Map, error) {
	if err := b.mismatch(g); err != nil {
		return nil, err
	}
	m, err := b.asRead(g)
	if err != nil || m == b.fileNamed(g.Name) {
		return m, err
	}
	if m, err = s.withRolesAsRead(b, m); err != nil {
		return nil, err
	}
	file := b.besideExamples("map." + b.spec.Origin.Format)
	data, err := mapfile.EncodeOptions{Open: b.open}.Encode(ctx, file, m)
	if err != nil {
		return nil, err
	}
	m, err = b.reader.ParseContext(ctx, file, data)
	if err == nil && (m.Width() != g.Width || m.Height() != g.Height) {
		return nil, bad("start over", "its cells have another size")
	}
	return m, err
}

// withRolesAsRead prepares a map whose tiles have a role, such as @start, that the legend has since taken from the
// examples' objects. The role is then written as the object that it stood for, whose class gives its new meaning.
func (s *Server) withRolesAsRead(b *bench, m *tilemap.Map) (*tilemap.Map, error) {
	inExamples := partsIn(b.common.Names)
	if !slices.ContainsFunc(partsIn(m.Names()), func(p stack.Part) bool { return p.Role != "" && !slices.Contains(inExamples, p) }) {
		return m, nil
	}
	unlisted := map[string][]string{}
	for _, key := range b.reader.Legend.ObjectKeys() {
		unlisted[key] = nil
	}
	p := b.project
	p.Legend = p.Legend.With(inventory.ObjectsSection, unlisted)
	r, err := s.reading(b.set, p)
	if err != nil {
		return nil, err
	}
	spec := m.Spec()
	spec.Origin = r.common.Origin
	return tilemap.New(spec)
}

// mismatch says which of a map's tiles are on a layer, or of a tileset, that the examples no longer have.
func (b *bench) mismatch(g grid) error {
	layers, tilesets := b.layersAndTilesets()
	var gone []string
	for _, t := range slices.Compact(slices.Sorted(slices.Values(g.Tiles))) {
		parts, _ := stack.Parse(b.spec.Names[t])
		for _, p := range parts {
			if !slices.Contains(layers, p.Layer) {
				gone = append(gone, fmt.Sprintf("the layer %q", p.Layer))
			}
			if p.Tileset != "" && !slices.Contains(tilesets, p.Tileset) {
				gone = append(gone, fmt.Sprintf("the tileset %q", p.Tileset))
			}
		}
	}
	if gone == nil {
		return nil
	}
	slices.Sort(gone)
	const mend = "bring that back in the editor, or paint over the blank cells, or reroll them"
	return bad(mend, "it uses %s, which no example has now", words.Some(slices.Compact(gone), 4, " and "))
}
