package anatomy

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

const (
	// With more stacks than this, the examples show too few of the pairs that would look right.
	// Seams are then judged a layer at a time.
	manyStacks = 64

	// With so few tiles, pairs say little about shapes. Patches then keep to 3×3 blocks too.
	fewTiles = 16
)

// findPairs sets the pairs that a map may have, and those between which a patch may end.
func (p *Plane) findPairs(ctx context.Context) {
	grid, seen := p.Model.Grid, p.Allowed
	p.Seams.Cuts = seen
	if !p.ByLayer {
		return
	}
	layers := layersOf(p.parts)
	cuts := canvas.NewPairs(grid, len(p.Names))
	p.allowByLayer(ctx, cuts, sightingsOf(seen), layers)
	p.keepBonds(ctx, cuts, layers)
	p.keepHiddenWalls(cuts)
	p.Seams.Cuts = cuts
	p.Seams.Borders = bordersByLayer(p.Seams.Borders, layers)
	p.openSky()
	p.Allowed.AddAll(cuts)
}

// openSky lets any scenery run off the top of a side view that has sky there.
func (p *Plane) openSky() {
	const up = 1 << 3
	sky := p.Commonest()
	if !p.Model.Horizontal() || !p.Open[sky] || p.Seams.Borders[sky]&up == 0 {
		return
	}
	meanings := p.meanings().value
	for t, meaning := range meanings {
		if meaning == meanings[sky] {
			p.Seams.Borders[t] |= up
		}
	}
}

// meanings returns a layer whose values are the tiles' distinct lists of tags.
func (p *Plane) meanings() layer {
	numbers := numbering[string]{}
	var l layer
	for _, name := range p.Names {
		tags, _ := p.Model.Legend.Tags(name)
		slices.Sort(tags)
		l.value = append(l.value, numbers.of(fmt.Sprint(slices.Compact(tags))))
	}
	l.values = len(numbers)
	return l
}

// allowByLayer fills cuts with the pairs of stacks that are right on every layer. Each part must
// also have been seen beside a cell that means what the other stack does.
func (p *Plane) allowByLayer(ctx context.Context, cuts *canvas.Pairs, seen sightings, layers []layer) {
	for t := range tilemap.Tile(len(p.Names)) {
		for d := range cuts.Directions {
			fillBits(cuts.Row(t, d))
		}
	}
	meanings := p.meanings()
	overlays := p.newOverlays(seen, layers)
	for i, l := range layers {
		for d := 0; d < cuts.Directions && ctx.Err() == nil; d++ {
			overlays.keepCovered(ctx, cuts, i, d)
			if !overlays.ground[i] { // a bend in a road does not need the tree that stood beside it
				keepSeen(cuts, seen, l, meanings, d)
				keepSeen(cuts, seen, meanings, l, d)
			}
		}
	}
}

func fillBits(words []uint64) {
	for i := range words {
		words[i] = ^uint64(0)
	}
}

// keepSeen rules out each pair of tiles unless some seen pair is like it in the first's value on
// one layer and the second's on another.
func keepSeen(cuts *canvas.Pairs, seen sightings, first, second layer, direction int) {
	words := len(cuts.Row(0, 0))
	having := make([]uint64, second.values*words) // for each value of second, the tiles with it
	for t, v := range second.value {
		having[v*words+t/64] |= 1 << (t % 64)
	}
	masks := make([]uint64, first.values*words)
	for a, u := range first.value {
		mask := masks[u*words:][:words]
		for _, b := range seen[direction][a] {
			if mask[b/64]>>(b%64)&1 != 0 {
				continue
			}
			for i, word := range having[second.value[b]*words:][:words] {
				mask[i] |= word
			}
		}
	}
	for a, u := range first.value {
		row := cuts.Row(tilemap.Tile(a), direction)
		for i, word := range masks[u*words:][:words] {
			row[i] &= word
		}
	}
}

func bordersByLayer(seen []uint8, layers []layer) []uint8 {
	borders := slices.Repeat([]uint8{0xff}, len(seen))
	for _, l := range layers {
		sides := make([]uint8, l.values)
		for t, v := range l.value {
			sides[v] |= seen[t]
		}
		for t, v := range l.value {
			borders[t] &= sides[v]
		}
	}
	return borders
}

// A bond says that a picture has another in some direction, as a trunk has its crown.
type bond struct{ from, to, direction int }

