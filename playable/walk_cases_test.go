package playable_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// wordsOf puts all that a report says in one text.
func wordsOf(r *playable.WalkReport) string {
	parts := []string{fmt.Sprint("playable=", r.Playable), fmt.Sprint("traps=", r.Traps), fmt.Sprint("order=", r.Order)}
	for _, p := range r.Problems {
		parts = append(parts, fmt.Sprint(p.Cause, " ", p.Cells))
	}
	return strings.Join(append(parts, r.Notes...), "\n")
}

// The maps are small enough to be solved by eye. Their tiles are those of questLegend.
func TestWalkSaysWhy(t *testing.T) {
	for _, tt := range []struct{ rows, want string }{
		{"X.X#.", "playable=true"},
		{"X#X.X", "the exit at 0,0 cannot be reached from the exit at 2,0"},
		{"X~X.", `the exit at 0,0 cannot be reached from the exit at 2,0: the player gets no nearer than 2,0, where "~" at 1,0`},
		{".X#.", "there is nothing to join the exit at 1,0 to"},
		{"S.W.$", "the collectable at 4,0 cannot be reached"},
		{"S.#.", `also tag the start "exit"`},

		{"S>G", "playable=true\ntraps=[]"},
		{"S<G", "the step from 1,0 to 0,0 can be taken only that way"},
		{".<S.G", "playable=true\ntraps=[1,0]"},
		{"X>X", "a player who steps into 1,0 can never get back to the exit at 0,0"},
		{"$<S>G", "no one run from the start at 2,0 takes every collectable and then finishes"},
		{"rS>.RG", "a player who steps into 2,0 without the right keys can never finish"},
		{"Sr>.RG", "playable=true\ntraps=[]"},

		{"S1#1G", "order=[teleport at 1,0]"},
		{"aStG", "the goal at 3,0 cannot be reached"},
		{"S1.G", "a place that is not here: one"},

		{"rSRbBG", "order=[red key at 0,0 red lock at 2,0 blue key at 3,0 blue lock at 4,0]"},
		{"SRrG", "the red lock at 1,0 is in the way, and the red key at 2,0 is behind it [2,0]"},
		{"rBSRbG", "the red lock at 3,0 is in the way, and the red key at 0,0 is behind the blue lock at 1,0, " +
			"and the blue key at 4,0 is behind the red lock at 3,0"},
		{"SRG", "there is no red key"},
		{"bSRG", "there is no red key; the blue key at 0,0 opens nothing"},
		{"r#SRG", "the red key at 0,0 is walled off"},
		{"r<SRG", "the red key at 0,0 cannot be brought to it"},
		{"SkKKG", "the lock at 3,0 is in the way, no key is left after opening 1 lock"},
		{"SKkG", "the lock at 1,0 is in the way, no key is left, and the key at 2,0 is behind it"},
		{".KkSKG", "playable=true\ntraps=[1,0]"},
		{"kKkSKG", "playable=true\ntraps=[]"},

		{".R.", "the red lock at 1,0 is in the way, and there is no red key"},
		{".R.r.", "the player is taken to begin at 3,0"},
		{".K.k.K.", "playable=true"}, // each side can be reached, in a run of its own
		{".KK.k", "every open cell was tried as the start"},
		{"#R#", "the map has no open cell that is not a lock"},
		{"S.r.R#..", "the region of 2 cells at 6,0 cannot be reached from the start at 0,0"},
		{"Sr.R#..", "is in the way [5,0 6,0]"},
		{"X.R.rX", "such as the exit at 5,0: from the exit at 0,0, the exit at 5,0 cannot be reached"},
	} {
		m := questMap(t, tilemap.Square4, tt.rows)
		got := wordsOf(testkit.Must(playable.ExamineWalk(t.Context(), m, playable.WalkOptions{}))(t))
		if !strings.Contains(got, tt.want) {
			t.Errorf("%s: got\n%s\nwant %q", tt.rows, got, tt.want)
		}
	}
}

func TestAWorldOfLooseMapsNamesTheMend(t *testing.T) {
	w := new(tilemap.World)
	for _, name := range []string{"town", "cave"} {
		w.Levels = append(w.Levels, tilemap.Level{Name: name, Map: questMap(t, tilemap.Square4, "X.X#")})
	}
	r := testkit.Must(playable.WalkWorld(t.Context(), w, playable.WalkOptions{}))(t)
	if r.Playable || !strings.Contains(fmt.Sprint(r.Notes), `nothing is tagged "teleport"`) {
		t.Errorf("playable = %t, with the notes %q", r.Playable, r.Notes)
	}
}

