package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
)

// upgrade rewrites the fields of an object from before Tiled 1.2 in today's form. Then, properties were
// keyed by name and tiles by id, and the types of properties and the properties of tiles were kept apart.
func (r *jsonReader) upgrade(fields jsonFields) {
	if isObject(fields["properties"]) {
		fields["properties"] = r.propertyList(fields["properties"], fields["propertytypes"])
	}
	if isObject(fields["tiles"]) || isObject(fields["tileproperties"]) {
		fields["tiles"] = r.tileList(fields)
	}
	delete(fields, "propertytypes")
	delete(fields, "tileproperties")
	delete(fields, "tilepropertytypes")
}

func isObject(raw []byte) bool { return bytes.HasPrefix(raw, []byte("{")) }

// keyed returns the fields of a value, or none if it is missing or an empty array.
func (r *jsonReader) keyed(raw []byte, key string) jsonFields {
	fields := jsonFields{}
	if len(raw) > 0 && string(raw) != "[]" && string(raw) != "null" {
		r.decode(raw, &fields, key)
	}
	return fields
}

func marshal(v any) json.RawMessage {
	raw, _ := json.Marshal(v) // it all came from JSON
	return raw
}

func (r *jsonReader) propertyList(rawValues, rawTypes []byte) json.RawMessage {
	values := r.keyed(rawValues, "properties")
	types := r.keyed(rawTypes, "propertytypes")
	list := []map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		kind := cmp.Or(scalar(types[name]), typeOf(values[name]))
		list = append(list, map[string]any{"name": name, "type": kind, "value": values[name]})
	}
	return marshal(list)
}

func (r *jsonReader) tileList(tileset jsonFields) json.RawMessage {
	tiles := r.keyed(tileset["tiles"], "tiles")
	properties := r.keyed(tileset["tileproperties"], "tileproperties")
	types := r.keyed(tileset["tilepropertytypes"], "tilepropertytypes")
	keys := maps.Clone(tiles)
	maps.Copy(keys, properties)
	byNumber := func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }
	list := []jsonFields{}
	for _, key := range slices.SortedFunc(maps.Keys(keys), byNumber) {
		id, err := strconv.ParseUint(key, 10, flagShift)
		if err != nil {
			r.fail(keys[key], "a tile has the id "+strconv.Quote(key), "give a whole number from 0")
		}
		tile := r.keyed(tiles[key], "tiles")
		tile["id"] = marshal(id)
		if properties[key] != nil {
			tile["properties"] = r.propertyList(properties[key], types[key])
		}
		list = append(list, tile)
	}
	return marshal(list)
}
