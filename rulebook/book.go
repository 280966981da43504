// Package rulebook applies rules as the quarry command and the workshop do.
//
// A [Book] holds some rules of package playable with their options. Fill one in, or get one from
// [Named] or [Default]. [Book.Judge] then gives the verdict of quarry check, and [Book.Order] turns
// a generator's request into the one that quarry generate makes, so that a seed gives the same maps.
//
// A Book is not changed by its methods, so goroutines may share it.
package rulebook

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Book is a set of rules. A rule is in the book if its options are not nil.
type Book struct {
	_ [0]func() // so that fields of any type can be added

	Walk       *playable.WalkOptions
	Platformer *playable.PlatformerOptions
	Chase      *playable.ChaseOptions

	Own tilemap.Judge // the game's own judge, whose name in the book is "judge"
}

// A policy is how one rule of a book is used.
type policy interface {
	name() string

	// judge adds the rule's verdict on a map to j.
	judge(ctx context.Context, m *tilemap.Map, j *Judgement) error

	// strict returns the rule that generated maps must pass.
	strict() tilemap.Rule

	// order adds to a request what it needs besides the strict rules, which it already has.
	order(ctx context.Context, o order)
}

// policies returns those of the book's rules, the cheapest first.
func (b *Book) policies() []policy {
	var all []policy
	if b.Walk != nil {
		all = append(all, walkPolicy{*b.Walk})
	}
	if b.Platformer != nil {
		all = append(all, platformerPolicy{*b.Platformer})
	}
	if b.Chase != nil {
		all = append(all, chasePolicy{*b.Chase})
	}
	if b.Own != nil {
		all = append(all, ownPolicy{b.Own})
	}
	return all
}

// Named returns a book of the rules "walk", "platformer" or "chase", with their default options.
// Letter case does not matter.
func Named(names ...string) (*Book, error) {
	b := new(Book)
	for _, name := range names {
		switch strings.ToLower(name) {
		case "walk":
			b.Walk = new(playable.WalkOptions)
		case "platformer":
			b.Platformer = new(playable.PlatformerOptions)
		case "chase":
			b.Chase = new(playable.ChaseOptions)
		default:
			return nil, &tilemap.InputError{
				Cause: fmt.Sprintf("there is no rule %q", name),
				Mend:  "use walk, platformer or chase",
			}
		}
	}
	return b, nil
}

// Default returns the book for maps like the examples: platformer if they are seen from the side,
// and otherwise walk. If that rule cannot judge the first example, as when no tile is solid, it
// returns the rule's error.
func Default(ctx context.Context, examples ...*tilemap.Map) (*Book, error) {
	if len(examples) == 0 {
		return nil, &tilemap.InputError{Cause: "there is no map to choose a rule for", Mend: "give at least one"}
	}
	if err := valid.Maps(examples...); err != nil {
		return nil, err
	}
	b := &Book{Walk: new(playable.WalkOptions)}
	if markov.SeenFromSide(examples) {
		b = &Book{Platformer: new(playable.PlatformerOptions)}
	}
	if _, err := b.Judge(ctx, examples[0]); err != nil {
		return nil, err
	}
	return b, nil
}

// Names returns the names of the book's rules, in the order in which they are applied.
func (b *Book) Names() []string {
	var names []string
	for _, p := range b.policies() {
		names = append(names, p.name())
	}
	return names
}

// Has reports whether the named rule is in the book.
func (b *Book) Has(name string) bool { return slices.Contains(b.Names(), strings.ToLower(name)) }
