package protocol

import "github.com/quarry-maps/quarry/internal/api"

// A BoardRequest asks for the open cells of a map or a graph, and the steps between them.
type BoardRequest struct {
	Envelope
	BoardInput
}

func (j *job) describeBoard(r *BoardRequest) (*api.BoardResult, error) {
	board, _, err := r.board(j.ctx)
	if err != nil {
		return nil, err
	}
	return api.DescribeBoard(board)
}
