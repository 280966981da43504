package tilemap

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/quarry-maps/quarry/internal/textio"
)

const legendVersion = 1

// corpusPlatformer is the Video Game Level Corpus's other kind of file, which
// lists the solid tiles and the arcs of the jumps.
type corpusPlatformer struct {
	Solid []string   `json:"solid"`
	Jumps [][][2]int `json:"jumps"`
}

// ParseLegend reads a legend from JSON; file names it in errors. The files of
// the Video Game Level Corpus are legends as they stand.
func ParseLegend(file string, data []byte) (*Legend, error) {
	var f legendFile
	var corpus corpusPlatformer
	text, fault := textio.Decode(data)
	text = norm.NFC.Bytes(text)
	for _, step := range []func() *textio.Fault{
		func() *textio.Fault { return textio.UnmarshalJSON(text, &f) },
		func() *textio.Fault { return textio.UnmarshalJSON(text, &corpus) },
		func() *textio.Fault { return textio.RepeatedKey(text) },
		func() *textio.Fault { return misspeltKey(text) },
		func() *textio.Fault { f.adopt(corpus); return f.settle(text) },
	} {
		if fault == nil {
			fault = step()
		}
	}
	if fault != nil {
		return nil, &InputError{File: file, Line: fault.Line, Cause: fault.Cause, Mend: fault.Mend}
	}
	return &Legend{f}, nil
}

// MarshalJSON writes the legend as [ParseLegend] reads it.
func (l *Legend) MarshalJSON() ([]byte, error) { return json.Marshal(l.file()) }

// legendKeys lists the keys that are read, the corpus's among them.
var legendKeys = []string{"version", "tiles", "grid", "view", "jump", "merge", "mirror", "turn", "colors", "solid", "jumps"}

// misspeltKey refuses a key whose setting would silently be left at its default.
// Keys that resemble none of ours belong to other programs.
func misspeltKey(text []byte) *textio.Fault {
	var top map[string]json.RawMessage
	_ = json.Unmarshal(text, &top) // already read once
	for _, key := range slices.Sorted(maps.Keys(top)) {
		plain := strings.ToLower(key)
		meant := slices.IndexFunc(legendKeys, func(known string) bool {
			return top[known] == nil && (textio.Misspelt(plain, known) || known == "colors" && plain == "colour")
		})
		if meant >= 0 && !slices.Contains(legendKeys, plain) {
			return faultAt(text, fmt.Sprintf("a legend has no %q", key), fmt.Sprintf("write %q, or give it a name less like that", legendKeys[meant]), key)
		}
	}
	var f struct{ Jump map[string]json.RawMessage }
	_ = json.Unmarshal(text, &f) // already read once
	for _, key := range slices.Sorted(maps.Keys(f.Jump)) {
		if !strings.EqualFold(key, "height") && !strings.EqualFold(key, "gap") {
			return faultAt(text, fmt.Sprintf("a jump has no %q", key), `write it as {"height": 4, "gap": 7}`, "jump", key)
		}
	}
	return nil
}

func faultAt(text []byte, cause, mend string, path ...string) *textio.Fault {
	return &textio.Fault{Line: textio.KeyLine(text, path...), Cause: cause, Mend: mend}
}

func (f *legendFile) adopt(corpus corpusPlatformer) {
	if f.Tiles == nil && corpus.Solid != nil {
		f.Tiles = map[string][]string{}
	}
	for _, name := range corpus.Solid {
		if !slices.Contains(f.Tiles[name], Solid) {
			f.Tiles[name] = append(f.Tiles[name], Solid)
		}
	}
	if f.Jump == (Jump{}) {
		for _, step := range slices.Concat(corpus.Jumps...) {
			f.Jump = Jump{Height: max(f.Jump.Height, -step[1]), Gap: max(f.Jump.Gap, step[0]-1)}
		}
	}
}

// settle checks the legend and brings it to its one standard form.
func (f *legendFile) settle(text []byte) *textio.Fault {
	switch {
	case f.Version < 0 || f.Version > legendVersion:
		return faultAt(text, fmt.Sprintf("the legend has version %d and this Quarry reads up to %d", f.Version, legendVersion),
			"upgrade Quarry", "version")
	case f.Tiles == nil:
		return &textio.Fault{Line: 1, Cause: `the legend has no "tiles"`, Mend: `start from {"tiles": {"#": ["solid"]}}`}
	case f.View != "" && f.View != "side" && f.View != "top":
		return faultAt(text, fmt.Sprintf("there is no view %q", f.View), `use "side" or "top"`, "view")
	case f.Jump.Height < 0 || f.Jump.Height > maxJumpHeight || f.Jump.Gap < 0 || f.Jump.Gap > maxJumpGap:
		return faultAt(text, "the jump is out of range",
			fmt.Sprintf("give a height from 1 to %d and a gap from 1 to %d", maxJumpHeight, maxJumpGap), "jump")
	}
	if f.Grid != "" {
		grid, err := ParseGrid(string(f.Grid))
		if err != nil {
			return faultAt(text, err.Error(), "", "grid")
		}
		f.Grid = grid
	}
	f.Version = legendVersion
	for name, tags := range f.Tiles {
		f.Tiles[name] = standardTags(tags)
	}
	for _, check := range []func([]byte) *textio.Fault{f.checkMerge, f.checkColors, f.pairMirrors} {
		if fault := check(text); fault != nil {
			return fault
		}
	}
	return nil
}

var ruleTags = []string{Solid, SolidTop, Climbable, Hazard, Moving, Start, Goal, Collectable, Pursuer, Evader}

// standardTags respells the tags that rules read, and leaves the others alone.
func standardTags(tags []string) []string {
	standard := make([]string, len(tags))
	for i, tag := range tags {
		standard[i] = tag
		plain := strings.Replace(strings.ToLower(strings.TrimSpace(tag)), "collectible", Collectable, 1)
		if slices.Contains(ruleTags, plain) {
			standard[i] = plain
		}
	}
	return standard
}

func (f *legendFile) checkMerge(text []byte) *textio.Fault {
	group := map[string]string{}
	for _, into := range slices.Sorted(maps.Keys(f.Merge)) {
		if _, listed := f.Tiles[into]; !listed {
			return faultAt(text, fmt.Sprintf("tiles are merged into %q, which has no tags", into), `list it under "tiles"`, "merge", into)
		}
		for _, member := range append([]string{into}, f.Merge[into]...) {
			if other, taken := group[member]; taken && other != into {
				return faultAt(text, fmt.Sprintf("%q is merged with both %q and %q", member, other, into), "keep it in one group", "merge", into)
			}
			group[member] = into
		}
	}
	return nil
}

var colorPattern = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)

func (f *legendFile) checkColors(text []byte) *textio.Fault {
	for _, name := range slices.Sorted(maps.Keys(f.Colors)) {
		if !colorPattern.MatchString(f.Colors[name]) {
			return faultAt(text, fmt.Sprintf("%q is not a colour", f.Colors[name]), `write it as "#3a7d44"`, "colors", name)
		}
	}
	return nil
}

// pairMirrors adds to each mirror image the way back.
func (f *legendFile) pairMirrors(text []byte) *textio.Fault {
	for _, name := range slices.Sorted(maps.Keys(f.Mirror)) {
		image := f.Mirror[name]
		if back, ok := f.Mirror[image]; ok && back != name {
			return faultAt(text, fmt.Sprintf("%q mirrors both %q and %q", image, name, back), "give each tile one mirror image", "mirror", name)
		}
		f.Mirror[image] = name
	}
	return nil
}
