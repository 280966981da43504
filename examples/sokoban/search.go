package main

import (
	"fmt"
	"slices"
)

// mostPositions bounds the search. It counts positions and not time, so that the same puzzle always
// gets the same answer.
const mostPositions = 20_000

// A position is the puzzle just after a push.
type position struct {
	player int
	boxes  []int // in order
	pushes int

	before *position
	from   int // the cell that the player pushed from
}

// walk returns, for each cell that the player can walk to, the cell before it. The others have 0.
func (p *puzzle) walk(at *position) []int {
	previous := make([]int, len(p.floor))
	previous[at.player] = at.player
	for queue := []int{at.player}; len(queue) > 0; queue = queue[1:] {
		for _, step := range p.steps() {
			next := queue[0] + step
			if p.floor[next] && previous[next] == 0 && !slices.Contains(at.boxes, next) {
				previous[next] = queue[0]
				queue = append(queue, next)
			}
		}
	}
	return previous
}

// search tries pushes breadth first. It returns the first position with most boxes on targets, and
// whether the search ran to its end.
func (p *puzzle) search(live []bool) (best *position, ended bool) {
	best = &position{player: p.players[0], boxes: p.boxes}
	seen := map[string]bool{}
	for queue := []*position{best}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if len(p.astray(at.boxes)) < len(p.astray(best.boxes)) {
			best = at
		}
		if len(p.astray(best.boxes)) == 0 {
			break
		}
		if len(seen) == mostPositions {
			return best, false
		}
		previous := p.walk(at)
		firstCell := slices.IndexFunc(previous, func(cell int) bool { return cell != 0 })
		if key := fmt.Sprint(firstCell, at.boxes); !seen[key] {
			seen[key] = true
			queue = append(queue, p.pushesFrom(at, previous, live)...)
		}
	}
	return best, true
}

// pushesFrom returns the positions that are one push away.
func (p *puzzle) pushesFrom(at *position, previous []int, live []bool) []*position {
	var next []*position
	for i, box := range at.boxes {
		for _, step := range p.steps() {
			if previous[box-step] == 0 || !live[box+step] || slices.Contains(at.boxes, box+step) {
				continue
			}
			boxes := slices.Clone(at.boxes)
			boxes[i] += step
			slices.Sort(boxes)
			next = append(next, &position{player: box, boxes: boxes, pushes: at.pushes + 1, before: at, from: box - step})
		}
	}
	return next
}

// pathTo returns the cells that the player passes on the way to a position.
func (p *puzzle) pathTo(at *position) []int {
	var path []int
	for ; at.before != nil; at = at.before {
		path = append(path, at.player)
		previous := p.walk(at.before)
		for cell := at.from; cell != at.before.player; cell = previous[cell] {
			path = append(path, cell)
		}
	}
	path = append(path, at.player)
	slices.Reverse(path)
	return path
}
