package live

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Piece is a pursuer or an evader as a user gives it. Package chase documents the fields.
type Piece struct {
	Start  *tilemap.Cell `json:"start,omitempty"`
	Speed  int           `json:"speed"`
	Fly    bool          `json:"fly"`
	Value  int           `json:"value"`
	Sight  int           `json:"sight,omitempty"`
	Cone   int           `json:"cone,omitempty"`
	Facing int           `json:"facing,omitempty"`
}

// A Setup is how a match begins. Package chase documents the fields.
type Setup struct {
	Pieces    [2][]Piece
	Sight     int
	Occlusion bool
	Seed      uint64

	Exits         []tilemap.Cell
	Exclusive     bool
	Lazy          bool
	CaptureRadius int
	Hiding        []tilemap.Cell
	Costs         map[tilemap.Cell]int
	Sees          func(s game.Side, piece int, from, to tilemap.Cell) bool
	NoHistory     bool
}

// The limits of the pieces.
const (
	maxPieces = 1024 // on a side
	maxSpeed  = 1024
	fullTurn  = 360
)

func (p Piece) inGame() game.Piece {
	return game.Piece{Gait: game.Gait{Speed: max(1, p.Speed), Fly: p.Fly}, Value: p.Value}
}

func (p Piece) stance() game.Stance {
	return game.Stance{Sight: p.Sight, Cone: p.Cone % fullTurn, Facing: degrees(p.Facing)}
}

// degrees returns an angle as one from 0 to 359.
func degrees(angle int) int { return (angle%fullTurn + fullTurn) % fullTurn }

func who(s game.Side, i int) string { return fmt.Sprintf("%v %d", s, i+1) }

// checkPiece checks all of a piece but its start.
func (g Ground) checkPiece(p Piece, who string) error {
	switch {
	case p.Speed < 0 || p.Speed > maxSpeed:
		return badInput(fmt.Sprintf("give from 1 to %d", maxSpeed), "%s has the speed %d", who, p.Speed)
	case p.Fly && g.Map == nil:
		return badInput("give it a speed instead", "%s flies, but a graph has no obstacles to fly over", who)
	case p.Sight < game.OwnCellOnly:
		return badInput("give a distance, or 0 for the sight of the match", "%s has the sight %d", who, p.Sight)
	case p.Cone < 0 || p.Cone > fullTurn:
		return badInput("give from 1 to 360 degrees, or 0 for all round", "%s has a cone of %d degrees", who, p.Cone)
	case p.Cone%fullTurn != 0 && g.Map == nil:
		return badInput("leave it out", "%s has a cone, but a graph has no directions", who)
	}
	return nil
}

// read checks the pieces of both sides, and returns them with their starts. A piece that has none is Hidden.
func (g Ground) read(given [2][]Piece, fewest int) (pieces [2][]game.Piece, start game.Position, err error) {
	for s := range game.Side(2) {
		if len(given[s]) < fewest || len(given[s]) > maxPieces {
			return pieces, start, badInput(fmt.Sprintf("give from 1 to %d", maxPieces), "there are %d %vs", len(given[s]), s)
		}
		for i, p := range given[s] {
			if err := g.checkPiece(p, who(s, i)); err != nil {
				return pieces, start, err
			}
			at := game.Hidden
			if p.Start != nil {
				at, err = g.Find(*p.Start, who(s, i)+" starts at")
			}
			if err != nil {
				return pieces, start, err
			}
			start[s] = append(start[s], at)
			pieces[s] = append(pieces[s], p.inGame())
		}
	}
	return pieces, start, nil
}

// NewGame returns the classic game of some pieces, and their starts. A piece that has none is Hidden.
func (g Ground) NewGame(given [2][]Piece) (*game.Game, game.Position, error) {
	pieces, start, err := g.read(given, 1)
	if err != nil {
		return nil, start, err
	}
	classic, err := game.New(g.Board, pieces[game.Pursuers], pieces[game.Evaders])
	return classic, start, err
}

// Rules checks the variants of the rules.
func (g Ground) Rules(exits []tilemap.Cell, exclusive, lazy bool, radius int) (game.Rules, error) {
	rules := game.Rules{Exclusive: exclusive, Lazy: lazy, Radius: radius}
	if radius < 0 {
		return rules, badInput("give a number of moves from 0", "the capture radius cannot be %d", radius)
	}
	for _, exit := range exits {
		c, err := g.Find(exit, "an exit is at")
		if err != nil {
			return rules, err
		}
		rules.Exits = append(rules.Exits, c)
	}
	return rules, nil
}

