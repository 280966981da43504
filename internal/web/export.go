package web

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// A download is a file for the user or, without data, where one was saved.
type download struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// An exporting asks for a file. What is "pins", the name of a model, the legend or a file of art, or else stands for the map.
type exporting struct {
	order
	What       string
	ForCommand bool // paths in it lead from the working folder, and not from the examples'
}

func (s *Server) export(ctx context.Context, e exporting) (d download, err error) {
	b, err := s.bench(e.Project)
	if err != nil {
		return d, err
	}
	d.Name = e.What
	pathOf := b.besideExamples
	if e.ForCommand {
		pathOf = filepath.Clean
	}
	switch {
	case e.What == ownLegend:
		d.Data, err = b.legendForCommand()
	case slices.Contains(b.art, e.What):
		d.Data, err = b.open(e.What)
	case e.What == ownModel:
		d.Data, err = s.modelFile(ctx, b, pathOf(d.Name), generate.LearnOptions{})
	case e.What == paperModel:
		d.Data, err = s.modelFile(ctx, b, pathOf(d.Name), generate.LearnOptions{Context: generate.ContextPaper})
	case e.Map == nil:
		err = bad("choose one", "there is no map")
	case e.What == "pins":
		d.Name = "pins." + b.spec.Origin.Format
		d.Data, err = b.pinsFile(ctx, pathOf(d.Name), e.order)
	default:
		d.Name = filepath.Base(b.fileOf(e.Map.Name))
		d.Data, err = b.mapFile(ctx, pathOf(d.Name), *e.Map)
	}
	return d, err
}

// legendForCommand returns the legend just as the project reads it.
func (b *bench) legendForCommand() ([]byte, error) {
	switch {
	case b.changed != nil:
		return b.changed, nil
	case b.legendText != nil:
		return b.legendText, nil
	}
	return b.legendToSave()
}

func (b *bench) besideExamples(name string) string {
	return filepath.Join(detail.First(b.spec.Origin.Details).Dir, name)
}

func (s *Server) modelFile(ctx context.Context, b *bench, path string, how generate.LearnOptions) ([]byte, error) {
	model, err := s.model(ctx, b, how)
	if err != nil {
		return nil, err
	}
	return model.Encode(path)
}

func (b *bench) mapFile(ctx context.Context, path string, g grid) ([]byte, error) {
	m, err := b.mapOf(g)
	if err == nil {
		m, err = withNames(m, b.isInExamples())
	}
	if err != nil {
		return nil, err
	}
	return mapfile.EncodeOptions{Open: b.open}.Encode(ctx, path, m)
}

// pinsFile returns an order's map with its free cells marked, as generate --pin takes it.
func (b *bench) pinsFile(ctx context.Context, path string, o order) ([]byte, error) {
	g := *o.Map
	g.Tiles = slices.Clone(g.Tiles)
	g.Objects = nil
	mark := stack.Empty
	if b.spec.Origin.Details == nil && b.spec.Origin.Format != "png" {
		mark = unusedCharacter("*", b.spec.Names)
	}
	b.learnNames([]string{mark})
	free := tilemap.Tile(slices.Index(b.spec.Names, mark))
	isFree := make([]bool, len(g.Tiles))
	for _, i := range o.Free {
		if i >= 0 && i < len(g.Tiles) {
			g.Tiles[i], isFree[i] = free, true
		}
	}
	for i, t := range g.Tiles {
		if t == free && !isFree[i] {
			return nil, bad("export the map itself", "in a file of pins an empty cell is free, so one that is kept cannot be written")
		}
	}
	return b.mapFile(ctx, path, g)
}

// unusedCharacter returns the first of some characters that is no tile's name, or else one that follows the last.
func unusedCharacter(choices string, names []string) string {
	var mark rune
	for _, mark = range choices {
		if !slices.Contains(names, string(mark)) {
			break
		}
	}
	for slices.Contains(names, string(mark)) {
		mark++
	}
	return string(mark)
}