// withObjects adds objects to a map of one row. Each is written as "NAME FIRST LAST TAG...", by its columns.
func withObjects(t *testing.T, row string, objects ...string) *tilemap.Map {
	t.Helper()
	s := questMap(t, tilemap.Square4, row).Spec()
	for i, text := range objects {
		o := tilemap.Object{ID: fmt.Sprint(i + 1), Tags: strings.Fields(text)[3:]}
		var last int
		testkit.Must(fmt.Sscan(text, &o.Name, &o.At.X, &last))(t)
		for x := o.At.X; x <= last; x++ {
			o.Cells = append(o.Cells, tilemap.Cell{X: x})
		}
		s.Objects = append(s.Objects, o)
	}
	return testkit.Must(tilemap.New(s))(t)
}

func TestWalkTakesObjects(t *testing.T) {
	for _, tt := range []struct {
		row     string
		objects []string
		want    string
	}{
		{"S...G", []string{"rock 2 2 solid"}, `where the object "rock" at 2,0 is in the way`},
		{"S...G", []string{"fire 2 2 hazard"}, "playable=false"},
		{"S...G", []string{"bat 2 2 hazard moving"}, "playable=true"},
		{"S.#..", []string{"gate 1 3 exit"}, "playable=true"},  // in one of its open cells
		{"S.##.", []string{"gate 2 3 exit"}, "playable=true"},  // from beside it
		{"S.#..", []string{"gate 2 3 exit"}, "playable=false"}, // it has an open cell, so beside will not do
		{"S.#.G", []string{"gate 1 3 exit"}, "playable=false"}, // and it is no bridge
		{"###X.", []string{"gate 0 0 exit"}, `the exit "gate" at 0,0 cannot be reached`},
		{"Sk...G", []string{"door 2 4 lock"}, "order=[key at 1,0 lock at 2,0]"},
		{"#SRG", []string{"chest 0 0 key:red"}, "order=[red key at 0,0 red lock at 2,0]"},
		{"S.~", []string{"prize 2 2 goal"}, `the goal "prize" at 2,0 is in a deadly cell`},
		{"Sr#G", []string{"door 2 2 lock:red"}, "playable=true"},
		{"Sr~G", []string{"door 2 2 lock:red"}, "playable=false"},
		{"S.#.G", []string{"in 1 1 teleport:3,0"}, "playable=true"},
		{"S.#.G", []string{"in 1 1 teleport:map.txt,3.0,0,fade"}, "playable=true"},
		{"S.#.G", []string{"in 1 1 teleport:OUT", "Out 3 3"}, "playable=true"},
		{"S##.G", []string{"in 1 1 teleport:2", "out 3 3"}, "playable=true"},
		{"S.#.G", []string{"in 1 1 teleport:2,0"}, "leads to 2,0, where the player cannot stand"},
		{"S.#.G", []string{"in 1 1 teleport:9,0"}, "leads to 9,0, which is off the map"},
		{"S...G", []string{"in 1 1 teleport"}, "has no other teleport to lead to"},
		{"S...G", []string{"in 1 1 teleport:town,3,0"}, `the path crosses the teleport "in"`},
		{"S.#..", []string{"in 1 1 teleport:town,3,0"}, "teleports count as exits where they lead to a place that is not here: town"},
	} {
		m := withObjects(t, tt.row, tt.objects...)
		got := wordsOf(testkit.Must(playable.ExamineWalk(t.Context(), m, playable.WalkOptions{}))(t))
		if !strings.Contains(got, tt.want) {
			t.Errorf("%s with %q: got\n%s\nwant %q", tt.row, tt.objects, got, tt.want)
		}
	}
}

// A one-way cell is put between a start and a goal, for each direction of each grid.
func TestOneWaySidesHaveTheirNames(t *testing.T) {
	for grid, sides := range map[tilemap.Grid]string{
		tilemap.Square4:      "east south LEFT top",
		tilemap.HexOddR:      "right down-right down-left left up-left north_east",
		tilemap.HexEvenQ:     "down-right down down-left up-left up up-right",
		tilemap.DiamondEvenR: "down-right down-left up-left up-right",
		tilemap.DiamondOddQ:  "down-right down-left up-left up-right",
	} {
		middle := tilemap.Cell{X: 2, Y: 2}
		near := grid.Neighbors(middle)
		for named, side := range strings.Fields(sides) {
			for direction := range near {
				s := tilemap.Spec{Width: 5, Height: 5, Grid: grid, Names: []string{"#", "S", "G", ">"}, Tiles: make([]tilemap.Tile, 25)}
				s.Legend = tilemap.NewLegend(map[string][]string{"#": {"solid"}, "S": {"start"}, "G": {"goal"}, ">": {"oneway:" + side}})
				for i, c := range []tilemap.Cell{near[(direction+len(near)/2)%len(near)], near[direction], middle} {
					s.Tiles[c.Y*5+c.X] = tilemap.Tile(i + 1)
				}
				v := testkit.Must(playable.Walk(playable.WalkOptions{})(t.Context(), testkit.Must(tilemap.New(s))(t)))(t)
				if v.Playable != (direction == named) {
					t.Errorf("%s: oneway:%s towards %v is playable: %t", grid, side, near[direction], v.Playable)
				}
			}
		}
	}
}

