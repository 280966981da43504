package web

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// A project is a set, with what the user has changed.
type project struct {
	Set      string
	Names    []string          // of the tiles in its grids
	Legend   api.LegendChanges // that have not been saved
	Solid    map[string]bool   // tiles that were clicked in the first release's page
	Grid     tilemap.Grid      // if it is not the set's
	Chosen   map[string]bool   // maps that were left out or brought back, by name
	Examples []grid            // all of them, if any were painted
}

// A bench is a project made ready.
type bench struct {
	project
	*set
	*reading
	spec tilemap.Spec // of its maps, without a size
	maps []*tilemap.Map
}

func (s *Server) bench(p project) (b *bench, err error) {
	b = &bench{project: p}
	if b.set, err = s.set(p.Set); err != nil {
		return nil, err
	}
	if err := s.markClicked(b); err != nil {
		return nil, err
	}
	if b.reading, err = s.reading(b.set, b.project); err != nil {
		return nil, err
	}
	b.spec = b.common
	if p.Names != nil {
		b.spec.Names = p.Names
		b.spec.Legend = withRoles(b.spec.Legend, p.Names)
	}
	if p.Examples == nil {
		b.maps = b.examples
		return b, nil
	}
	for _, g := range p.Examples {
		m, err := b.mapOf(b.withFilesObjects(g))
		if err != nil {
			return nil, err
		}
		b.maps = append(b.maps, m)
	}
	if b.maps == nil {
		return nil, bad("paint one", "there is no example")
	}
	return b, nil
}

// markClicked turns the clicks of the first release's page into changes to the legend.
func (s *Server) markClicked(b *bench) (err error) {
	clicked := b.Solid
	b.Solid = nil
	for _, off := range []bool{false, true} {
		names := slices.DeleteFunc(slices.Sorted(maps.Keys(clicked)), func(name string) bool { return clicked[name] == off })
		if len(names) > 0 && err == nil {
			b.Legend, err = api.Mark{Tiles: names, Tag: tilemap.Solid, Off: off}.Apply(b.Legend, s.rereader(b.set, b.project))
		}
	}
	return err
}

func (s *Server) rereader(own *set, p project) api.Rereader {
	return func(changes api.LegendChanges) ([]*tilemap.Map, *tilemap.Legend, error) {
		p.Legend = changes
		r, err := s.reading(own, p)
		if err != nil {
			return nil, nil, err
		}
		return r.examples, r.common.Legend, nil
	}
}

// withRoles gives their meaning to the roles, such as @start, that some tiles have and no example does.
func withRoles(legend *tilemap.Legend, names []string) *tilemap.Legend {
	lacking := map[string][]string{}
	for _, name := range names {
		if !strings.Contains(name, "/@") {
			continue
		}
		parts, _ := stack.Parse(name)
		for _, p := range parts {
			if _, listed := legend.Tags(p.Key()); p.Role != "" && !listed {
				lacking[p.Key()] = []string{p.Role}
			}
		}
	}
	if len(lacking) == 0 {
		return legend
	}
	return legend.With(lacking)
}

// fileNamed returns the example that has a name in the page, as its file has it, or nil.
func (b *bench) fileNamed(name string) *tilemap.Map {
	if i := slices.IndexFunc(b.chosen, func(f exampleFile) bool { return f.name == name }); i >= 0 {
		return b.examples[i]
	}
	return nil
}

// withFilesObjects gives an example that came without a list of objects those of its file.
func (b *bench) withFilesObjects(g grid) grid {
	m := b.fileNamed(g.Name)
	if g.Objects == nil && m != nil && m.Width() == g.Width && m.Height() == g.Height {
		g.Objects = b.objectsOf(m.Objects())
	}
	return g
}

// modelKey differs for projects whose models may.
func (b *bench) modelKey() string {
	if b.Examples == nil {
		return b.readingKey(b.set)
	}
	return keyOf(b.project, b.stamp)
}

func (s *Server) model(ctx context.Context, b *bench, o generate.LearnOptions) (*generate.Model, error) {
	return s.models.get(keyOf(b.modelKey(), o), func() (*generate.Model, error) { return generate.Learn(ctx, b.maps, o) })
}
