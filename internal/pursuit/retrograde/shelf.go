package retrograde

import (
	"context"
	"sync"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// A Shelf keeps the tables of one board, with every value, so that players and
// matches share them. Goroutines may share it. Its zero value is empty.
type Shelf struct {
	mu     sync.Mutex
	tables map[string]*Table
}

// Table returns the table of a game, and builds it if need be.
func (s *Shelf) Table(ctx context.Context, g *game.Game, memory int64, jobs int) (*Table, error) {
	return s.TableWith(ctx, g, Options{Jobs: jobs, Memory: memory})
}

// Find returns the table of a game, or nil if it has not been built.
func (s *Shelf) Find(g *game.Game) *Table {
	if !s.mu.TryLock() { // Another table is being built, which may take long.
		return nil
	}
	defer s.mu.Unlock()
	if s.tables == nil {
		return nil
	}
	return s.tables[g.Gaits()]
}

// TableWith is [Shelf.Table] with options, of which it reads Memory, Jobs and Progress.
func (s *Shelf) TableWith(ctx context.Context, g *game.Game, o Options) (*Table, error) {
	o = Options{Values: true, Jobs: o.Jobs, Memory: o.Memory, Progress: o.Progress}
	if err := Fit(g, &o); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	key := g.Gaits()
	if t := s.tables[key]; t != nil {
		return t, nil
	}
	t, err := Build(ctx, g, o)
	if err != nil {
		return nil, err
	}
	if s.tables == nil {
		s.tables = map[string]*Table{}
	}
	s.tables[key] = t
	return t, nil
}
