// Package route plans a player's way through a level that has been reduced to a graph. A node is a
// place to rest, with what the player holds there. A link is one move, which may pick up items.
package route

import (
	"container/heap"
	"slices"
)

// A Link is a move from one node to another, or to one of the level's ends.
type Link struct {
	To     int32   // a node, or the result of [ToEnd]
	Items  []int32 // those that it touches
	Jumps  int32
	Cost   int64
	Broken bool // it turned out not to work, and is ignored
}

// ToEnd turns the number of a goal or an exit into a link's destination, and back again.
func ToEnd(end int32) int32 { return -1 - end }

// Ends reports whether the link leads to a goal or an exit.
func (k *Link) Ends() bool { return k.To < 0 }

// A Graph holds each node's links.
type Graph [][]Link

// A Step names a link.
type Step struct{ From, Index int32 }

// Link returns the link of a step.
func (g Graph) Link(s Step) *Link { return &g[s.From][s.Index] }

// each calls visit with every link that is not broken, node by node.
func (g Graph) each(visit func(Step, *Link)) {
	for from, links := range g {
		for i := range links {
			if !links[i].Broken {
				visit(Step{int32(from), int32(i)}, &links[i])
			}
		}
	}
}

// The ends that a plan may be asked for, besides a particular one.
const (
	AnyEnd int32 = -1
	NoEnd  int32 = -2 // the run is over once every item is touched
)

func (k *Link) finishes(end int32) bool {
	return k.Ends() && (end == AnyEnd || k.To == ToEnd(end) && end >= 0)
}

// Safe tells for each node whether an end can be reached from it.
func (g Graph) Safe(end int32) []bool {
	safe := make([]bool, len(g))
	var queue []int32
	latest := make([]int32, len(g)) // for each node, one more than the index in incoming of its latest link
	type arrow struct{ from, earlier int32 }
	var incoming []arrow
	g.each(func(s Step, k *Link) {
		if !k.Ends() {
			incoming = append(incoming, arrow{s.From, latest[k.To]})
			latest[k.To] = int32(len(incoming))
		} else if k.finishes(end) && !safe[s.From] {
			safe[s.From] = true
			queue = append(queue, s.From)
		}
	})
	for ; len(queue) > 0; queue = queue[1:] {
		for i := latest[queue[0]]; i > 0; i = incoming[i-1].earlier {
			if from := incoming[i-1].from; !safe[from] {
				safe[from] = true
				queue = append(queue, from)
			}
		}
	}
	return safe
}

// An entry is a link that waits in Dijkstra's queue.
type entry struct {
	cost int64
	step Step
}

type queue []entry

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].cost < q[j].cost }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(e any)        { *q = append(*q, e.(entry)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// Cheapest returns the cheapest route from a node whose last link is one that is wanted. It passes
// only through nodes that are allowed, or through any if allowed is nil.
func (g Graph) Cheapest(start int32, wanted func(Step) bool, allowed func(node int32) bool) ([]Step, bool) {
	var waiting queue
	by := map[int32]Step{start: {}} // the link that reached each settled node
	settle := func(node int32, cost int64) {
		for i := range g[node] {
			k := &g[node][i]
			step := Step{node, int32(i)}
			if k.Broken {
				continue
			}
			_, settled := by[k.To]
			if wanted(step) || !k.Ends() && !settled && (allowed == nil || allowed(k.To)) {
				heap.Push(&waiting, entry{cost + k.Cost, step})
			}
		}
	}
	settle(start, 0)
	for len(waiting) > 0 {
		e := heap.Pop(&waiting).(entry)
		if wanted(e.step) {
			steps := []Step{e.step}
			for at := e.step.From; at != start; at = by[at].From {
				steps = append(steps, by[at])
			}
			slices.Reverse(steps)
			return steps, true
		}
		to := g.Link(e.step).To
		if _, settled := by[to]; !settled {
			by[to] = e.step
			settle(to, e.cost)
		}
	}
	return nil, false
}

// To returns the cheapest route from one node to another.
func (g Graph) To(start, goal int32) ([]Step, bool) {
	if start == goal {
		return nil, true
	}
	return g.Cheapest(start, func(s Step) bool { return g.Link(s).To == goal }, nil)
}

// Components numbers the strongly connected components that a node leads to, by Tarjan's algorithm.
// A link never leads to a component with a higher number. A node that is not reached gets -1.
func (g Graph) Components(start int32) (of []int32, count int32) {
	of = slices.Repeat([]int32{-1}, len(g))
	order := make([]int32, len(g)) // from 1
	var stack []int32
	var visited int32
	var visit func(node int32) int32
	visit = func(node int32) (lowest int32) {
		visited++
		order[node] = visited
		lowest = visited
		base := len(stack)
		stack = append(stack, node)
		for i := range g[node] {
			switch k := &g[node][i]; {
			case k.Broken || k.Ends() || of[k.To] >= 0:
			case order[k.To] == 0:
				lowest = min(lowest, visit(k.To))
			default:
				lowest = min(lowest, order[k.To])
			}
		}
		if lowest == order[node] {
			for _, member := range stack[base:] {
				of[member] = count
			}
			stack = stack[:base]
			count++
		}
		return lowest
	}
	visit(start)
	return of, count
}