func TestBadSidesAreRefused(t *testing.T) {
	for _, tag := range []string{"oneway", "oneway:", "enter", "enter:sideways", "leave:up-left"} {
		_, err := playable.Walk(playable.WalkOptions{})(t.Context(), withObjects(t, "S.G", "ledge 1 1 "+tag))
		if !errors.As(err, new(*tilemap.InputError)) || !strings.Contains(err.Error(), tag) {
			t.Errorf("%s: got %v", tag, err)
		}
	}
}

func TestLocksMatter(t *testing.T) {
	for rows, want := range map[string][]tilemap.Cell{
		"rSRG":         nil,
		"rSRG #.R.":    nil, // one door, two cells wide
		"rSRG #...":    {{X: 2}},
		"bRrSBG":       nil, // it guards a key
		".RrSbBG":      {{X: 1}},
		"kKkSKG":       nil,
		"rSR.RG ..##.": nil,
	} {
		var lines []string
		for line := range strings.FieldsSeq(rows) {
			lines = append(lines, line+strings.Repeat("#", len(strings.Fields(rows)[0])-len(line)))
		}
		v := testkit.Must(playable.Walk(playable.WalkOptions{LocksMatter: true})(t.Context(), questMap(t, tilemap.Square4, lines...)))(t)
		var got []tilemap.Cell
		for _, p := range v.Problems {
			got = append(got, p.Cells...)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: the locks that do not matter are %v, want %v", rows, got, want)
		}
	}
}

// Sixteen names and twelve small keys are the sizes that the manual promises. A fifth of the usual
// budget must do for them.
func TestLargeDungeonsAreWithinTheBudget(t *testing.T) {
	for _, d := range []testkit.Dungeon{
		{Named: true, Keys: 16, Locks: 16, Loops: 10, Collectables: 5},
		{Named: true, Keys: 16, Locks: 16, Loops: 20, Ledges: 6, KeysAtTheStart: true},
		{Keys: 12, Locks: 12, Collectables: 5},
		{Keys: 12, Locks: 16, Collectables: 12, KeysAtTheStart: true},
	} {
		for seed := range testkit.Sweep[uint64](3, 40) {
			if _, err := playable.ExamineWalk(t.Context(), d.Map(t, seed), playable.WalkOptions{Budget: 10_000_000}); err != nil {
				t.Errorf("%+v, seed %d: %v", d, seed, err)
			}
		}
	}
}

// However small the budget, the answer is right or unknown.
func TestASmallBudgetNeverGivesAWrongAnswer(t *testing.T) {
	unknown := 0
	for seed := range testkit.Sweep[uint64](4, 40) {
		m := testkit.Dungeon{Keys: 5, Locks: 12, Loops: 3, Collectables: 2, KeysAtTheStart: true}.Map(t, seed)
		want := testkit.Must(playable.Walk(playable.WalkOptions{})(t.Context(), m))(t)
		for budget := int64(1); budget < 1e6; budget *= 6 {
			v, err := playable.Walk(playable.WalkOptions{Budget: budget})(t.Context(), m)
			if errors.As(err, new(*tilemap.LimitError)) && len(v.Problems) > 0 {
				unknown++
			} else if err != nil || v.Playable != want.Playable {
				t.Errorf("seed %d, budget %d: playable = %t, %v; want %t", seed, budget, v.Playable, err, want.Playable)
			}
		}
	}
	if unknown == 0 {
		t.Error("no budget ran out")
	}
}

// countdown is a context that is cancelled after it has been asked a number of times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestWalkStopsWhereverItIsCancelled(t *testing.T) {
	for _, row := range []string{"$kKkS>KG", "SRrG", "$<S>G", "rS>.RG"} {
		m := questMap(t, tilemap.Square4, row)
		for asks := 0; ; asks++ {
			ctx := &countdown{t.Context(), asks}
			_, err := playable.ExamineWalk(ctx, m, playable.WalkOptions{LocksMatter: true, NoTraps: true})
			if ctx.left >= 0 {
				break
			}
			if !errors.Is(err, context.Canceled) {
				t.Fatalf("%s, cancelled after %d: %v", row, asks, err)
			}
		}
	}
}

func TestAWayRoundALockIsOfferedForClosing(t *testing.T) {
	m := questMap(t, tilemap.Square4, "rS.R.G", "...#..", "......")
	v := testkit.Must(playable.Walk(playable.WalkOptions{LocksMatter: true})(t.Context(), m))(t)
	if got := fmt.Sprint(v.Problems[0].Edits); got != "[{[3,2] true}]" {
		t.Errorf("the edits are %s", got)
	}
}
