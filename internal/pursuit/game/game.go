package game

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// A Side is the pursuers or the evaders.
type Side int

// The sides. The pursuers move first.
const (
	Pursuers Side = iota
	Evaders
)

// Other returns the opposing side.
func (s Side) Other() Side { return 1 - s }

func (s Side) String() string { return [...]string{"pursuer", "evader"}[s] }

// What stands for a piece that has no known cell.
const (
	Captured int32 = -1
	Hidden   int32 = -2
)

// A Gait is how a piece moves.
type Gait struct {
	Speed int  // steps in a move, from 1
	Fly   bool // the steps may be over obstacles, but the last is to an open cell
}

// Walker is the usual gait.
var Walker = Gait{Speed: 1}

// A Piece is a pursuer or an evader.
type Piece struct {
	Gait
	Value int
	Reach *Reach // shared by the pieces with the same gait
}

// Unlimited is the sight that has no end.
const Unlimited = -1

// A Game is a board, its pieces and what they can see: all that both sides know.
// It does not change.
type Game struct {
	*Board
	Pieces    [2][]Piece
	Sight     int
	Occlusion bool
}

// maxMoves bounds the size of one gait's reach.
const maxMoves = 1 << 27

// New returns a game with unlimited sight, and gives each piece its reach.
func New(b *Board, pursuers, evaders []Piece) (*Game, error) {
	g := &Game{Board: b, Pieces: [2][]Piece{slices.Clone(pursuers), slices.Clone(evaders)}, Sight: Unlimited}
	reaches := map[Gait]*Reach{Walker: b.Walk}
	for _, pieces := range g.Pieces {
		for i, p := range pieces {
			if reaches[p.Gait] == nil {
				reaches[p.Gait] = b.reachOf(p.Gait)
			}
			if pieces[i].Reach = reaches[p.Gait]; pieces[i].Reach == nil {
				return nil, &tilemap.LimitError{
					Cause: fmt.Sprintf("a piece of speed %d has more than %d moves on this board", p.Speed, maxMoves), Mend: "make it slower",
				}
			}
		}
	}
	return g, nil
}

func (b *Board) reachOf(g Gait) *Reach {
	r, flood := &Reach{start: []int32{0}}, NewFlood(len(b.Cells))
	var near []int32
	for c := range int32(len(b.Cells)) {
		if near = near[:0]; g.Fly && !b.IsGraph() {
			near = b.within(near, c, g.Speed)
		} else {
			near = append(near, flood.Run(b.Walk, int32(g.Speed), c)...)
		}
		if r.add(near); len(r.to) > maxMoves {
			return nil
		}
	}
	return r
}

// within appends the cells of a map up to a distance from c, obstacles aside.
func (b *Board) within(cells []int32, c int32, distance int) []int32 {
	from := b.Cells[c]
	for y := max(0, from.Y-distance); y <= min(b.Height-1, from.Y+distance); y++ {
		for x := max(0, from.X-distance); x <= min(b.Width-1, from.X+distance); x++ {
			if to := (tilemap.Cell{X: x, Y: y}); b.Grid.Distance(from, to) <= distance && b.At(to) >= 0 {
				cells = append(cells, b.At(to))
			}
		}
	}
	return cells
}

// With returns the game of just some pursuers and one evader, in full view.
func (g *Game) With(pursuers []int, evader int) *Game {
	duel := &Game{Board: g.Board, Sight: Unlimited}
	for _, i := range pursuers {
		duel.Pieces[Pursuers] = append(duel.Pieces[Pursuers], g.Pieces[Pursuers][i])
	}
	duel.Pieces[Evaders] = g.Pieces[Evaders][evader : evader+1]
	return duel
}

// Alike reports whether all the pieces of a side move in the same way.
func (g *Game) Alike(s Side) bool {
	return !slices.ContainsFunc(g.Pieces[s], func(p Piece) bool { return p.Gait != g.Pieces[s][0].Gait })
}

// Gaits returns a text that is the same for games whose pieces move in the same ways.
func (g *Game) Gaits() string {
	var text []byte
	for _, pieces := range g.Pieces {
		for _, p := range pieces {
			text = fmt.Append(text, p.Gait)
		}
		text = append(text, '/')
	}
	return string(text)
}

// JointMoves returns the most joint moves that a side can have, up to [Far].
func (g *Game) JointMoves(s Side) int {
	width := int64(1)
	for _, p := range g.Pieces[s] {
		width = min(width*int64(p.Reach.Widest()), int64(Far))
	}
	return int(width)
}

// EachMove calls visit with every joint move of a side's pieces from the given
// cells, staying put first, until it returns false. It reuses the slice.
func (g *Game) EachMove(s Side, from []int32, visit func(to []int32) bool) {
	to := slices.Clone(from)
	var fill func(i int) bool
	fill = func(i int) bool {
		if i == len(from) {
			return visit(to)
		}
		if from[i] == Captured {
			return fill(i + 1)
		}
		for _, to[i] = range g.Pieces[s][i].Reach.From(from[i]) {
			if !fill(i + 1) {
				return false
			}
		}
		return true
	}
	fill(0)
}

// Capture marks the evaders that share a cell with a pursuer, and returns how many are left.
func Capture(pursuers, evaders []int32) (left int) {
	for i, e := range evaders {
		if e != Captured && slices.Contains(pursuers, e) {
			evaders[i] = Captured
		} else if e != Captured {
			left++
		}
	}
	return left
}
