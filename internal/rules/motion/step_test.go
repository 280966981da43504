package motion

import (
	"testing"

	"github.com/quarry-maps/quarry/internal/rng"
)

const pixel = Tile / 32

var tuning = Tuning{
	Width: 18 * pixel, Height: 24 * pixel, Pixel: pixel,
	Gravity: pixel / 4, Jump: 7 * pixel, Run: 5 * pixel, Fall: 8 * pixel,
	Acceleration: pixel / 6, AirAcceleration: pixel / 18, Drag: pixel / 4, Climb: 2 * pixel, Swim: 2 * pixel,
}

func randomWorld(r *rng.Stream, t Tuning) *World {
	w := NewWorld(t, 24, 12)
	w.Details = append(w.Details,
		Detail{Parts: []Part{{Right: Tile, TopLeft: Tile, Bottom: Tile}}},
		Detail{Parts: []Part{{Right: Tile, TopRight: Tile / 2, Bottom: Tile}}},
		Detail{Parts: []Part{{Left: Tile / 2, Right: Tile, TopLeft: Tile / 2, TopRight: Tile / 2, Bottom: Tile}}})
	for x := range w.Columns {
		w.Cells[w.Index(x, w.Rows-1)] = Solid
		for range 2 {
			i := w.Index(x, 2+r.Intn(w.Rows-3))
			w.Cells[i] = []Flags{0, Solid, Solid, Platform, Ladder, Water, Solid | Shaped}[r.Intn(7)]
			w.DetailOf[i] = int32(1 + r.Intn(3))
		}
	}
	w.Prepare(RisingWalls)
	return w
}

// playAtRandom calls check after each frame of random buttons, with the body before and after it.
func playAtRandom(seed uint64, t Tuning, check func(w *World, before, after Body, in Buttons, e Events)) {
	r := rng.New(seed, "play", 0)
	w := randomWorld(r, t)
	b := Body{X: Units(r.Intn(w.Columns)), Y: Tile, Has: Abilities}
	var in Buttons
	for range 1500 {
		if r.Intn(12) == 0 {
			in = Buttons(r.Intn(64))
		}
		before := b
		e := w.Step(&b, in)
		check(w, before, b, in, e)
	}
}

func TestABodyNeverEntersASolidOrLeavesTheWorld(t *testing.T) {
	fast := tuning
	fast.Gravity, fast.Jump, fast.Fall = 4*pixel, 50*pixel, 90*pixel
	fast.Dash, fast.DashFrames = 70*pixel, 4
	frames, stuck := 0, 0
	for seed := range uint64(100) {
		playAtRandom(seed, []Tuning{tuning, fast}[seed%2], func(w *World, _, b Body, _ Buttons, e Events) {
			frames++
			if e&Stuck != 0 {
				stuck++
			}
			if !w.Fits(&b) || e&Died != 0 {
				t.Fatalf("seed %d: the body is %+v", seed, b)
			}
		})
	}
	if stuck*50 > frames {
		t.Errorf("the body is stuck in %d of %d frames", stuck, frames)
	}
}

func TestTheQuickMovesMatchThePlainOnes(t *testing.T) {
	for seed := range uint64(100) {
		playAtRandom(seed, tuning, func(w *World, before, _ Body, in Buttons, _ Events) {
			quick, plain := before, before
			if w.glide(&quick) && (w.advance(&plain, in, plain.VX, plain.VY, Point{}) != 0 || quick != plain) {
				t.Fatalf("seed %d: from %+v, glide gives %+v and advance %+v", seed, before, quick, plain)
			}
		})
	}
}

// The height after n frames is the sum of an arithmetic series.
func TestAJumpFollowsItsParabola(t *testing.T) {
	w := NewWorld(tuning, 4, 8)
	w.Prepare(OpenSky)
	b := Body{Y: Units(7), Has: Abilities, Stance: Grounded}
	for n := int64(1); n <= 40; n++ {
		w.Step(&b, Jump)
		if want := Units(7) - n*w.Jump + w.Gravity*n*(n+1)/2; b.Y != want {
			t.Fatalf("after %d frames the feet are at %d, want %d", n, b.Y, want)
		}
	}
}

func TestAStepDoesNotAllocate(t *testing.T) {
	playAtRandom(1, tuning, func(w *World, before, _ Body, in Buttons, _ Events) {
		if before.X%7 == 0 && testing.AllocsPerRun(1, func() { w.Step(&before, in) }) != 0 {
			t.Fatalf("a step from %+v allocates", before)
		}
	})
}
