package protocol

import (
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/rulebook"
)

// A DefaultRulesRequest asks which rules suit a map: platformer if it is seen from the side, and otherwise walk.
type DefaultRulesRequest struct {
	Envelope
	MapInput
}

// A DefaultRulesResult holds rules as other calls take them.
type DefaultRulesResult struct {
	Rules api.Rules `json:"rules"`
}

func (j *job) defaultRules(r *DefaultRulesRequest) (*DefaultRulesResult, error) {
	m, err := r.open(j.ctx)
	if err != nil {
		return nil, err
	}
	book, err := rulebook.Default(j.ctx, m)
	if err != nil {
		return nil, err
	}
	result := new(DefaultRulesResult)
	for _, name := range book.Names() {
		result.Rules = append(result.Rules, api.Rule{Rule: name})
	}
	return result, nil
}
