package mapfile

import "github.com/quarry-maps/quarry/tilemap"

// Warnings returns all that may make a verdict on some maps wrong: slips in their legend, what looks
// like a wall or a hazard and was not used, guessed starts, and keys that match nothing in any of them.
func Warnings(maps ...*tilemap.Map) []tilemap.Warning {
	var all []tilemap.Warning
	for i, m := range maps {
		if i == 0 {
			all = m.Legend().Warnings()
		}
		all = append(all, m.Origin().Warnings...)
	}
	return all
}
