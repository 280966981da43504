package lg

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// An Account is one decision, told in the four languages.
type Account struct {
	*System
	Decision
	Side game.Side
	At   []int32
	Tree []string // the start of the search's last pass, as transitions set in by their depth

	player *Player
}

// The lengths at which an account's lists are cut.
const (
	mostTransitions  = 2000
	mostLinks        = 12
	mostTrajectories = 3
)

// NewAccount returns the account of a player's next decision.
func NewAccount(p *Player, numbers []int) *Account {
	a := &Account{System: NewSystem(p.Game, p.Horizon), player: p}
	a.Numbers = numbers
	return a
}

// Choose is [Player.Choose], and fills the account in.
func (a *Account) Choose(ctx context.Context, s game.Side, at []int32, budget int64) (_ Decision, err error) {
	var before []string
	a.Side, a.At = s, at
	a.player.Trace = func(ply int, from, to []int32) {
		if to == nil && len(a.Tree) > 0 {
			before, a.Tree = a.Tree, nil
		} else if to != nil && len(a.Tree) < mostTransitions {
			for _, line := range a.Transitions(s^game.Side(ply&1), from, to) {
				a.Tree = append(a.Tree, strings.Repeat("  ", ply)+line)
			}
		}
	}
	a.Decision, err = a.player.Choose(ctx, s, at, budget)
	if a.player.Trace = nil; a.Tree == nil {
		a.Tree = before
	}
	return a.Decision, err
}

func (a *Account) evader() int { return len(a.At) - 1 }

// Trajectories tells, for each pursuer, its shortest trajectories to the evader and the
// next longer admissible ones of a degree.
func (a *Account) Trajectories(degree int) (lines []string) {
	to := a.At[a.evader()]
	for p, from := range a.At[:a.evader()] {
		m := a.Movers[p]
		bundle := m.Shortest(from, to, a.Horizon)
		if bundle.Steps == nil {
			lines = append(lines, fmt.Sprintf("%s has no trajectory to %s within the horizon", a.Name(p), a.Place(to)))
			continue
		}
		shortest := int32(len(bundle.Steps) - 1)
		lines = append(lines, fmt.Sprintf("%s to %s: %v shortest, of length %d", a.Name(p), a.Place(to), bundle.Count(), shortest))
		lines = append(lines, a.spellSome(m, from, to, shortest, 1)...)
		for length := shortest + 1; degree > 1 && length <= min(shortest+2, a.Horizon); length++ {
			if docks := m.Docks(from, to, length); len(docks) > 0 {
				lines = append(lines, fmt.Sprintf("%s to %s: admissible of degree %d and length %d, with DOCK of size %d", a.Name(p), a.Place(to), degree, length, len(docks)))
				lines = append(lines, a.spellSome(m, from, to, length, degree)...)
				break
			}
		}
	}
	return lines
}

func (a *Account) spellSome(m Mover, from, to, length int32, degree int) (lines []string) {
	for t := range m.Admissible(from, to, length, degree) {
		if lines = append(lines, "  "+a.Spell(t)); len(lines) == mostTrajectories {
			break
		}
	}
	return lines
}

// Zones returns where the evader's main trajectories lead, and the zones of some: first
// the one that lasts longest, and then for each pursuer the longest breakout that it stops.
func (a *Account) Zones() (territory []int32, zones []*Zone) {
	e := a.evader()
	territory, lives := a.Territory(a.At, e, a.Side)
	life := slices.Max(lives)
	main := a.Movers[e].Shortest(a.At[e], territory[slices.Index(lives, life)], a.Horizon).First()
	for len(main) < 2 || life < game.Far && len(main) < int(life)+int(a.Side) {
		main = append(main, main[len(main)-1])
	}
	mains := []Trajectory{main}
	for _, end := range a.breakouts(territory) {
		if t := a.Movers[e].Shortest(a.At[e], end, a.Horizon).First(); len(t) > 1 {
			mains = append(mains, t)
		}
	}
	for _, main := range mains {
		z := NewZone(a.System, a.At, e, main, a.Side, 2)
		z.Links, zones = z.Links[:min(len(z.Links), mostLinks)], append(zones, z)
	}
	return territory, zones
}

// breakouts returns, for each pursuer that holds part of a territory's edge, the cell of
// that part that is furthest from the evader. Where there is none it gives the evader's own.
func (a *Account) breakouts(territory []int32) []int32 {
	e, inside := a.evader(), make([]bool, len(a.Cells))
	for _, c := range territory {
		inside[c] = true
	}
	ends := slices.Repeat(a.At[e:], e)
	for _, c := range territory {
		for _, edge := range a.Movers[e].From(c) {
			holder := 0
			for p := range e {
				if a.Movers[p].Map.From(a.At[p])[edge] < a.Movers[holder].Map.From(a.At[holder])[edge] {
					holder = p
				}
			}
			if !inside[edge] {
				ends[holder] = edge
			}
		}
	}
	return ends
}

// Translated returns a zone after the move that was chosen.
func (a *Account) Translated(z *Zone) *Zone {
	for p, to := range a.Choices[0].Next {
		if a.SideOf(p) == a.Side || to == game.Captured {
			z = z.Translate(p, to)
		}
	}
	return z
}

// Why says in a sentence what decided the move.
func (a *Account) Why() string {
	best := a.Choices[0]
	turns := fmt.Sprint(best.Value/search.Turn, " turns")
	if best.Value == search.Turn {
		turns = "1 turn"
	}
	switch {
	case a.Reason == Closing:
		return "a pursuer is beyond the horizon, so it takes its shortest path"
	case a.Reason == Pressing:
		return "the search has stalled, so the pursuer that is least missed goes in"
	case a.Reason == Guarding:
		return "the search has stalled, so the pursuers guard paths round the evader"
	case a.Reason == Proven && a.Side == game.Pursuers:
		return "it is proven to capture in " + turns + ", and no move does so sooner"
	case a.Reason == Proven:
		return "every move is proven to be captured within " + turns + ", and none lasts longer"
	case best.Sure && a.Side == game.Pursuers:
		return "it is sure to capture within " + turns + ", the soonest that was found"
	case a.Side == game.Pursuers:
		return fmt.Sprintf("along the lines searched, it leaves the evader the least time: about %.1f turns", float64(best.Value)/search.Turn)
	}
	return fmt.Sprintf("along the lines searched, it lasts longest: about %.1f turns", float64(best.Value)/search.Turn)
}
