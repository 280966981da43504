package inventory

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// Line returns an entry as a legend's file has it.
func Line(key string, tags []string) string {
	quoted := make([]string, len(tags))
	for i, tag := range tags {
		quoted[i] = quote(tag)
	}
	return fmt.Sprintf("%s: [%s]", quote(key), strings.Join(quoted, ", "))
}

func quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // text cannot fail
	return strings.TrimSpace(out.String())
}

// AddLine tells the user to add an entry to a section of a legend, which may be nil.
func AddLine(section, key string, tags []string, legend *tilemap.Legend) string {
	where := "the legend"
	switch {
	case legend == nil:
		where = `a legend with "version": 2`
	case legend.Version() < 2:
		where = `the legend, and write "version": 2`
	}
	advice := fmt.Sprintf("add %s to %q in %s", Line(key, tags), section, where)
	if len(tags) == 0 {
		return advice
	}
	return advice + ", or give it [] if it is nothing of the kind"
}

// RangeKeys returns few keys that stand for just some tiles, as in "walls:3,26..77". There is one for
// each tileset or IntGrid layer.
func RangeKeys(parts []stack.Part) []string {
	ids := map[string][]int{}
	for _, p := range parts {
		prefix := strings.TrimSuffix(p.Key(), strconv.Itoa(p.ID))
		ids[prefix] = append(ids[prefix], p.ID)
	}
	var keys []string
	for _, prefix := range slices.Sorted(maps.Keys(ids)) {
		keys = append(keys, prefix+ranges(ids[prefix]))
	}
	return keys
}

func ranges(ids []int) string {
	slices.Sort(ids)
	ids = slices.Compact(ids)
	var texts []string
	for len(ids) > 0 {
		run := 1
		for run < len(ids) && ids[run] == ids[0]+run {
			run++
		}
		text := strconv.Itoa(ids[0])
		if run > 1 {
			text += ".." + strconv.Itoa(ids[run-1])
		}
		texts = append(texts, text)
		ids = ids[run:]
	}
	return strings.Join(texts, ",")
}
