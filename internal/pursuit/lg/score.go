package lg

import (
	"math"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// A post is a pursuer on a cell, as it bears on one place of the evader.
type post struct {
	*chart
	cell int32
	gap  int32 // moves from the evader
	lag  int32 // the root of how late its trajectories are, over all the evader's ends
	lost int32 // the root of how many of those it is late at
}

// A lagEntry is a cached lag. The key is never 0.
type lagEntry struct {
	key       uint64
	lag, lost int32
}

const (
	lagBits      = 16
	surveyedToil = 4096 // cells of rows surveyed in the time that a position is scored
)

// root returns 16 times a square root, which IEEE 754 makes the same on every CPU.
func root(x uint32) int32 { return int32(math.Sqrt(float64(x) * 256)) }

func (l *Lines) survey(rows [][]int16, evader *chart, marks []uint16, lead int16) survey {
	l.Toil += int64((len(rows) + 1) * len(marks) / surveyedToil)
	return surveyOf(rows, evader.length, marks, lead)
}

func (l *Lines) post(piece int, cell, evader int32) post {
	c := l.charts[piece].from(cell)
	key := uint64(l.kinds[piece]+1)<<50 | uint64(cell)<<25 | uint64(evader)
	entry := &l.lags[key*0x9e3779b97f4a7c15>>(64-lagBits)]
	if entry.key != key {
		l.rows[0] = c.length
		s := l.survey(l.rows[:1], l.charts[l.K].from(evader), l.zeros, 0)
		*entry = lagEntry{key, root(s.late), root(s.size)}
	}
	return post{c, cell, int32(c.length[evader]), entry.lag, entry.lost}
}

// score guesses how long the evader lasts, from its zone and from the two pursuers that
// follow it best. It is never less than the zone's life, which is a proven bound.
//
// The weights are a least-squares fit to the table's values along lines of perfect play,
// for two pursuers on sixty 18×18 hex boards with up to 25% obstacles. That for
// any further pursuers was tuned in play.
func (l *Lines) score(s game.Side, posts []post, evader *chart) int32 {
	l.Scored++
	best, second, rest := posts[0], posts[len(posts)-1], int32(0)
	for i, p := range posts {
		if l.rows[i] = p.length; p.gap == 0 {
			return 0
		} else if i > 0 && p.lag < best.lag {
			best, second = p, best
		} else if i == 1 || i > 1 && p.lag < second.lag {
			second = p
		}
		rest += p.lag
	}
	rest = max(0, rest-best.lag-second.lag)
	zone := l.survey(l.rows, evader, l.zeros, int16(game.Evaders-s))
	life := int32(zone.life)
	guess := -112 + 183*life + 14*min(best.gap, second.gap) + 42*max(best.gap, second.gap) +
		(203*root(zone.size)-77*root(zone.late)+28*best.lag+36*second.lag-38*best.lost-31*second.lost+14*rest)/16
	return max(guess, life*search.Turn, search.Turn) + int32(game.Evaders-s)*search.Turn/2
}
