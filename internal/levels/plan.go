package levels

import (
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/internal/rules/terrain"
	"github.com/quarry-maps/quarry/tilemap"
)

// A side of a level. Each is two from its opposite.
type side int

const (
	right side = iota
	bottom
	left
	top
)

func (s side) String() string     { return [...]string{"right", "bottom", "left", "top"}[s] }
func (s side) opposite() side     { return (s + 2) % 4 }
func (s side) step() tilemap.Cell { return tilemap.Square4.Neighbors(tilemap.Cell{})[s] }

// A room is one level of a plan.
type room struct {
	place  tilemap.Cell // its column and row in the world
	parent *room        // from which the player first comes in; nil for the first
	links  []link

	isLast    bool
	returns   bool   // in a side view, the player must be able to go back through it
	noPits    bool   // and a fall out of it could lead round a lock
	key, lock string // the tag of the one that it has, or ""

	level tilemap.Level
	doors [4][]tilemap.Cell // for each side with a link, the cells by which it is crossed, once the level is made
	warps [4][]int          // and the places among its objects of the warps there

	flaws []string // what its level lacks of the first demand
}

// A link joins a room to the one beside it.
type link struct {
	side side
	to   *room
}

func join(a, b *room, s side) {
	a.links = append(a.links, link{s, b})
	b.links = append(b.links, link{s.opposite(), a})
}

// extend returns a new room on one side of this one, which is its parent.
func (r *room) extend(s side) *room {
	child := &room{place: plus(r.place, s.step()), parent: r}
	join(r, child, s)
	return child
}

// path returns the rooms from the first to this one.
func (r *room) path() []*room {
	if r == nil {
		return nil
	}
	return append(r.parent.path(), r)
}

// newPlan returns the rooms of a world, each after its parent. They are a random tree, whose deepest leaf is the last.
// Each kind of lock lies on the way there, and its key in a room that is not behind it. Some further links make loops.
func (mk *maker) newPlan(r *rng.Stream) []*room {
	kinds := slices.Clone(mk.kinds)
	hasGoal := slices.ContainsFunc(mk.examples, func(m *tilemap.Map) bool { return m.Find(tilemap.Goal) != nil })
	rooms, last := mk.newTree(r)
	last.isLast = true
	way := last.path()[1:]
	if !hasGoal && len(way) > 1 { // a lock in the last room would guard nothing
		way = way[:len(way)-1]
	}
	if mk.sideView {
		way = slices.DeleteFunc(way, (*room).isDroppedInto)
	}
	rng.Shuffle(r, kinds)
	kinds = kinds[:min(len(kinds), (len(way)+1)/2)]
	for i, kind := range kinds {
		way[(i+1)*len(way)/len(kinds)-1].lock = tilemap.Lock + kind
	}
	for _, gate := range way {
		if gate.lock != "" {
			mk.hideKey(r, rooms, gate, last)
		}
	}
	if mk.sideView {
		markFloors(rooms, mk.Rows)
	} else {
		addLoops(r, rooms, mk.usual)
	}
	return rooms
}

func (mk *maker) newTree(r *rng.Stream) (rooms []*room, last *room) {
	if mk.sideView {
		return floors(r, mk.Columns, mk.Rows)
	}
	rooms = spanningTree(r, mk.Columns, mk.Rows, mk.usual)
	return rooms, slices.MaxFunc(rooms, func(a, b *room) int { return len(a.path()) - len(b.path()) })
}

// spanningTree grows a tree from the top left, mostly from its latest room, so that it has both long ways and branches.
// It seldom makes a link that is not along a usual axis, until there is no other.
func spanningTree(r *rng.Stream, columns, rows int, usual [2]bool) []*room {
	const seldom = 64
	rooms := []*room{{}}
	taken := map[tilemap.Cell]bool{{}: true}
	for len(rooms) < columns*rows {
		from := rooms[len(rooms)-1]
		if r.Intn(3) == 0 {
			from = rooms[r.Intn(len(rooms))]
		}
		s := side(r.Intn(4))
		at := plus(from.place, s.step())
		if at.X < 0 || at.Y < 0 || at.X >= columns || at.Y >= rows || taken[at] || !usual[s%2] && r.Intn(seldom) > 0 {
			continue
		}
		taken[at] = true
		rooms = append(rooms, from.extend(s))
	}
	return rooms
}

