package tilemap

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/tags"
	"github.com/quarry-maps/quarry/internal/textio"
)

// newestVersion is the latest version of the legend's format.
const newestVersion = 2

// ParseLegend reads a legend from JSON; file names it in errors. It also reads those files of the
// Video Game Level Corpus that have "tiles" or "solid".
func ParseLegend(file string, data []byte) (*Legend, error) {
	f, fault := parseLegend(data)
	if fault != nil {
		return nil, &InputError{File: file, Line: fault.Line, Cause: fault.Cause, Mend: fault.Mend}
	}
	for i := range f.warnings {
		f.warnings[i].File = file
	}
	return &Legend{*f, new(tagCache)}, nil
}

func parseLegend(data []byte) (*legendFile, *textio.Fault) {
	text, fault := textio.Decode(data)
	if fault != nil {
		return nil, fault
	}
	text = norm.NFC.Bytes(text)
	f := &legendFile{}
	steps := []func([]byte) *textio.Fault{
		refuseOtherCorpusFiles, f.decode, textio.RepeatedKey, f.checkKeys, checkJumpKeys, f.adoptCorpus, f.checkSettings,
		f.standardizeTags, f.checkMerge, f.checkColors, f.pairMirrors, f.parseTileKeys, f.parseObjectKeys, f.check,
	}
	for _, step := range steps {
		if fault := step(text); fault != nil {
			return nil, fault
		}
	}
	return f, nil
}

// MarshalJSON writes the legend as [ParseLegend] reads it.
func (l *Legend) MarshalJSON() ([]byte, error) {
	if !l.file().NoJump {
		return json.Marshal(l.file())
	}
	return json.Marshal(struct {
		*legendFile
		Jump json.RawMessage `json:"jump"` // hides the legend's own field, whose zeros would be left out
	}{l.file(), json.RawMessage(`{"height":0,"gap":0}`)})
}

// decode fills the legend and settles its version. A file that gives none has version 2 only if it
// has that version's keys, with the right kinds of value.
func (f *legendFile) decode(text []byte) *textio.Fault {
	var head struct {
		Version                  int `json:"version"`
		Objects, Edges, Movement json.RawMessage
	}
	if fault := textio.UnmarshalJSON(text, &head); fault != nil {
		return fault
	}
	if head.Version < 0 || head.Version > newestVersion {
		cause := fmt.Sprintf("the legend has version %d and this Quarry reads up to %d", head.Version, newestVersion)
		return faultAt(text, cause, "upgrade Quarry", "version")
	}
	hasNewKeys := head.Objects != nil || head.Edges != nil || head.Movement != nil
	if head.Version == 2 || head.Version == 0 && hasNewKeys && json.Unmarshal(text, &version2{}) == nil {
		fault := textio.UnmarshalJSON(text, f)
		f.Version = 2
		if f.Tiles == nil {
			f.Tiles = map[string][]string{}
		}
		return fault
	}
	if hasNewKeys {
		f.warn(`"objects", "edges" and "movement" are not read in a legend of version 1`, `write "version": 2`)
	}
	older := struct {
		*legendFile
		Objects  json.RawMessage `json:"objects"` // these three hide the legend's own fields
		Edges    json.RawMessage `json:"edges"`
		Movement json.RawMessage `json:"movement"`
	}{legendFile: f}
	fault := textio.UnmarshalJSON(text, &older)
	f.Version = 1
	return fault
}

func (f *legendFile) warn(cause, mend string) {
	f.warnings = append(f.warnings, Warning{Cause: cause, Mend: mend})
}

// The keys that are read, the corpus's among them.
var (
	version1Keys = []string{"version", "tiles", "grid", "view", "jump", "merge", "mirror", "turn", "colors", "solid", "jumps"}
	version2Keys = []string{"objects", "edges", "movement"}
)

// checkKeys refuses a misspelt key, whose setting would silently be left at its default.
// Keys that resemble none of ours belong to other programs.
func (f *legendFile) checkKeys(text []byte) *textio.Fault {
	var top map[string]json.RawMessage
	_ = json.Unmarshal(text, &top) // already read once
	known := slices.Concat(version1Keys, version2Keys)
	for _, key := range slices.Sorted(maps.Keys(top)) {
		plain := strings.ToLower(key)
		meant := slices.IndexFunc(known, func(right string) bool {
			return top[right] == nil && (textio.Misspelt(plain, right) || right == "colors" && plain == "colour")
		})
		switch {
		case meant < 0 || slices.Contains(known, plain):
		case f.Version < 2 && meant >= len(version1Keys):
			f.warn(fmt.Sprintf("the key %q is not read", key), fmt.Sprintf("did you mean %q?", known[meant]))
		default:
			mend := fmt.Sprintf("write %q, or give it a name less like that", known[meant])
			return faultAt(text, fmt.Sprintf("a legend has no %q", key), mend, key)
		}
	}
	return nil
}

