package prover

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/route"
)

// A spot is a place, with what the player holds there.
type spot struct {
	place int32
	has   motion.Inventory
}

// A node of the graph is a spot, or a start.
type node struct {
	spot
	start    *Start // if it is one
	effort   int    // of the finest search from it so far, or -1
	searched span   // the window of that search
	hints    []hint // for each of its links
	outlook  *outlook
	reached  bool
}

// A hint says how a link was found, so that it can be found again from another state.
type hint struct {
	takeoff int64
	way     int8
	effort  int8
	rough   bool
}

// A move is a link as a search finds it.
type move struct {
	hint
	to     int32       // a place, or the result of [route.ToEnd]
	rest   motion.Body // on the place
	items  []int32
	jumps  uint8
	frames int32
}

// A survey is the aim of finding every place that can be reached next.
type survey struct {
	level int
	moves []move
}

// covered reports whether a known move is as good as the one that a state would make.
func (v *survey) covered(q *search, to int32, s *state) bool {
	for i := range v.moves {
		m := &v.moves[i]
		if m.to != to || to >= 0 && m.rest.Has != s.body.Has || m.jumps > s.jumps || m.rough && !s.rough {
			continue
		}
		missing := false
		for at := s.items; at > 0 && !missing; at = q.pickups[at].earlier {
			missing = !slices.Contains(m.items, q.pickups[at].item)
		}
		if !missing {
			return true
		}
	}
	return false
}

func (v *survey) wants(q *search, s *state) bool {
	return s.place == nowhere || !v.covered(q, s.place, s)
}

func (v *survey) arrive(q *search, place int32, _, stopped *state) {
	if place != q.home || stopped.body.Has != q.has || stopped.items != 0 {
		v.add(q, place, stopped)
	}
}

func (v *survey) finish(q *search, end int32, s *state) { v.add(q, route.ToEnd(end), s) }

func (v *survey) add(q *search, to int32, s *state) {
	if to >= 0 && s.jumps <= 1 && !s.rough && s.body.Has == q.has {
		q.settle(to)
	}
	if !v.covered(q, to, s) {
		v.moves = append(v.moves, move{
			hint: hint{s.takeoff, s.way, int8(v.level), s.rough},
			to:   to, rest: s.body, items: q.itemsOf(s), jumps: s.jumps, frames: s.total,
		})
	}
}

// canRest reports whether a body with some inventory can stay in the middle of a place.
func (p *Prover) canRest(at spot) bool {
	place := &p.places[at.place]
	b := p.bodyAt(at, place.rest)
	swims := at.has&motion.CanSwim != 0
	switch {
	case !place.hasRest || p.w.Any&motion.Locked != 0 && !p.w.Fits(&b):
		return false
	case place.stance == motion.Climbing:
		return at.has&motion.CanClimb != 0
	case place.stance == motion.Swimming:
		return swims
	}
	return !swims || !p.w.InWater(b.X, b.Y)
}

// bodyAt returns a body at rest at a position on a spot.
func (p *Prover) bodyAt(at spot, position motion.Point) motion.Body {
	place := &p.places[at.place]
	return motion.Body{
		X: position.X, Y: position.Y, Has: at.has, Stance: place.stance, OnSlope: place.sloped, Grace: p.w.GraceFrames,
	}
}

// setOut queues the states with which a search begins from an exact body.
func (q *search) setOut(s state) {
	if s.body.Stance == motion.Airborne {
		q.offer(&s, justFalls)
		q.roll(&s, 0)
		return
	}
	if q.home == nowhere { // This is a start, whose first frame has no button.
		s.place = q.placeOf(&s.body)
		if q.report(&s) != nowhere || !q.press(&s, 0) {
			return
		}
	}
	if s.body.Stance == motion.Airborne {
		q.setOut(s)
	} else {
		q.offer(&s, atRest)
	}
}

