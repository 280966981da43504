package generate_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

func builtIn(t *testing.T, set string) (*generate.Model, []*tilemap.Map) {
	t.Helper()
	examples := testkit.Must(builtin.Maps(set))(t)
	return learn(t, examples...), examples
}

func worldOf(t *testing.T, model *generate.Model, r generate.WorldRequest) *generate.World {
	t.Helper()
	return testkit.Must(model.World(t.Context(), r))(t)
}

// cutOff floods a map, and counts the open cells that are not in the same piece as most, apart from
// those within a margin, whose way may lead off the map.
func cutOff(m *tilemap.Map, margin int) int {
	const closed = -1
	pieces := make([]int, len(m.Tiles()))
	index := func(c tilemap.Cell) int { return c.Y*m.Width() + c.X }
	open := make([]bool, len(m.Names()))
	for tile, name := range m.Names() {
		open[tile] = m.Legend().Open(name)
	}
	for i, tile := range m.Tiles() {
		if !open[tile] {
			pieces[i] = closed
		}
	}
	for _, c := range m.Find(tilemap.Solid) {
		pieces[index(c)] = closed
	}
	grid := m.Grid()
	if grid == tilemap.Square8 {
		grid = tilemap.Square4
	}
	inside := []int{0} // for each piece
	for _, first := range testkit.Cells(m) {
		if pieces[index(first)] != 0 {
			continue
		}
		inside = append(inside, 0)
		pieces[index(first)] = len(inside) - 1
		for queue := []tilemap.Cell{first}; len(queue) > 0; queue = queue[1:] {
			if c := queue[0]; min(c.X, c.Y, m.Width()-1-c.X, m.Height()-1-c.Y) >= margin {
				inside[len(inside)-1]++
			}
			for _, next := range grid.Neighbors(queue[0]) {
				if m.Contains(next) && pieces[index(next)] == 0 {
					pieces[index(next)] = len(inside) - 1
					queue = append(queue, next)
				}
			}
		}
	}
	all := 0
	for _, n := range inside {
		all += n
	}
	return all - slices.Max(inside)
}

// seamRatio returns the share of solid cells on either side of the seams, over their share elsewhere.
func seamRatio(m *tilemap.Map, width, height int) float64 {
	onSeam := func(c tilemap.Cell) int {
		if m.Width() > width && (c.X+1)%width < 2 || m.Height() > height && (c.Y+1)%height < 2 {
			return 1
		}
		return 0
	}
	var solid, cells [2]float64
	for _, c := range testkit.Cells(m) {
		cells[onSeam(c)]++
	}
	for _, c := range m.Find(tilemap.Solid) {
		solid[onSeam(c)]++
	}
	return solid[1] / cells[1] / (solid[0] / cells[0])
}

// checkPlane tests a square of chunks round the origin for seams and for cut-off cells, and returns it.
func checkPlane(t *testing.T, w *generate.World, chunks int, examples []*tilemap.Map) *tilemap.Map {
	t.Helper()
	m := testkit.Stitch(t, w, -int32(chunks/2), -int32(chunks/2), chunks, chunks)
	var piece string
	if len(examples[0].Names()) > 64 {
		piece = layerSeam(m, examples...)
	} else {
		piece = seam(m, 2, examples...)
	}
	if piece != "" {
		t.Errorf("the world has the seam %q", piece)
	}
	width, height := w.Size()
	ratio, lost := seamRatio(m, width, height), cutOff(m, 64)
	t.Logf("%dx%d cells: %.2f times as much is solid along the seams; %d cells are cut off", m.Width(), m.Height(), ratio, lost)
	if near := math.Abs(ratio-1) <= .2; !near || lost > 0 {
		t.Fail()
	}
	return m
}

