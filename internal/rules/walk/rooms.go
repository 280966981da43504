package walk

import (
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/terrain"
	"github.com/quarry-maps/quarry/tilemap"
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

func newGraph(f *Field) *graph {
	g := &graph{Field: f}
	if f.busy == nil {
		g.regions = f.ground.Regions()
		g.rooms = make([]room, len(g.regions.Sizes))
		for i := range g.rooms {
			g.rooms[i] = room{spot: g.regions.Firsts[i], size: g.regions.Sizes[i]}
		}
		return g
	}
	apart := g.locksAndKeys()
	spots := g.cut(apart)
	steps := g.stepsBetweenPieces(spots)
	g.merge(spots, steps, apart)
	return g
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
func (g *graph) stepsBetweenPieces(singles []int) []link {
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
		piece := g.pieceOf(spot)
		moves = g.moves(moves[:0], spot)
		for _, next := range moves {
			if g.pieceOf(next) != piece {
				steps = append(steps, link{spot, next})
			}
		}
	}
	return steps
}

// merge makes the rooms from the pieces. The spots that are to stay apart are merged with no other.
func (g *graph) merge(singles []int, steps []link, apart map[int]bool) {
	firsts := slices.Concat(g.regions.Firsts, singles)
	pieces := make([]room, len(firsts))
	for _, s := range steps {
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
}

func connect(rooms []room, from, to int) {
	rooms[from].out = append(rooms[from].out, to)
	rooms[to].in = append(rooms[to].in, from)
}

// strongComponents numbers the strongly connected components of a graph, by Kosaraju's algorithm.
// A step never leads to a component with a lower number.
func strongComponents(nodes []room) (component []int, count int) {
	component = slices.Repeat([]int{-1}, len(nodes))
	var queue []int
	for _, root := range slices.Backward(postorder(nodes)) {
		if component[root] >= 0 {
			continue
		}
		component[root] = count
		queue = append(queue[:0], root)
		for i := 0; i < len(queue); i++ {
			for _, before := range nodes[queue[i]].in {
				if component[before] < 0 {
					component[before] = count
					queue = append(queue, before)
				}
			}
		}
		count++
	}
	return component, count
}

// postorder returns the nodes in the order in which a depth-first search leaves them.
func postorder(nodes []room) []int {
	var order, stack []int
	tried := make([]int, len(nodes)) // how many steps from each node have been followed
	seen := make([]bool, len(nodes))
	for root := range nodes {
		if !seen[root] {
			seen[root] = true
			stack = append(stack, root)
		}
		for len(stack) > 0 {
			top := stack[len(stack)-1]
			if tried[top] == len(nodes[top].out) {
				order = append(order, top)
				stack = stack[:len(stack)-1]
				continue
			}
			next := nodes[top].out[tried[top]]
			tried[top]++
			if !seen[next] {
				seen[next] = true
				stack = append(stack, next)
			}
		}
	}
	return order
}

// A roomSet is some rooms, in the order in which they were added.
type roomSet struct {
	has  []bool
	list []int
}

func (g *graph) newSet(rooms ...int) *roomSet {
	s := &roomSet{has: make([]bool, len(g.rooms))}
	for _, r := range rooms {
		s.add(r)
	}
	return s
}

func (s *roomSet) add(room int) {
	if !s.has[room] {
		s.has[room] = true
		s.list = append(s.list, room)
	}
}

func (s *roomSet) hasAny(rooms []int) bool {
	return slices.ContainsFunc(rooms, func(r int) bool { return s.has[r] })
}

func (s *roomSet) clear() {
	for _, r := range s.list {
		s.has[r] = false
	}
	s.list = s.list[:0]
}

// The directions of a flood: to where the player can go, or to where the player can come from.
const forwards, backwards = true, false

// flood adds to a set every room that can be reached from it, through the rooms that pass. A nil
// function passes all, as if every lock were open.
func (g *graph) flood(s *roomSet, forward bool, pass func(room int) bool) *roomSet {
	for i := 0; i < len(s.list); i++ {
		next := g.rooms[s.list[i]].in
		if forward {
			next = g.rooms[s.list[i]].out
		}
		for _, r := range next {
			if !s.has[r] && (pass == nil || pass(r)) {
				s.add(r)
			}
		}
	}
	return s
}

// cellsIn returns the cells of each wanted room, leaving out gates and keys if it has others.
func (g *graph) cellsIn(wanted *roomSet) map[int][]tilemap.Cell {
	roomOf := func(region int) int { return g.at(g.regions.Firsts[region]) }
	cells := map[int][]tilemap.Cell{}
	for region, list := range g.regions.Cells(func(region int) bool { return wanted.has[roomOf(region)] }) {
		if list != nil {
			cells[roomOf(region)] = append(cells[roomOf(region)], list...)
		}
	}
	for _, r := range wanted.list {
		if cells[r] == nil {
			cells[r] = []tilemap.Cell{g.cellOf(g.rooms[r].spot)}
		}
	}
	return cells
}
