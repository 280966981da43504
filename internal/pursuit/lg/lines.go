package lg

import (
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// lines give a search in play the moves along live trajectories, against one evader.
//
// The evader steps along a main trajectory, or waits. A pursuer steps along a shortest
// negation trajectory to a cell that those lead to, or waits. Widened, it may take one
// of degree 2, which is how it goes round the other side of an obstacle.
type lines struct {
	*search.Tree
	*search.Counts
	*field
	weights  *Weights
	plan     *plan  // nil unless the search goes by one
	exits    *exits // nil if there are none
	pursuers []*atlas
	evader   *atlas
	kinds    []uint64 // for each pursuer, the part of a pair's key that tells how it and the evader move
	pairs    []pairEntry
	catch    int // the capture radius, as far as the charts go
	surveyed int // words that the budget has not yet paid for

	squares    []uint64 // the cells of the field that lie on one
	hasSquares bool
	begun      int64 // the field's count of erasures when they were marked

	// Scratch space.
	territory, spare, ends []uint64
	posts, steps           []post
	beam, next             []post
	keys                   []int64
	scores, to, cellsOf    []int32
}

const (
	// How many joint moves of the pursuers are kept.
	narrowWays = 4
	wideWays   = 10

	// How many steps of each pursuer are joined into those.
	narrowSteps = 4
	wideSteps   = 8

	// mostSteps is how many of a fast piece's moves are looked at.
	mostSteps = 24
)

func newLines(t *search.Tree, counts *search.Counts, f *field, pairs []pairEntry) *lines {
	l := &lines{Tree: t, Counts: counts, field: f, pairs: pairs, weights: &zoneWeights}
	l.evader = f.atlasOf(t.Pieces[game.Evaders][0].Reach)
	l.posts = make([]post, t.K)
	l.cellsOf = make([]int32, t.K)
	l.to = make([]int32, t.K)
	for _, p := range t.Pieces[game.Pursuers] {
		own := f.atlasOf(p.Reach)
		kind := slices.Index(f.atlases, own)<<7 | slices.Index(f.atlases, l.evader)
		l.pursuers = append(l.pursuers, own)
		l.kinds = append(l.kinds, uint64(kind)<<50)
	}
	return l
}

// begin readies the lines for a search on the field as it now is.
func (l *lines) begin(all *squares) {
	if l.begun != l.erasures {
		l.begun = l.erasures
		l.squares = resized(l.squares, l.words)
		walkers := l.evader.reach == l.Walk && !slices.ContainsFunc(l.pursuers, func(a *atlas) bool { return a.reach != l.Walk })
		l.hasSquares = walkers && l.Radius == 0 && l.K > 1 && all.mark(l.squares, l.field)
	}
	l.territory = resized(l.territory, l.words)
	l.spare = resized(l.spare, l.words)
	l.catch = min(l.Radius, l.depth-2)
	l.surveyed = 0
	l.drawn = 0
}

// Moves gives a side's moves, best first.
func (l *lines) Moves(list []int32, s game.Side, at []int32) []int32 {
	list, l.scores = l.Rated(list, l.scores[:0], s, at, false)
	return list
}

// Score guesses how long the evader lasts.
func (l *lines) Score(s game.Side, at []int32) int32 {
	l.Scored-- // The caller has counted it.
	return l.score(s, l.postsAt(at, at[l.K]), at[l.K])
}

func (l *lines) postsAt(at []int32, evader int32) []post {
	for i, c := range at[:l.K] {
		l.posts[i] = l.postOf(i, c, evader)
	}
	return l.posts
}

// gap returns the distance from a cell to the nearest pursuer.
func (l *lines) gap(at []int32, cell int32) int32 {
	gap := int16(math.MaxInt16)
	for i, c := range at[:l.K] {
		gap = min(gap, l.pursuers[i].chart(c).length[l.place[cell]])
	}
	return int32(gap)
}

// Rated gives a side's moves, best first, with their scores.
func (l *lines) Rated(list, scores []int32, s game.Side, at []int32, wide bool) (_, _ []int32) {
	if s == game.Pursuers {
		return l.negations(list, scores, at, wide)
	}
	return l.flights(list, scores, at)
}

// flights gives the evader's steps that are not captured at once. If there is none, it stays.
func (l *lines) flights(list, scores, at []int32) (_, _ []int32) {
	to := l.to[:1]
	l.keys = l.keys[:0]
	for _, to[0] = range l.evader.reach.From(at[l.K]) {
		if !l.allows(to[0]) || !l.Legal(game.Evaders, at, to) {
			continue
		}
		spare := l.gap(at, to[0]) - int32(l.Radius)
		if spare > 0 && len(l.Exits) > 0 && l.IsExit(to[0]) {
			return l.Add(list, game.Evaders, at, to), append(scores, search.Endless)
		}
		if spare > 1 {
			l.keys = keepLeast(l.keys, ranked(-spare, to[0]), mostSteps)
		}
	}
	if len(l.keys) == 0 {
		return append(list, at...), append(scores, search.Turn)
	}
	for i, key := range l.keys {
		cell := itemOf(key)
		keepLeast(l.keys[:i], ranked(-l.score(game.Pursuers, l.postsAt(at, cell), cell), cell), i+1)
	}
	for _, key := range l.keys {
		to[0] = itemOf(key)
		list = l.Add(list, game.Evaders, at, to)
		scores = append(scores, -rankOf(key))
	}
	return list, scores
}

// negations moves the pursuers one after another, and keeps the best few joint moves so far.
func (l *lines) negations(list, scores, at []int32, wide bool) (_, _ []int32) {
	keep := narrowWays
	if wide {
		keep = wideWays
	}
	evader := at[l.K]
	wide = wide || l.exits != nil
	l.beam = append(l.beam[:0], l.postsAt(at, evader)...)
	if !wide {
		l.surveyOf(l.posts, l.evader.chart(evader).ends, 0)
		put(l.territory, l.place[evader])
		l.ends = append(l.ends[:0], l.territory[:l.words]...)
	}
	for i := range l.K {
		l.extend(i, at, l.stepsOf(i, evader, wide), keep)
	}
	for b, key := range l.keys {
		for i, p := range l.beam[b*l.K:][:l.K] {
			l.to[i] = p.cell
		}
		list = l.Add(list, game.Pursuers, at, l.to)
		scores = append(scores, rankOf(key))
	}
	return list, scores
}

// extend joins each step of pursuer i to each joint move in the beam, and keeps the best. It leaves their scores in l.keys.
func (l *lines) extend(i int, at []int32, steps []post, keep int) {
	choosing := i > 0 || l.K == 1 || len(steps) > keep
	l.keys = l.keys[:0]
	for b := range len(l.beam) / l.K {
		posts := l.beam[b*l.K:][:l.K]
		for j, step := range steps {
			posts[i] = step
			if (l.Lazy || l.Exclusive) && !l.allowed(at, posts) {
				continue
			}
			score := int32(0)
			if choosing {
				score = l.score(game.Evaders, posts, at[l.K])
			}
			l.keys = keepLeast(l.keys, ranked(score, int32(b*len(steps)+j)), keep)
		}
	}
	l.next = l.next[:0]
	for _, key := range l.keys {
		item := int(itemOf(key))
		l.next = append(l.next, l.beam[item/len(steps)*l.K:][:l.K]...)
		l.next[len(l.next)-l.K+i] = steps[item%len(steps)]
	}
	l.beam, l.next = l.next, l.beam
}

// allowed reports whether the rules let the pursuers move to some posts.
func (l *lines) allowed(at []int32, posts []post) bool {
	for i := range posts {
		l.to[i] = posts[i].cell
	}
	return l.Legal(game.Pursuers, at, l.to)
}

// stepsOf returns where pursuer i may go from its place in l.posts: it may wait, or take the first
// step of a negation trajectory. Of many steps it gives those that leave it least late.
func (l *lines) stepsOf(i int, evader int32, wide bool) []post {
	own := l.posts[i]
	gaps := l.pursuers[i].chart(evader).length
	l.keys = l.keys[:0]
	for _, to := range l.moves(l.pursuers[i].reach, own.cell)[1:] {
		if l.allows(to) {
			l.keys = keepLeast(l.keys, ranked(int32(gaps[l.place[to]]), to), mostSteps)
		}
	}
	l.steps = append(l.steps[:0], own)
	for _, key := range l.keys {
		if wide || rankOf(key) < own.gap || l.leadsInto(own, l.pursuers[i].chart(itemOf(key))) {
			l.steps = append(l.steps, l.postOf(i, itemOf(key), evader))
		}
	}
	most := narrowSteps
	if wide {
		most = wideSteps
	}
	if len(l.steps) > most {
		// Waiting stays first, since it is always legal.
		slices.SortStableFunc(l.steps[1:], func(a, b post) int { return int(a.alone.late - b.alone.late) })
		l.steps = l.steps[:most]
	}
	return l.steps
}

// leadsInto reports whether a step begins a shortest trajectory from a post to one of l.ends.
func (l *lines) leadsInto(from post, step *chart) bool {
	ends := l.ends
	after := step.ends[l.catch*l.words:]
	for at := max(0, int(from.gap)/2-l.catch-1) * l.words; at+l.words <= len(after); at += l.words {
		gained, left := uint64(0), uint64(0)
		for w, word := range ends {
			missed := word &^ from.ends[at+w]
			gained |= missed & after[at+w]
			left |= missed
		}
		if gained != 0 || left == 0 {
			return gained != 0
		}
	}
	return false
}
