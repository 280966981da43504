package lg

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// A Driver is the search that drives the language of searches.
type Driver string

// The drivers.
const (
	BestFirst    Driver = "best-first"
	AlphaBeta    Driver = "alphabeta"
	Minimax      Driver = "minimax"
	DepthFirst   Driver = "depth-first"   // seeks a proof, and failing that climbs
	HillClimbing Driver = "hill-climbing" // takes the move with the best score
	BruteForce   Driver = "brute-force"   // minimax over the trajectories of every degree: that is, every move
)

// Drivers lists them, with the default first.
var Drivers = []Driver{BestFirst, AlphaBeta, Minimax, DepthFirst, HillClimbing, BruteForce}

// A Style is a way to choose and score the moves that a driver searches.
type Style int

// The styles.
const (
	// Zones scores a position by the life and territory of its zones, and by a plan over the board's loops.
	Zones Style = iota

	// Fitted scores it with weights that were fitted to exact values. It makes a plan only once it has stalled.
	Fitted

	// Strongest is Fitted for one or two pursuers who have no plan, and otherwise Zones.
	Strongest

	// Paper holds a few zones as strings of trajectories, translates them from move to move, and makes no plan.
	Paper
)

// A Maker makes the players of duels. Those on one board share their trajectories and plans.
// It is for one goroutine.
type Maker struct {
	Style   Style
	Driver  Driver
	Horizon int   // the longest trajectory; 0 for any
	Memory  int64 // bytes that a plan may take
	Counts  *search.Counts

	shared *shared
}

// shared is what the players on one board have worked out. It is all a cache: it never changes a move.
type shared struct {
	board         *game.Board
	field         *field
	whole         bool // the field is the whole board, and never changes
	pairs         []pairEntry
	flood, threat *game.Flood
	squares       *squares

	folding *folding
	plans   map[string]*plan // by the pieces' gaits
}

const (
	mostWhole   = 1536 // cells of a board that is searched whole
	windowCells = 512  // cells near the evader that are searched on a larger board
	chartWords  = 2048 // the most words in the sets of one chart
	leastDepth  = 32
	windowDepth = 48
)

// sharedOn returns what is known of a board. It keeps only the latest, since a match that is
// edited has a new board after each edit.
func (m *Maker) sharedOn(b *game.Board) *shared {
	if m.shared != nil && m.shared.board == b {
		return m.shared
	}
	s := &shared{
		board:   b,
		field:   newField(len(b.Cells), true),
		whole:   len(b.Cells) <= mostWhole && (m.Horizon == 0 || m.Horizon >= len(b.Cells)),
		pairs:   make([]pairEntry, 1<<pairBits),
		flood:   game.NewFlood(len(b.Cells)),
		squares: &squares{walk: b.Walk, known: make([]int8, len(b.Cells))},
		plans:   map[string]*plan{},
	}
	if s.whole {
		for c := range int32(len(b.Cells)) {
			s.field.include(c)
		}
		s.field.erase(max(leastDepth, min(s.diameter()+2, chartWords/(len(b.Cells)/64+1))))
		s.field.reserve(len(b.Cells))
	} else {
		s.threat = game.NewFlood(len(b.Cells))
	}
	m.shared = s
	return s
}

// diameter returns a bound on the distance between any two cells that are joined.
func (s *shared) diameter() int {
	most := int32(0)
	placed := make([]bool, len(s.board.Cells))
	for c := range placed {
		if placed[c] {
			continue
		}
		for _, member := range s.flood.Run(s.board.Walk, game.Far, int32(c)) {
			placed[member] = true
			most = max(most, s.flood.Dist[member])
		}
	}
	return 2 * int(most)
}

// mostFolded is the most cells of a board that is folded in search of a plan.
const mostFolded = 1 << 14

// planFor returns the plan of a duel, and makes it if need be. It is nil if there can be none.
func (s *shared) planFor(ctx context.Context, t *search.Tree, kind string, memory int64) (*plan, error) {
	if !plannable(t) || len(t.Cells) > mostFolded {
		return nil, nil
	}
	made, known := s.plans[kind]
	if known {
		return made, nil
	}
	var err error
	if s.folding == nil {
		s.folding, err = fold(ctx, t.Walk)
	}
	if err == nil && s.folding.count <= mostPlanned && planBytes(s.folding.count) <= memory {
		made, err = newPlan(ctx, t.Game, s.folding)
	}
	if err == nil {
		s.plans[kind] = made
	}
	return made, err
}

// Player returns the player of a duel.
func (m *Maker) Player(g *game.Game) *Player {
	p := &Player{Tree: search.NewTree(g), Maker: m, shared: m.sharedOn(g.Board), kind: g.Gaits()}
	p.lines = newLines(p.Tree, m.Counts, p.shared.field, p.shared.pairs)
	p.grower = &search.Grower{Tree: p.Tree, Counts: m.Counts, Lines: p.lines}
	p.proof = newProof(guideOn(p.shared.field, p.Tree), 1)
	p.prover = &search.Prover{Tree: p.Tree, Counts: m.Counts, Guide: p.proof, Memory: proofMemory}
	p.planner = &search.Planner{Tree: p.Tree, Counts: m.Counts, Lines: p.lines, Cuts: m.Driver != Minimax && m.Driver != BruteForce}
	p.cordon = &cordon{Tree: p.Tree}
	if len(g.Exits) > 0 {
		p.lines.exits = newExits(p.Tree, m.Counts)
		p.holder = &search.Holder{Tree: p.Tree, Counts: m.Counts, Guards: p.lines.exits}
	}
	if m.Driver == BruteForce {
		p.planner.Lines = everyMove{p.lines}
	} else if m.Style == Paper {
		p.network = newNetwork(p.lines, m.Horizon)
		p.planner.Lines = p.network
	}
	return p
}

// everyMove is lines that leave out no move within the field.
type everyMove struct{ *lines }

func (e everyMove) Moves(list []int32, s game.Side, at []int32) []int32 {
	every := e.Every(list, s, at)
	for next := range slices.Chunk(every, e.Size) {
		if e.staysInside(at, next) {
			list = append(list, next...)
		}
	}
	return list
}

// staysInside reports whether each piece that moves does so within the field.
func (l *lines) staysInside(at, next []int32) bool {
	for i, to := range next {
		if to >= 0 && to != at[i] && (!l.allows(to) || !l.allows(at[i])) {
			return false
		}
	}
	return true
}
