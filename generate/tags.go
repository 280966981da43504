package generate

import (
	"fmt"

	"github.com/quarry-maps/quarry/internal/gen/synth"
	"github.com/quarry-maps/quarry/tilemap"
)

// A TagBound limits how many of a map's tiles and objects have a tag. Both ends are allowed.
type TagBound struct {
	Tag      string // with its value, if it has one: "key:red" is not a "key"
	Min, Max int
}

func (t *translation) setTags() error {
	for _, b := range t.from.Tags {
		bound := synth.Bound{Name: fmt.Sprintf("the tag %q", b.Tag), Items: synth.ItemsTagged(t.planes[0], b.Tag), Min: b.Min, Max: b.Max}
		switch {
		case b.Min < 0 || b.Min > b.Max:
			const mend = "give the least and then the most, neither below 0"
			return badRequest(mend, "the bound %d..%d on %q is out of order or range", b.Min, b.Max, b.Tag)
		case len(bound.Items) == 0 && b.Min > 0:
			return &tilemap.ImpossibleError{Cause: bound.Name + " is asked for, but no example places it", Mend: "add an example that does"}
		case len(bound.Items) == 0:
			continue
		}
		if err := t.addBound(bound, b.Tag); err != nil {
			return err
		}
	}
	return nil
}
