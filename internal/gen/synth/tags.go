package synth

import (
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
)

// ItemsTagged returns the items of a plane that have a tag, with just that value if it has one.
func ItemsTagged(plane *anatomy.Plane, tag string) []int {
	t := &task{Plane: plane}
	t.listItems()
	name, _, _ := strings.Cut(tag, ":")
	return slices.DeleteFunc(t.tagged(name), func(item int) bool {
		return !slices.ContainsFunc(t.items[item].tags, func(own string) bool { return strings.EqualFold(own, tag) })
	})
}
