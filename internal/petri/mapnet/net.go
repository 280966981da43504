// Package mapnet is the Petri net of Rafieipour and Sabaghian-Bidgoli: a Markov chain as
// a net that draws a map, and a marking of that net as the map.
//
// A Start place holds one token. Each cell has an Enable place and a place for each tile.
// A cell has a transition for each context and tile of non-zero weight, which reads the
// neighbours' tile places, marks the tile's place, and passes the Enable token on.
package mapnet

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/petri"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Net is a Petri net whose places stand for a map. Its transitions may have been edited.
type Net struct {
	*petri.Net
	Spec  tilemap.Spec   // of its maps, without their tiles
	Cells []tilemap.Cell // in the order that they are drawn

	places []int32 // Start, then for each cell its Enable place and its tiles'
	roles  []int32 // of each place: where it is in that list, or -1
}

const noteVersion = 1

// A note is what a file must say, beyond the net, for a marking to be read as a map.
type note struct {
	Version int          `json:"version"`
	Width   int          `json:"width"`
	Height  int          `json:"height"`
	Grid    tilemap.Grid `json:"grid"`
	markov.StoredOrigin
	Tiles  []string        `json:"tiles"`
	Legend json.RawMessage `json:"legend"`
}

func cellsInOrder(s tilemap.Spec) (cells []tilemap.Cell) {
	order := canvas.OrderOf(s.Grid)
	all := canvas.Rect{X1: s.Width, Y1: s.Height}
	for x, y := order.First(all); all.Has(x, y); x, y = order.Next(all, x, y) {
		cells = append(cells, tilemap.Cell{X: x, Y: y})
	}
	return cells
}

// enable stands for a cell's Enable place, among its tiles.
const enable = -1

// role returns where a cell's place for a tile is in the list of places.
func (n *Net) role(cell, tile int) int { return 1 + cell*(len(n.Spec.Names)+1) + 1 + tile }

// meaning returns the cell and tile of a place. Start is the Enable place of cell -1.
func (n *Net) meaning(place int32) (cell, tile int, ok bool) {
	role := int(n.roles[place])
	each := len(n.Spec.Names) + 1
	if role <= 0 {
		return -1, enable, role == 0
	}
	return (role - 1) / each, (role-1)%each - 1, true
}

func (n *Net) placeID(cell, tile int) string {
	if c := n.Cells[cell]; tile != enable {
		return fmt.Sprintf("tile_%d_%d_%d", c.X, c.Y, tile)
	}
	return fmt.Sprintf("enable_%d_%d", n.Cells[cell].X, n.Cells[cell].Y)
}

// Open returns the map net that a file's net is, or nil if it is some other net.
func Open(file string, net *petri.Net) (*Net, error) {
	if net.Note == "" {
		return nil, nil
	}
	fail := func(mend, cause string, args ...any) error {
		return &tilemap.InputError{File: file, Line: net.NoteLine, Cause: fmt.Sprintf(cause, args...), Mend: mend}
	}
	const again = "undo the edit, or export the net again"
	var d note
	fault := textio.UnmarshalJSON([]byte(net.Note), &d)
	if d.Version > noteVersion {
		return nil, fail("use a later Quarry", "the net has version %d, and this release reads up to %d", d.Version, noteVersion)
	}
	n := &Net{Net: net, Spec: tilemap.Spec{Width: d.Width, Height: d.Height, Names: d.Tiles, Grid: d.Grid, Origin: d.Load(file)}}
	var err error
	n.Spec.Legend, err = tilemap.ParseLegend("", d.Legend)
	if err == nil {
		err = tilemap.CheckSize(d.Width, d.Height)
	}
	if err == nil && fault == nil {
		_, err = n.blank()
	}
	if err != nil || fault != nil || d.Version < 1 || int64(d.Width*d.Height)*int64(len(d.Tiles)) > petri.MaxPlaces {
		return nil, fail(again, "the note that describes the map is damaged")
	}
	if missing := n.findPlaces(); missing != "" {
		return nil, fail(again, "the map needs a place with the id %q, and there is none", missing)
	}
	return n, nil
}

func (n *Net) findPlaces() (missing string) {
	n.Cells = cellsInOrder(n.Spec)
	n.roles = slices.Repeat([]int32{-1}, len(n.Places))
	byID := make(map[string]int32, len(n.Places))
	ids := []string{"start"}
	for i, p := range n.Places {
		byID[p.ID] = int32(i)
	}
	for cell := range n.Cells {
		for tile := enable; tile < len(n.Spec.Names); tile++ {
			ids = append(ids, n.placeID(cell, tile))
		}
	}
	for role, id := range ids {
		place, found := byID[id]
		if !found {
			return id
		}
		n.places = append(n.places, place)
		n.roles[place] = int32(role)
	}
	return ""
}

func (n *Net) blank() (*tilemap.Map, error) {
	spec := n.Spec
	spec.Tiles = make([]tilemap.Tile, spec.Width*spec.Height)
	return tilemap.New(spec)
}

// Map reads the map off a marking. It fails if some cell does not hold just one tile.
func (n *Net) Map(marking []int64) (*tilemap.Map, error) {
	m, err := n.blank()
	for cell := 0; cell < len(n.Cells) && err == nil; cell++ {
		c := n.Cells[cell]
		held := int64(0)
		for tile, place := range n.places[n.role(cell, 0):][:len(n.Spec.Names)] {
			held += marking[place]
			if marking[place] > 0 {
				m.Tiles()[c.Y*m.Width()+c.X] = tilemap.Tile(tile)
			}
		}
		if held != 1 {
			err = &tilemap.ImpossibleError{
				Cells: []tilemap.Cell{
					c,
				},
				Cause: fmt.Sprintf("the run ends with %d tiles in cell %v", held, c),
				Mend:  advice.AnalyzeNet,
			}
		}
	}
	return m, err
}

// Options say how to generate a map.
type Options struct {
	Seed         uint64
	Steps, Tries int // the most in one run; the most runs, or 0 for as many as a generator tries
	Rule         tilemap.Rule
	Watch        func(t int32) // as for [petri.Run.Play]
}

// Generate runs the net until its map passes a rule, which may be nil. With the net as it
// was built, the map is the first that the bare chain draws from the seed.
func (n *Net) Generate(ctx context.Context, o Options) (m *tilemap.Map, steps, tries int, err error) {
	run := petri.NewRun(n.Net)
	random := markov.Stream(o.Seed, 0)
	fault := ""
	if o.Tries == 0 {
		o.Tries = markov.DefaultTries(len(n.Cells))
	}
	for tries = 1; tries <= o.Tries; tries++ {
		run.Reset()
		steps, err = run.Play(ctx, random, o.Steps, o.Watch)
		if err == nil && !run.Dead() {
			err = &tilemap.LimitError{Cause: fmt.Sprintf("the net has not finished after %d steps", steps), Mend: "allow more"}
		}
		if err == nil {
			m, err = n.Map(run.Marking)
		}
		if err != nil || o.Rule == nil {
			return m, steps, tries, err
		}
		v, err := o.Rule(ctx, m)
		if err != nil || v.Playable {
			return m, steps, tries, err
		}
		if len(v.Problems) > 0 {
			fault = "; in the last, " + v.Problems[0].Cause
		}
	}
	return nil, steps, o.Tries, &tilemap.LimitError{
		Cause: fmt.Sprintf("no map passed in %d runs%s", o.Tries, fault),
		Mend:  advice.RaiseBudget + ", or use a smaller map",
	}
}
