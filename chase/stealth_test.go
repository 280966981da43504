package chase_test

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

func cell(x, y int) tilemap.Cell { return tilemap.Cell{X: x, Y: y} }

func succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// picture draws, row by row, the cells of a map that are in a list.
func picture(b *chase.Board, cells []tilemap.Cell) string {
	var rows []string
	for y := range b.Map().Height() {
		row := bytes.Repeat([]byte("."), b.Map().Width())
		for x := range row {
			if slices.Contains(cells, cell(x, y)) {
				row[x] = 'o'
			}
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, " ")
}

func TestAConeTurnsWithItsPiece(t *testing.T) {
	b := open(t, tilemap.Square8, 5, 5)
	guard := chase.Piece{Start: &tilemap.Cell{X: 2, Y: 3}, Cone: 90, Sight: 2}
	m := begin(t, b, chase.Rules{Pursuers: pieces(guard), Evaders: pieces(chase.At(0, 4))})
	check := func(want string) {
		t.Helper()
		if got := picture(b, m.AppendSeen(nil, chase.Pursuers, 0)); got != want {
			t.Errorf("the guard sees %s, want %s", got, want)
		}
	}
	check("..... ....o ...oo ..ooo ...oo")
	succeed(t, m.Play([]tilemap.Cell{cell(2, 2)}))
	check("ooooo .ooo. ..o.. ..... .....")
	if m.Status(chase.Evaders, 0).Seen {
		t.Error("the evader is seen behind the guard")
	}
	succeed(t, m.Edit(chase.TurnPiece(chase.Pursuers, 0, 135)))
	if !m.Status(chase.Evaders, 0).Seen {
		t.Error("the evader is not seen in front of the guard")
	}
}

func TestAHiderIsSeenOnlyFromTheNextCellAndIsFound(t *testing.T) {
	bushes := []tilemap.Cell{cell(0, 0), cell(6, 0), cell(3, 4)}
	for _, ai := range []chase.AI{chase.LG, chase.Greedy} {
		rules := chase.Rules{Pursuers: pieces(chase.At(3, 1)), Evaders: pieces(chase.At(6, 0)), Hiding: bushes}
		m, guard := begin(t, open(t, tilemap.Square4, 7, 5), rules), player(t, ai)
		if got := m.View(chase.Pursuers).Opponents()[0]; !slices.Equal(got, bushes) {
			t.Fatalf("the evader may be at %v, want just the hiding places", got)
		}
		for !m.Over() && m.Turns() < 30 {
			near := tilemap.Square4.Distance(m.Status(chase.Pursuers, 0).At, cell(6, 0)) <= 1
			if m.Status(chase.Evaders, 0).Seen != near {
				t.Fatalf("%s, turn %d: being seen is not the same as being next to the guard", ai, m.Turns())
			}
			succeed(t, m.Run(t.Context(), guard, stay, m.Turns()+1))
		}
		if !m.Over() {
			t.Errorf("%s does not look in every hiding place", ai)
		}
	}
}

func TestTheGamesOwnVisibilityOutlastsASave(t *testing.T) {
	lit := func(_ chase.Side, _ int, _, to tilemap.Cell) bool { return to.X < 3 }
	m := begin(t, text(t, "......"), chase.Rules{Pursuers: pieces(chase.At(0, 0)), Evaders: pieces(chase.At(4, 0)), Sees: lit})
	loaded := testkit.Must(chase.ParseReplay("", m.Save()))(t)
	loaded.SetVisibility(lit)
	for _, m := range []*chase.Match{m, loaded} {
		if got := picture(m.Board(), m.View(chase.Pursuers).Opponents()[0]); got != "...ooo" {
			t.Errorf("the evader may be at %s, want the dark cells", got)
		}
	}
}

func TestTipsAndCamerasNarrowWhatIsKnown(t *testing.T) {
	m := begin(t, text(t, ".........."), chase.Rules{Pursuers: pieces(chase.At(0, 0)), Evaders: pieces(chase.At(7, 0)), Sight: 1})
	for _, step := range []struct {
		edit chase.Edit
		want string
	}{
		{chase.Noise(chase.Pursuers, cell(3, 0), 9), "..oooooooo"},
		{chase.Tip(chase.Evaders, 0, cell(6, 0), 2), "....ooooo."},
		{chase.Reveal(chase.Pursuers, cell(5, 0)), "....o.ooo."},
		{chase.CloseCells(cell(8, 0)), "....o.oo.."},
		{chase.OpenCells(cell(8, 0)), "....o.oo.."},
		{chase.Reveal(chase.Pursuers, cell(7, 0)), ".......o.."},
		{chase.MovePiece(chase.Evaders, 0, cell(9, 0)), "..oooooooo"},
	} {
		succeed(t, m.Edit(step.edit))
		if got := picture(m.Board(), m.View(chase.Pursuers).Opponents()[0]); got != step.want {
			t.Errorf("the evader may be at %s, want %s", got, step.want)
		}
	}
	if err := m.Edit(chase.Tip(chase.Evaders, 0, cell(2, 0), 1)); err == nil || !strings.Contains(err.Error(), "must be true") {
		t.Errorf("a false tip gives %v", err)
	}
}

func TestANoiseDrawsOnlyAGuardThatHearsIt(t *testing.T) {
	b := text(t, "............... ############### ...............")
	for steps, drawn := range map[int]bool{3: false, 4: true} {
		m := begin(t, b, chase.Rules{Pursuers: pieces(chase.At(4, 0)), Evaders: pieces(chase.At(0, 2)), Sight: 5, Occlusion: true})
		succeed(t, m.Edit(chase.Noise(chase.Pursuers, cell(0, 0), steps)))
		succeed(t, m.Run(t.Context(), player(t, chase.LG), stay, 4))
		if at := m.Status(chase.Pursuers, 0).At; drawn != (at == cell(0, 0)) {
			t.Errorf("after a noise that carries %d steps, the guard is at %v", steps, at)
		}
	}
}

func TestSlowGroundHoldsAPieceUpAndIsSkirted(t *testing.T) {
	b := text(t, "..... .###. .....")
	mud := map[tilemap.Cell]int{cell(1, 0): 4, cell(2, 0): 4}
	rules := chase.Rules{Pursuers: pieces(chase.At(0, 0)), Evaders: pieces(chase.At(4, 0)), Costs: mud}
	m := begin(t, b, rules)
	succeed(t, m.Play([]tilemap.Cell{cell(1, 0)}))
	succeed(t, m.Step(t.Context(), stay))
	if err := m.Play([]tilemap.Cell{cell(2, 0)}); err == nil || m.Status(chase.Pursuers, 0).Wait != 3 {
		t.Errorf("a walker in a cell of cost 4 is not held for 3 turns: %v", err)
	}
	for _, ai := range []chase.AI{chase.Auto, chase.LG, chase.Greedy} {
		m := begin(t, b, rules)
		succeed(t, m.Run(t.Context(), player(t, ai), stay, 20))
		if m.Turns() >= 10 {
			t.Errorf("%s takes %d turns; the way through the mud takes 10, and the way round 8", ai, m.Turns())
		}
	}
}

func TestTheOnlyExitIsHeldWithAndWithoutFog(t *testing.T) {
	b := text(t, "......... .##.#.##. ......... .##.#.##. .........")
	for seed := range uint64(testkit.Sweep(24, 240)) {
		r := rng.New(seed, "exit", 0)
		rules := chase.Rules{Exits: []tilemap.Cell{cell(0, 0)}, Evaders: walkers(1 + r.Intn(2)), Sight: r.Intn(3), Seed: seed}
		rules.Pursuers = append(pieces(chase.At(0, 0)), walkers(r.Intn(3))...)
		rules.Exclusive = r.Intn(2) == 0
		ai := []chase.AI{chase.Auto, chase.LG, chase.Greedy}[seed%3]
		m := begin(t, b, rules)
		guards := testkit.Must(chase.NewPlayer(ai, chase.PlayerOptions{Budget: 500}))(t)
		succeed(t, m.Run(t.Context(), guards, player(t, chase.TrailMax), 40))
		if m.Escaped() > 0 {
			t.Errorf("seed %d: %s lets an evader out in turn %d, though a guard began on the exit", seed, ai, m.Turns())
		}
	}
}

func TestEveryEvaderTakesAnOpenWayOut(t *testing.T) {
	rules := chase.Rules{Pursuers: pieces(chase.At(8, 0)), Evaders: pieces(chase.At(0, 0)), Exits: []tilemap.Cell{cell(3, 0)}}
	for _, ai := range []chase.AI{chase.Exact, chase.LG, chase.AlphaBeta, chase.Greedy, chase.TrailMax} {
		m := play(t, text(t, "........."), rules, chase.Greedy, ai, 9)
		if !m.Status(chase.Evaders, 0).Escaped || m.Turns() != 3 || m.Captured() != 0 {
			t.Errorf("%s has not escaped in 3 turns: %v", ai, m.States())
		}
	}
}

func TestAFastPieceRunsIntoAnOpponentThatItHasNotSeen(t *testing.T) {
	runner := chase.Piece{Start: &tilemap.Cell{}, Speed: 4}
	for sight, refused := range map[int]bool{1: false, 2: true} {
		rules := chase.Rules{Pursuers: pieces(runner), Evaders: pieces(chase.At(2, 0)), Exclusive: true, Sight: sight}
		m := begin(t, text(t, "......"), rules)
		err := m.Play([]tilemap.Cell{cell(4, 0)})
		if (err != nil) != refused || m.Over() == refused {
			t.Errorf("with sight %d the move gives %v, and leaves %v", sight, err, m.State())
		}
	}
}

func TestWhatIsUnseenChangesNoViewAndNoMove(t *testing.T) {
	b := open(t, tilemap.HexOddR, 20, 14)
	var views [2][][]tilemap.Cell
	var states [2][]tilemap.Cell
	for i, evader := range pieces(chase.At(19, 13), chase.At(19, 5)) {
		m := begin(t, b, chase.Rules{Pursuers: pieces(chase.At(0, 0), chase.At(1, 9)), Evaders: pieces(evader), Sight: 2})
		succeed(t, m.Run(t.Context(), player(t, chase.LG), stay, 10))
		views[i] = m.View(chase.Pursuers).Opponents()
		states[i] = m.State().Pursuers
	}
	if !reflect.DeepEqual(views[0], views[1]) || !slices.Equal(states[0], states[1]) {
		t.Error("the pursuers know something of an evader that they have not seen")
	}
}

func TestAPathBeginsWithTheNextMoveAndIntentsTellThePiecesApart(t *testing.T) {
	b := text(t, "......... .#######. .........")
	m := begin(t, b, chase.Rules{Pursuers: pieces(chase.At(3, 0), chase.At(3, 2)), Evaders: pieces(chase.At(8, 1))})
	succeed(t, m.Step(t.Context(), player(t, chase.Exact)))
	for i, want := range []chase.Intent{chase.IntentChase, chase.IntentCutOff} {
		status, path := m.Status(chase.Pursuers, i), m.AppendPath(nil, chase.Pursuers, i)
		if status.Intent != want || len(path) != 5 || path[0] != cell(5, 2*i) || path[4] != cell(8, 1) {
			t.Errorf("pursuer %d is %+v, with the path %v", i, status, path)
		}
	}
}

func TestCaptureTimesRiseAsTheDifficultyFalls(t *testing.T) {
	b := board(t, testkit.Random(t, rng.New(1, "dial", 0), tilemap.HexOddR, 10, 10, "...........#"))
	harder := 0
	for difficulty := 5; difficulty >= 1; difficulty-- {
		turns := 0
		for seed := range uint64(60) {
			m := begin(t, b, chase.Rules{Pursuers: walkers(2), Evaders: walkers(1), Seed: seed})
			guards := testkit.Must(chase.NewPlayer(chase.Exact, chase.PlayerOptions{Seed: seed, Difficulty: difficulty}))(t)
			succeed(t, m.Run(t.Context(), guards, player(t, chase.Exact), 2000))
			turns += m.Turns()
			if !m.Over() {
				t.Fatalf("difficulty %d, seed %d: there is no capture", difficulty, seed)
			}
		}
		if turns < harder*11/10 {
			t.Errorf("difficulty %d takes %d turns in all, and the next above it %d", difficulty, turns, harder)
		}
		harder = turns
	}
}

// Each move is first thought out and thrown away, so that the buffers have grown to fit it.
func TestAdvanceAllocatesNothingOnceWarm(t *testing.T) {
	b := board(t, testkit.Random(t, rng.New(1, "warm", 0), tilemap.Square4, 40, 40, "......#"))
	rules := chase.Rules{Pursuers: walkers(6), Evaders: walkers(1), Sight: 5, Occlusion: true, Exclusive: true, NoHistory: true}
	rules.Pursuers[0].Cone = 120
	guards := testkit.Must(chase.NewPlayer(chase.LG, chase.PlayerOptions{Budget: 500}))(t)
	m, ctx := begin(t, b, rules), t.Context()
	r, open := rng.New(1, "thief", 0), b.Cells()
	move := make([]tilemap.Cell, 1)
	errRehearsal := errors.New("a rehearsal")
	rehearse := func(ctx context.Context, v *chase.View) ([]tilemap.Cell, error) {
		_, err := guards(ctx, v)
		return nil, errors.Join(errRehearsal, err)
	}
	captures := 0
	for turn := range 150 {
		for ; m.Over(); captures++ {
			succeed(t, m.Edit(chase.MovePiece(chase.Evaders, 0, open[r.Intn(len(open))])))
		}
		if m.ToMove() == chase.Evaders {
			move[0] = m.Status(chase.Evaders, 0).At
			succeed(t, m.Play(move))
		}
		for range 2 { // a table that has just filled up grows at its next use
			if err := m.Advance(ctx, rehearse); !errors.Is(err, errRehearsal) {
				t.Fatal(err)
			}
		}
		if allocates(func() { succeed(t, m.Advance(ctx, guards)) }) && turn >= 30 {
			t.Errorf("the move of turn %d allocates", turn)
		}
	}
	if captures < 2 {
		t.Errorf("there were %d captures, so the moves were not of every kind", captures)
	}
}

// allocates runs some work once. AllocsPerRun begins with a run that it does not count, which is skipped here.
func allocates(work func()) bool {
	counted := false
	return testing.AllocsPerRun(1, func() {
		if counted {
			work()
		}
		counted = true
	}) > 0
}

func TestAThoughtPausesAndBeginsAgainAfterAnEdit(t *testing.T) {
	m := begin(t, text(t, "....."), chase.Rules{Pursuers: pieces(chase.At(1, 0)), Evaders: pieces(chase.At(4, 0))})
	slow := func(ctx context.Context, v *chase.View) ([]tilemap.Cell, error) {
		for range 5 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
		return v.Moves(0)[len(v.Moves(0))-1:], nil
	}
	thought := m.Think(t.Context(), slow)
	if done, err := thought.Continue(0); done || err != nil || m.Turns() != 0 {
		t.Fatalf("a slice of no time gives %t, %v", done, err)
	}
	succeed(t, m.Edit(chase.CloseCells(cell(2, 0))))
	for done := false; !done; {
		done = testkit.Must(thought.Continue(time.Millisecond))(t)
	}
	if at := m.Status(chase.Pursuers, 0).At; at != cell(0, 0) {
		t.Errorf("the pursuer is at %v, as if the edit had not been made", at)
	}

	thought = m.Think(t.Context(), slow)
	testkit.Must(thought.Continue(0))(t)
	thought.Stop()
	if done, err := thought.Continue(time.Second); !done || !errors.Is(err, context.Canceled) || m.ToMove() != chase.Evaders {
		t.Errorf("a stopped thought gives %t, %v", done, err)
	}
}

func TestAPieceWithTooManyMovesIsRefused(t *testing.T) {
	for _, fast := range pieces(chase.Piece{Speed: 300}, chase.Piece{Speed: 80, Fly: true}) {
		_, err := chase.NewMatch(open(t, tilemap.Square4, 108, 107), chase.Rules{Pursuers: pieces(fast), Evaders: walkers(1)})
		if !errors.As(err, new(*tilemap.LimitError)) {
			t.Errorf("%+v gives %v", fast, err)
		}
	}
}
