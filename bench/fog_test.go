package bench

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/pursuit/fog"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A phantom is the perfect evader of the game with limited sight. It does not commit to a cell while it is
// unseen. After each move of the pursuers, it picks the sighting, or the lack of one, that the solver values most.
type phantom struct {
	game   *game.Game
	board  *chase.Board
	solver *fog.Solver
}

func newPhantom(b *testing.B, m *tilemap.Map, pursuers, sight int) *phantom {
	g := testkit.Game(b, game.FromMap(m), pursuers)
	table := testkit.Must(new(retrograde.Shelf).Table(b.Context(), g, 1<<30, 1))(b)
	foggy := *g
	foggy.Sight = sight
	solver := fog.New(&foggy, table, fog.Options{Budget: 1 << 40, Memory: 1 << 30})
	return &phantom{game: &foggy, board: testkit.Must(chase.NewBoard(m))(b), solver: solver}
}

// sightings splits some cells by what the pursuers would see: each seen cell alone, and then all the rest.
func (p *phantom) sightings(pursuers, cells []int32) (parts [][]int32) {
	var unseen []int32
	for _, c := range cells {
		sees := func(from int32) bool {
			return p.game.Grid.Distance(p.game.Cells[from], p.game.Cells[c]) <= p.game.Sight
		}
		if !slices.ContainsFunc(pursuers, sees) {
			unseen = append(unseen, c)
		} else if !slices.Contains(pursuers, c) {
			parts = append(parts, []int32{c})
		}
	}
	if unseen != nil {
		parts = append(parts, unseen)
	}
	return parts
}

// best returns the part that lasts longest, the later among equals, and its value. It is -1 if there is no part.
func (p *phantom) best(b *testing.B, pursuers []int32, parts [][]int32) (best []int32, most int) {
	most = -1
	for _, part := range parts {
		value, _, err := p.solver.Value(b.Context(), pursuers, part)
		if err != nil {
			b.Fatal(err)
		}
		if value >= most {
			best, most = part, value
		}
	}
	return best, most
}

// reply returns the cell in which the evader is taken to have been, and its move from there.
func (p *phantom) reply(b *testing.B, pursuers, maybe []int32) (from, to int32) {
	from, to = maybe[0], maybe[0]
	most := -1
	flood := game.NewFlood(len(p.game.Cells))
	for _, part := range p.sightings(pursuers, maybe) {
		next, value := p.best(b, pursuers, p.sightings(pursuers, flood.Run(p.game.Walk, 1, part...)))
		if value >= most && next != nil {
			most, to = value, next[0]
			from = part[slices.IndexFunc(part, func(c int32) bool { return p.game.Walk.Allows(c, to) })]
		}
	}
	return from, to
}

func (p *phantom) numbers(cells []tilemap.Cell) (numbers []int32) {
	for _, c := range cells {
		numbers = append(numbers, p.game.At(c))
	}
	return numbers
}

var savedEvader = regexp.MustCompile(`("evaders":\[\{[^}]*"at":)\[\d+,\d+\]`)

// against returns the turns that a player takes from some starts, up to a limit. The evader is put where it
// chooses to have been by editing a save, which leaves the pursuers' knowledge and memory as they are.
func (p *phantom) against(b *testing.B, player chase.Player, starts []int32, limit int) int {
	first, _ := p.best(b, starts, p.sightings(starts, game.Identity(len(p.game.Cells))))
	rules := chase.Rules{Evaders: []chase.Piece{{Start: &p.game.Cells[first[0]]}}, Sight: p.game.Sight}
	for _, c := range starts {
		rules.Pursuers = append(rules.Pursuers, chase.Piece{Start: &p.game.Cells[c]})
	}
	m := testkit.Must(chase.NewMatch(p.board, rules))(b)
	for !m.Over() && m.Turns() < limit {
		view := m.View(chase.Pursuers)
		move := testkit.Must(player(b.Context(), view))(b)
		from, to := p.reply(b, p.numbers(move), p.numbers(view.Opponents()[0]))
		saved := savedEvader.ReplaceAll(m.Save(), fmt.Appendf(nil, "${1}[%v]", p.game.Cells[from]))
		m = testkit.Must(chase.ParseReplay("saved", saved))(b)
		err := m.Step(b.Context(), player)
		if err == nil && !m.Over() {
			err = m.Play([]tilemap.Cell{p.game.Cells[to]})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	return m.Turns()
}

// BenchmarkFogAgainstOptimum plays two pursuers on hex boards, from their best starts, with four
// seeds. A match that is not over in 50 turns counts as 50.
func BenchmarkFogAgainstOptimum(b *testing.B) {
	const seeds, limit = 4, 50
	for _, tt := range []struct{ side, obstacles, sight int }{
		{9, 0, 3}, {10, 0, 3}, {11, 0, 3}, {12, 0, 3}, {6, 0, 1}, {7, 0, 1}, {9, 1, 3}, {11, 1, 3},
	} {
		b.Run(fmt.Sprintf("side=%d,obstacles=%d0%%,sight=%d", tt.side, tt.obstacles, tt.sight), func(b *testing.B) {
			tiles := strings.Repeat("#", tt.obstacles) + strings.Repeat(".", 10-tt.obstacles)
			level := testkit.Random(b, rng.New(1, "fog", 0), tilemap.HexEvenR, tt.side, tt.side, tiles)
			p := newPhantom(b, level, 2, tt.sight)
			optimum, starts, err := p.solver.Value(b.Context(), nil, nil)
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				for _, ai := range []chase.AI{chase.Exact, chase.LG, chase.Greedy} {
					turns, played := 0, 0
					for ; played < seeds && (played == 0 || ai != chase.Exact); played++ { // exact ignores the seed
						player := testkit.Must(chase.NewPlayer(ai, chase.PlayerOptions{Seed: uint64(played)}))(b)
						turns += p.against(b, player, starts, limit)
					}
					b.ReportMetric(float64(turns)/float64(played), string(ai)+"-turns")
				}
			}
			b.ReportMetric(float64(optimum), "optimum")
		})
	}
}