func TestAWorldIsSeamlessAndJoined(t *testing.T) {
	for _, set := range []string{"dungeon", "island", "arena", "keep"}[:testkit.Sweep(2, 4)] {
		t.Run(set, func(t *testing.T) {
			model, examples := builtIn(t, set)
			m := checkPlane(t, worldOf(t, model, generate.WorldRequest{Seed: 1, Joined: true}), testkit.Sweep(7, 20), examples)
			for _, tag := range []string{tilemap.Start, tilemap.Goal, tilemap.Lock} {
				if m.Find(tag) != nil {
					t.Errorf("the world has a %s", tag)
				}
			}
		})
	}
}

func TestTwentyByTwentyChunksOfRoomsAreJoined(t *testing.T) {
	examples := testkit.Maps(t, testkit.Data(t, "rooms.txt"), nil)
	m := checkPlane(t, worldOf(t, learn(t, examples...), generate.WorldRequest{Seed: 1, Joined: true}), 20, examples)
	// The example's border, or the edges of the blocks that the world is drawn in, would show as closed lines.
	rows := strings.Fields(testkit.Rows(t, m))
	mean := float64(count(t, m, ".")) / float64(len(m.Tiles()))
	for period := 2; period <= 48; period++ {
		open, cells := make([]float64, period), make([]float64, period)
		for y, row := range rows {
			open[y%period] += float64(strings.Count(row, "."))
			cells[y%period] += float64(len(row))
		}
		for phase := range period {
			if share := open[phase] / cells[phase]; math.Abs(share/mean-1) > .3 {
				t.Errorf("every %dth row from %d is %.2f open, and the world %.2f", period, phase, share, mean)
			}
		}
	}
}

// Random examples have every kind of pocket, and on each grid other neighbours.
func TestAWorldOfNoiseIsJoinedOnEveryGrid(t *testing.T) {
	for i, grid := range append(slices.Clone(testkit.Grids), tilemap.DiamondOddR, tilemap.DiamondEvenQ) {
		for seed := range testkit.Sweep[uint64](1, 2) {
			example := testkit.Random(t, rng.New(seed, "noise", i), grid, 20, 20, []string{"#...", "###..,"}[seed])
			w := worldOf(t, learn(t, example), generate.WorldRequest{Width: 16, Height: 10, Seed: seed, Joined: true})
			m := testkit.Stitch(t, w, -2, -3, testkit.Sweep(3, 11), testkit.Sweep(5, 17))
			if lost := cutOff(m, testkit.Sweep(12, 64)); lost > 0 || len(m.Find(tilemap.Solid)) < len(m.Tiles())/12 {
				t.Errorf("%s, seed %d: %d cells are cut off, and %d are solid", grid, seed, lost, len(m.Find(tilemap.Solid)))
			}
		}
	}
}

func bytesOf(t *testing.T, w *generate.World, at [2]int32) string {
	m, err := w.Chunk(t.Context(), at[0], at[1])
	if err != nil {
		return err.Error()
	}
	data, err := mapfile.Encode("chunk."+m.Origin().Format, m)
	return fmt.Sprint(string(data), err)
}

func TestAChunkDependsOnItsCoordinatesAlone(t *testing.T) {
	const least, most = math.MinInt32, math.MaxInt32
	plane := [][2]int32{{0, 0}, {1, 0}, {-1, -1}, {most, most}, {least, least}}
	strip := [][2]int32{{0, 0}, {1, 0}, {most, 0}, {least, 0}}
	for set, chunks := range map[string][][2]int32{"dungeon": plane, "village": plane, "meadow": strip} {
		model, _ := builtIn(t, set)
		r := generate.WorldRequest{Seed: 7, Joined: true}
		if set == "meadow" {
			r = generate.WorldRequest{Seed: 7, Crossing: platformer}
		}
		first := worldOf(t, model, r)
		var want []string
		for _, at := range chunks {
			want = append(want, bytesOf(t, first, at))
		}
		if distinct := slices.Compact(slices.Sorted(slices.Values(want))); len(distinct) < len(want) {
			t.Errorf("%s: two chunks are the same", set)
		}
		r.Cache = 1
		stored := testkit.Must(generate.ParseModel("m", testkit.Must(model.Encode("m"))(t)))(t)
		shared := worldOf(t, stored, r)
		var all sync.WaitGroup
		for i, at := range slices.Backward(chunks) {
			all.Go(func() {
				if bytesOf(t, shared, at) != want[i] {
					t.Errorf("%s: chunk %v differs with another order and cache", set, at)
				}
			})
		}
		all.Wait()
	}
}

