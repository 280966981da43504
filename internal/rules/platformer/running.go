package platformer

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/internal/rules/runner"
	"github.com/quarry-maps/quarry/tilemap"
)

// holeWidths lists how many holes side by side each search may dig. Five dig through five rows.
var holeWidths = []int{1, 2, 3, 5}

// byRunning judges a level for a player who cannot jump, and may dig.
func (c *course) byRunning(ctx context.Context, from entry) (*Report, error) {
	board := c.board()
	if fall := board.Fall(runner.State{}, from.at); board.At(from.at)&runner.Solid != 0 || len(fall.Path) == 0 {
		return failure(deadlyStart(from.at, nil)), nil
	}
	digs := slices.ContainsFunc(board.Cells, func(f runner.Flags) bool { return f&runner.Diggable != 0 })
	var r *Report
	var g *cellGraph
	for _, width := range holeWidths {
		wider, complete := c.exploreRunning(ctx, board, from, width)
		if !complete && r == nil {
			return nil, tooManyStates()
		}
		if !complete || ctx.Err() != nil {
			break
		}
		g = wider
		r = g.report(ctx)
		if len(r.Problems) == 0 && len(r.Traps) == 0 || !digs {
			return r, nil
		}
	}
	if r == nil {
		return nil, ctx.Err()
	}
	if !c.Quick && (len(r.Traps) == 0 && len(r.Problems) > 0) {
		c.ruleOutDigging(r, g, board)
	}
	return r, nil
}

// board returns the level with every lock shut.
func (c *course) board() *runner.Board {
	b := &runner.Board{Width: c.m.Width(), Height: c.m.Height(), Cells: make([]runner.Flags, len(c.m.Tiles()))}
	b.Below = runner.Deadly
	if c.edges&physics.Floor != 0 {
		b.Below = runner.Solid
	}
	kinds := make([]runner.Flags, len(c.m.Names()))
	for t, name := range c.m.Names() {
		kinds[t] = runnerFlags(marks.TileTags(c.m.Legend(), name))
	}
	for i, t := range c.m.Tiles() {
		b.Cells[i] = kinds[t]
	}
	for _, o := range c.m.Objects() {
		for _, at := range o.Cells {
			if !slices.Contains(o.Tags, tilemap.Moving) {
				b.Cells[at.Y*b.Width+at.X] |= runnerFlags(o.Tags)
			}
		}
	}
	for _, at := range physics.Pierced(c.m) {
		b.Cells[at.Y*b.Width+at.X] &^= runner.Solid | runner.Diggable
	}
	return b
}

func runnerFlags(tags []string) runner.Flags {
	has := func(tag string) bool { return slices.Contains(tags, tag) }
	switch {
	case has(tilemap.Goal):
		return 0
	case has(tilemap.Deadly) || has(tilemap.Hazard) && !has(tilemap.Solid) && !has(tilemap.Moving):
		return runner.Deadly
	case hasWord(tags, "diggable"):
		return runner.Solid | runner.Diggable
	case has(tilemap.Solid) || marks.Values(tags, tilemap.Lock) != nil:
		return runner.Solid
	case hasWord(tags, "rope"):
		return runner.Rope
	case has(tilemap.Climbable):
		return runner.Ladder
	case has(tilemap.SolidTop):
		return runner.Platform
	}
	return 0
}

func (c *course) boardWith(shut *runner.Board, has motion.Inventory) *runner.Board {
	b := *shut
	b.Cells = slices.Clone(b.Cells)
	c.openLocks(has, func(i int) { b.Cells[i] = 0 })
	return &b
}

// exploreRunning finds every state that the player can get to. It reports whether they were few enough.
func (c *course) exploreRunning(ctx context.Context, shut *runner.Board, from entry, width int) (*cellGraph, bool) {
	type spot struct {
		runner.State
		has motion.Inventory
	}
	g := c.newCellGraph(from)
	g.addNode(0, nil)
	spots := []spot{{}}
	nodeOf := map[spot]int32{}
	boards := map[motion.Inventory]*runner.Board{0: shut}
	add := func(from int32, has motion.Inventory, m runner.Move) {
		arrive := func(has motion.Inventory) int32 {
			to := spot{m.To, has}
			if _, found := nodeOf[to]; !found {
				nodeOf[to] = g.addNode(has, nil)
				spots = append(spots, to)
				if !m.To.HasHoles() {
					g.rests[nodeOf[to]] = []tilemap.Cell{m.To.At}
				}
			}
			return nodeOf[to]
		}
		if m.Dies {
			arrive = nil
		}
		g.addMove(from, has, 0, cellMove{m.Path, m.Dug}, arrive)
	}
	add(0, 0, shut.Fall(runner.State{}, from.at))
	most := maxCellNodes + len(shut.Cells)
	for id := int32(1); int(id) < len(spots) && len(spots) <= most && ctx.Err() == nil; id++ {
		s := spots[id]
		if boards[s.has] == nil {
			boards[s.has] = c.boardWith(shut, s.has)
			most -= len(shut.Cells) / 256
		}
		if stay := boards[s.has].Fall(s.State, s.At); stay.To != s.State { // A lock has opened under the player.
			add(id, s.has, stay)
			continue
		}
		for _, m := range boards[s.has].Moves(s.State, width) {
			add(id, s.has, m)
		}
		for _, lock := range g.unlockable(s.At, s.has) {
			add(id, s.has|lock, runner.Move{To: s.State})
		}
	}
	return g, len(spots) <= most
}

// ruleOutDigging keeps a no only if the bound, with every lock open, misses a target. The search tries
// only some ways to dig, so any other no is unknown.
func (c *course) ruleOutDigging(r *Report, g *cellGraph, shut *runner.Board) {
	possible := make([]bool, len(c.targets))
	for i, reached := range c.boardWith(shut, ^motion.Inventory(0)).Bound(g.from.at) {
		if t := g.touches[tilemap.Cell{X: i % shut.Width, Y: i / shut.Width}]; reached && t != nil {
			for _, id := range t.targets {
				possible[id] = true
			}
		}
	}
	missed := g.missed(false)
	if ruledOut := slices.DeleteFunc(slices.Clone(missed), func(id int32) bool { return possible[id] }); len(ruledOut) > 0 {
		*r = *g.reportMissed(ruledOut)
		return
	}
	r.Unknown = true
	r.Problems = []tilemap.Problem{c.apartProblem(nil, true)}
	if len(missed) > 0 {
		r.Problems = nil
	}
	for _, id := range missed {
		r.Problems = append(r.Problems, c.missedProblem(id, true))
	}
}
