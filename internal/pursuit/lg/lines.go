package lg

import (
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// Lines give a search in play the moves along live trajectories, against one evader.
//
// The evader steps along a main trajectory, or waits. A pursuer steps along a shortest
// negation trajectory to a cell that those lead to, or waits. Widened, it may take one
// of degree 2, which is how it goes round the other side of an obstacle.
type Lines struct {
	*search.Tree
	*search.Counts
	charts []*charts // each piece's
	kinds  []int     // the first piece that moves as each does
	lags   []lagEntry
	zeros  []uint16             // the marks of a survey that needs none
	hurry  func(game.Side) bool // whether a side that plays on a large board is out of time

	rows         [][]int16
	posts, steps []post
	beam, next   []post
	keys         []int64
	scores, to   []int32
}

// How many ways are kept for the pursuers together, and how many steps for each.
const (
	narrowWays, wideWays   = 4, 10
	narrowSteps, wideSteps = 4, 8

	// mostSteps is how many of a fast piece's moves are charted at all.
	mostSteps = 24
)

func (m *Maker) lines(t *search.Tree) *Lines {
	l := &Lines{Tree: t, Counts: m.Counts, lags: make([]lagEntry, 1<<lagBits), rows: make([][]int16, t.K), posts: make([]post, t.K), to: make([]int32, t.K)}
	pieces := slices.Concat(t.Pieces[:]...)
	for _, p := range pieces {
		if m.charts[p.Reach] == nil {
			m.charts[p.Reach] = newCharts(p.Reach, m.horizon(), m.Counts)
		}
		l.kinds = append(l.kinds, slices.IndexFunc(pieces, func(other game.Piece) bool { return other.Gait == p.Gait }))
		l.charts = append(l.charts, m.charts[p.Reach])
	}
	l.zeros = make([]uint16, len(l.charts[0].blank))
	return l
}

// Moves gives a side's moves, best first.
func (l *Lines) Moves(list []int32, s game.Side, at []int32) []int32 {
	list, l.scores = l.Rated(list, l.scores[:0], s, at, false)
	return list
}

// Score guesses how long the evader lasts.
func (l *Lines) Score(s game.Side, at []int32) int32 {
	l.Scored-- // the caller has counted it
	return l.score(s, l.postsAt(at, at[l.K]), l.charts[l.K].from(at[l.K]))
}

func (l *Lines) postsAt(at []int32, evader int32) []post {
	for i, c := range at[:l.K] {
		l.posts[i] = l.post(i, c, evader)
	}
	return l.posts
}

// Rated gives a side's moves, best first, with their scores.
func (l *Lines) Rated(list, scores []int32, s game.Side, at []int32, wide bool) (_, _ []int32) {
	if s == game.Pursuers {
		return l.negations(list, scores, at, wide)
	}
	l.keys = l.keys[:0]
	for _, to := range l.Pieces[game.Evaders][0].Reach.From(at[l.K]) {
		gap := int16(math.MaxInt16)
		for i, c := range at[:l.K] {
			gap = min(gap, l.charts[i].from(c).length[to])
		}
		if gap > 1 {
			l.keys = keepLeast(l.keys, -int64(gap)<<32|int64(to), mostSteps)
		}
	}
	for i, key := range l.keys {
		if i > 0 && l.hurry(s) {
			l.keys = l.keys[:i]
			break
		}
		to := int32(key)
		l.keys[i] = -int64(l.score(game.Pursuers, l.postsAt(at, to), l.charts[l.K].from(to)))<<32 | int64(to)
	}
	if slices.Sort(l.keys); len(l.keys) == 0 {
		return append(list, at...), append(scores, search.Turn)
	}
	for _, key := range l.keys {
		l.to[0] = int32(key)
		list, scores = l.Add(list, s, at, l.to[:1]), append(scores, int32(-(key>>32)))
	}
	return list, scores
}

// negations moves the pursuers one after another, and keeps the best few ways so far.
func (l *Lines) negations(list, scores, at []int32, wide bool) (_, _ []int32) {
	keep, evader := narrowWays, l.charts[l.K].from(at[l.K])
	if wide {
		keep = wideWays
	}
	l.beam = append(l.beam[:0], l.postsAt(at, at[l.K])...)
	for i := range l.K {
		steps := l.stepsOf(i, at[l.K], wide)
		l.keys = l.keys[:0]
		for b := 0; b < len(l.beam); b += l.K {
			posts := l.beam[b:][:l.K]
			for j, step := range steps {
				key := int64(b/l.K*len(steps) + j)
				if posts[i] = step; i > 0 || l.K == 1 || len(steps) > keep {
					key |= int64(l.score(game.Evaders, posts, evader)) << 32
				}
				l.keys = keepLeast(l.keys, key, keep)
			}
		}
		l.next = l.next[:0]
		for _, key := range l.keys {
			l.next = append(l.next, l.beam[int(int32(key))/len(steps)*l.K:][:l.K]...)
			l.next[len(l.next)-l.K+i] = steps[int(int32(key))%len(steps)]
		}
		l.beam, l.next = l.next, l.beam
	}
	for b, key := range l.keys {
		for i, p := range l.beam[b*l.K:][:l.K] {
			l.to[i] = p.cell
		}
		list, scores = l.Add(list, game.Pursuers, at, l.to), append(scores, int32(key>>32))
	}
	return list, scores
}

// keepLeast adds a key to a sorted list of at most n.
func keepLeast(keys []int64, key int64, n int) []int64 {
	if len(keys) < n {
		keys = append(keys, key)
	} else if key >= keys[n-1] {
		return keys
	}
	i := len(keys) - 1
	for ; i > 0 && keys[i-1] > key; i-- {
		keys[i] = keys[i-1]
	}
	keys[i] = key
	return keys
}

// stepsOf returns where pursuer i may go from its place in l.posts: the first steps of
// its negation trajectories, and of those the few that leave it least late.
func (l *Lines) stepsOf(i int, evader int32, wide bool) []post {
	own, begins, most := l.posts[i], ^uint32(0), wideSteps
	if !wide {
		for j, p := range l.posts {
			l.rows[j] = p.length
		}
		first := l.charts[i].firstMoves(own.cell, own.chart)
		begins, most = l.survey(l.rows, l.charts[l.K].from(evader), first, 0).first|uint32(first[evader]), narrowSteps
	}
	if own.gap == 1 {
		return append(l.steps[:0], l.post(i, evader, evader))
	}
	l.steps, l.keys = append(l.steps[:0], own), l.keys[:0]
	gaps := l.charts[i].from(evader).length
	for j, to := range l.Pieces[game.Pursuers][i].Reach.From(own.cell)[1:] {
		if begins>>(j%16)&1 != 0 {
			l.keys = keepLeast(l.keys, int64(gaps[to])<<32|int64(to), mostSteps)
		}
	}
	for _, key := range l.keys {
		if l.steps = append(l.steps, l.post(i, int32(key), evader)); l.hurry(game.Pursuers) {
			break
		}
	}
	if len(l.steps) > most {
		slices.SortStableFunc(l.steps, func(a, b post) int { return int(a.lag - b.lag) })
	}
	return l.steps[:min(len(l.steps), most)]
}
