package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// LegendChanges are changes to a legend's file, in the shape of that file. Under "tiles" and "objects" each
// entry replaces the one with its key. Any other key is replaced whole. A null removes what it stands for.
type LegendChanges map[string]json.RawMessage

// entries are one section of a legend. A nil list stands for null.
type entries map[string][]string

var sections = []string{inventory.ObjectsSection, inventory.TilesSection}

func (c LegendChanges) entries(section string) entries {
	var own entries
	_ = json.Unmarshal(c[section], &own) // anything else there changes no entry
	if own == nil {
		return entries{}
	}
	return own
}

// With returns the changes with some more entries in the section "tiles" or "objects".
func (c LegendChanges) With(section string, more map[string][]string) LegendChanges {
	own := c.entries(section)
	maps.Copy(own, more)
	return c.WithSetting(section, own)
}

// WithSetting returns the changes with one key of the legend replaced whole.
func (c LegendChanges) WithSetting(key string, value any) LegendChanges {
	next := LegendChanges{}
	maps.Copy(next, c)
	next[key], _ = json.Marshal(value) // callers give text and lists of text
	return next
}

// Apply returns the file of version 2 that the changes make of a legend, which may be nil. Text is the file that
// the legend was read from, if any. Other programs' keys in it are kept.
func (c LegendChanges) Apply(legend *tilemap.Legend, text []byte) []byte {
	file := LegendChanges{}
	decoded, _ := textio.Decode(text)
	_ = json.Unmarshal(decoded, &file) // it has been read as a legend, or is empty
	var own LegendChanges
	standard, _ := legend.MarshalJSON() // a legend can always be written
	_ = json.Unmarshal(standard, &own)  // and read again
	for key := range file {
		_, respelt := own[strings.ToLower(key)]
		if respelt || key == "solid" { // the corpus's list, which is now among the tiles
			delete(file, key)
		}
	}
	maps.Copy(file, own)
	for key, value := range c {
		if slices.Contains(sections, key) {
			file = file.With(key, c.entries(key))
		} else {
			file[key] = value
		}
	}
	return file.text()
}

// text writes a whole legend with each setting and each entry on a line of its own.
func (c LegendChanges) text() []byte {
	lines := []string{`"version": 2`}
	for _, key := range slices.Sorted(maps.Keys(c)) {
		if key == "version" || slices.Contains(sections, key) || string(c[key]) == "null" {
			continue
		}
		var value bytes.Buffer
		_ = json.Compact(&value, c[key]) // it came from JSON
		name, _ := json.Marshal(key)     // text cannot fail
		lines = append(lines, fmt.Sprintf("%s: %s", name, &value))
	}
	for _, section := range sections {
		own := c.entries(section)
		maps.DeleteFunc(own, func(_ string, tags []string) bool { return tags == nil })
		var inner []string
		for _, key := range slices.Sorted(maps.Keys(own)) {
			inner = append(inner, "\n    "+inventory.Line(key, own[key]))
		}
		if inner != nil || section == inventory.TilesSection {
			lines = append(lines, fmt.Sprintf("%q: {%s\n  }", section, strings.Join(inner, ",")))
		}
	}
	return []byte("{\n  " + strings.Join(lines, ",\n  ") + "\n}\n")
}
