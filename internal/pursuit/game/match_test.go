package game

import (
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// missPlain is the belief as it is defined: the cells one move from a possible cell, less those in sight.
func missPlain(m *Match, maybe []int32, moved bool) (next []int32) {
	seen := m.SeenBy(nil, Pursuers, 0)
	if evader := m.At[Evaders][0]; slices.Contains(seen, evader) {
		return []int32{evader}
	}
	reach := m.Pieces[Evaders][0].Reach
	for c := range int32(len(m.Cells)) {
		possible := slices.ContainsFunc(maybe, func(from int32) bool { return from == c || moved && reach.Allows(from, c) })
		if possible && !slices.Contains(seen, c) {
			next = append(next, c)
		}
	}
	return next
}

func TestBeliefsMatchTheirDefinition(t *testing.T) {
	for seed := range uint64(120) {
		r := rng.New(seed, "beliefs", 0)
		b := randomBoard(t, r, testGrids[r.Intn(len(testGrids))])
		n := len(b.Cells)
		if n < 2 {
			continue
		}
		g, err := New(b, []Piece{{Gait: Walker}}, []Piece{{Gait: Gait{Speed: 1 + r.Intn(2)}}})
		if err != nil {
			t.Fatal(err)
		}
		g.Sight = r.Intn(4)
		g.Occlusion = r.Intn(2) == 0
		m := NewMatch(g, Position{{0}, {int32(1 + r.Intn(n-1))}})
		want := missPlain(m, Identity(n), false)
		for move := 0; move < 30 && m.Left > 0; move++ {
			if got := m.Beliefs[Evaders][0].AppendTo(nil); !slices.Equal(got, want) {
				t.Fatalf("seed %d, move %d: the belief is %v, want %v", seed, move, got, want)
			}
			if move%7 == 6 {
				m.SetGame(g)
			}
			s := m.ToMove
			moves := g.Pieces[s][0].Reach.From(m.At[s][0])
			m.Play(moves[r.Intn(len(moves)):][:1])
			want = missPlain(m, want, s == Evaders)
		}
	}
}

// stepsPlain returns the steps from a cell to each other, with the cost of every cell passed paid in full.
func stepsPlain(b *Board, costs Costs, from int32) []int32 {
	steps := slices.Repeat([]int32{Far}, len(b.Cells))
	steps[from] = 0
	for changed := true; changed; {
		changed = false
		for c, paid := range steps {
			cost := int32(costs[c])
			if int32(c) == from {
				cost = 1
			}
			for _, to := range b.Walk.From(int32(c)) {
				if paid+cost < steps[to] {
					steps[to] = paid + cost
					changed = true
				}
			}
		}
	}
	return steps
}

func TestMovesOverSlowGroundMatchPlainAndAreSymmetric(t *testing.T) {
	for seed := range uint64(20) {
		r := rng.New(seed, "costs", 0)
		b := randomBoard(t, r, testGrids[r.Intn(len(testGrids))])
		costs := make(Costs, len(b.Cells))
		for c := range costs {
			costs[c] = uint8(1 + r.Intn(2)*r.Intn(4))
		}
		speed := 2 + r.Intn(5)
		g, err := (&Game{}).On(b, costs).WithPieces([2][]Piece{{{Gait: Gait{Speed: speed}}}})
		if err != nil {
			t.Fatal(err)
		}
		reach := g.Pieces[Pursuers][0].Reach
		for from := range int32(len(b.Cells)) {
			for to, steps := range stepsPlain(b, costs, from) {
				if want := int(steps) <= speed; reach.Allows(from, int32(to)) != want || reach.Allows(int32(to), from) != want {
					t.Fatalf("seed %d: the move from %v to %v takes %d steps at speed %d", seed, b.Cells[from], b.Cells[to], steps, speed)
				}
			}
		}
	}
}

func TestASetSurvivesItsText(t *testing.T) {
	for seed := range uint64(200) {
		r := rng.New(seed, "runs", 0)
		n := 1 + r.Intn(3)*64 + []int{0, 62, 63}[r.Intn(3)]
		set := NewSet(n)
		for c := range int32(n) {
			if r.Intn(4) > 0 {
				set.Add(c)
			}
		}
		text, _ := set.Runs().MarshalText()
		var runs Packed
		err := runs.UnmarshalText(text)
		if again, ok := SetOfRuns(runs, n); err != nil || !ok || !slices.Equal(again, set) {
			t.Fatalf("seed %d: %x comes back as %x (%v)", seed, set, again, err)
		}
	}
}

// The neighbours of a regular cell lie at equal angles round it, in the order that the grid gives.
func TestBearingsOfNeighbours(t *testing.T) {
	for grid, want := range map[tilemap.Grid][]int{
		tilemap.Square8:      {0, 90, 180, 270, 45, 135, 225, 315},
		tilemap.HexEvenR:     {0, 60, 120, 180, 240, 300},
		tilemap.HexOddQ:      {30, 90, 150, 210, 270, 330},
		tilemap.DiamondOddR:  {45, 135, 225, 315},
		tilemap.DiamondEvenQ: {45, 135, 225, 315},
	} {
		middle := tilemap.Cell{X: 3, Y: 4}
		b := &Board{Grid: grid, Cells: append(grid.Neighbors(middle), middle)}
		for i, degrees := range want {
			if got := b.Bearing(int32(len(want)), int32(i)); got != degrees {
				t.Errorf("%s: neighbour %d lies at %d degrees, want %d", grid, i, got, degrees)
			}
		}
	}
}
