package rulebook

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/tilemap"
)

// OrderOptions adjust [Book.Order].
type OrderOptions struct {
	_ [0]func() // so that fields of any type can be added

	// DeadEnds leaves in what the rules allow but a player may dislike: dead ends and unusually long jumps in a
	// side-scroller, and rooms with no way in. By default the generator tries to avoid them.
	DeadEnds bool
}

// An order is a request while the policies add to it.
type order struct {
	OrderOptions
	book    *Book
	model   *generate.Model
	request *generate.Request
	rule    *tilemap.Rule // the policy's own, in the request
}

// Order returns the request r with the book's rules added, for a generator of the model.
//
// Generated maps are held to more than [Book.Judge] asks. They have no traps. The board of a chase
// is in one piece, and has as many start tiles as the chase needs if the examples have such tiles.
func (b *Book) Order(ctx context.Context, model *generate.Model, r generate.Request, o OrderOptions) generate.Request {
	own := r.Rules
	r.Rules = b.strictRules()
	r.Bounds = slices.Clone(r.Bounds)
	r.Wishes = slices.Clone(r.Wishes)

	// The raw chain repairs nothing, so it gets the rules alone.
	raw := r.Strategy == generate.StrategyRaw && len(r.Bounds) == 0
	if !raw && model != nil && len(model.Examples()) > 0 {
		for i, p := range b.policies() {
			p.order(ctx, order{OrderOptions: o, book: b, model: model, request: &r, rule: &r.Rules[i]})
		}
		if b.Platformer != nil {
			orderLap(b.Platformer.Goal, model, &r)
		}
	}
	if b.Walk != nil && r.Grow != nil && r.Grow.Map != nil {
		r.Rules = append(r.Rules, joinsNewGround(*b.Walk, *r.Grow))
	}
	if b.Platformer != nil && r.Grow != nil && r.Grow.Map != nil {
		r.Rules = append(r.Rules, crossesNewGround(*b.Platformer, *r.Grow))
	}
	r.Rules = append(r.Rules, own...)
	return r
}

func (b *Book) strictRules() []tilemap.Rule {
	var rules []tilemap.Rule
	for _, p := range b.policies() {
		rules = append(rules, p.strict())
	}
	return rules
}

// Rule returns the book's rules as one, which stops at the first that fails and allows no traps.
// It returns nil for an empty book.
func (b *Book) Rule() tilemap.Rule {
	rules := b.strictRules()
	if len(rules) == 0 {
		return nil
	}
	return func(ctx context.Context, m *tilemap.Map) (v tilemap.Verdict, err error) {
		for _, rule := range rules {
			v, err = rule(ctx, m)
			if err != nil || !v.Playable {
				break
			}
		}
		return v, err
	}
}

// ForExamples returns the part of the book that a generator's examples should pass too. It asks
// for no number of steps or jumps, and leaves out the chase.
func (b *Book) ForExamples() *Book {
	return &Book{Walk: walkForExamples(b.Walk), Platformer: platformerForExamples(b.Platformer)}
}
