package markov

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

const (
	fileKind    = "quarry-model"
	fileVersion = 2 // version 1 has no objects, and is otherwise the same
)

// modelFile is a model as it is stored. It holds the examples and not the
// counts, which are quick to take again and would be far larger.
type modelFile struct {
	Kind    string       `json:"kind"`
	Version int          `json:"version"`
	Grid    tilemap.Grid `json:"grid"`
	StoredOrigin
	Side     bool            `json:"side"`
	Paper    bool            `json:"paper"`
	Symmetry Symmetry        `json:"symmetry"`
	Context  []Feature       `json:"context"`
	Legend   json.RawMessage `json:"legend"`
	Tiles    []string        `json:"tiles"`
	Examples []exampleFile   `json:"examples"`
}

type exampleFile struct {
	Name    string           `json:"name"`
	Rows    [][]tilemap.Tile `json:"rows"`
	Objects []objectFile     `json:"objects,omitempty"`
}

// A StoredOrigin is a map's origin as a file holds it, with its folders relative to that file.
type StoredOrigin struct {
	Format  string          `json:"format"`
	Details []detail.Detail `json:"details,omitempty"`
	Assumed []string        `json:"assumed,omitempty"`
}

// Store returns an origin as the named file should hold it.
func Store(file string, o tilemap.Origin) StoredOrigin {
	s := StoredOrigin{o.Format, slices.Clone(detail.List(o.Details)), o.Assumed}
	for i := range s.Details {
		s.Details[i].Dir = textio.Relative(file, s.Details[i].Dir)
	}
	return s
}

// Load undoes [Store].
func (s StoredOrigin) Load(file string) tilemap.Origin {
	details := slices.Clone(s.Details)
	for i := range details {
		details[i].Dir = textio.Resolve(filepath.Dir(file), details[i].Dir)
	}
	return tilemap.Origin{Format: s.Format, Details: detail.Wrap(details...), Assumed: s.Assumed}
}

// Encode returns the bytes that the named file should hold.
func (m *Model) Encode(file string) ([]byte, error) {
	legend, err := m.Legend.MarshalJSON()
	if err != nil {
		return nil, err
	}
	f := modelFile{fileKind, fileVersion, m.Grid, Store(file, m.Origin), m.Side, m.Paper, m.Symmetry, m.Context, legend, m.Names, nil}
	for _, e := range m.Examples {
		rows := slices.Collect(slices.Chunk(e.Read(nil, e.Bounds()), e.Width))
		f.Examples = append(f.Examples, exampleFile{filepath.Base(e.Name), rows, storeObjects(file, e.Objects)})
	}
	data, err := json.Marshal(f)
	return append(data, '\n'), err
}

var fileStart = regexp.MustCompile(`"kind"\s*:\s*"` + fileKind + `"`)

// IsFile reports whether data claims to be a model's file.
func IsFile(data []byte) bool {
	text, _ := textio.Decode(data)
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) && fileStart.Match(text)
}

// Decode reads a model from the bytes of the named file.
func Decode(file string, data []byte) (*Model, error) {
	const relearn = "make the model again with " + advice.Learner
	if !IsFile(data) {
		return nil, &tilemap.InputError{File: file, Line: 1, Cause: "this is not a Quarry model", Mend: "make one with " + advice.Learner}
	}
	text, _ := textio.Decode(data)
	var head struct{ Version int }
	var f modelFile
	fault := textio.UnmarshalJSON(text, &head)
	if fault == nil && (head.Version < 1 || head.Version > fileVersion) {
		return nil, &tilemap.InputError{
			File: file, Line: textio.KeyLine(text, "version"),
			Cause: fmt.Sprintf("the model has version %d and this Quarry reads up to version %d", head.Version, fileVersion),
			Mend:  "upgrade Quarry",
		}
	}
	if fault == nil {
		fault = textio.UnmarshalJSON(text, &f)
	}
	if fault != nil {
		return nil, &tilemap.InputError{File: file, Line: fault.Line, Cause: "the model is damaged: " + fault.Cause, Mend: relearn}
	}
	m, key := f.model(file)
	if key != "" {
		return nil, &tilemap.InputError{
			File: file, Line: max(1, textio.KeyLine(text, key)),
			Cause: fmt.Sprintf("the model is damaged: its %q cannot be right", key),
			Mend:  relearn,
		}
	}
	if err := m.addImages(context.Background()); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	m.count(context.Background())
	return m, nil
}

// model returns the model, or the key of what is wrong with f.
func (f *modelFile) model(file string) (m *Model, badKey string) {
	m = &Model{Origin: f.Load(file), Names: f.Tiles, Symmetry: f.Symmetry, Side: f.Side, Paper: f.Paper, Context: f.Context}
	var err error
	if m.Grid, err = tilemap.ParseGrid(string(f.Grid)); err != nil {
		return nil, "grid"
	}
	if m.Legend, err = tilemap.ParseLegend("", f.Legend); err != nil {
		return nil, "legend"
	}
	switch {
	case !slices.Contains([]Symmetry{AsDrawn, Mirror, All}, f.Symmetry):
		return nil, "symmetry"
	case len(f.Tiles) > tilemap.MaxTiles || !slices.IsSorted(f.Tiles) || len(slices.Compact(slices.Clone(f.Tiles))) < len(f.Tiles):
		return nil, "tiles"
	case len(f.Context) > 2*maxFeatures || slices.ContainsFunc(f.Context, func(c Feature) bool { return !c.valid(m.Grid) }):
		return nil, "context"
	case len(f.Examples) == 0:
		return nil, "examples"
	}
	var maps []*tilemap.Map
	for _, e := range f.Examples {
		if len(e.Rows) == 0 || slices.ContainsFunc(e.Rows, func(row []tilemap.Tile) bool { return len(row) != len(e.Rows[0]) }) {
			return nil, "examples"
		}
		spec := m.spec(len(e.Rows[0]), len(e.Rows), slices.Concat(e.Rows...))
		spec.Objects = loadObjects(file, e.Objects)
		one, err := tilemap.New(spec)
		if err != nil {
			return nil, "examples"
		}
		maps = append(maps, one)
		m.Examples = append(m.Examples, Example{e.Name, m.CanvasOf(one), one.Objects()})
	}
	if !slices.Equal(namesIn(maps, m.Symmetry), m.Names) {
		return nil, "tiles"
	}
	return m, ""
}

func (f Feature) valid(g tilemap.Grid) bool {
	if f.Place != "" {
		return (f.Place == Height || f.Place == Ends) && f.Steps == [2]tilemap.Cell{}
	}
	near := canvas.Rect{X1: 1, Y1: 1}.Grow(canvas.Margin)
	return !slices.ContainsFunc(f.Steps[:], func(step tilemap.Cell) bool {
		return !near.Has(step.X, step.Y) || !canvas.OrderOf(g).Before(step, tilemap.Cell{})
	})
}
