package playable_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file is the rule walk as the manual states it, played one step at a time on text maps. It
// shares no code with the engine, and knows the tiles of questLegend by their characters.

const questLegend = `{"version": 2, "tiles": {
".": [], "#": ["solid"], "~": ["deadly"], "S": ["start"], "G": ["goal"], "X": ["exit"], "$": ["collectable"],
"W": ["goal", "solid"], "%": ["collectable", "solid"],
"k": ["key"], "K": ["lock"], "r": ["key:red"], "R": ["lock:Red", "solid"], "b": ["key:blue"], "B": ["lock:blue"],
">": ["oneway:right"], "<": ["oneway:west"], "v": ["leave:down"], "^": ["enter:down"],
"1": ["teleport:one"], "t": ["teleport:pit"], "a": ["arrival:pit"]}}`

// A stand is a cell of a level. The player may have been put down on it by a teleport.
type stand struct {
	level   int
	at      tilemap.Cell
	arrived bool
}

// A moment is all that there is to know of a game.
type moment struct {
	stand
	red, blue bool
	done      uint64 // the small keys taken, the small locks opened and the collectables found
	spare     int
}

type plainGame struct {
	levels []tilemap.Level
	bit    map[stand]uint64
	coins  uint64

	explored map[stand]exploration
}

func newPlainGame(levels ...tilemap.Level) *plainGame {
	g := &plainGame{levels: levels, bit: map[stand]uint64{}, explored: map[stand]exploration{}}
	for i, s := range g.find("kK$%") {
		g.bit[s] = 1 << i
		if g.is(s, "$%") {
			g.coins |= 1 << i
		}
	}
	return g
}

// is reports whether a cell has one of some tiles. Off the map is wall.
func (g *plainGame) is(s stand, tiles string) bool {
	m := g.levels[s.level].Map
	if !m.Contains(s.at) {
		return strings.Contains(tiles, "#")
	}
	return strings.Contains(tiles, m.At(s.at))
}

func (g *plainGame) find(tiles string) []stand {
	var found []stand
	for level, l := range g.levels {
		for y := range l.Map.Height() {
			for x := range l.Map.Width() {
				if s := (stand{level: level, at: tilemap.Cell{X: x, Y: y}}); g.is(s, tiles) {
					found = append(found, s)
				}
			}
		}
	}
	return found
}

func (g *plainGame) grid() tilemap.Grid { return g.levels[0].Map.Grid() }

// edges returns the cells that share an edge with one, on its own map.
func (g *plainGame) edges(s stand) []stand {
	var near []stand
	for i, c := range g.grid().Neighbors(s.at) {
		if g.grid() != tilemap.Square8 || i < 4 {
			near = append(near, stand{level: s.level, at: c})
		}
	}
	return near
}

// beyond returns the cell of another placed level that lies where a cell off the map would.
func (g *plainGame) beyond(s stand) stand {
	own := g.levels[s.level]
	if own.Map.Contains(s.at) || !own.Placed {
		return s
	}
	for level, l := range g.levels {
		c := tilemap.Cell{X: s.at.X + own.At.X - l.At.X, Y: s.at.Y + own.At.Y - l.At.Y}
		if l.Placed && l.Map.Contains(c) {
			return stand{level: level, at: c}
		}
	}
	return s
}

// sideAllows reports whether one-way tiles allow a step. They are tried on square grids only.
func (g *plainGame) sideAllows(from, to stand, direction int) bool {
	const right, down, left, up = 0, 1, 2, 3
	for tile, only := range map[string]int{">": right, "<": left} {
		if (g.is(from, tile) || g.is(to, tile)) && direction != only {
			return false
		}
	}
	return (!g.is(from, "v") || direction == down) && (!g.is(to, "^") || direction == up)
}

// targets returns where a teleport leads: within its own level if it can.
func (g *plainGame) targets(s stand) []stand {
	all := g.find("a")
	if g.is(s, "1") {
		all = slices.DeleteFunc(g.find("1"), func(o stand) bool { return o == s })
	}
	own := slices.DeleteFunc(slices.Clone(all), func(o stand) bool { return o.level != s.level })
	if len(own) > 0 {
		return own
	}
	return all
}

func (g *plainGame) steps(s stand) []stand {
	if g.is(s, "1t") && !s.arrived {
		targets := g.targets(s)
		for i := range targets {
			targets[i].arrived = g.is(targets[i], "1")
		}
		return targets
	}
	var next []stand
	for direction, n := range g.edges(s) {
		n = g.beyond(n)
		if !g.is(n, "#~W%") && g.sideAllows(s, n, direction) {
			next = append(next, n)
		}
	}
	if g.grid() != tilemap.Square8 {
		return next
	}
	for _, c := range g.grid().Neighbors(s.at)[4:] {
		square := []tilemap.Cell{s.at, c, {X: c.X, Y: s.at.Y}, {X: s.at.X, Y: c.Y}}
		if !slices.ContainsFunc(square, func(c tilemap.Cell) bool { return g.is(stand{level: s.level, at: c}, "#~W%KRB<>v^1t") }) {
			next = append(next, stand{level: s.level, at: c})
		}
	}
	return next
}

// touches reports whether a player has reached a cell: by standing in it, or beside it if it is solid.
func (g *plainGame) touches(player, s stand) bool {
	player.arrived = false
	return player == s || g.is(s, "W%") && slices.Contains(g.edges(player), s)
}

