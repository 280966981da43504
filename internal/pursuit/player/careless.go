package player

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// BestPlay is the greatest difficulty. Below it, pieces are distracted now and then. A distracted
// piece stops to look about, and then keeps to its old path for a while, whatever has happened since.
// It still takes a capture or an exit that is one move away.
const BestPlay = 5

// lapseTurns is how long a distraction lasts.
const lapseTurns = 2

// lapsePercent is, for each difficulty, the chance that an attentive piece is distracted in a turn.
var lapsePercent = [BestPlay + 1]int{1: 56, 2: 42, 3: 28, 4: 14}

// distract decides which pieces are distracted, and keeps the paths that they had.
func (p *Player) distract() {
	for i := range p.own {
		plan := p.plan(i)
		plan.Lapse = max(0, plan.Lapse-1)
		if chance := lapsePercent[p.Difficulty]; plan.Lapse == 0 && chance > 0 && p.random.Intn(100) < chance {
			plan.Lapse = lapseTurns
		}
		if plan.Lapse > 0 {
			p.oldPath[i] = append(slices.Grow(p.oldPath[i][:0], usualRoom), plan.Path...)
		}
	}
}

// dawdle takes back the moves that were chosen for distracted pieces.
func (p *Player) dawdle() {
	for i, at := range p.own {
		plan := p.plan(i)
		if plan.Lapse == 0 || at < 0 || p.decisive(i) {
			continue
		}
		hadPath := len(p.oldPath[i]) > 0 && p.piece(i).Reach.Allows(at, p.oldPath[i][0])
		if hadPath && !plan.Errand {
			plan.Path = append(plan.Path[:0], p.oldPath[i]...)
			p.goOn(i)
		}
		if plan.Lapse == lapseTurns {
			p.to[i] = at
		}
	}
}

// decisive reports whether a piece's move captures an evader, or escapes.
func (p *Player) decisive(i int) bool {
	if p.side == game.Evaders {
		return p.game.IsExit(p.to[i])
	}
	return slices.ContainsFunc(p.view.Foes(), func(evader int32) bool { return evader >= 0 && p.piece(i).Catches(p.to[i], evader) })
}