// keepBonds keeps props whole across layers. Two pictures are bound if one lies in the same
// direction of the other nearly wherever the other is, and is not found in many more places.
// Then no patch may end beside the one unless it has the other there.
func (p *Plane) keepBonds(ctx context.Context, cuts *canvas.Pairs, layers []layer) {
	pictures, users, ground := p.pictures(layers)
	counts := make([]int, len(users))
	together := map[bond]int{}
	for pair, n := range p.pairCounts {
		for _, from := range pictures[pair.from] {
			for _, to := range pictures[pair.to] {
				together[bond{from, to, pair.direction}] += n
			}
		}
	}
	for t, own := range pictures {
		for _, picture := range own {
			counts[picture] += p.Counts[t]
		}
	}
	for b, n := range together { // removals give the same table in any order
		if b.from == b.to || 4*n < 3*counts[b.from] || 3*n < counts[b.to] || ctx.Err() != nil {
			continue
		}
		if (ground[b.from] || ground[b.to]) && (n < 2 || 4*n < 3*counts[b.to]) {
			continue // a sign is not bound to the corner of a road that it happens to be beside
		}
		for _, a := range users[b.from] {
			for _, other := range cuts.Beside(a, b.direction) {
				if !slices.Contains(pictures[other], b.to) {
					cuts.Remove(a, other, b.direction)
					cuts.Remove(other, a, cuts.Opposite(b.direction))
				}
			}
		}
	}
}

// pictures numbers the parts, whatever layer they are on. It returns those of each tile, and
// the tiles of each, and whether it is found on a ground layer.
func (p *Plane) pictures(layers []layer) (pictures [][]int, users [][]tilemap.Tile, ground []bool) {
	isGround := map[string]bool{}
	for _, l := range layers {
		isGround[l.name] = p.isGround(l)
	}
	numbers := numbering[stack.Part]{}
	pictures = make([][]int, len(p.Names))
	for t, parts := range p.parts {
		for _, part := range parts {
			if part.Tileset == "" {
				continue
			}
			onGround := isGround[part.Layer]
			part.Layer = ""
			picture := numbers.of(part)
			if picture == len(users) {
				users = append(users, nil)
				ground = append(ground, false)
			}
			ground[picture] = ground[picture] || onGround
			if !slices.Contains(pictures[t], picture) {
				pictures[t] = append(pictures[t], picture)
				users[picture] = append(users[picture], tilemap.Tile(t))
			}
		}
	}
	return pictures, users, ground
}

// keepHiddenWalls keeps collision with its art. A closed stack that looks just like a commoner
// open one is closed only because of what is near it, so no patch may end between it and an
// open cell.
func (p *Plane) keepHiddenWalls(cuts *canvas.Pairs) {
	looks := make([]string, len(p.Names))
	openLooks := map[string]bool{}
	for t := range p.parts {
		looks[t] = stack.Name(p.art(tilemap.Tile(t)))
		if p.Open[t] {
			openLooks[looks[t]] = true
		}
	}
	for t, look := range looks {
		if p.Open[t] || !openLooks[look] {
			continue
		}
		for d := range cuts.Directions {
			for _, other := range cuts.Beside(tilemap.Tile(t), d) {
				if p.Open[other] {
					cuts.Remove(tilemap.Tile(t), other, d)
					cuts.Remove(other, tilemap.Tile(t), cuts.Opposite(d))
				}
			}
		}
	}
}

// art returns the parts of a tile that the player sees. A solid shape is not art, and nor is a
// layer that closes all that is on it.
func (p *Plane) art(t tilemap.Tile) []stack.Part {
	return slices.DeleteFunc(slices.Clone(p.parts[t]), func(part stack.Part) bool {
		return part.Role != "" || isExtra(part) || p.Model.Legend.Has(stack.LayerKey(part.Layer), tilemap.Solid)
	})
}

// Periodic reports whether the examples are made of rooms of one size.
func (p *Plane) Periodic() bool { return max(p.Period.X, p.Period.Y) > 2 }

// findShapes sets the windows that patches keep to. Between rooms these include lines long
// enough to reach from a door through two walls to its partner.
func (p *Plane) findShapes(context.Context) {
	var sizes []tilemap.Cell
	if len(p.Names) <= fewTiles && !p.Model.Grid.Layout().Hex() && !p.Model.Paper {
		sizes = append(sizes, tilemap.Cell{X: 3, Y: 3})
	}
	if p.Periodic() {
		sizes = append(sizes, tilemap.Cell{X: 5, Y: 1}, tilemap.Cell{X: 1, Y: 5})
	}
	for _, size := range sizes {
		p.Seams.Shapes = append(p.Seams.Shapes, graft.NewShape(p.Canvases(), p.Model.Grid, size.X, size.Y))
	}
}
