package player

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// An Intent is what a piece is trying to do.
type Intent string

// The intents.
const (
	NoIntent Intent = ""
	Chase    Intent = "chase"
	CutOff   Intent = "cut-off"
	Guard    Intent = "guard"
	Search   Intent = "search"
	Flee     Intent = "flee"
	Escape   Intent = "escape"
)

var intents = []Intent{NoIntent, Chase, CutOff, Guard, Search, Flee, Escape}

// Memory is all that the player of a side carries from one move to the next.
type Memory struct {
	Plans  []Plan  `json:"plans,omitempty"`  // of the side's pieces
	Trails []Trail `json:"trails,omitempty"` // of the evaders, in the pursuers' memory

	// Unsearched holds the cells where an evader could have stood still since the search's
	// present round began, Round turns ago.
	Unsearched game.Set `json:"-"`
	Round      int      `json:"round,omitempty"`
}

// A Plan is what one piece is doing.
type Plan struct {
	Intent   Intent      `json:"intent,omitempty"`
	Path     game.Packed `json:"path,omitempty"`     // the cells ahead, one for each move
	Errand   bool        `json:"errand,omitempty"`   // it keeps to the path even if it sees that the end is empty
	Sweeping bool        `json:"sweeping,omitempty"` // the path is its part in a sweep
	Target   int         `json:"target,omitempty"`   // the evader whose team it is in, from 1
	Lapse    int         `json:"lapse,omitempty"`    // the turns for which it is still distracted
	Facing   int         `json:"-"`                  // where it is to face after the move in hand, if it stays

	// An evader, or the first pursuer of a team, keeps the engine's notes, and the numbers of the duel's pieces.
	Duel  game.Packed `json:"duel,omitempty"`
	Notes game.Packed `json:"notes,omitempty"`
}

// A Trail is what the pursuers keep in mind about one evader.
type Trail struct {
	Guesses game.Packed `json:"guesses,omitempty"` // a sample of where it is likely to be, while it is hidden
	Chased  int         `json:"chased,omitempty"`  // the turns for which a team has been after it, since it was last lost
}

// Fit gives the memory of a side an entry for each piece that it lacks one for.
func (m *Memory) Fit(g *game.Game, s game.Side) {
	for len(m.Plans) < len(g.Pieces[s]) {
		m.Plans = append(m.Plans, Plan{})
	}
	for s == game.Pursuers && len(m.Trails) < len(g.Pieces[game.Evaders]) {
		m.Trails = append(m.Trails, Trail{})
	}
}

// usualRoom is the room for a path that is made in advance, so that a longer one seldom allocates.
const usualRoom = 512

// CopyFrom makes the memory equal to another, in the room that it already has.
func (m *Memory) CopyFrom(from *Memory) {
	m.Plans = slices.Grow(m.Plans[:0], len(from.Plans))[:len(from.Plans)]
	for i, plan := range from.Plans {
		old := &m.Plans[i]
		if len(plan.Path) > 0 {
			old.Path = slices.Grow(old.Path[:0], usualRoom)
		}
		plan.Path = append(old.Path[:0], plan.Path...)
		plan.Notes = append(old.Notes[:0], plan.Notes...)
		plan.Duel = append(old.Duel[:0], plan.Duel...)
		*old = plan
	}
	m.Trails = slices.Grow(m.Trails[:0], len(from.Trails))[:len(from.Trails)]
	for i, trail := range from.Trails {
		trail.Guesses = append(m.Trails[i].Guesses[:0], trail.Guesses...)
		m.Trails[i] = trail
	}
	m.Unsearched = append(m.Unsearched[:0], from.Unsearched...)
	m.Round = from.Round
}

// Drop forgets what a piece was doing.
func (m *Memory) Drop(i int) {
	plan := &m.Plans[i]
	*plan = Plan{Path: plan.Path[:0], Duel: plan.Duel[:0], Notes: plan.Notes[:0]}
}

// DropNotes forgets the engines' notes, which are of no use in a changed game.
func (m *Memory) DropNotes() {
	for i := range m.Plans {
		m.Plans[i].Duel = m.Plans[i].Duel[:0]
		m.Plans[i].Notes = m.Plans[i].Notes[:0]
	}
}

// Renumber carries the memory over to an edited board.
func (m *Memory) Renumber(r game.Renumbering) {
	for i := range m.Plans {
		plan := &m.Plans[i]
		length := len(plan.Path)
		plan.Path = r.List(plan.Path)
		if len(plan.Path) < length {
			plan.Path = plan.Path[:0]
		}
	}
	for i := range m.Trails {
		m.Trails[i].Guesses = r.List(m.Trails[i].Guesses)
	}
	if len(m.Unsearched) > 0 {
		m.Unsearched = r.Set(m.Unsearched)
	}
}

// Remove forgets piece i of a side, in the memory of the given owner. Later pieces move down by one.
func (m *Memory) Remove(owner, s game.Side, i int) {
	if s == owner {
		m.Plans = slices.Delete(m.Plans, i, i+1)
	}
	if s != game.Evaders || owner != game.Pursuers {
		return
	}
	m.Trails = slices.Delete(m.Trails, i, i+1)
	for j := range m.Plans {
		plan := &m.Plans[j]
		if plan.Target == i+1 {
			plan.Target = 0
		} else if plan.Target > i+1 {
			plan.Target--
		}
	}
}

// A SavedMemory is a memory as a file holds it.
type SavedMemory struct {
	Memory
	Runs game.Packed `json:"unsearched,omitempty"`
}

// Save returns the memory for a file. The two share their lists.
func (m *Memory) Save() SavedMemory { return SavedMemory{*m, m.Unsearched.Runs()} }

// Restore returns a side's memory, and reports whether it fits the game.
func (s SavedMemory) Restore(g *game.Game, side game.Side) (Memory, bool) {
	m := s.Memory
	n, evaders := len(g.Cells), len(g.Pieces[game.Evaders])
	m.Fit(g, side)
	unsearched, ok := game.SetOfRuns(s.Runs, n)
	if len(s.Runs) > 0 {
		m.Unsearched = unsearched
	}
	ok = ok && len(m.Plans) == len(g.Pieces[side]) && len(m.Trails) <= evaders && m.Round >= 0
	for _, plan := range m.Plans {
		ok = ok && slices.Contains(intents, plan.Intent) && plan.Path.Within(n)
		ok = ok && plan.Target >= 0 && plan.Target <= evaders && plan.Lapse >= 0 && plan.Lapse <= lapseTurns
	}
	for _, trail := range m.Trails {
		ok = ok && trail.Guesses.Within(n) && len(trail.Guesses) <= allGuesses && trail.Chased >= 0
	}
	return m, ok
}
