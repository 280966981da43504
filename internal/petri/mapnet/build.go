package mapnet

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/petri"
	"github.com/quarry-maps/quarry/tilemap"
)

// A size is how much of a net something takes.
type size struct{ transitions, arcs int64 }

// countLimit is where the counting of a cell's transitions stops, far past what a net may have.
const countLimit = 8 * petri.MaxTransitions

// cellSize returns the size of one cell's subnet.
func cellSize(f *markov.Frame, x, y int) (s size) {
	for c := range f.Cases(x, y) {
		s.transitions += int64(len(c.Odds))
		s.arcs += int64(len(c.Odds) * (3 + 2*len(c.Given)))
		if s.transitions > countLimit {
			break
		}
	}
	return s
}

// measure checks a net's size without building it, and returns the most transitions of any cell.
func measure(ctx context.Context, f *markov.Frame, s tilemap.Spec) (widest int, err error) {
	places := 1 + int64(s.Width*s.Height)*int64(len(s.Names)+1)
	total := size{1, 1}
	byKind := map[string]size{}
	for i := 0; i < s.Width*s.Height && places <= petri.MaxPlaces && ctx.Err() == nil; i++ {
		x, y := i%s.Width, i/s.Width
		kind := f.Kind(x, y)
		own, known := byKind[kind]
		if !known && total.transitions <= 8*countLimit {
			own = cellSize(f, x, y)
			byKind[kind] = own
			widest = max(widest, int(own.transitions))
		}
		total.transitions += own.transitions
		total.arcs += own.arcs
	}
	if limit := petri.CheckSize(places, total.transitions, total.arcs); limit != nil {
		if total.transitions > countLimit {
			limit.Cause = strings.Replace(limit.Cause, "of ", "of at least ", 1)
		}
		limit.Mend = "use a smaller map, or merge tiles"
		if !f.Paper {
			limit.Mend = "use a smaller map, merge tiles, or learn with --context paper"
		}
		return 0, limit
	}
	need := headroom.Need{Bytes: 200*float64(places+total.transitions) + 8*float64(total.arcs)}
	return widest, cmp.Or(ctx.Err(), need.Check("the net", "use a smaller map, or merge tiles"))
}

// pitch is the distance between nodes in an editor.
const pitch = 60

// A builder adds a net's nodes, each cell's in a square of its own.
type builder struct {
	*Net
	frame *markov.Frame
	side  int   // of that square, in nodes
	index []int // of each cell of the map, row by row, in the order of drawing
}

// Build returns the net that draws a chain's maps of one size, to be kept in the named
// file. One that would be past the limits of a net is refused before it is built.
func Build(ctx context.Context, m *markov.Model, width, height int, file string) (*Net, error) {
	if err := tilemap.CheckSize(width, height); err != nil {
		return nil, err
	}
	spec := tilemap.Spec{Width: width, Height: height, Names: m.Names, Grid: m.Grid, Legend: m.Legend, Origin: m.Origin}
	b := &builder{Net: &Net{Net: &petri.Net{Name: fmt.Sprintf("A %dx%d map", width, height)}, Spec: spec}, frame: m.Frame(width, height)}
	widest, err := measure(ctx, b.frame, spec)
	if err != nil {
		return nil, err
	}
	legend, _ := m.Legend.MarshalJSON() // lists of text always encode
	text, _ := json.Marshal(note{noteVersion, width, height, m.Grid, markov.Store(file, m.Origin), m.Names, legend})
	b.Note = string(text)
	b.Cells = cellsInOrder(spec)
	b.index = make([]int, width*height)
	for b.side*(b.side-1) < widest+len(m.Names)+1 {
		b.side++
	}
	b.addPlaces()
	b.findPlaces()
	b.Transitions = []petri.Transition{{
		Node:   petri.Node{ID: "begin", Name: "begin", X: pitch, Y: b.Places[1].Y},
		Weight: 1,
		In:     []petri.Arc{{Tokens: 1}},
		Out:    []petri.Arc{{Place: 1, Tokens: 1}},
	}}
	for cell := 0; cell < len(b.Cells) && ctx.Err() == nil; cell++ {
		b.addTransitions(cell)
	}
	return b.Net, ctx.Err()
}

// node returns a node in one slot of a cell's square.
func (b *builder) node(id, name string, c tilemap.Cell, slot int) petri.Node {
	column := 2 + c.X*(b.side+1) + slot%b.side
	row := 1 + c.Y*(b.side+1) + slot/b.side
	return petri.Node{ID: id, Name: name, X: int32(pitch * column), Y: int32(pitch * row)}
}

func (b *builder) addPlaces() {
	b.Places = []petri.Place{{Node: petri.Node{ID: "start", Name: "Start", X: pitch}, Tokens: 1}}
	for cell, c := range b.Cells {
		b.index[c.Y*b.Spec.Width+c.X] = cell
		b.Places = append(b.Places, petri.Place{Node: b.node(b.placeID(cell, enable), fmt.Sprint("Enable ", c), c, 0)})
		for tile, name := range b.Spec.Names {
			label := fmt.Sprint(c, " is ", strconv.Quote(name))
			b.Places = append(b.Places, petri.Place{Node: b.node(b.placeID(cell, tile), label, c, 1+tile)})
		}
	}
	b.Places[0].Y = b.Places[1].Y - pitch
}

func (b *builder) addTransitions(cell int) {
	c, count := b.Cells[cell], 0
	arc := func(cell, tile int) petri.Arc { return petri.Arc{Place: int32(b.role(cell, tile)), Tokens: 1} }
	firstSlot := (len(b.Spec.Names) + b.side) / b.side * b.side
	for context := range b.frame.Cases(c.X, c.Y) {
		var reads []petri.Arc
		for _, g := range context.Given {
			reads = append(reads, arc(b.index[(c.Y+g.Step.Y)*b.Spec.Width+c.X+g.Step.X], int(g.Tile)))
		}
		petri.SortArcs(reads)
		in := slices.Concat(reads, []petri.Arc{arc(cell, enable)})
		label := fmt.Sprint(c, " ", b.describe(context.Given), " → ")
		for _, o := range context.Odds {
			t := petri.Transition{Weight: uint64(o.Weight), In: in, Out: append(make([]petri.Arc, 0, len(reads)+2), reads...)}
			t.Out = append(t.Out, arc(cell, int(o.Tile)))
			if cell+1 < len(b.Cells) {
				t.Out = append(t.Out, arc(cell+1, enable))
			}
			t.Node = b.node(fmt.Sprintf("t_%d_%d_%d", c.X, c.Y, count), label+strconv.Quote(b.Spec.Names[o.Tile]), c, firstSlot+count)
			b.Transitions = append(b.Transitions, t)
			count++
		}
	}
}

// describe words a context, such as `ns2: below "X", left "-"`.
func (n *Net) describe(given []markov.Given) string {
	text := fmt.Sprint("ns", len(given))
	for i, g := range given {
		where := map[tilemap.Cell]string{{X: -1}: "left", {Y: 1}: "below"}[g.Step]
		if where == "" {
			where = fmt.Sprintf("%+d,%+d", g.Step.X, g.Step.Y)
		}
		separator := ","
		if i == 0 {
			separator = ":"
		}
		text += fmt.Sprintf("%s %s %s", separator, where, strconv.Quote(n.Spec.Names[g.Tile]))
	}
	return text
}
