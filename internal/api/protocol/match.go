package protocol

import (
	"cmp"
	"strings"
	"sync"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/api"
)

// A match is what a match's handle stands for.
type match struct {
	mu sync.Mutex
	*api.Match
	side  string // the one that the caller plays, if it is to see only that side's view
	freed bool
}

func (*match) kind() string { return "match" }

func (m *match) close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.freed = true
	m.StopThinking()
}

// A Seat makes the caller a bot for one side.
type Seat struct {
	// Side is "pursuers" or "evaders". If it is given, the AI moves the other side by itself, and
	// results tell only what this side knows until the match is over.
	Side string `json:"side,omitempty"`
}

// A MatchRequest begins a match.
type MatchRequest struct {
	Envelope
	BoardInput
	api.MatchRequest
	Seat
}

// A LoadMatchRequest goes on with a saved match.
type LoadMatchRequest struct {
	Envelope
	File File `json:"file"`
	api.Players
	Seat
}

// A MatchState is the present of a match, without its board. For a bot, the lists of pursuers
// and evaders are empty until the match is over.
type MatchState struct {
	Match Handle `json:"match"`
	api.MatchNow
	View *api.SideView `json:"view,omitempty"` // for a bot

	Notes []string `json:"notes,omitempty"` // only at the start: what was assumed or doubted in reading the map
}

func (j *job) newMatch(r *MatchRequest) (*MatchState, error) {
	board, _, err := r.board(j.ctx)
	if err != nil {
		return nil, err
	}
	request := r.MatchRequest
	request.Board = board
	m, err := api.NewMatch(request)
	if err != nil {
		return nil, err
	}
	state, err := j.holdMatch(m, r.Seat)
	if err == nil {
		state.Notes = sayNotes(boardNotes(board))
	}
	return state, err
}

func (j *job) loadMatch(r *LoadMatchRequest) (*MatchState, error) {
	data, err := r.File.content()
	if err != nil {
		return nil, err
	}
	m, err := api.LoadMatch(cmp.Or(r.File.Name, "match"), data, r.Players)
	if err != nil {
		return nil, err
	}
	return j.holdMatch(m, r.Seat)
}

func (j *job) holdMatch(played *api.Match, seat Seat) (*MatchState, error) {
	m := &match{Match: played, side: strings.ToLower(seat.Side)}
	if m.side != "" && m.side != chase.Pursuers.String() && m.side != chase.Evaders.String() {
		return nil, bad("use pursuers or evaders", "there is no side %q", seat.Side)
	}
	if err := j.reply(m); err != nil {
		return nil, err
	}
	state, err := m.state(0)
	if err == nil {
		state.Match = j.handles.add(m)
	}
	return state, err
}

// reply lets the AI move, if it is the turn of the side that a bot plays against.
func (j *job) reply(m *match) error {
	if !m.hides() || m.ToMove().String() == m.side {
		return nil
	}
	return m.Move(j.ctx, api.MoveRequest{})
}

// hides reports whether the caller may see only one side's view.
func (m *match) hides() bool { return m.side != "" && !m.Over() }

func (m *match) state(handle Handle) (*MatchState, error) {
	state := &MatchState{Match: handle, MatchNow: m.Now()}
	if m.side == "" {
		return state, nil
	}
	if m.hides() {
		state.Pursuers = []api.PieceStatus{}
		state.Evaders = []api.PieceStatus{}
	}
	view, err := m.SideView(api.ViewRequest{Side: m.side})
	state.View = &view
	return state, err
}

// A MatchTarget names the match of a request.
type MatchTarget struct {
	Envelope
	Match Handle `json:"match"`
}

// withMatch does some work on a match, which no other request uses meanwhile.
func withMatch[Result any](j *job, handle Handle, work func(*match) (*Result, error)) (*Result, error) {
	m, err := lookUp[*match](&j.handles, handle)
	if err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.freed {
		return nil, bad("make the match again", "the handle %d has been freed", handle)
	}
	return work(m)
}

// change makes a change to a match, and returns its state after that.
func (j *job) change(handle Handle, work func(*match) error) (*MatchState, error) {
	return withMatch(j, handle, func(m *match) (*MatchState, error) {
		if err := j.reply(m); err != nil { // the last reply may have been cancelled
			return nil, err
		}
		if err := work(m); err != nil {
			return nil, err
		}
		if err := j.reply(m); err != nil {
			return nil, err
		}
		return m.state(handle)
	})
}

// A MoveRequest moves the side whose turn it is.
type MoveRequest struct {
	MatchTarget
	api.MoveRequest
}

func (j *job) move(r *MoveRequest) (*MatchState, error) {
	return j.change(r.Match, func(m *match) error { return m.Move(j.ctx, r.MoveRequest) })
}

// A ThinkRequest gives the AI a slice of time. When it has found the move, "to_move" changes.
type ThinkRequest struct {
	MatchTarget
	api.ThinkRequest
}

func (j *job) think(r *ThinkRequest) (*MatchState, error) {
	return j.change(r.Match, func(m *match) error {
		_, err := m.ThinkFor(r.ThinkRequest)
		return err
	})
}

// An EditRequest changes a match between moves. With no edits, it just gives the state.
type EditRequest struct {
	MatchTarget
	api.EditRequest
}

func (j *job) edit(r *EditRequest) (*MatchState, error) {
	return j.change(r.Match, func(m *match) error {
		if m.hides() && len(r.Edits) > 0 {
			return bad(`begin the match without "side" to edit it`, "a bot for the %s can only move", m.side)
		}
		return m.Apply(r.EditRequest)
	})
}

// A ViewRequest asks what one side knows.
type ViewRequest struct {
	MatchTarget
	api.ViewRequest
}

func (j *job) view(r *ViewRequest) (*api.SideView, error) {
	return withMatch(j, r.Match, func(m *match) (*api.SideView, error) {
		request := r.ViewRequest
		request.Side = cmp.Or(request.Side, m.side)
		if m.hides() && !strings.EqualFold(request.Side, m.side) {
			return nil, m.hidden()
		}
		view, err := m.SideView(request)
		return &view, err
	})
}

func (m *match) hidden() error {
	return bad(`begin the match without "side" to see everything`, "only the view of the %s is shown until the match is over", m.side)
}

// A SaveMatchRequest asks for a match as a file. Nothing is written to the disk.
type SaveMatchRequest struct {
	MatchTarget
	api.SaveRequest
}

func (j *job) saveMatch(r *SaveMatchRequest) (*FileResult, error) {
	return withMatch(j, r.Match, func(m *match) (*FileResult, error) {
		if m.hides() {
			return nil, m.hidden()
		}
		return &FileResult{fileOf("match.json", m.Saved(r.SaveRequest))}, nil
	})
}
