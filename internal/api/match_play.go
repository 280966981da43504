package api

import (
	"context"
	"time"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/tilemap"
)

// A MoveRequest makes the move of the side whose turn it is.
type MoveRequest struct {
	To []tilemap.Cell `json:"to"` // a cell for each piece; nil lets the side's AI choose
}

// Move makes one side's move. It gives up any move that is being thought out.
func (m *Match) Move(ctx context.Context, r MoveRequest) error {
	m.StopThinking()
	if r.To != nil {
		return m.Play(r.To)
	}
	return m.Advance(ctx, m.players[m.ToMove()])
}

// PlayTo lets the AIs play until the match is over, or both sides have had the given turns.
func (m *Match) PlayTo(ctx context.Context, turns int) error {
	for !m.Over() && (m.Turns() < turns || m.ToMove() == chase.Evaders) {
		if err := m.Move(ctx, MoveRequest{}); err != nil {
			return err
		}
	}
	return nil
}

// A ThinkRequest gives the AI of the side whose turn it is a slice of time.
type ThinkRequest struct {
	Microseconds int `json:"microseconds"`
}

// ThinkFor thinks on for a slice, and plays the move if it is found. It reports whether it was.
// The thought outlives the request, so it does not take the request's context.
func (m *Match) ThinkFor(r ThinkRequest) (played bool, err error) {
	const mostMicroseconds = 1_000_000
	if r.Microseconds < 1 || r.Microseconds > mostMicroseconds {
		return false, badMatch("give from 1 to 1000000", "a slice cannot last %d microseconds", r.Microseconds)
	}
	if m.thought == nil {
		m.thought = m.Think(context.Background(), m.players[m.ToMove()])
	}
	done, err := m.thought.Continue(time.Duration(r.Microseconds) * time.Microsecond)
	if done {
		m.thought = nil
	}
	return done && err == nil, err
}

// StopThinking gives up any move that is being thought out. Call it before dropping the match.
func (m *Match) StopThinking() {
	if m.thought != nil {
		m.thought.Stop()
		m.thought = nil
	}
}

// An EditRequest changes a match between moves. A game that works out sight for itself gives its
// pieces the sight 0, and after each move sends an edit that reveals the cells that they see.
type EditRequest struct {
	Edits []chase.Edit `json:"edits"`
}

// Apply makes the edits in order, up to the first that fails.
func (m *Match) Apply(r EditRequest) error { return m.Edit(r.Edits...) }

// A SaveRequest asks for a match as a file for [LoadMatch].
type SaveRequest struct {
	History bool `json:"history,omitempty"` // with every move and edit so far, as a replay
}

// Saved returns the match as a file, which is JSON.
func (m *Match) Saved(r SaveRequest) []byte {
	if r.History {
		return m.Replay()
	}
	return m.Save()
}
