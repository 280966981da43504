package mapfile

import (
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/tilemap"
)

// Warnings returns all that may make a verdict on some maps wrong: slips in their legend, what looks
// like a wall or a hazard and was not used, guessed starts, and keys that match nothing in any of
// the maps. A warning that several maps share comes once, with the first of them.
func Warnings(maps ...*tilemap.Map) []tilemap.Warning {
	var all []tilemap.Warning
	var log inventory.Log
	for _, m := range maps {
		if m != nil {
			all = append(all, log.Add(m)...)
		}
	}
	return append(all, log.UnusedKeys()...)
}
