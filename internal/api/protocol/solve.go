package protocol

import (
	"cmp"
	"context"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/api"
)

// A BoardInput is a map or a graph to chase on.
type BoardInput struct {
	Map   *Map   `json:"map,omitempty"`
	Graph *Graph `json:"graph,omitempty"`
	Reading
}

// A Graph is its text, or its vertices and edges. In a request, vertex v is the cell [v,0].
type Graph struct {
	Text     string   `json:"text,omitempty"` // graph6, sparse6, DIMACS or a list of edges
	Vertices int      `json:"vertices,omitempty"`
	Edges    [][2]int `json:"edges,omitempty"`
}

// board returns the board and its name, or nil if the request has none.
func (in BoardInput) board(ctx context.Context) (b *chase.Board, name string, err error) {
	switch g := in.Graph; {
	case g != nil && in.Map != nil:
		err = bad("give one of them", "the request has both a map and a graph")
	case g != nil && g.Text != "" && (g.Vertices != 0 || g.Edges != nil):
		err = bad("give one of them", "the graph has both a text and edges")
	case g != nil && g.Text != "":
		b, err = chase.ParseGraph("graph", g.Text)
	case g != nil:
		b, err = chase.NewGraph(g.Vertices, g.Edges)
	case in.Map != nil:
		m, err := MapInput{in.Map, in.Reading}.open(ctx)
		if err != nil {
			return nil, "", err
		}
		b, err = chase.NewBoard(m)
		return b, cmp.Or(in.Map.Name, "map"), err
	}
	return b, "graph", err
}

// A SolveRequest asks for the exact value of a chase. Its progress counts the turns that are solved.
type SolveRequest struct {
	Envelope
	BoardInput
	api.SolveRequest
}

func (j *job) solve(r *SolveRequest) (*api.SolveResult, error) {
	board, name, err := r.board(j.ctx)
	if err != nil {
		return nil, err
	}
	request := r.SolveRequest
	request.Board = board
	request.Progress = func(_, turns int, _ float64) { j.report(int64(turns), 0) }
	j.report(0, 0)
	result, err := api.Solve(j.ctx, &request)
	result.Name = name
	if notes := sayNotes(boardNotes(board), result.Notes); len(notes) > 0 {
		result.Notes = notes
	}
	return &result, err
}