// usualAxes tells whether the examples are left across, and whether up or down: by an exit, or by a gap
// in the border. If neither is so, both are taken to be.
func usualAxes(examples []*tilemap.Map) (usual [2]bool) {
	for _, m := range examples {
		ground := terrain.New(m)
		isOpen := func(c tilemap.Cell) bool { return ground.Open[ground.Index(c)] }
		for s := range top + 1 {
			cells := edge(m, s)
			cells = cells[len(cells)/8 : len(cells)-len(cells)/8]
			hasGap := slices.ContainsFunc(cells, isOpen) && !isOpen(cells[0]) && !isOpen(cells[len(cells)-1])
			usual[s%2] = usual[s%2] || hasGap || warpsOn(m, s) != nil
		}
	}
	if usual == [2]bool{} {
		return [2]bool{true, true}
	}
	return usual
}

// hideKey puts the key of a gate in a room that is not behind it, and off the way to the last room if it can.
// If every such room has a key or a lock already, the gate loses its lock. In a side view the key is on the gate's floor.
func (mk *maker) hideKey(r *rng.Stream, rooms []*room, gate, last *room) {
	places := slices.DeleteFunc(slices.Clone(rooms), func(other *room) bool {
		return other.key != "" || other.lock != "" || slices.Contains(other.path(), gate) || mk.sideView && other.place.Y != gate.place.Y
	})
	if len(places) == 0 {
		gate.lock = ""
		return
	}
	rng.Shuffle(r, places)
	aside := slices.IndexFunc(places, func(other *room) bool { return !slices.Contains(last.path(), other) })
	places[max(aside, 0)].key = tilemap.Key + strings.TrimPrefix(gate.lock, tilemap.Lock)
}

// leadsRoundLock reports whether a way between two rooms could.
func leadsRoundLock(a, b *room) bool {
	gates := func(own *room) []*room {
		return slices.DeleteFunc(own.path(), func(other *room) bool { return other.lock == "" })
	}
	return a.lock+b.lock != "" || !slices.Equal(gates(a), gates(b))
}

// addLoops links some neighbours that the tree does not, where that leads round no lock.
func addLoops(r *rng.Stream, rooms []*room, usual [2]bool) {
	const oneIn = 3
	for _, a := range rooms {
		for _, s := range []side{right, bottom} {
			i := slices.IndexFunc(rooms, func(b *room) bool { return b.place == plus(a.place, s.step()) })
			if i < 0 || slices.Contains(a.links, link{s, rooms[i]}) {
				continue
			}
			if usual[s] && !leadsRoundLock(a, rooms[i]) && r.Intn(oneIn) == 0 {
				join(a, rooms[i], s)
			}
		}
	}
}

// lockKinds returns what follows "key" and "lock" in the tags of which some examples have both, such as ":red" or "".
// It leaves out a lock that is known by its object's ID, which no copy keeps.
func lockKinds(examples []*tilemap.Map) []string {
	keys := map[string]bool{}
	var kinds []string
	for _, m := range examples {
		for _, k := range marks.Find(m, tilemap.Key) {
			keys[strings.ToLower(k.Value)] = true
		}
		for _, k := range marks.Find(m, tilemap.Lock) {
			if k.Object == nil || k.Object.ID != k.Value {
				kinds = append(kinds, strings.ToLower(k.Value))
			}
		}
	}
	slices.Sort(kinds)
	kinds = slices.DeleteFunc(slices.Compact(kinds), func(kind string) bool { return !keys[kind] })
	for i, kind := range kinds {
		if kind != "" {
			kinds[i] = ":" + kind
		}
	}
	return kinds
}

func plus(a, b tilemap.Cell) tilemap.Cell { return tilemap.Cell{X: a.X + b.X, Y: a.Y + b.Y} }