func TestTheWorldIsWholeAtTheEndsOfInt32(t *testing.T) {
	model, examples := builtIn(t, "dungeon")
	w := worldOf(t, model, generate.WorldRequest{Seed: 1, Joined: true})
	for _, corner := range []int32{math.MinInt32, math.MaxInt32 - 4} {
		m := testkit.Stitch(t, w, corner, -1-corner-4, 5, 5)
		area := testkit.Must(w.Area(t.Context(), int64(corner)*32, int64(-1-corner-4)*32, 160, 160))(t)
		if seam(m, 2, examples...) != "" || cutOff(m, 64) > 0 || testkit.Rows(t, m) != testkit.Rows(t, area) {
			t.Errorf("the chunks at %d have a seam, are not joined, or differ from their area", corner)
		}
	}
}

func TestAnInterruptedChunkLeavesNothingBehind(t *testing.T) {
	model, _ := builtIn(t, "dungeon")
	r := generate.WorldRequest{Seed: 3, Joined: true}
	want := bytesOf(t, worldOf(t, model, r), [2]int32{})
	w := worldOf(t, model, r)
	for checks := range 40 {
		if _, err := w.Chunk(&countdown{t.Context(), checks}, 0, 0); err != nil && !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
	}
	if bytesOf(t, w, [2]int32{}) != want {
		t.Error("the chunk differs")
	}
}

func TestEveryBlockOfAWorldCanBeTheExamples(t *testing.T) {
	testkit.Long(t)
	model, examples := builtIn(t, "dungeon")
	m := testkit.Stitch(t, worldOf(t, model, generate.WorldRequest{Seed: 1, Joined: true, Window: 3}), -1, -1, 2, 2)
	if block := seam(m, 3, examples...); block != "" || count(t, m, "#") < len(m.Tiles())/5 {
		t.Errorf("the world has the block %q, or few walls:\n%s", block, testkit.Rows(t, m))
	}
}

func TestAPatternWithNoPlainTileGoesOn(t *testing.T) {
	example := testkit.Text(t, "", "abcabca bcabcab cabcabc abcabca bcabcab")
	m := testkit.Stitch(t, worldOf(t, learn(t, example), generate.WorldRequest{Width: 8, Height: 5}), -2, -2, 5, 5)
	if piece := seam(m, 2, example); piece != "" {
		t.Errorf("the world has the seam %q", piece)
	}
}

func TestAFrameOfItsOwnTileIsLeftOut(t *testing.T) {
	const legend = `{"tiles": {"%": ["solid"], "#": ["solid"], ".": []}}`
	const frame = " %%%%%%%%%% %%%%%%%%%% "
	example := testkit.Text(t, legend, frame+"%%......%% %%.##...%% %%.##.#.%% %%......%% %%...#..%% %%......%%"+frame)
	m := testkit.Stitch(t, worldOf(t, learn(t, example), generate.WorldRequest{Joined: true}), 0, 0, 2, 2)
	if count(t, m, "%") > 0 || count(t, m, "#") < 100 {
		t.Errorf("the world has the frame, or few pillars:\n%s", testkit.Rows(t, m))
	}
}

