package walk

import (
	"context"
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/terrain"
)

// A room is some spots that the player can walk between, both ways and with no key. Each cell of
// a lock or a key is a room by itself. On a map with no gates, the rooms are the regions.
type room struct {
	out, in []int // the rooms one step away
	spot    int   // its first
	size    int   // in cells, leaving out gates and keys
}

// A link is a step from one room into another.
type link struct{ from, to int }

// A graph is a field reduced to rooms, on which searches for an order are cheap.
//
// It is made in two stages. First the field is cut into pieces: each gate and key is one, and so is
// each region of the other cells. Then pieces are merged where each can be reached from the other.
type graph struct {
	*Field
	rooms  []room
	links  []link        // as spots
	joined map[link]bool // the same steps, as rooms

	regions  *terrain.Regions // the first pieces
	singles  map[int]int      // the piece of each other spot
	isSingle []bool           // by cell: it is in singles
	roomOf   []int            // by piece; nil if each region is a room
}

func newGraph(ctx context.Context, f *Field) (*graph, error) {
	g := &graph{Field: f}
	if f.busy == nil {
		g.regions = f.ground.Regions()
		g.rooms = make([]room, len(g.regions.Sizes))
		for i := range g.rooms {
			g.rooms[i] = room{spot: g.regions.Firsts[i], size: g.regions.Sizes[i]}
		}
		return g, nil
	}
	apart := g.locksAndKeys()
	spots := g.cut(apart)
	steps, err := g.stepsBetweenPieces(ctx, spots)
	if err != nil {
		return nil, err
	}
	return g, g.merge(ctx, spots, steps, apart)
}

// locksAndKeys returns the spots where the player needs or takes a key.
func (g *graph) locksAndKeys() map[int]bool {
	spots := map[int]bool{}
	if g.locks == nil {
		return spots
	}
	for _, k := range slices.Concat(g.keys, g.locks) {
		for _, spot := range k.spots {
			spots[spot] = true
			if gate := g.gates[spot]; gate != nil && gate.arrivedOn {
				spots[g.arriveAt(spot)] = true
			}
		}
	}
	return spots
}

// cut makes the pieces, and returns the spots that are pieces by themselves, in order.
func (g *graph) cut(apart map[int]bool) []int {
	spots := slices.Collect(maps.Keys(apart))
	for cell, gate := range g.gates {
		spots = append(spots, cell)
		if gate.arrivedOn {
			spots = append(spots, g.arriveAt(cell))
		}
	}
	slices.Sort(spots)
	spots = slices.Compact(spots)

	rest := g.ground.Clone()
	g.isSingle = make([]bool, len(rest.Open))
	for _, spot := range spots {
		rest.Open[g.indexOf(spot)] = false
		g.isSingle[g.indexOf(spot)] = true
	}
	g.regions = rest.Regions()
	g.singles = make(map[int]int, len(spots))
	for i, spot := range spots {
		g.singles[spot] = len(g.regions.Sizes) + i
	}
	return spots
}

func (g *graph) pieceOf(spot int) int {
	if g.isSingle != nil && g.isSingle[g.indexOf(spot)] {
		return g.singles[spot]
	}
	return g.regions.At(spot)
}

// at returns the room of a spot, or -1 for a closed cell.
func (g *graph) at(spot int) int {
	piece := g.pieceOf(spot)
	if g.roomOf == nil || piece < 0 {
		return piece
	}
	return g.roomOf[piece]
}

// roomsAt returns the rooms of some spots, each once and in order.
func (g *graph) roomsAt(spots []int) []int {
	rooms := make([]int, len(spots))
	for i, spot := range spots {
		rooms[i] = g.at(spot)
	}
	slices.Sort(rooms)
	return slices.Compact(rooms)
}

// stepsBetweenPieces returns every step from one piece into another.
func (g *graph) stepsBetweenPieces(ctx context.Context, singles []int) ([]link, error) {
	near := slices.Clone(g.busy)
	var from []int
	for _, spot := range singles {
		g.markAround(near, g.indexOf(spot))
		if spot != g.indexOf(spot) {
			from = append(from, spot)
		}
	}
	for cell, isNear := range near {
		if isNear && g.ground.Open[cell] {
			from = append(from, cell)
		}
	}
	var steps []link
	var moves []int
	for _, spot := range from {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		piece := g.pieceOf(spot)
		moves = g.moves(moves[:0], spot)
		for _, next := range moves {
			if g.pieceOf(next) != piece {
				steps = append(steps, link{spot, next})
			}
		}
	}
	return steps, nil
}

// merge makes the rooms from the pieces. The spots that are to stay apart are merged with no other.
func (g *graph) merge(ctx context.Context, singles []int, steps []link, apart map[int]bool) error {
	firsts := slices.Concat(g.regions.Firsts, singles)
	pieces := make([]room, len(firsts))
	for _, s := range steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		if !apart[s.from] && !apart[s.to] {
			connect(pieces, g.pieceOf(s.from), g.pieceOf(s.to))
		}
	}
	var count int
	g.roomOf, count = strongComponents(pieces)
	g.rooms = make([]room, count)
	for piece, r := range slices.Backward(g.roomOf) {
		g.rooms[r].spot = firsts[piece]
		if piece < len(g.regions.Sizes) {
			g.rooms[r].size += g.regions.Sizes[piece]
		}
	}
	g.joined = map[link]bool{}
	for _, s := range steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		between := link{g.at(s.from), g.at(s.to)}
		if between.from == between.to {
			continue
		}
		g.links = append(g.links, s)
		if !g.joined[between] {
			g.joined[between] = true
			connect(g.rooms, between.from, between.to)
		}
	}
	return nil
}

func connect(rooms []room, from, to int) {
	rooms[from].out = append(rooms[from].out, to)
	rooms[to].in = append(rooms[to].in, from)
}
