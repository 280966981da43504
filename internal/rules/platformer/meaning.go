package platformer

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/prover"
	"github.com/quarry-maps/quarry/tilemap"
)

// Meaning says what a legend's movement amounts to in tiles, as in "the player clears a gap of 7 and a
// wall of 2". It returns "" for a legend without one.
func Meaning(ctx context.Context, legend *tilemap.Legend) string {
	m := legend.Movement()
	if m == nil {
		return ""
	}
	t := TuningOf(m)
	plain := Clears(ctx, t, motion.CanJump)
	text := fmt.Sprintf("the player is %.3g by %.3g tiles, and clears a gap of %d and a wall of %d",
		m.Body[0]/m.Tile, m.Body[1]/m.Tile, plain.Gap, plain.Height)
	if t.AirJumps > 0 || t.Dash > 0 {
		most := Clears(ctx, t, motion.CanJump|motion.CanAirJump|motion.CanDash)
		text += fmt.Sprintf("; with its jumps in the air and its dash, a gap of %d and a wall of %d", most.Gap, most.Height)
	}
	return text
}

// JumpOf returns the jump in tiles that a legend gives, or that its movement amounts to.
func JumpOf(ctx context.Context, legend *tilemap.Legend) tilemap.Jump {
	if m := legend.Movement(); m != nil {
		has := motion.CanJump | motion.CanAirJump | motion.CanDash
		for _, name := range m.Locked {
			has &^= abilityBits[name]
		}
		return Clears(ctx, TuningOf(m), has)
	}
	if !legend.CanJump() {
		return tilemap.Jump{}
	}
	return tilemap.Jump{Height: cmp.Or(legend.Jump().Height, 4), Gap: cmp.Or(legend.Jump().Gap, 7)}
}

type ability struct {
	tuning motion.Tuning
	has    motion.Inventory
}

var knownJumps sync.Map // from ability to tilemap.Jump

// maxCleared is the widest gap and the highest wall that are tried.
const maxCleared = 255

// Clears returns the highest wall and the widest gap that the prover gets a body over, with a long run-up.
func Clears(ctx context.Context, t motion.Tuning, has motion.Inventory) tilemap.Jump {
	if jump, known := knownJumps.Load(ability{t, has}); known {
		return jump.(tilemap.Jump)
	}
	jump := tilemap.Jump{
		Height: largest(func(n int, quick bool) bool { return crosses(ctx, t, has, 0, n, quick) }),
		Gap:    largest(func(n int, quick bool) bool { return crosses(ctx, t, has, n, 0, quick) }),
	}
	if ctx.Err() == nil {
		knownJumps.Store(ability{t, has}, jump)
	}
	return jump
}

// largest returns the largest number that passes. It bisects with quick searches, and then counts up with full ones.
func largest(passes func(n int, quick bool) bool) int {
	low, high := 0, 1
	for high <= maxCleared && passes(high, true) {
		low, high = high, 2*high
	}
	for high-low > 1 {
		if middle := (low + high) / 2; passes(middle, true) {
			low = middle
		} else {
			high = middle
		}
	}
	for low < maxCleared && passes(low+1, false) {
		low++
	}
	return low
}

// crosses reports whether a body gets from one floor to another that is some way across and up.
func crosses(ctx context.Context, t motion.Tuning, has motion.Inventory, gap, wall int, quick bool) bool {
	runUp := 4 + motion.CellOf(t.Width)
	if t.Acceleration > 0 {
		runUp += min(64, motion.CellOf(t.Run/t.Acceleration*t.Run/2))
	}
	columns := 2*runUp + gap
	rows := wall + 10
	w := motion.NewWorld(t, columns, rows)
	for x := range columns {
		top := rows - 1
		if x >= runUp {
			top -= wall
		}
		for y := top; y < rows && (x < runUp || x >= runUp+gap); y++ {
			w.Cells[w.Index(x, y)] = motion.Solid
		}
	}
	goal := tilemap.Cell{X: columns - 1, Y: rows - 2 - wall}
	w.Cells[w.Index(goal.X, goal.Y)] = motion.Marked | motion.Final
	w.DetailOf[w.Index(goal.X, goal.Y)] = 1
	w.Details = append(w.Details, motion.Detail{Targets: []int32{0}})
	w.Prepare(motion.OpenSky)

	task := prover.Task{Ends: 1, Targets: 1, Areas: []motion.Box{cellBox(goal)}, Quick: quick, AnswerOnly: true}
	start := motion.Body{Y: motion.Units(rows - 1), Has: has, Stance: motion.Grounded, Exact: true}
	result, err := prover.New(ctx, w, task).Prove(ctx, prover.Start{Body: start})
	return err == nil && result.Answer == prover.Yes
}