func TestAWorldThatCannotBeSaysWhy(t *testing.T) {
	text := func(rows string) *generate.Model { return learn(t, testkit.Text(t, "", rows)) }
	hex, _ := builtIn(t, "island")
	village, _ := builtIn(t, "village")
	meadow, _ := builtIn(t, "meadow")
	type request = generate.WorldRequest
	impossible, unproven, bad := new(*tilemap.ImpossibleError), new(*tilemap.LimitError), new(*tilemap.InputError)
	for want, tt := range map[string]struct {
		model *generate.Model
		r     request
		as    any
	}{
		"cannot tile the plane: nothing can lie": {text("abc def ghi"), request{}, impossible},
		"whose open cells join up":               {text("#.#.# ##### #.#.# #####"), request{Joined: true}, unproven},
		"can follow itself":                      {text("abc def ghi jkl"), request{Strip: "right"}, unproven},
		"the player can keep going":              {meadow, request{Crossing: never}, unproven},
		"an odd height breaks the stagger":       {hex, request{Height: 31}, bad},
		"smaller than the examples' props":       {village, request{Width: 4, Height: 4}, bad},
		"give sides from 4 to 1024":              {hex, request{Width: -1}, bad},
		"too short for a strip":                  {meadow, request{Width: 8}, bad},
		"no tile or class of object":             {hex, request{Weights: map[string]float64{"?": 2}}, bad},
	} {
		if _, err := tt.model.World(t.Context(), tt.r); err == nil || !strings.Contains(err.Error(), want) || !errors.As(err, tt.as) {
			t.Errorf("got %#v, want %q", err, want)
		}
	}
	if _, err := worldOf(t, meadow, generate.WorldRequest{}).Chunk(t.Context(), 0, 1); err == nil {
		t.Error("a strip has a chunk below it")
	}
}

// Tiny examples have every way of being too small. A world that is made at all must keep its promises.
func TestATinyExampleGivesASoundWorldOrAnError(t *testing.T) {
	for seed := range testkit.Sweep[uint64](20, 300) {
		random := rng.New(seed, "tiny", 0)
		tiles := []string{".", "#", "#.", "#...", "#.ab", "#.abcdefghijklmnopqrst"}[random.Intn(6)]
		example := testkit.Random(t, random, testkit.Grids[random.Intn(6)], 1+random.Intn(9), 1+random.Intn(9), tiles)
		r := generate.WorldRequest{Width: 12, Height: 4 + 2*random.Intn(6), Seed: seed, Joined: random.Intn(2) == 0}
		r.Window = 2 + random.Intn(4)/3
		if !r.Joined {
			r.Strip = []string{"", "right", "top"}[random.Intn(3)]
		}
		if random.Intn(3) == 0 {
			r.Places = []generate.Place{{Map: example, X: 2}}
		}
		w, err := learn(t, example).World(t.Context(), r)
		if err != nil {
			continue
		}
		columns, rows := 2, 2
		if w.Strip() == "top" {
			columns = 1
		} else if w.Strip() != "" {
			rows = 1
		}
		m := testkit.Stitch(t, w, 0, 0, columns, rows)
		if piece := seam(m, 2, example); piece != "" && (r.Places == nil || w.Strip() == "") {
			t.Errorf("seed %d: the world has the seam %q", seed, piece)
		}
	}
}

func never(context.Context, *tilemap.Map) (tilemap.Verdict, error) { return tilemap.Verdict{}, nil }

func heapInUse() uint64 {
	runtime.GC()
	runtime.GC() // which empties the pools
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestAWorldsMemoryIsFlat(t *testing.T) {
	testkit.Long(t)
	model := learn(t, testkit.Maps(t, testkit.Data(t, "rooms.txt"), nil)...)
	w := worldOf(t, model, generate.WorldRequest{Width: 8, Height: 8, Joined: true})
	var heaps []uint64
	const chunks = 100_000
	for i := range chunks {
		testkit.Must(w.Chunk(t.Context(), int32(i/20), int32(i%20)))(t)
		if i == chunks/4 || i == chunks-1 {
			heaps = append(heaps, heapInUse())
		}
	}
	t.Logf("the heap has %d bytes after a quarter of %d chunks, and %d after all", heaps[0], chunks, heaps[1])
	if heaps[1] > heaps[0]+256<<10 {
		t.Fail()
	}
	runtime.KeepAlive(w)
}
