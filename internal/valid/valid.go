// Package valid checks what callers hand to the public packages, so that a slip gives
// an error and not a panic.
package valid

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// Maps returns an error if a map is nil, was never made, or has been edited to hold a
// tile with no name.
func Maps(maps ...*tilemap.Map) error {
	for _, m := range maps {
		if m == nil || len(m.Tiles()) == 0 {
			return Unmade("map", "tilemap.New or mapfile.Read")
		}
		if t := slices.Max(m.Tiles()); int(t) >= len(m.Names()) {
			cause := fmt.Sprintf("tile %d has no name", t)
			return &tilemap.InputError{File: m.Origin().File, Cause: cause, Mend: "store only indices into the map's names"}
		}
	}
	return nil
}

// Unmade returns the error for a nil or zero value that only some calls can make.
func Unmade(what, calls string) error {
	return &tilemap.InputError{Cause: "there is no " + what, Mend: "get one from " + calls}
}
