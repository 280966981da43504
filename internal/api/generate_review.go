package api

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/quarry-maps/quarry/internal/study/measure"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Review gathers what the user should know about the maps of a batch. Its zero value has seen none.
type Review struct {
	previous     *tilemap.Map
	maps, alike  int // how many it has seen, and how many of those were nearly the one before
	copies       int // how many were nearly an example
	fields, odds []string
}

// nearlySame is the most change between two maps that are nearly identical.
const nearlySame = 0.1

// nearlyACopy is the most change between an example and a map that a designer would take for a copy of it.
const nearlyACopy = 1.0 / 3

// Add looks at the next map.
func (r *Review) Add(g *Generated) {
	r.maps++
	if r.previous != nil && measure.Change(r.previous, g.Map) <= nearlySame {
		r.alike++
	}
	if slices.ContainsFunc(g.originals, func(e *tilemap.Map) bool { return measure.Change(e, g.Map) <= nearlyACopy }) {
		r.copies++
	}
	r.previous = g.Map
	r.fields = union(r.fields, g.Fill)
	for _, w := range slices.Concat(g.own, mapfile.EditorWarnings(g.Map)) {
		r.odds = union(r.odds, []string{"warning: " + w.String()})
	}
}

func union(sorted, more []string) []string {
	all := slices.Concat(sorted, more)
	slices.Sort(all)
	return slices.Compact(all)
}

// Notes returns what there is to say, a line for each thing.
func (r *Review) Notes() []string {
	notes := slices.Clone(r.odds)
	if r.alike > 0 && 2*r.alike >= r.maps-1 {
		const warning = "warning: %d of the %d maps are nearly identical to the one before, since the examples and the request " +
			"leave little choice; add examples, leave more room round what is in them, or loosen the request"
		notes = append(notes, fmt.Sprintf(warning, r.alike, r.maps))
	}
	if r.copies > 0 && 2*r.copies >= r.maps {
		const warning = "warning: %d of the %d maps are nearly copies of an example, since its tiles fit together in few other ways; " +
			"add examples in the same style, or ask for another size"
		notes = append(notes, fmt.Sprintf(warning, r.copies, r.maps))
	}
	if len(r.fields) > 0 {
		listed := words.Some(shortened(r.fields), 2*mostListed, ", ")
		notes = append(notes, "fill in by hand, since they still hold an example's values: "+listed)
	}
	return notes
}

// numberedField matches an entry such as `"act12" of event`, and gives what is before and after the number.
var numberedField = regexp.MustCompile(`^(".*?)\d+(" of .*)$`)

// shortened puts one entry, such as `"act*" of event`, for all the fields that differ only in their number.
func shortened(fields []string) []string {
	listOf := func(field string) string { return numberedField.ReplaceAllString(field, "$1*$2") }
	items := map[string]int{}
	for _, field := range fields {
		items[listOf(field)]++
	}
	short := slices.Clone(fields)
	for i, field := range fields {
		if items[listOf(field)] > 1 {
			short[i] = listOf(field)
		}
	}
	return union(short, nil)
}
