package physics

import (
	"testing"

	"github.com/quarry-maps/quarry/internal/rng"
)

func TestAPlayerNeverEntersASolid(t *testing.T) {
	moves, fates := MovesFor(0, 0), map[Fate]int{}
	for seed := range uint64(300) {
		l, r := randomLevel(seed, moves), rng.New(seed, "keys", 0)
		for x := 0; x < l.Width && l.LedgeAt(x, l.Height/2) < 0; x++ {
			if l.LedgeAt(x+1, l.Height/2) < 0 {
				continue
			}
			p, in, fate := Player{Body: Stand(x+1, l.Height/2), Level: l}, Input{}, Running
			for frame := 0; frame < 500 && fate == Running; frame++ {
				if frame%6 == 0 {
					in = Input{Run: r.Intn(3) - 1, Climb: r.Intn(3) - 1, Jump: r.Intn(2) == 0}
				}
				if fate = p.Advance(in); overlapped(l, p.Body)&Solid != 0 {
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
