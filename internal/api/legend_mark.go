package api

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/tags"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Mark gives a tag to some things, or takes it from them. It names one of Tiles, Key and Object.
type Mark struct {
	Tiles  []string `json:"tiles"`  // whole stacks; no other stack changes, even if it has the same parts and more
	Key    string   `json:"key"`    // of the legend's "tiles", such as a layer's
	Object string   `json:"object"` // a key of the legend's "objects"

	Tag string `json:"tag"`
	Off bool   `json:"off"`
}

// A Rereader reads some maps again, with changes to their legend. It returns the maps, and the legend that they
// have in common, which includes what their own files say.
type Rereader func(LegendChanges) ([]*tilemap.Map, *tilemap.Legend, error)

// A marker works out the entries for a [Mark]. What an entry does depends on the maps' files, so it reads
// them again after each step.
type marker struct {
	Mark
	reread  Rereader
	changes LegendChanges
	maps    []*tilemap.Map
	legend  *tilemap.Legend
}

// Apply returns earlier changes to a legend together with those that the mark needs.
func (mark Mark) Apply(changes LegendChanges, reread Rereader) (LegendChanges, error) {
	k := &marker{Mark: mark, reread: reread, changes: changes}
	if mark.Tag == "" {
		return nil, &tilemap.InputError{Cause: "a mark needs a tag", Mend: "give one, such as solid"}
	}
	// Any change makes the legend one of version 2, which may read more of its tags.
	err := k.set(inventory.TilesSection, nil)
	switch {
	case err != nil:
	case mark.Object != "":
		err = k.markObjects()
	case mark.Key != "":
		err = k.markKey()
	default:
		err = k.markTiles()
	}
	return k.changes, err
}

func (k *marker) set(section string, more entries) (err error) {
	k.changes = k.changes.With(section, more)
	k.maps, k.legend, err = k.reread(k.changes)
	return err
}

// edited returns a list of tags with the mark's put in or taken out.
func (k *marker) edited(list []string) []string {
	name := tags.Name(k.Tag)
	replaced := func(tag string) bool {
		opposite := name == tilemap.Solid && strings.EqualFold(tag, "passable")
		alike := name == tilemap.Deadly && tag == tilemap.Hazard
		return tags.Name(tag) == name || opposite || alike
	}
	list = slices.DeleteFunc(notNil(list), replaced)
	if k.Off {
		return list
	}
	return append(list, k.Tag)
}

func (k *marker) tagsOf(name string) []string {
	list, _ := k.legend.Tags(name)
	return notNil(list)
}

func sameTags(a, b []string) bool {
	return slices.Equal(slices.Compact(slices.Sorted(slices.Values(a))), slices.Compact(slices.Sorted(slices.Values(b))))
}

func (k *marker) markObjects() error {
	var before []string
	for _, g := range SurveyOf(k.maps).Objects {
		if g.Key == k.Object {
			before = g.Tags
		}
	}
	return k.set(inventory.ObjectsSection, entries{k.Object: k.edited(before)})
}

// markKey changes one entry. An entry for a whole stack stands alone, so each that the key bears on is changed too.
func (k *marker) markKey() error {
	written := writtenEntries(k.legend, inventory.TilesSection)
	before, listed := written[k.Key]
	if !listed {
		before = k.tagsOf(k.Key)
	}
	more := entries{k.Key: k.edited(before)}
	selects := selectorOf(k.Key)
	for name, list := range written {
		parts, _ := stack.Parse(name)
		if len(parts) > 1 && selects(name) {
			more[name] = k.edited(list)
		}
	}
	return k.set(inventory.TilesSection, more)
}

// selectorOf returns a function that reports whether a key of a legend's "tiles" bears on a tile.
func selectorOf(key string) func(name string) bool {
	probe := tilemap.NewLegend(entries{key: {tilemap.Exit}}) // the tag makes it a legend of version 2
	return func(name string) bool { return probe.Has(name, tilemap.Exit) }
}

// entryKey returns the key that gives a tile its tags. A tile that lies alone in its cell is the same however it is flipped.
func entryKey(name string) string {
	parts, _ := stack.Parse(name)
	if len(parts) != 1 {
		return name
	}
	parts[0].Flags = 0
	return parts[0].String()
}

