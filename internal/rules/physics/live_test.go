package physics

import (
	"testing"

	"github.com/quarry-maps/quarry/internal/rng"
)

func TestAPlayerNeverEntersASolid(t *testing.T) {
	moves := MovesFor(0, 0)
	fates := map[Fate]int{}
	for seed := range uint64(300) {
		l := randomLevel(seed, moves)
		r := rng.New(seed, "keys", 0)
		for x := 0; x < l.Width && l.LedgeAt(x, l.Height/2) < 0; x++ {
			if l.LedgeAt(x+1, l.Height/2) < 0 {
				continue
			}
			p := Player{Body: Stand(x+1, l.Height/2), Level: l}
			in := Input{}
			fate := Running
			for frame := 0; frame < 500 && fate == Running; frame++ {
				if frame%6 == 0 {
					in = Input{Run: r.Intn(3) - 1, Climb: r.Intn(3) - 1, Jump: r.Intn(2) == 0}
				}
				fate = p.Advance(in)
				if l.overlapped(p.Body)&Solid != 0 {
					t.Fatalf("seed %d: at frame %d the body is in a solid", seed, frame)
				}
			}
			fates[fate]++
		}
	}
	if len(fates) != 3 {
		t.Errorf("the runs ended as %v, want some of each fate", fates)
	}
}