// New begins a match.
func New(g Ground, s Setup) (*Match, error) {
	pieces, start, err := g.read(s.Pieces, 1)
	if err != nil {
		return nil, err
	}
	if s.Sight < game.OwnCellOnly {
		return nil, badInput("give a distance, or 0 for no limit", "the sight cannot be %d", s.Sight)
	}
	like := &game.Game{Sight: game.Unlimited, Occlusion: s.Occlusion}
	if s.Sight != 0 {
		like.Sight = max(0, s.Sight)
	}
	like.Rules, err = g.Rules(s.Exits, s.Exclusive, s.Lazy, s.CaptureRadius)
	if err != nil {
		return nil, err
	}
	f, err := g.features(s)
	if err != nil {
		return nil, err
	}
	begun, err := g.game(like, f, pieces)
	if err != nil {
		return nil, err
	}
	if err := place(begun, start, rng.New(s.Seed, "starts", 0)); err != nil {
		return nil, err
	}

	m := &Match{ground: g, features: f, now: &game.Match{Game: begun, At: start, Sees: s.Sees}, noHistory: s.NoHistory}
	for side, given := range s.Pieces {
		for _, p := range given {
			m.now.Stances[side] = append(m.now.Stances[side], p.stance())
		}
	}
	if err := m.begin(); err != nil {
		return nil, err
	}
	return m, nil
}

func (g Ground) features(s Setup) (f features, err error) {
	f.exits, err = g.marked(nil, s.Exits, true, "an exit is at")
	if err != nil {
		return f, err
	}
	f.hiding, err = g.marked(nil, s.Hiding, true, "a hiding place is at")
	if err != nil {
		return f, err
	}
	byRows := func(a, b tilemap.Cell) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }
	f.costs, err = g.costed(nil, slices.SortedFunc(maps.Keys(s.Costs), byRows), func(c tilemap.Cell) int { return s.Costs[c] })
	return f, err
}

// game returns a game on this ground that has the sight and the variants of another. It keeps
// that game's reaches where they still hold.
func (g Ground) game(like *game.Game, f features, pieces [2][]game.Piece) (*game.Game, error) {
	count := len(pieces[game.Pursuers]) + len(pieces[game.Evaders])
	const bytesForABelief = 0.5 // for each cell: two sets, in the match and at the start of its history
	need := headroom.Need{Bytes: bytesForABelief * float64(count) * float64(len(g.Board.Cells))}
	if err := need.Check(fmt.Sprintf("a match of %d pieces on this board", count), "use fewer pieces or a smaller board"); err != nil {
		return nil, err
	}
	withPieces, err := like.On(g.Board, g.costsOf(f.costs)).WithPieces(pieces)
	if err != nil {
		return nil, err
	}
	rules := like.Rules
	rules.Exits = slices.Collect(g.cellsOf(f.exits).All())
	return withPieces.WithRules(rules)
}

// place gives a random start to each piece that has none. The starts are on cells of their own that are
// not exits, in the part of the board that holds the first given start, or else in the largest part.
func place(g *game.Game, start game.Position, r *rng.Stream) error {
	all := slices.Concat(start[:]...)
	taken := slices.DeleteFunc(slices.Clone(all), func(c int32) bool { return c == game.Hidden })
	unplaced := len(all) - len(taken)
	if unplaced == 0 {
		return nil
	}
	parts := game.Components(g.Walk)
	free := slices.MaxFunc(parts, func(a, b []int32) int { return len(a) - len(b) })
	if len(taken) > 0 {
		free = parts[slices.IndexFunc(parts, func(part []int32) bool { return slices.Contains(part, taken[0]) })]
	}
	free = slices.DeleteFunc(free, func(c int32) bool { return slices.Contains(taken, c) || g.IsExit(c) })
	if len(free) < unplaced {
		const mend = "use fewer pieces, or give their starts"
		return badInput(mend, "%d pieces have no start, and there is room for only %d", unplaced, len(free))
	}
	for _, cells := range start {
		for i := range cells {
			if cells[i] != game.Hidden {
				continue
			}
			j := r.Intn(len(free))
			cells[i] = free[j]
			free[j] = free[len(free)-1]
			free = free[:len(free)-1]
		}
	}
	return nil
}
