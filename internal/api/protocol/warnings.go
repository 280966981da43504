package protocol

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/tilemap"
)

// A result carries what the command would print beside it, in the protocol's own terms.

// sayNotes returns some lists of notes as one, which is never nil.
func sayNotes(lists ...[]string) []string {
	said := []string{}
	for _, note := range slices.Concat(lists...) {
		said = append(said, advice.Protocol.Say(note))
	}
	return said
}

// sayWarnings returns a copy of some warnings, which is never nil.
func sayWarnings(warnings []tilemap.Warning) []tilemap.Warning {
	said := []tilemap.Warning{}
	for _, w := range warnings {
		w.Cause = advice.Protocol.Say(w.Cause)
		w.Mend = advice.Protocol.Say(w.Mend)
		said = append(said, w)
	}
	return said
}

func sayOfMap(r *api.CheckResult) {
	r.Notes = sayNotes(r.Notes)
	r.Warnings = sayWarnings(r.Warnings)
	for i, p := range r.Problems {
		r.Problems[i].Cause = advice.Protocol.Say(p.Cause)
	}
}

func sayOfWorld(r *api.WorldResult) {
	r.Notes = sayNotes(r.Notes)
	r.Warnings = sayWarnings(r.Warnings)
	for i, p := range r.Problems {
		r.Problems[i].Cause = advice.Protocol.Say(p.Cause)
	}
}

// Assumptions are in the result of each call that reads maps.
type Assumptions struct {
	Assumed []string `json:"assumed,omitempty"` // what was taken to be solid or deadly, though no legend says so
}

func assumptionsOf(maps ...*tilemap.Map) (a Assumptions) {
	for _, m := range maps {
		for _, assumed := range m.Origin().Assumed {
			if !slices.Contains(a.Assumed, assumed) {
				a.Assumed = append(a.Assumed, assumed)
			}
		}
	}
	return a
}

// ownWarnings returns the warnings of a map that may be one of many, so that a key of the legend need not match anything in it.
func ownWarnings(m *tilemap.Map) []tilemap.Warning { return new(inventory.Log).Add(m) }

// boardNotes returns what was assumed or doubted in reading the map of a chase.
func boardNotes(b *chase.Board) []string {
	if b == nil || b.Map() == nil {
		return nil
	}
	notes := slices.Clone(b.Map().Origin().Assumed)
	for _, w := range ownWarnings(b.Map()) {
		notes = append(notes, "warning: "+w.String())
	}
	return notes
}

// editorNotes returns what will be amiss with a new map in its editor.
func editorNotes(m *tilemap.Map) []string {
	var review api.Review
	review.Add(&api.Generated{Map: m})
	return review.Notes()
}

// withWarnings adds to an error, on lines of their own, the warnings that its result would have had. They may be its cause.
func withWarnings(err error, warnings []string) error {
	if len(warnings) == 0 || api.StatusOf(err) == api.StatusInterrupted {
		return err
	}
	return fmt.Errorf("%w\n%s", err, strings.Join(warnings, "\n"))
}
