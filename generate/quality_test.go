package generate_test

import (
	"math"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/dev/testkit/yardstick"
	"github.com/quarry-maps/quarry/internal/study/measure"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

func batch(t *testing.T, model *generate.Model, r generate.Request, n int) []*tilemap.Map {
	t.Helper()
	g := testkit.Must(model.Generator(t.Context(), r))(t)
	maps := make([]*tilemap.Map, n)
	for i := range maps {
		maps[i] = testkit.Must(g.Map(t.Context(), i))(t)
	}
	return maps
}

// The limits are those that hold for any seed, and so are looser than any one batch's figures.
func TestMarioLevelsAreLikeTheExamplesAndNotCopies(t *testing.T) {
	examples := testkit.Mario(t)
	model := learn(t, examples...)
	book := testkit.Must(rulebook.Named("platformer"))(t)
	for seed := range uint64(testkit.Sweep(1, 8)) {
		r := book.Order(t.Context(), model, generate.Request{Width: 200, Height: 14, Seed: seed}, rulebook.OrderOptions{})
		levels := batch(t, model, r, 100)
		var gaps []int
		for i, m := range levels {
			gaps = append(gaps, yardstick.Gaps(m))
			if i < 10 && (!testkit.Must(platformer(t.Context(), m))(t).Playable || seam(m, 2, examples...) != "") {
				t.Errorf("seed %d: level %d has a seam or cannot be finished", seed, i)
			}
		}
		slices.Sort(gaps)
		likeness := yardstick.Likeness(examples, levels)
		flaws := yardstick.FlawsOf(levels, "X")
		copied, repeated := yardstick.Copying(levels, examples, "-")
		drift := worstShare(levels, examples)
		t.Logf("seed %d: divergence %.4f, shares within %.2f, median gaps %d, copied %.4f, repeated %.4f, %+v",
			seed, likeness, drift, gaps[50], copied, repeated, flaws)
		if likeness > .013 || drift > .35 || gaps[50] < 2 || copied > .01 || repeated > .03 {
			t.Errorf("seed %d: the levels are unlike the examples, or copies", seed)
		}
		if flaws.Sealed > .2 || flaws.Floating > .2 || flaws.Overhangs > 15 {
			t.Errorf("seed %d: the levels have shapes that the examples lack", seed)
		}
	}
}

// worstShare returns the most by which the share of a tile that is not rare differs from the examples'.
func worstShare(maps, examples []*tilemap.Map) (worst float64) {
	shares := measure.Shares(maps)
	for tile, share := range measure.Shares(examples) {
		if share >= .001 {
			worst = max(worst, math.Abs(shares[tile]/share-1))
		}
	}
	return worst
}

// An independent prototype of the paper's chain had 40% of its levels seamless
// and a likeness of 0.052.
func TestThePapersChainMatchesItsPrototype(t *testing.T) {
	examples := testkit.Mario(t)
	model := testkit.Must(generate.Learn(t.Context(), examples, generate.LearnOptions{Context: generate.ContextPaper}))(t)
	r := generate.Request{Width: 200, Height: 14, Seed: 1, Strategy: generate.StrategyRaw}
	likeness := yardstick.Likeness(examples, batch(t, model, r, 100))
	t.Logf("likeness %.3f", likeness)
	if math.Abs(likeness-.052) > .01 {
		t.Error("that is not the prototype's")
	}
	r.Strategy = generate.StrategyRestart
	r.Rules = []tilemap.Rule{platformer}
	for i, m := range batch(t, model, r, 3) {
		if seam(m, 2, examples...) != "" || !testkit.Must(platformer(t.Context(), m))(t).Playable {
			t.Errorf("the paper's loop let level %d through", i)
		}
	}
}

func TestRoomsComeOutAsRooms(t *testing.T) {
	examples := testkit.Maps(t, testkit.Data(t, "rooms.txt"), nil)
	worst := 0.0
	r := generate.Request{Width: 256, Height: 256, Seed: 1, Rules: []tilemap.Rule{walk}}
	for i, m := range batch(t, learn(t, examples...), r, testkit.Sweep(1, 20)) {
		worst = max(worst, yardstick.Likeness(examples, []*tilemap.Map{m}))
		if !testkit.Must(walk(t.Context(), m))(t).Playable {
			t.Errorf("map %d is not connected", i)
		}
	}
	t.Logf("worst likeness %.3f", worst)
	if worst > .03 {
		t.Error("the rooms are unlike the example's")
	}
}

func TestMostBuiltInIslandsHaveMountains(t *testing.T) {
	model := learn(t, testkit.Must(builtin.Maps("island"))(t)...)
	islands := batch(t, model, generate.Request{Width: 36, Height: 28, Seed: 1, Rules: []tilemap.Rule{walk}}, 40)
	if flat := slices.DeleteFunc(islands, func(m *tilemap.Map) bool { return count(t, m, "A") > 0 }); len(flat) > 6 {
		t.Errorf("%d of 40 have none", len(flat))
	}
}
