package platformer

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/tilemap"
)

// A tileSearch explores a level with errands, for the small body whose jump is given in tiles. It first
// follows one move between each pair of ledges. It then tries every move near what is still missed.
type tileSearch struct {
	*cellGraph
	views  map[motion.Inventory]*view
	nodeOf map[ledgeSpot]int32
	spots  []ledgeSpot // for each node
	next   int         // the first node whose links are yet to be found
	tried  map[[2]int]bool
	links  []physics.Link
	err    error
}

// A ledgeSpot is a ledge, with what the player holds there.
type ledgeSpot struct {
	ledge int
	has   motion.Inventory
}

// A view is the level for one inventory. In open, a final goal is an obstacle. In ending, each end is a goal.
type view struct{ open, ending physics.Level }

// byTileErrands judges a level that has exits, locks or collectables to take.
func (c *course) byTileErrands(ctx context.Context, from entry) (*Report, error) {
	s := &tileSearch{
		cellGraph: c.newCellGraph(from),
		views:     map[motion.Inventory]*view{}, nodeOf: map[ledgeSpot]int32{}, tried: map[[2]int]bool{},
		spots: []ledgeSpot{{ledge: -1}}, next: 1,
	}
	s.addNode(0, nil)
	path, ledge, problems := dropFrom(&s.view(0).open, from.at)
	if ledge < 0 {
		path, _, problems = dropFrom(&s.view(0).ending, from.at)
	}
	if problems != nil {
		return &Report{Verdict: tilemap.Verdict{Path: path, Problems: problems}}, nil
	}
	s.addPath(0, 0, path)
	for s.err == nil && ctx.Err() == nil {
		s.explore(ctx)
		if !s.tryHarder(ctx) {
			break
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	return s.report(ctx), nil
}

func (s *tileSearch) view(has motion.Inventory) *view {
	if v := s.views[has]; v != nil {
		return v
	}
	const bytesPerCell = 16
	need := headroom.Need{Bytes: float64(len(s.views)+1) * float64(len(s.cells)) * bytesPerCell}
	if err := need.Check("trying every order of the keys", "use fewer kinds of key"); err != nil && len(s.views) > 0 {
		s.err = err
		return s.views[0]
	}
	open := slices.Clone(s.cells)
	s.openLocks(has, func(i int) { open[i] = 0 })
	for i := range open {
		open[i] &^= physics.Goal
	}
	ending := slices.Clone(open)
	for _, t := range s.targets[:s.ends] {
		cells, _ := s.reachedFrom(t.cells)
		for _, at := range cells {
			i := at.Y*s.m.Width() + at.X
			ending[i] = ending[i]&^closed | physics.Goal
			if t.final {
				open[i] |= physics.Deadly
			} else if s.m.Legend().Has(s.m.At(at), tilemap.Solid) {
				open[i] = physics.Solid
			}
		}
	}
	v := new(view)
	v.open.Reset(s.moves, s.m.Width(), s.m.Height(), open, s.edges)
	v.ending.Reset(s.moves, s.m.Width(), s.m.Height(), ending, s.edges)
	s.views[has] = v
	return v
}

// nodeAt returns the node on which a player in a cell comes to rest, or -1.
func (s *tileSearch) nodeAt(at tilemap.Cell, has motion.Inventory) int32 {
	level := &s.view(has).open
	ledge := level.LedgeAt(at.X, at.Y)
	if ledge < 0 { // A lock has opened under the player.
		_, ledge, _ = dropFrom(level, at)
	}
	if ledge < 0 {
		return -1
	}
	id, found := s.nodeOf[ledgeSpot{ledge, has}]
	if !found {
		id = s.addNode(has, cellsOf(level.Ledges[ledge]))
		s.nodeOf[ledgeSpot{ledge, has}] = id
		s.spots = append(s.spots, ledgeSpot{ledge, has})
	}
	return id
}

// addPath adds a move along a path.
func (s *tileSearch) addPath(from, jumps int32, path []tilemap.Cell) {
	s.addMove(from, s.spots[from].has, jumps, cellMove{path: path}, func(has motion.Inventory) int32 {
		return s.nodeAt(path[len(path)-1], has)
	})
}

// explore finds the links of every new node.
func (s *tileSearch) explore(ctx context.Context) {
	for ; s.next < len(s.spots) && s.err == nil && ctx.Err() == nil; s.next++ {
		id, spot := int32(s.next), s.spots[s.next]
		for _, at := range s.rests[id] {
			if s.touches[at] == nil {
				continue
			}
			s.addPath(id, 0, []tilemap.Cell{at})
			for _, lock := range s.unlockable(at, spot.has) {
				s.addMove(id, spot.has|lock, 0, cellMove{path: []tilemap.Cell{at}}, func(has motion.Inventory) int32 {
					return s.nodeAt(at, has)
				})
			}
		}
		level := &s.view(spot.has).open
		s.links = level.Links(level.Steps(s.links[:0], spot.ledge), spot.ledge)
		s.play(id, level, true)
		if len(s.spots) > maxCellNodes {
			s.err = tooManyStates()
		}
	}
}

func tooManyStates() error {
	return &tilemap.LimitError{Cause: "the level has too many places and orders of keys to try", Mend: "check it in parts"}
}

// play adds the moves of s.links, as the physics plays them. Unless they are certain, some may be moves
// that a longer ledge gets in the way of, and those are left out.
func (s *tileSearch) play(from int32, level *physics.Level, certain bool) {
	for _, link := range s.links {
		path := []tilemap.Cell{{X: int(link.X), Y: level.Ledges[link.From].Y}}
		if !level.Replay(link, func(at tilemap.Cell) { path = walkTo(path, at) }) {
			if certain {
				s.err = replayError(path[0])
			}
			continue
		}
		var jumps int32
		if level.Jumps(link) {
			jumps = 1
		}
		if link.To == physics.Finish {
			s.addMove(from, s.spots[from].has, jumps, cellMove{path: path}, nil)
		} else {
			s.addPath(from, jumps, walkTo(path, tilemap.Cell{X: int(link.ToX), Y: level.Ledges[link.To].Y}))
		}
	}
}

// tryHarder tries every move from the columns near each end, missed item and key. It reports whether
// that found any new node.
func (s *tileSearch) tryHarder(ctx context.Context) bool {
	known := len(s.spots)
	for id := 1; id < known && ctx.Err() == nil; id++ {
		if !s.tried[[2]int{id, -1}] {
			s.tried[[2]int{id, -1}] = true
			s.tryEnds(int32(id))
		}
	}
	for _, id := range s.missed(true) {
		if int(id) >= s.ends {
			s.tryNear(ctx, s.targets[id].cells[0], func(from int32) bool { return s.takes(from, id) })
		}
	}
	for _, pickup := range s.pickups {
		s.tryNear(ctx, pickup.mark.Cells[0], func(int32) bool { return false })
	}
	return len(s.spots) > known
}

// takes reports whether a node has a move that takes an item and comes back to it.
func (s *tileSearch) takes(from, item int32) bool {
	for _, k := range s.graph[from] {
		if k.To == from && slices.Contains(k.Items, item) {
			return true
		}
	}
	return false
}

// tryEnds adds the moves from a node that enter an end.
func (s *tileSearch) tryEnds(id int32) {
	v := s.view(s.spots[id].has)
	s.links = v.ending.EveryLink(s.links[:0], v.open.Ledges[s.spots[id].ledge], true)
	s.play(id, &v.ending, false)
}

// tryNear adds every move from the columns within range of a cell, the nearest first, until done says so.
func (s *tileSearch) tryNear(ctx context.Context, at tilemap.Cell, done func(from int32) bool) {
	var near []int32
	for id := 1; id < len(s.spots); id++ {
		cells := s.rests[id]
		inRange := at.X >= cells[0].X-s.jump().Gap-2 && at.X <= cells[len(cells)-1].X+s.jump().Gap+2
		if inRange && cells[0].Y <= at.Y+s.jump().Height+2 {
			near = append(near, int32(id))
		}
	}
	for offset := range 2 * (s.jump().Gap + 2) {
		x := at.X + (offset+1)/2*(offset%2*2-1)
		for _, id := range near {
			level := &s.view(s.spots[id].has).open
			ledge := level.Ledges[s.spots[id].ledge]
			if x < ledge.Left || x > ledge.Right || s.tried[[2]int{int(id), x}] || ctx.Err() != nil {
				continue
			}
			s.tried[[2]int{int(id), x}] = true
			s.links = level.EveryLink(s.links[:0], physics.Ledge{Y: ledge.Y, Left: x, Right: x}, false)
			s.play(id, level, false)
			if done(id) {
				return
			}
		}
	}
}
