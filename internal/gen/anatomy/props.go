package anatomy

import (
	"cmp"
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Prop is a thing that stands free on plain ground, with all its layers and objects: a tree, a
// house, a pond or a whole road.
type Prop struct {
	Site    Site // one of its cells
	Cells   int
	Box     canvas.Rect // round those
	Crowd   int         // of its box in its sample
	OnRoad  bool        // it stood on one, as a statue does in a square
	Network int         // the road that most of it is, or 0

	// Setback is the steps to the road in front of it or of a twin of it, if it is large and has one. Otherwise it is 0.
	Setback int
}

// Faces reports whether the prop belongs by a road, as a house does.
func (p Prop) Faces() bool { return p.Setback > 0 }

const (
	// Nothing this near the border is a prop.
	borderCells = 2

	// A prop reaches at most this far from any of its cells.
	propReach = 96

	houseCells, smallProp, largeProp = 12, 64, 4096 // cells
)

// findProps takes the props off each sample. What is left is its skeleton: the border, and the
// cliffs, rivers and roads that are tied to it.
func (p *Plane) findProps(ctx context.Context) {
	if len(p.Names) <= manyStacks || p.Model.Paper || p.Periodic() {
		return
	}
	var grounds []*graft.Sheet
	p.plain = make([]bool, len(p.Names))
	for _, t := range p.grounds() {
		for other := range p.plain {
			p.plain[other] = p.plain[other] || p.LookAlike(t, tilemap.Tile(other))
		}
		grounds = append(grounds, graft.NewSheet(canvas.New(2*propReach+2, 2*propReach+2, t)))
	}
	c := clearing{Plane: p, grounds: grounds, all: p.layers()}
	for i, l := range c.all {
		for t := range l.value {
			l.value[t] = int(p.Seams.Looks[t][i])
		}
		c.ends = append(c.ends, p.usualEnds(l))
	}
	for i, sample := range p.Samples {
		c.Grafter = graft.New(&p.Seams, sample.Crop(sample.Bounds()))
		c.sample = i
		c.props = nil
		// Small things go first, so that they are not taken for parts of what they stand on.
		c.clear(ctx, smallProp)
		c.clear(ctx, largeProp)
		for network := 1; network < len(p.Networks); network++ {
			c.unpave(ctx, network)
		}
		slices.SortStableFunc(c.props, func(a, b Prop) int { return b.Cells - a.Cells })
		p.Skeletons = append(p.Skeletons, c.Sheet)
		p.Props = append(p.Props, c.props)
	}
}

// grounds returns a few common tiles that may lie all round themselves, and that have no more art
// than the ground has.
func (p *Plane) grounds() (grounds []tilemap.Tile) {
	ground, found := p.Ground()
	for _, t := range p.Backgrounds {
		variant := slices.ContainsFunc(grounds, func(g tilemap.Tile) bool { return p.LookAlike(g, t) })
		common := 50*p.Counts[t] >= p.Counts[p.Backgrounds[0]]
		if found && len(grounds) < 4 && p.Fills(t) && common && !variant && len(p.art(t)) <= len(p.art(ground)) {
			grounds = append(grounds, t)
		}
	}
	return grounds
}

// Crowd returns how many cells just round a rectangle are not plain ground.
func (p *Plane) Crowd(c *canvas.Canvas, r canvas.Rect) (n int) {
	for ring := 1; ring <= 2; ring++ {
		for x, y := range r.Grow(ring).Rim() {
			if c.Bounds().Has(x, y) && c.At(x, y) < canvas.Blank && !p.plain[c.At(x, y)] {
				n++
			}
		}
	}
	return n
}

// Setback returns the steps from the bottom of a rectangle down to a road, or 0 if there is none near.
func (p *Plane) Setback(c *canvas.Canvas, r canvas.Rect) int {
	if !c.Bounds().Holds(r) {
		return 0
	}
	for _, road := range p.Networks[1:] {
		if steps := p.StepsDown(c, (r.X0+r.X1)/2, r.Y1-1, road.Member); steps <= MaxReach {
			return steps
		}
	}
	return 0
}

// LookAlike reports whether two tiles differ only in variants of a fill.
func (p *Plane) LookAlike(a, b tilemap.Tile) bool { return p.Look[a] == p.Look[b] }

// A clearing takes the props off one sample.
type clearing struct {
	*Plane
	*graft.Grafter
	sample  int
	grounds []*graft.Sheet
	props   []Prop

	all  []layer         // whose values are looks
	ends []map[bond]bool // for each layer
}

// clear covers with plain ground each thing of up to some cells.
func (c *clearing) clear(ctx context.Context, most int) {
	inner := c.Sheet.Bounds().Grow(-borderCells)
	if c.Model.Side {
		inner.Y0 = 0 // the sky is no border
	}
	stuck := make([]bool, len(c.Sheet.Cells))
	for x, y := range inner.Cells() {
		i := c.Sheet.Index(x, y)
		if stuck[i] || c.Sheet.Cells[i] == canvas.Outside || c.Sheet.Marks[i] == 0 && c.plain[c.Sheet.Cells[i]] {
			continue
		}
		at := tilemap.Cell{X: x, Y: y}
		toMiddle := tilemap.Cell{X: (propReach - x) &^ 1, Y: (propReach - y) &^ 1}
		p := graft.Patch{Shift: toMiddle, Seed: canvas.Around(at), Limit: inner, Most: most}
		if ctx.Err() != nil {
			return
		}
		if c.cover(p) {
			c.note(at)
		} else if most > smallProp { // without this, each cell of a long cliff would trace all of it again
			for _, cell := range c.Reached() {
				stuck[c.Sheet.Index(cell.X, cell.Y)] = true
			}
		}
	}
}

// cover tries a patch of each ground. Things that touch come off together if they can. A large one
// may be parted from what it only touches.
func (c *clearing) cover(p graft.Patch) bool {
	for _, p.Exact = range []bool{true, false} {
		for _, p.From = range slices.Backward(c.grounds) {
			if (p.Exact || p.Most > smallProp) && c.Copy(p) && (p.Exact || c.leavesWhole()) {
				return true
			}
			c.Sheet.Undo(0)
		}
	}
	return false
}

// leavesWhole reports whether everything beside what was just cleared often ends there. A cliff that
// the examples once leave unfinished should not be broken into pieces.
func (c *clearing) leavesWhole() bool {
	order := canvas.OrderOf(c.Model.Grid)
	edges := canvas.Edges(c.Model.Grid)
	for _, change := range c.Sheet.Journal {
		at := c.Sheet.Cell(int(change.Index))
		for d, step := range edges[order.Parity(at.X, at.Y)] {
			other := c.Sheet.At(at.X+step.X, at.Y+step.Y)
			for i := 0; i < len(c.all) && other != canvas.Outside; i++ {
				l := c.all[i].value
				now := l[change.Now.Tile]
				if l[change.Was.Tile] != now && l[other] != now && !c.ends[i][bond{l[other], now, c.Allowed.Opposite(d)}] {
					return false
				}
			}
		}
	}
	return true
}

// usualEnds returns the pairs of a layer's values in which the first has the second beside it at least one time in five.
func (p *Plane) usualEnds(l layer) map[bond]bool {
	counts := make([]int, l.values)
	ends := map[bond]bool{}
	for t, v := range l.value {
		counts[v] += p.Counts[t]
	}
	for pair, n := range p.besides(l) {
		if 5*n >= counts[pair.from] {
			ends[pair] = true
		}
	}
	return ends
}

// note lists what was just cleared as a prop.
func (c *clearing) note(at tilemap.Cell) {
	prop := Prop{Site: Site{int32(c.sample), int32(at.X), int32(at.Y)}, Cells: len(c.Sheet.Journal)}
	for i := 1; i < len(c.Networks); i++ {
		members := 0
		for _, change := range c.Sheet.Journal {
			if c.Networks[i].Member[change.Was.Tile] && !c.Networks[i].Member[change.Now.Tile] {
				members++
			}
		}
		prop.OnRoad = prop.OnRoad || c.Networks[i].Member[c.Sheet.Journal[0].Now.Tile]
		if 2*members > prop.Cells {
			prop.Network = i
		}
	}
	box := c.Sheet.Changed(0)
	prop.Box = box
	prop.Crowd = c.Crowd(c.Samples[c.sample].Canvas, box)
	if prop.Cells >= houseCells && prop.Network == 0 {
		front := box.Shift(tilemap.Cell{X: -at.X, Y: -at.Y})
		for _, twin := range c.Sites[c.Samples[c.sample].At(at.X, at.Y)] {
			prop.Setback = cmp.Or(prop.Setback, c.Setback(c.Samples[twin.Sample].Canvas, front.Shift(twin.Cell())))
		}
	}
	if door := c.Samples[c.sample].At((box.X0+box.X1)/2, box.Y1-1); prop.Faces() && !c.Open[door] {
		for t := range tilemap.Tile(len(c.Names)) {
			if slices.Equal(c.standing(t), c.standing(door)) {
				c.Tethers[t] = Tether{Network: 1, Reach: MaxReach}
			}
		}
	}
	c.props = append(c.props, prop)
	c.Sheet.Commit()
}

// standing returns the parts of a tile without the ground under them.
func (c *clearing) standing(t tilemap.Tile) []stack.Part {
	ground, _ := c.Ground()
	return slices.DeleteFunc(slices.Clone(c.parts[t]), func(part stack.Part) bool {
		return len(c.parts[t]) > 1 && len(onLayers(c.parts[ground], part.Layer)) > 0
	})
}
