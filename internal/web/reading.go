package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// A reading is a set's maps, as a project has them read. Goroutines may share it.
type reading struct {
	examples []*tilemap.Map
	chosen   []exampleFile // those that they came from
	common   tilemap.Spec  // what maps like them have, without a size

	doubts     []tilemap.Warning // that bear on any map like them
	unusedKeys []tilemap.Warning // of the legend, which a map in the editor may use

	reader  mapfile.Options
	changed []byte // the file of the legend with the project's changes, or nil if it has none

	ruleMu sync.Mutex
	rule   *string // once it is known
}

// readingKey differs for projects that read their files differently. An empty list of changes is the same as none.
func (p project) readingKey(s *set) string {
	if len(p.Legend) == 0 {
		p.Legend = nil
	}
	if len(p.Chosen) == 0 {
		p.Chosen = nil
	}
	return keyOf(p.Set, s.stamp, p.Legend, p.Grid, p.Chosen)
}

func (s *Server) reading(own *set, p project) (*reading, error) {
	return s.readings.get(p.readingKey(own), func() (*reading, error) { return own.read(p) })
}

// learnsFrom reports whether a map is one of the project's examples.
func (p project) learnsFrom(f exampleFile) bool {
	if chosen, said := p.Chosen[f.name]; said {
		return chosen
	}
	return !f.output
}

func (s *set) read(p project) (r *reading, err error) {
	r = &reading{reader: s.options}
	r.reader.CoarseGrid = true
	r.reader.Legend = s.legend
	r.reader.Grid = cmp.Or(p.Grid, r.reader.Grid)
	for _, f := range s.files {
		if p.learnsFrom(f) {
			r.chosen = append(r.chosen, f)
		}
	}
	if r.chosen == nil { // the page's own painted maps are all that is learned from, but they need a format
		r.chosen = s.files[:1]
	}
	if len(p.Legend) > 0 {
		if r.changed, err = s.changedLegend(p.Legend); err != nil {
			return nil, err
		}
		if r.reader.Legend, err = parseChanged(r.changed); err != nil {
			return nil, err
		}
	}
	for _, f := range r.chosen {
		m, err := s.readMap(r.reader, f)
		if err != nil {
			return nil, err
		}
		r.examples = append(r.examples, m)
	}
	r.common = markov.Common(r.examples)
	var log inventory.Log
	for _, m := range r.examples {
		r.doubts = append(r.doubts, log.Add(m)...)
	}
	r.unusedKeys = log.UnusedKeys()
	return r, nil
}

func (s *set) readMap(read mapfile.Options, f exampleFile) (*tilemap.Map, error) {
	data, err := s.open(fileOfLevel(f.path))
	if err != nil {
		fault := textio.Unreadable(err)
		return nil, &tilemap.InputError{File: f.path, Cause: fault.Cause, Mend: fault.Mend}
	}
	return read.Parse(f.path, data)
}

// changedLegend returns the file that some changes make of the set's legend. Maps of text and the like that have
// no legend begin with what their format takes for granted, and with a line for each tile.
func (s *set) changedLegend(changes api.LegendChanges) ([]byte, error) {
	if s.legend != nil {
		return changes.Apply(s.legend, s.legendText), nil
	}
	first, err := s.readMap(s.options, s.files[0])
	if err != nil || first.Origin().Details != nil {
		return changes.Apply(nil, nil), err
	}
	r, err := s.read(project{})
	if err != nil {
		return nil, err
	}
	lines := map[string][]string{}
	for _, name := range r.common.Names {
		lines[name], _ = r.common.Legend.Tags(name)
	}
	return changes.Apply(r.common.Legend.With(lines), nil), nil
}

// parseChanged reads a legend that the user has never seen as text, so its errors have no line.
func parseChanged(text []byte) (*tilemap.Legend, error) {
	legend, err := tilemap.ParseLegend("", text)
	if fault, ok := errors.AsType[*tilemap.InputError](err); ok {
		fault.Line = 0
	}
	return legend, err
}

// defaultRule names the rule that the page begins with, or nothing if no rule can judge the maps.
func (r *reading) defaultRule(ctx context.Context) string {
	r.ruleMu.Lock()
	defer r.ruleMu.Unlock()
	if r.rule != nil {
		return *r.rule
	}
	rule := ""
	if book, err := rulebook.Default(ctx, r.examples...); err == nil {
		rule = book.Names()[0]
	}
	if ctx.Err() == nil {
		r.rule = &rule
	}
	return rule
}

// unused returns a name, with a number after it if it is taken.
func unused(name string, taken func(string) bool) string {
	tried := name
	for n := 2; taken(tried); n++ {
		tried = fmt.Sprint(name, " ", n)
	}
	return tried
}