// surveyFrom runs a search from a node's own start, or from the posts of its place.
func (p *Prover) surveyFrom(n *node, a aim, level int, window span, watch func(*state)) *search {
	if n.start != nil {
		q, s := p.begin(a, level, nowhere, n.start.Body)
		q.watch = watch
		q.setOut(s)
		q.run()
		return q
	}
	place := &p.places[n.place]
	q, s := p.begin(a, level, n.place, p.bodyAt(n.spot, place.rest))
	q.watch = watch
	q.window = window
	q.forgets = true
	if watch == nil {
		q.listProspects(place)
	}
	for _, post := range q.posts(place) {
		s.body = p.bodyAt(n.spot, post.at)
		if p.w.Fits(&s.body) {
			s.origin = int32(len(q.origins))
			q.origins = append(q.origins, s.body)
			q.offer(&s, post.choices)
		}
	}
	if p.w.Any&motion.Marked != 0 && len(q.queue) > 0 { // It may touch something where it rests.
		s = q.queue[0]
		q.report(&s)
	}
	q.run()
	return q
}

// movesFrom returns the moves that a search finds from a node. It returns none if the budget runs out.
func (p *Prover) movesFrom(n *node, level int, window span) []move {
	key, cacheable := p.cacheKey(n, level, window)
	if cacheable {
		if entry, found := p.recall(key); found {
			return entry.moves
		}
	}
	before := p.steps
	v := &survey{level: level}
	q := p.surveyFrom(n, v, level, window, nil)
	if p.stopped() {
		return nil
	}
	if cacheable {
		p.remember(key, cacheEntry{area: q.area, moves: v.moves, steps: p.steps - before})
	}
	return v.moves
}

// nodeAt returns the node of a spot, which it adds if need be.
func (p *Prover) nodeAt(at spot) int32 {
	id, found := p.nodeOf[at]
	if !found {
		id = p.addNode(node{spot: at})
		p.nodeOf[at] = id
	}
	return id
}

func (p *Prover) addNode(n node) int32 {
	n.effort = -1
	p.nodes = append(p.nodes, &n)
	p.graph = append(p.graph, nil)
	return int32(len(p.nodes) - 1)
}

// What a link costs, besides its frames. A route avoids rough contacts first, and then jumps.
const (
	jumpCost  = 1 << 24
	roughCost = 1 << 40
	linkCost  = 16
)

// expand searches from a node with some effort, and adds the links that are new.
func (p *Prover) expand(id int32, level int, window span) {
	n := p.nodes[id]
	n.effort = level
	n.searched = window
	known := len(p.graph[id])
	for _, m := range p.movesFrom(n, level, window) {
		link := route.Link{To: m.to, Items: m.items, Jumps: int32(m.jumps)}
		link.Cost = linkCost + int64(m.frames) + int64(m.jumps)*jumpCost + flag(m.rough)*roughCost
		if m.to >= 0 {
			link.To = p.nodeAt(spot{p.placeOf(&m.rest), m.rest.Has})
		} else if n.start != nil && n.start.Entrance && m.to == route.ToEnd(n.start.End) {
			continue // The player must come in before it can leave.
		}
		asGood := func(k route.Link) bool {
			lacks := func(item int32) bool { return !slices.Contains(k.Items, item) }
			return !k.Broken && k.To == link.To && k.Cost/jumpCost <= link.Cost/jumpCost && !slices.ContainsFunc(link.Items, lacks)
		}
		if !slices.ContainsFunc(p.graph[id][:known], asGood) {
			p.graph[id] = append(p.graph[id], link)
			n.hints = append(n.hints, m.hint)
		}
	}
}

// explore searches, with the least effort, from every node that a node leads to. With mark, it also
// counts them as reached.
func (p *Prover) explore(from int32, mark bool) {
	visit := func(n *node) {
		if mark && !n.reached {
			n.reached = true
			p.reachedCount++
		}
	}
	visit(p.nodes[from])
	for queue := []int32{from}; len(queue) > 0 && !p.stopped(); queue = queue[1:] {
		id := queue[0]
		if p.nodes[id].effort < 0 {
			p.expand(id, 0, p.inside())
		} else if id != from && !mark {
			continue
		}
		for _, k := range p.graph[id] {
			if k.Broken {
				continue
			}
			if k.Ends() {
				p.touched[route.ToEnd(k.To)] = p.touched[route.ToEnd(k.To)] || mark
			} else if n := p.nodes[k.To]; mark && !n.reached || !mark && n.effort < 0 {
				visit(n)
				queue = append(queue, k.To)
			}
		}
	}
}

// exploreAfresh works out anew which nodes and ends a start leads to.
func (p *Prover) exploreAfresh(root int32) {
	for _, n := range p.nodes {
		n.reached = false
	}
	clear(p.touched)
	p.reachedCount = 0
	p.explore(root, true)
}