// enter returns the moment after a step, and whether the player has the key for it.
func (g *plainGame) enter(m moment, s stand) (moment, bool) {
	m.stand = s
	isNew := m.done&g.bit[s] == 0
	if g.is(s, "R") && !m.red || g.is(s, "B") && !m.blue || g.is(s, "K") && isNew && m.spare == 0 {
		return m, false
	}
	m.red = m.red || g.is(s, "r")
	m.blue = m.blue || g.is(s, "b")
	if g.is(s, "k") && isNew {
		m.spare++
	}
	if g.is(s, "K") && isNew {
		m.spare--
	}
	m.done |= g.bit[s]
	for _, n := range g.edges(s) {
		if g.is(n, "%") {
			m.done |= g.bit[n]
		}
	}
	return m, true
}

// An exploration is every moment that can follow from a start.
type exploration struct {
	distance map[moment]int
	before   map[moment][]moment
}

func (g *plainGame) explore(start stand) exploration {
	if e, done := g.explored[start]; done {
		return e
	}
	first, _ := g.enter(moment{}, start)
	e := exploration{distance: map[moment]int{first: 0}, before: map[moment][]moment{}}
	for queue := []moment{first}; len(queue) > 0; queue = queue[1:] {
		for _, s := range g.steps(queue[0].stand) {
			next, can := g.enter(queue[0], s)
			if !can {
				continue
			}
			e.before[next] = append(e.before[next], queue[0])
			if _, seen := e.distance[next]; !seen {
				e.distance[next] = e.distance[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	g.explored[start] = e
	return e
}

// fewestSteps returns the distance of the nearest moment that passes a test, or -1.
func (e exploration) fewestSteps(test func(moment) bool) int {
	best := -1
	for m, distance := range e.distance {
		if test(m) && (best < 0 || distance < best) {
			best = distance
		}
	}
	return best
}

// ends returns where a player has finished, or nil if the game has no such place.
func (g *plainGame) ends() []stand {
	if goals := g.find("GW"); goals != nil || g.find("S") == nil {
		return goals
	}
	return g.find("X")
}

func (g *plainGame) touchesAny(m moment, places []stand) bool {
	return slices.ContainsFunc(places, func(s stand) bool { return g.touches(m.stand, s) })
}

// wins reports whether every errand can be reached, and one run takes all collectables and finishes.
func (g *plainGame) wins(e exploration) bool {
	for _, s := range g.find("GWX") {
		if e.fewestSteps(func(m moment) bool { return g.touches(m.stand, s) }) < 0 {
			return false
		}
	}
	for level := range g.levels {
		hasFloor := slices.ContainsFunc(g.find(".SGX$kKrRbB<>v^1ta"), func(s stand) bool { return s.level == level })
		if hasFloor && e.fewestSteps(func(m moment) bool { return m.level == level }) < 0 {
			return false
		}
	}
	ends := g.ends()
	return e.fewestSteps(func(m moment) bool { return m.done&g.coins == g.coins && (ends == nil || g.touchesAny(m, ends)) }) >= 0
}

// traps returns the cells that a player who can finish may step into, and then cannot.
func (g *plainGame) traps(e exploration, ends []stand) map[stand]bool {
	canFinish := map[moment]bool{}
	queue := slices.DeleteFunc(slices.Collect(maps.Keys(e.distance)), func(m moment) bool { return !g.touchesAny(m, ends) })
	for ; len(queue) > 0; queue = queue[1:] {
		if !canFinish[queue[0]] {
			canFinish[queue[0]] = true
			queue = append(queue, e.before[queue[0]]...)
		}
	}
	traps := map[stand]bool{}
	for m, before := range e.before {
		if !canFinish[m] && slices.ContainsFunc(before, func(b moment) bool { return canFinish[b] }) {
			traps[stand{level: m.level, at: m.at}] = true
		}
	}
	return traps
}

// replay plays a path, and returns the last moment and the keys, locks and teleports on the way.
// The last step may be into a solid goal.
func (g *plainGame) replay(t *testing.T, path []stand) (last moment, order []string) {
	t.Helper()
	last, _ = g.enter(moment{}, path[0])
	for i, s := range path[1:] {
		if i == len(path)-2 && g.is(s, "W") && g.touches(last.stand, s) {
			break
		}
		if g.is(last.stand, "1t") && !last.arrived {
			order = append(order, fmt.Sprintf("%d: teleport at %v", i, last.at))
			s.arrived = g.is(s, "1")
		}
		next, can := g.enter(last, s)
		if !can || !slices.Contains(g.steps(last.stand), s) {
			t.Fatalf("step %d of %v is not allowed", i+1, path)
		}
		for what, happened := range map[string]bool{
			"key":       next.spare > last.spare,
			"lock":      next.spare < last.spare,
			"red key":   next.red != last.red,
			"blue key":  next.blue != last.blue,
			"red lock":  g.is(s, "R") && !slices.Contains(path[:i+1], s),
			"blue lock": g.is(s, "B") && !slices.Contains(path[:i+1], s),
		} {
			if happened && (g.find("KRB") != nil) {
				order = append(order, fmt.Sprintf("%d: %s at %v", i+1, what, s.at))
			}
		}
		last = next
	}
	return last, order
}

func eventsAsText(events []playable.Event) []string {
	var texts []string
	for _, e := range events {
		e.Level = ""
		texts = append(texts, fmt.Sprintf("%d: %v", e.Step, e))
	}
	return texts
}
