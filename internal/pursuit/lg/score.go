package lg

import (
	"math"
	"math/bits"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// A survey sums up the zones of all the evader's main trajectories at once.
type survey struct {
	life int32 // for how many turns some end stays without a negation trajectory
	size int32 // the square root of how many ends have none in time: the evader's territory
	late int32 // the square root of the turns by which the negations to those are late, in all
}

// FeatureUnit is 1 in a feature, and in the square roots of a survey.
const FeatureUnit = 16

// root returns a square root in sixteenths. IEEE 754 makes it the same on every CPU.
func root(x int) int32 { return int32(math.Sqrt(float64(x) * FeatureUnit * FeatureUnit)) }

// A post is a pursuer on a cell, as it bears on an evader on one cell.
type post struct {
	ends  []uint64 // of its negation trajectories, for each length
	cell  int32
	gap   int32  // moves from the evader
	alone survey // of the zones if it had no friends
}

// A pairEntry is a cached survey of one pursuer against the evader.
type pairEntry struct {
	key      uint64
	erasures int32
	survey
}

const (
	pairBits     = 15
	chartedWords = 16  // words of sets surveyed in the time that a cell is charted
	surveyedToil = 256 // words of sets surveyed in the time that a position is scored on a small board
)

// surveyOf translates the zones turn by turn, until every end has a negation trajectory. The
// lead is 1 if the pursuers are to move. It leaves the territory in l.territory.
func (l *lines) surveyOf(posts []post, main []uint64, lead int) survey {
	words := l.words
	territory := l.territory[:words]
	clear(territory)
	first := posts[0].ends[lead*words:]
	second := posts[len(posts)/2].ends[lead*words:]
	late, length := 0, 0
	for ; (length+1)*words <= len(first); length++ {
		at := length * words
		ends := main[at:][:words]
		if len(posts) > 2 {
			ends = l.unreached(ends, posts, at+lead*words)
		}
		a, b := first[at:][:words], second[at:][:words]
		open := 0
		for w := range territory {
			word := ends[w] &^ (a[w] | b[w])
			territory[w] |= word
			open += bits.OnesCount64(word)
		}
		if open == 0 {
			break
		}
		late += open
	}
	l.surveyed += length * words * len(posts)
	return survey{life: int32(length + lead), size: root(common(territory, territory)), late: root(late)}
}

// unreached returns some ends without those in each post's set at an offset.
func (l *lines) unreached(ends []uint64, posts []post, offset int) []uint64 {
	left := l.spare[:l.words]
	copy(left, ends)
	for i := range posts {
		without(left, left, posts[i].ends[offset:])
	}
	return left
}

// postOf returns pursuer i on a cell, against an evader on another.
func (l *lines) postOf(i int, cell, evader int32) post {
	chart := l.pursuers[i].chart(cell)
	p := post{ends: chart.ends[l.catch*l.words:], cell: cell, gap: int32(chart.length[l.place[evader]])}
	key := l.kinds[i] | uint64(cell)<<25 | uint64(evader)
	entry := &l.pairs[key*0x9e3779b97f4a7c15>>(64-pairBits)]
	if entry.key != key || entry.erasures != int32(l.erasures) {
		surveyed := l.surveyed
		*entry = pairEntry{key, int32(l.erasures), l.surveyOf([]post{p}, l.evader.chart(evader).ends, 0)}
		l.surveyed = surveyed // A cache must not change how far the budget goes.
	}
	p.alone = entry.survey
	return p
}

// Features are what a score is made of. Each is in sixteenths.
type Features [featureCount]int32

// The features. The leader is the pursuer whose negation trajectories are least late, and its
// partner is the next.
const (
	featureOne = iota
	featureEvaderMoves
	featureLife
	featureSize
	featureLate
	featureNearGap
	featureFarGap
	featureLeaderLate
	featurePartnerLate
	featureLeaderSize
	featurePartnerSize
	featureLeaderLife
	featurePartnerLife
	featureOthersLate
	featureDodging // the turns that squares add to the life
	featureCount
)

// Weights turn features into a score: each is the 256ths of a turn for one whole unit.
type Weights [featureCount]int32

// zoneWeights are not fitted. They count a turn for each that the zones last. The rest breaks ties
// towards a small territory, and towards pursuers that follow it closely.
var zoneWeights = Weights{
	featureLife:        search.Turn,
	featureDodging:     search.Turn,
	featureSize:        search.Turn / 4,
	featureLeaderLate:  search.Turn / 16,
	featurePartnerLate: search.Turn / 16,
	featureOthersLate:  search.Turn / 16,
}

func (l *lines) features(f *Features, s game.Side, posts []post, evader int32) {
	leader, partner := &posts[0], &posts[len(posts)-1]
	others := int32(0)
	for i := range posts {
		p := &posts[i]
		others += p.alone.late
		switch {
		case i == 0:
		case p.alone.late < leader.alone.late:
			leader, partner = p, leader
		case i == 1 || p.alone.late < partner.alone.late:
			partner = p
		}
	}
	zones := l.surveyOf(posts, l.evader.chart(evader).ends, int(game.Evaders-s))
	farthest := int32(len(l.cells))
	*f = Features{
		featureOne:         FeatureUnit,
		featureEvaderMoves: FeatureUnit * int32(s),
		featureLife:        FeatureUnit * zones.life,
		featureSize:        zones.size,
		featureLate:        zones.late,
		featureNearGap:     FeatureUnit * min(leader.gap, partner.gap, farthest),
		featureFarGap:      FeatureUnit * min(max(leader.gap, partner.gap), farthest),
		featureLeaderLate:  leader.alone.late,
		featurePartnerLate: partner.alone.late,
		featureLeaderSize:  leader.alone.size,
		featurePartnerSize: partner.alone.size,
		featureLeaderLife:  FeatureUnit * leader.alone.life,
		featurePartnerLife: FeatureUnit * partner.alone.life,
		featureDodging:     FeatureUnit * l.dodging(leader, partner, zones.life),
		featureOthersLate:  max(0, others-leader.alone.late-partner.alone.late),
	}
}

// Features returns what the score of a position is made of.
func (p *Player) Features(s game.Side, at []int32) (f Features) {
	p.focus(at)
	p.lines.features(&f, s, p.lines.postsAt(at, at[p.K]), at[p.K])
	return f
}

// score guesses how long the evader lasts, with a side to move. It is 0 only for a capture, and
// never less than the turns that the zones last. With a plan, the weights only break ties.
func (l *lines) score(s game.Side, posts []post, evader int32) int32 {
	l.Scored++
	for i := range posts {
		l.cellsOf[i] = posts[i].cell
		if int(posts[i].gap) <= l.Radius {
			return 0
		}
	}
	var f Features
	l.features(&f, s, posts, evader)
	l.payToil()
	guess := int32(0)
	for i, weight := range l.weights {
		guess += weight * f[i]
	}
	bound := max((f[featureLife]+f[featureDodging])*(search.Turn/FeatureUnit), search.Turn)
	guess = min(max(guess/FeatureUnit, bound), search.Endless/4)
	if l.plan != nil {
		return max(l.plan.score(posts, evader), bound) + guess/8
	}
	if l.exits != nil {
		return l.withExits(guess, s, evader)
	}
	return guess
}

// withExits adjusts the guess for the position in l.cellsOf, by the zones of the exits.
func (l *lines) withExits(guess int32, s game.Side, evader int32) int32 {
	l.Toil += int64(len(l.Exits)*l.K) / exitToil
	if moves := l.exits.escape(l.cellsOf, evader, int32(game.Evaders-s)); moves > 0 {
		return search.Endless - min(2*moves*search.Turn, search.Endless/2)
	}
	_, spare := l.exits.tightest(l.cellsOf, evader)
	return guess + search.Turn*max(0, ampleSpare-max(0, spare))
}

// estimate returns the best guess at the turns that a position is worth, without a search.
func (l *lines) estimate(s game.Side, at []int32) int32 {
	var f Features
	posts := l.postsAt(at, at[l.K])
	l.features(&f, s, posts, at[l.K])
	turns := (f[featureLife] + f[featureDodging]) * (search.Turn / FeatureUnit)
	if l.plan != nil {
		return max(turns, l.plan.score(posts, at[l.K]))
	}
	return turns + f[featureSize]*(search.Turn/FeatureUnit)/2
}

// payToil charges the budget for the sets that have been surveyed. It pays for charts only
// where they are drawn anew for each move, since a cache must not change how far it goes.
func (l *lines) payToil() {
	if len(l.cells) < len(l.place) {
		l.surveyed += int(l.drawn) * len(l.cells) * chartedWords
		l.drawn = 0
	}
	l.Toil += int64(l.surveyed / surveyedToil)
	l.surveyed %= surveyedToil
}