func checkJumpKeys(text []byte) *textio.Fault {
	var f struct{ Jump map[string]json.RawMessage }
	_ = json.Unmarshal(text, &f) // already read once
	for _, key := range slices.Sorted(maps.Keys(f.Jump)) {
		if !strings.EqualFold(key, "height") && !strings.EqualFold(key, "gap") {
			return faultAt(text, fmt.Sprintf("a jump has no %q", key), `write it as {"height": 4, "gap": 7}`, "jump", key)
		}
	}
	return nil
}

// faultAt returns a fault at the line of the key that a path leads to.
func faultAt(text []byte, cause, mend string, path ...string) *textio.Fault {
	return &textio.Fault{Line: textio.KeyLine(text, path...), Cause: cause, Mend: mend}
}

// refuseOtherCorpusFiles explains the files of the Video Game Level Corpus that say nothing of tiles.
func refuseOtherCorpusFiles(text []byte) *textio.Fault {
	var top struct{ Tiles, Solid, Objects, Nodes, Jumps json.RawMessage }
	_ = json.Unmarshal(text, &top) // decoding the legend reports any fault
	switch {
	case top.Tiles != nil || top.Solid != nil || top.Objects != nil:
	case top.Nodes != nil:
		return faultAt(text, "this file describes the nodes of a graph of rooms, and no tiles",
			"have "+advice.LegendLister+" list the tiles of your maps", "nodes")
	case top.Jumps != nil:
		return faultAt(text, "this file has the arcs of jumps, and no tiles",
			`add the solid ones, as in "solid": ["X", "#"]`, "jumps")
	}
	return nil
}

// adoptCorpus reads the Video Game Level Corpus's other kind of file, which lists the solid tiles
// and the arcs of the jumps.
func (f *legendFile) adoptCorpus(text []byte) *textio.Fault {
	var corpus struct {
		Solid []string   `json:"solid"`
		Jumps [][][2]int `json:"jumps"`
	}
	if fault := textio.UnmarshalJSON(text, &corpus); fault != nil {
		return fault
	}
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
			f.Jump.Height = max(f.Jump.Height, -step[1])
			f.Jump.Gap = max(f.Jump.Gap, step[0]-1)
		}
	}
	return nil
}

func (f *legendFile) checkSettings(text []byte) *textio.Fault {
	view := strings.ToLower(strings.TrimSpace(f.View))
	switch {
	case f.Tiles == nil:
		return &textio.Fault{Line: 1, Cause: `the legend has no "tiles"`, Mend: `start from {"tiles": {"#": ["solid"]}}`}
	case view != "" && view != "side" && view != "top":
		return faultAt(text, fmt.Sprintf("there is no view %q", f.View), `use "side" or "top"`, "view")
	case f.Jump.Height < 0 || f.Jump.Height > maxJumpHeight || f.Jump.Gap < 0 || f.Jump.Gap > maxJumpGap:
		return faultAt(text, "the jump is out of range",
			fmt.Sprintf("give a height from 1 to %d and a gap from 1 to %d", maxJumpHeight, maxJumpGap), "jump")
	}
	f.View = view
	if f.Grid == "" {
		return nil
	}
	grid, err := ParseGrid(string(f.Grid))
	if err != nil {
		return faultAt(text, err.Error(), "", "grid")
	}
	f.Grid = grid
	return nil
}

// standardizeTags respells the tags that rules read, and warns of those that look like slips for them.
func (f *legendFile) standardizeTags([]byte) *textio.Fault {
	for _, entries := range []map[string][]string{f.Tiles, f.Objects} {
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			list := make([]string, len(entries[key]))
			for i, tag := range entries[key] {
				list[i] = tags.Standard(tag, f.Version)
			}
			entries[key] = list
		}
	}
	for _, slip := range tags.Slips(f.Version, f.Tiles, f.Objects) {
		f.warn(slip.String(), slip.Advice)
	}
	return nil
}

func (f *legendFile) checkMerge(text []byte) *textio.Fault {
	group := map[string]string{}
	for _, into := range slices.Sorted(maps.Keys(f.Merge)) {
		if _, listed := f.Tiles[into]; !listed {
			return faultAt(text, fmt.Sprintf("tiles are merged into %q, which has no tags", into), `list it under "tiles"`, "merge", into)
		}
		for _, member := range append([]string{into}, f.Merge[into]...) {
			if other, taken := group[member]; taken && other != into {
				cause := fmt.Sprintf("%q is merged with both %q and %q", member, other, into)
				return faultAt(text, cause, "keep it in one group", "merge", into)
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
			cause := fmt.Sprintf("%q mirrors both %q and %q", image, name, back)
			return faultAt(text, cause, "give each tile one mirror image", "mirror", name)
		}
		f.Mirror[image] = name
	}
	return nil
}
