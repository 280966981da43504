package api

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/draw/scenery"
	"github.com/quarry-maps/quarry/internal/format/starter"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// A LegendResult is a starter legend for some maps, with what was found in them.
type LegendResult struct {
	Tiles int               `json:"tiles"`
	Found []starter.Finding `json:"found"`

	// Movement says what the legend's movement amounts to in tiles, if it has one.
	Movement string `json:"movement,omitempty"`

	Text []byte `json:"-"` // the legend's file

	legend *starter.Legend
}

// StarterLegend writes a legend of version 2 for a designer to correct.
func StarterLegend(ctx context.Context, maps []*tilemap.Map) (*LegendResult, error) {
	if len(maps) == 0 {
		return nil, valid.Unmade("map", "mapfile.Read")
	}
	legend := starter.New(maps)
	found, err := legend.Findings(maps)
	if err != nil {
		return nil, err
	}
	return &LegendResult{
		Tiles:    len(legend.Tiles),
		Found:    found,
		Movement: playable.DescribeMovement(ctx, maps[0].Legend()),
		Text:     legend.Text(),
		legend:   legend,
	}, ctx.Err()
}

// HasWalls reports whether anything that was found is taken as solid.
func (r *LegendResult) HasWalls() bool {
	return slices.ContainsFunc(r.Found, func(f starter.Finding) bool { return slices.Contains(f.Tags, tilemap.Solid) })
}

// Sheet draws each of the legend's tiles under its key. Title makes a key fit to be drawn.
func (r *LegendResult) Sheet(title func(key string) string) (*render.Picture, error) {
	catalog := scenery.Catalog{Bare: true}
	panels := make([]render.Panel, len(r.legend.Tiles))
	for i, t := range r.legend.Tiles {
		spec := t.Map.Spec()
		spec.Width, spec.Height = 1, 1
		spec.Names = []string{t.Name}
		spec.Tiles = []tilemap.Tile{0}
		spec.Objects = nil
		spec.Origin.File = ""
		m, err := tilemap.New(spec)
		if err != nil {
			return nil, err
		}
		scene, err := catalog.Of(m)
		if err != nil {
			return nil, err
		}
		panels[i] = render.Panel{Map: m, Scene: scene, Title: title(t.Key)}
		if t.Part.Tileset == "" {
			panels[i].Title = fmt.Sprintf("%d: %s", i+1, panels[i].Title)
		}
	}
	const cellPixels = 56
	return render.Sheet(panels, cellPixels)
}

// Table lists what was found, a line for each.
func (r *LegendResult) Table() string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for i, f := range r.Found {
		if i == 0 || f.Kind != r.Found[i-1].Kind {
			_, _ = fmt.Fprintf(table, "%s\tcount\tguess\tsuch as\n", f.Kind) // a builder takes any write
		}
		examples := slices.Clone(f.Examples)
		for j, example := range examples {
			examples[j] = fmt.Sprintf("%.24q", example)
		}
		key := strings.Trim(fmt.Sprintf("%q", f.Key), `"`)
		_, _ = fmt.Fprintf(table, "  %s\t%d\t%s\t%s\n", key, f.Count, strings.Join(f.Tags, " "), strings.Join(examples, " ")) // as above
	}
	_ = table.Flush() // as above
	var lines []string
	for line := range strings.Lines(out.String()) {
		lines = append(lines, strings.TrimRight(line, " \n")+"\n")
	}
	if r.Movement != "" {
		lines = append(lines, "movement: "+r.Movement+"\n")
	}
	return strings.Join(lines, "")
}
