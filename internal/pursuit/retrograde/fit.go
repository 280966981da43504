package retrograde

import (
	"context"
	"fmt"
	"sync"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/tilemap"
)

// maxJointMoves bounds the work of looking up one position.
const maxJointMoves = 1 << 24

// Fit returns an error, which says what would fit, unless the table of a game can
// be built in o.Memory. It lowers o.Jobs if there is no room for them all, so that
// the number of jobs never decides the answer.
func Fit(g *game.Game, o *Options) error {
	k, alike := len(g.Pieces[game.Pursuers]), g.Alike(game.Pursuers)
	fits := func(k, jobs int) bool {
		rows, bytes := Size(g.Board, k, alike, o.Values, jobs)
		return rows <= MaxRows && bytes <= float64(o.Memory)
	}
	if (o.Values || o.Until != nil) && g.JointMoves(game.Pursuers) > maxJointMoves {
		return &tilemap.LimitError{Cause: fmt.Sprintf("the pursuers have more than %d joint moves", maxJointMoves), Mend: "use fewer or slower ones"}
	}
	for o.Jobs > 1 && !fits(k, o.Jobs) {
		o.Jobs /= 2
	}
	if fits(k, o.Jobs) {
		return nil
	}
	rows, bytes := Size(g.Board, k, alike, o.Values, 1)
	err := &tilemap.LimitError{
		Cause: fmt.Sprintf("a table for %s on %d cells needs %s, and the memory allowed is %s", pursuers(k), len(g.Cells), amount(bytes), amount(float64(o.Memory))),
		Mend:  "allow more memory or use a smaller board",
	}
	if rows > MaxRows {
		err.Cause = fmt.Sprintf("a table for %s on %d cells needs %s, and more rows than the limit of %d", pursuers(k), len(g.Cells), amount(bytes), MaxRows)
		err.Mend = "use a smaller board"
	}
	most := 0
	for fits(most+1, 1) {
		most++
	}
	if most == 0 {
		err.Cause += "; not even 1 pursuer would fit"
	} else {
		_, bytes := Size(g.Board, most, alike, o.Values, 1)
		err.Cause += fmt.Sprintf("; %s would fit, in %s", pursuers(most), amount(bytes))
	}
	return err
}

func pursuers(k int) string {
	if k == 1 {
		return "1 pursuer"
	}
	return fmt.Sprintf("%d pursuers", k)
}

// amount words a number of bytes.
func amount(bytes float64) string {
	for _, unit := range []string{"bytes", "KB", "MB", "GB", "TB"} {
		if bytes < 100 {
			return fmt.Sprintf("%.3g %s", bytes, unit)
		} else if bytes < 1024 {
			return fmt.Sprintf("%.0f %s", bytes, unit)
		}
		bytes /= 1024
	}
	return "over 1,000 TB"
}

// A Shelf keeps the tables of one board, with every value, so that players and
// matches share them. Goroutines may share it. Its zero value is empty.
type Shelf struct {
	mu     sync.Mutex
	tables map[string]*Table
}

// Table returns the table of a game, and builds it if need be.
func (s *Shelf) Table(ctx context.Context, g *game.Game, memory int64, jobs int) (*Table, error) {
	o := Options{Values: true, Jobs: jobs, Memory: memory}
	if err := Fit(g, &o); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tables == nil {
		s.tables = map[string]*Table{}
	}
	if t := s.tables[g.Gaits()]; t != nil {
		return t, nil
	}
	t, err := Build(ctx, g, o)
	s.tables[g.Gaits()] = t
	return t, err
}
