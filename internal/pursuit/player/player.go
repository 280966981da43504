// Package player plays a whole side of a match. It forms teams, searches in fog, posts guards at
// the exits and keeps the pieces out of each other's way. Each duel between a team and one evader
// goes to an [Engine].
//
// A move depends only on the options, the view and the side's [Memory], which is saved with the
// match. Everything else in a [Player] is scratch space, so a move allocates nothing once that has grown.
package player

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/rng"
)

// A Style is how a side's pieces work together.
type Style int

// The styles.
const (
	Together Style = iota // in duels, with teams formed as they are needed
	Shortest              // each pursuer takes its own shortest path, and no engine is used
	Paper                 // by the rules of the pursuit paper
	Random                // each piece takes any of its moves
)

// Options say how a side is played.
type Options struct {
	Style Style
	Maker Maker
	Most  func(*game.Game) int // the most pursuers that a duel takes

	// Tables, if set, lets the pursuers play a small game with limited sight from its exact solution.
	Tables TableSource

	// IgnoresExits says that the engine of an evader only flees, so the player must run for the exits.
	IgnoresExits bool

	Changing   bool // is passed on in each [Duel]
	Seed       uint64
	Difficulty int // from 1 to [BestPlay]
}

// A Player plays one side of one game. It is for one goroutine.
type Player struct {
	Options
	game   *game.Game
	side   game.Side
	most   int
	duels  duels
	router router

	// These belong to the move in hand.
	ctx    context.Context
	view   *game.View
	memory *Memory
	random rng.Stream
	own    []int32
	to     []int32 // where each piece goes
	roles  []role

	teams   teams
	fog     tracker
	sweeper *sweeper
	optimal optimal
	fears   fears
	crowd   crowd
	posts   posts
	oldPath [][]int32 // of the pieces that are distracted
}

// A role is what a piece has been given to do in the move in hand.
type role int

const (
	idle role = iota
	inDuel
	onPost
	onItsOwn
)

// New returns the player of a side.
func New(g *game.Game, side game.Side, o Options) *Player {
	pieces := len(g.Pieces[side])
	p := &Player{
		Options: o,
		game:    g,
		side:    side,
		router:  router{Flood: game.NewFlood(len(g.Cells))},
		to:      make([]int32, pieces),
		roles:   make([]role, pieces),
		oldPath: make([][]int32, pieces),
	}
	if o.Most != nil && len(g.Pieces[game.Pursuers]) > 0 {
		p.most = o.Most(g)
	}
	return p
}

// Move returns a legal move, in a slice that lasts until the next call, and brings the memory up to
// date. After an error the memory is of no use.
func (p *Player) Move(ctx context.Context, v *game.View, m *Memory) ([]int32, error) {
	p.ctx = ctx
	p.view = v
	p.memory = m
	p.own = v.Own()
	p.random = rng.Of(p.Seed, "player", 2*v.Turn+int(v.Side))
	p.router.begin(ctx)
	copy(p.to, p.own)
	clear(p.roles)

	p.distract()
	if err := p.choose(); err != nil {
		return nil, err
	}
	p.dawdle()
	p.settle()
	p.finish()
	return p.to, ctx.Err()
}

func (p *Player) choose() error {
	switch {
	case p.Style == Random:
		p.wander()
		return nil
	case p.Style == Paper:
		return p.playAsInPaper()
	case p.side == game.Evaders:
		return p.evade()
	}
	return p.pursue()
}

// wander gives each piece any of its moves.
func (p *Player) wander() {
	for i, c := range p.own {
		if c < 0 {
			p.rest(i, NoIntent)
			continue
		}
		moves := p.view.Moves(i)
		p.step(i, moves[p.random.Intn(len(moves))], NoIntent)
	}
}

func (p *Player) piece(i int) *game.Piece { return &p.game.Pieces[p.side][i] }

func (p *Player) plan(i int) *Plan { return &p.memory.Plans[i] }

// rest makes a piece stay where it is.
func (p *Player) rest(i int, intent Intent) {
	plan := p.plan(i)
	plan.Intent = intent
	plan.Errand = false
	plan.Sweeping = false
	plan.Path = plan.Path[:0]
	p.to[i] = p.own[i]
}

// step gives a piece a plan of one move.
func (p *Player) step(i int, to int32, intent Intent) {
	p.rest(i, intent)
	p.plan(i).Path = append(p.plan(i).Path, to)
	p.to[i] = to
}

// setOut gives a piece the router's way from its cell to the source of the last search.
func (p *Player) setOut(i int, intent Intent) {
	p.rest(i, intent)
	p.plan(i).Path = p.router.wayBack(p.plan(i).Path, p.piece(i).Reach, p.own[i])
	p.goOn(i)
}

// setOutFor gives a piece the router's way to a goal, after a search from the piece's own cell.
func (p *Player) setOutFor(i int, goal int32, intent Intent) {
	p.step(i, goal, intent)
	path := p.router.wayBack(p.plan(i).Path, p.piece(i).Reach, goal)
	path = path[:len(path)-1] // the piece's own cell
	slices.Reverse(path)
	p.plan(i).Path = path
	p.to[i] = p.own[i]
	p.goOn(i)
}

// goOn makes a piece take the next step of its path, and reports whether there is one that it can take.
func (p *Player) goOn(i int) bool {
	path := p.plan(i).Path
	if len(path) == 0 || !p.piece(i).Reach.Allows(p.own[i], path[0]) {
		return false
	}
	p.to[i] = path[0]
	return true
}

// finish makes each plan begin where its piece will stand, and turns the pieces that stay.
func (p *Player) finish() {
	for i, to := range p.to {
		plan := p.plan(i)
		switch {
		case len(plan.Path) > 0 && plan.Path[0] == to:
			plan.Path = slices.Delete(plan.Path, 0, 1)
		case to != p.own[i]: // it has been pushed aside
			plan.Path = plan.Path[:0]
		}
		plan.Facing = p.view.Stances[p.side][i].Facing
		if to >= 0 && to == p.own[i] {
			plan.Facing = p.lookAbout(i)
		}
	}
}

// lookAbout returns where a piece that stays should face. One with a cone watches the nearest
// opponent whose cell is known, and otherwise looks round.
func (p *Player) lookAbout(i int) int {
	stance := p.view.Stances[p.side][i]
	if stance.Cone == 0 {
		return stance.Facing
	}
	facing := (stance.Facing + stance.Cone) % 360
	least := int(game.Far)
	for _, foe := range p.view.Foes() {
		if foe < 0 {
			continue
		}
		if distance := p.game.Grid.Distance(p.game.Cells[p.own[i]], p.game.Nearest(p.own[i], foe)); distance < least {
			least = distance
			facing = p.game.Bearing(p.own[i], foe)
		}
	}
	return facing
}

// Everyone is the team size of an engine that takes any number of pursuers.
func Everyone(g *game.Game) int { return len(g.Pieces[game.Pursuers]) }

func upTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// zeroed returns a list of n zeros, in the room of an old list if that is enough.
func zeroed[T any](old []T, n int) []T {
	list := slices.Grow(old[:0], n)[:n]
	clear(list)
	return list
}
