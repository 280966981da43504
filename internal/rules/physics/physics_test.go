package physics

import (
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

func randomLevel(seed uint64, moves *Moves) *Level {
	r := rng.New(seed, "level", 0)
	w := 5 + r.Intn(70)
	h := 4 + r.Intn(24)
	cells := make([]Flags, w*h)
	for range w * h / (4 + r.Intn(20)) {
		kind := []Flags{Solid, Solid, Solid, Solid, Platform, Deadly, Ladder}[r.Intn(7)]
		step := []int{1, 1, w}[r.Intn(3)]
		for i, n := r.Intn(w*h), 1+r.Intn(5); n > 0 && i < w*h; i, n = i+step, n-1 {
			cells[i] = kind
		}
	}
	cells[r.Intn(w*h)] = Goal
	l := new(Level)
	l.Reset(moves, w, h, cells, OpenSky)
	return l
}

// The tree never runs the physics in a real level, so playing each link that it
// finds is a second opinion.
func TestEveryLinkCanBePlayed(t *testing.T) {
	for _, jump := range [][2]int{{0, 0}, {1, 1}, {2, 3}, {6, 4}, {3, 12}, {12, 20}} {
		moves := MovesFor(jump[0], jump[1])
		played := 0
		for seed := range testkit.Sweep[uint64](15, 120) {
			l := randomLevel(seed, moves)
			for i := range l.Ledges {
				for _, k := range l.Links(nil, i) {
					played++
					if !l.Replay(k, func(tilemap.Cell) {}) {
						t.Fatalf("jump %v, seed %d: link %+v from %+v cannot be played", jump, seed, k, l.Ledges[i])
					}
				}
			}
		}
		if played < testkit.Sweep(500, 5000) {
			t.Errorf("jump %v: only %d links were found", jump, played)
		}
	}
}

// widestGap returns the widest gap that is cleared from a single tile to one that is rise higher.
func widestGap(moves *Moves, rise int) int {
	const w, h, floor = 60, 40, 20
	widest := -1
	for gap := range 45 {
		cells := make([]Flags, w*h)
		cells[floor*w+2] = Solid
		for y := floor - rise; y < h; y++ {
			cells[y*w+3+gap] = Solid
		}
		var l Level
		l.Reset(moves, w, h, cells, OpenSky)
		to := int32(l.LedgeAt(3+gap, floor-rise-1))
		if slices.ContainsFunc(l.Links(nil, l.LedgeAt(2, floor-1)), func(k Link) bool { return k.To == to }) {
			widest = gap
		}
	}
	return widest
}

// The figures were measured in the Mario AI Framework, running from one tile.
func TestDefaultJumpIsTheEnginesLessAMargin(t *testing.T) {
	for rise, engine := range map[int]int{4: 5, 3: 6, 2: 7, 1: 8, 0: 8, -1: 9, -2: 10, -3: 10, -4: 11} {
		if got := widestGap(MovesFor(0, 0), rise); got > engine || got < engine-2 {
			t.Errorf("landing %+d: widest gap is %d, want up to 2 under the engine's %d", rise, got, engine)
		}
	}
}

func TestAJumpIsAsHighAndWideAsAsked(t *testing.T) {
	for _, height := range testkit.Sweep([]int{1, 4}, []int{1, 2, 3, 4, 7, 12}) {
		for _, gap := range testkit.Sweep([]int{1, 5, 11}, []int{1, 2, 3, 5, 7, 11, 20}) {
			moves := MovesFor(height, gap)
			if got := widestGap(moves, 0); got != gap {
				t.Errorf("jump %d by %d clears a gap of %d", height, gap, got)
			}
			if widestGap(moves, height) < 0 || widestGap(moves, height+1) >= 0 {
				t.Errorf("jump %d by %d does not stop at a wall of %d", height, gap, height+1)
			}
		}
	}
}

func TestALinkThatIsBlockedDoesNotReplay(t *testing.T) {
	const width = 8
	cells := make([]Flags, 3*width)
	cells[2*width] = Solid
	cells[2*width+4] = Solid
	var l Level
	l.Reset(MovesFor(0, 0), width, 3, cells, OpenSky)
	link := l.Links(nil, l.LedgeAt(0, 1))[0]
	if !l.Replay(link, func(tilemap.Cell) {}) {
		t.Fatal("the link does not replay as it was found")
	}
	cells[2*width+4] = 0
	if l.Replay(link, func(tilemap.Cell) {}) {
		t.Error("the link replays with nothing to land on")
	}
}
