package main

import (
	"fmt"
	"slices"
)

// A puzzle has a wall added all round it. Its cells are numbered row by row.
type puzzle struct {
	stride                  int
	floor                   []bool
	players, boxes, targets []int
}

func newPuzzle(q question) *puzzle {
	p := &puzzle{stride: q.Width + 2}
	p.floor = make([]bool, p.stride*(len(q.Tiles)/q.Width+2))
	for i, tile := range q.Tiles {
		cell := (i/q.Width+1)*p.stride + i%q.Width + 1
		tags := q.Tags[tile]
		p.floor[cell] = !slices.Contains(tags, "solid")
		if slices.Contains(tags, "start") {
			p.players = append(p.players, cell)
		}
		if slices.Contains(tags, "box") {
			p.boxes = append(p.boxes, cell)
		}
		if slices.Contains(tags, "target") {
			p.targets = append(p.targets, cell)
		}
	}
	return p
}

func (p *puzzle) steps() [4]int { return [4]int{1, p.stride, -1, -p.stride} }

// coordinates returns cells as Quarry counts them.
func (p *puzzle) coordinates(cells []int) [][2]int {
	var list [][2]int
	for _, cell := range cells {
		list = append(list, [2]int{cell%p.stride - 1, cell/p.stride - 1})
	}
	return list
}

// judge gives the answer. The score rises from wrong counts, through stuck boxes and no solution, to
// the number of pushes, so that the generator can tell when a change has helped.
func (p *puzzle) judge(leastPushes int) answer {
	surplus := len(p.boxes) - len(p.targets)
	if len(p.players) != 1 || len(p.boxes) == 0 || surplus != 0 {
		return answer{
			Score: -2000 - max(surplus, -surplus),
			Cause: fmt.Sprintf("there must be one player and a target for each box; players: %d, boxes: %d, targets: %d",
				len(p.players), len(p.boxes), len(p.targets)),
			Cells: p.coordinates(slices.Concat(p.players, p.boxes, p.targets)),
		}
	}
	live := p.liveCells()
	stuck := slices.DeleteFunc(slices.Clone(p.boxes), func(box int) bool { return live[box] })
	if len(stuck) > 0 {
		return answer{Score: -1000 - len(stuck), Cause: "a box can never be pushed onto a target", Cells: p.coordinates(stuck)}
	}
	best, ended := p.search(live)
	if astray := p.astray(best.boxes); len(astray) > 0 {
		cause := "no order of pushes gets every box onto a target"
		if !ended {
			cause = fmt.Sprintf("no solution was found in %d positions", mostPositions)
		}
		return answer{Score: -len(astray), Cause: cause, Cells: p.coordinates(astray)}
	}
	if best.pushes < leastPushes {
		return answer{Score: best.pushes, Cause: fmt.Sprintf("the fewest pushes are %d, and %d are asked for", best.pushes, leastPushes)}
	}
	return answer{Playable: true, Score: best.pushes, Path: p.coordinates(p.pathTo(best))}
}

// astray returns the boxes that are not on a target.
func (p *puzzle) astray(boxes []int) []int {
	return slices.DeleteFunc(slices.Clone(boxes), func(box int) bool { return slices.Contains(p.targets, box) })
}

// liveCells tells for each cell whether a box could get from it to a target, if it were the only box.
func (p *puzzle) liveCells() []bool {
	live := make([]bool, len(p.floor))
	for queue := slices.Clone(p.targets); len(queue) > 0; queue = queue[1:] {
		cell := queue[0]
		if live[cell] {
			continue
		}
		live[cell] = true
		for _, step := range p.steps() {
			if p.floor[cell+step] && p.floor[cell+2*step] {
				queue = append(queue, cell+step)
			}
		}
	}
	return live
}
