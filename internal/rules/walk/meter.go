package walk

import (
	"cmp"
	"context"
	"fmt"

	"github.com/quarry-maps/quarry/tilemap"
)

// DefaultBudget is how many steps the search for an order of keys may take. A step is about one
// look at a room.
const DefaultBudget = 50_000_000

// stateCost is the steps that are charged for storing a state, so that the budget bounds memory too.
const stateCost = 100

// A meter counts the steps of a search, and watches the context.
type meter struct {
	ctx          context.Context
	budget, left int64
}

func newMeter(ctx context.Context, budget int64) *meter {
	budget = cmp.Or(budget, DefaultBudget)
	return &meter{ctx: ctx, budget: budget, left: budget}
}

func (m *meter) spend(steps int) { m.left -= int64(steps) }

func (m *meter) cancelled() bool { return m.ctx.Err() != nil }

// stopped reports whether the search must stop. What it has found by then is no proof of a no.
func (m *meter) stopped() bool { return m.left < 0 || m.cancelled() }

func (m *meter) limitError(what string) *tilemap.LimitError {
	return &tilemap.LimitError{
		Cause: fmt.Sprintf("the search for %s used its budget of %d steps, so the answer is unknown", what, m.budget),
		Mend:  "raise --key-budget, or use fewer locks",
	}
}