// markTiles gives some stacks entries of their own. An entry for a stack of one part also bears on every stack
// that has that part, and wider keys bear on it. So those keys are narrowed, and the other stacks are given
// entries that keep them as they were.
func (k *marker) markTiles() error {
	marked := entries{}
	for _, name := range k.Tiles {
		marked[entryKey(name)] = k.edited(k.tagsOf(entryKey(name)))
	}
	wanted := entries{}
	for _, m := range k.maps {
		for _, name := range m.Names() {
			wanted[entryKey(name)] = k.tagsOf(entryKey(name))
		}
	}
	maps.Copy(wanted, marked)
	if err := k.set(inventory.TilesSection, marked); err != nil {
		return err
	}
	isAlone := func(name string) bool {
		parts, _ := stack.Parse(name)
		return len(parts) <= 1
	}
	steps := []func() entries{
		func() entries { return k.narrowed(marked) },
		func() entries { return k.amiss(wanted, isAlone) },
		func() entries { return k.amiss(wanted, func(string) bool { return true }) },
	}
	for _, step := range steps {
		if more := step(); len(more) > 0 {
			if err := k.set(inventory.TilesSection, more); err != nil {
				return err
			}
		}
	}
	if err := k.dropNeedless(); err != nil {
		return err
	}
	for _, name := range k.Tiles {
		if now := k.tagsOf(entryKey(name)); !sameTags(k.edited(now), now) {
			cause := fmt.Sprintf("%q stays %s, whatever its own entry says", name, strings.Join(now, " and "))
			return &tilemap.InputError{Cause: cause, Mend: "change its layer instead"}
		}
	}
	return nil
}

// amiss returns the wanted entries, among those that pass a test, for the tiles whose tags are now otherwise.
func (k *marker) amiss(wanted entries, pass func(name string) bool) entries {
	left := maps.Clone(wanted)
	maps.DeleteFunc(left, func(name string, list []string) bool { return !pass(name) || sameTags(list, k.tagsOf(name)) })
	return left
}

// narrowed returns the entries by which no wider key gives the marked tiles a tag that they are not to have.
func (k *marker) narrowed(marked entries) entries {
	more := entries{}
	written := writtenEntries(k.legend, inventory.TilesSection)
	stuck := slices.Sorted(maps.Keys(k.amiss(marked, func(string) bool { return true })))
	for _, key := range slices.Sorted(maps.Keys(written)) {
		list := written[key]
		without := slices.DeleteFunc(notNil(list), func(tag string) bool { return !slices.Contains(k.edited(list), tag) })
		if len(without) == len(list) || marked[key] != nil {
			continue
		}
		selects := selectorOf(key)
		hit := slices.DeleteFunc(slices.Clone(stuck), func(name string) bool { return !selects(name) })
		if len(hit) == 0 {
			continue
		}
		more[key] = without
		if rest, isRange := rangeWithout(key, hit); isRange {
			more[key] = nil
			more[rest] = list
		}
	}
	delete(more, "")
	return more
}

var (
	rangeKey = regexp.MustCompile(`^(.*[:/])?([\d., ]+)$`)
	lastID   = regexp.MustCompile(`\d+$`)
)

// rangeWithout returns a key such as "walls:3,26..77" without the ids of some tiles, or "" if none is left.
func rangeWithout(key string, names []string) (rest string, isRange bool) {
	match := rangeKey.FindStringSubmatch(key)
	if match == nil {
		return "", false
	}
	var gone []int
	for _, name := range names {
		id, _ := strconv.Atoi(lastID.FindString(name)) // a range has matched it
		gone = append(gone, id)
	}
	slices.Sort(gone)
	var left []string
	keep := func(first, last int) {
		if first == last {
			left = append(left, strconv.Itoa(first))
		} else if first < last {
			left = append(left, fmt.Sprintf("%d..%d", first, last))
		}
	}
	for text := range strings.SplitSeq(strings.ReplaceAll(match[2], " ", ""), ",") {
		ends := strings.Split(text, "..")
		first, _ := strconv.Atoi(ends[0])          // the legend has parsed it
		last, _ := strconv.Atoi(ends[len(ends)-1]) // as above
		for _, id := range gone {
			if id >= first && id <= last {
				keep(first, id-1)
				first = id + 1
			}
		}
		keep(first, last)
	}
	if left == nil {
		return "", true
	}
	return match[1] + strings.Join(left, ","), true
}

// dropNeedless forgets the changes for whole stacks that their parts give anyway, as after a mark is taken back.
func (k *marker) dropNeedless() error {
	own := k.changes.entries(inventory.TilesSection)
	needless := entries{}
	for name, list := range own {
		parts, _ := stack.Parse(name)
		var given []string
		for _, p := range parts {
			given = append(given, k.tagsOf(p.String())...)
		}
		if len(parts) > 1 && list != nil && sameTags(list, given) {
			needless[name] = nil
		}
	}
	if len(needless) == 0 {
		return nil
	}
	return k.set(inventory.TilesSection, needless)
}
