package api

import (
	"context"
	"fmt"
	"strings"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/tilemap"
)

// ExplainMove asks which move the player lg makes in a match, and why.
type ExplainMove struct {
	Match  *chase.Match        `json:"-"`
	Player chase.PlayerOptions `json:"-"`

	// Side is "pursuers" or "evaders"; empty means the side to move. If it is the other
	// side's turn, that side first makes the move in which all stay, which changes the match.
	Side string `json:"side,omitempty"`

	Degree int `json:"degree,omitempty"` // of the admissible trajectories that are listed; 0 means 2
}

// An ExplainedMove is the result of [ExplainMove].
type ExplainedMove struct {
	*chase.Explanation
	Nodes  int64 `json:"nodes"`
	Scored int64 `json:"scored"`
}

// Run answers the request.
func (r ExplainMove) Run(ctx context.Context) (ExplainedMove, error) {
	if err := r.passToSide(); err != nil {
		return ExplainedMove{}, err
	}
	var work chase.Work
	r.Player.Work = &work
	e, err := chase.Explain(ctx, r.Match.View(r.Match.ToMove()), chase.ExplainOptions{PlayerOptions: r.Player, Degree: r.Degree})
	return ExplainedMove{Explanation: e, Nodes: work.Nodes, Scored: work.Scored}, err
}

func (r ExplainMove) passToSide() error {
	side := strings.ToLower(r.Side)
	switch {
	case side != "" && side != "pursuers" && side != "evaders":
		return &tilemap.InputError{Cause: fmt.Sprintf("there is no side %q", r.Side), Mend: "use pursuers or evaders"}
	case side == "evaders" && r.Match.ToMove() == chase.Pursuers:
		return r.Match.Play(r.Match.State().Pursuers)
	case side == "pursuers" && r.Match.ToMove() == chase.Evaders:
		return r.Match.Play(r.Match.State().Evaders)
	}
	return nil
}
