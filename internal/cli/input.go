package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/format/text"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// mapOptions returns what --legend, --grid and --solid-layer say.
func (a *app) mapOptions() (o mapfile.Options, err error) {
	o.SolidLayers, o.Open = a.solidLayers, a.openReferred
	if a.gridName != "" {
		if o.Grid, err = tilemap.ParseGrid(a.gridName); err != nil {
			return o, err
		}
	}
	if a.legendFile != "" {
		a.remember(a.legendFile)
		o.Legend, err = mapfile.ReadLegend(a.legendFile)
		a.warnOfTags(o.Legend)
	}
	return o, err
}

// warnOfTags names the tags that look like slips for those that rules read.
func (a *app) warnOfTags(legend *tilemap.Legend) {
	read := []string{
		tilemap.Solid, tilemap.SolidTop, tilemap.Climbable, tilemap.Hazard, tilemap.Moving,
		tilemap.Start, tilemap.Goal, tilemap.Collectable, tilemap.Pursuer, tilemap.Evader,
	}
	words := []string{"star", "coal", "goat"} // alike, but likelier to be meant
	for _, name := range legend.Names() {
		tags, _ := legend.Tags(name)
		for _, tag := range tags {
			i := slices.IndexFunc(read, func(right string) bool { return textio.Misspelt(tag, right) && !legend.Has(name, right) })
			if i >= 0 && !slices.Contains(words, strings.ToLower(tag)) && !a.warned["tag "+tag] {
				a.warned["tag "+tag] = true
				a.say("warning: %s: no rule reads the tag %q of %q; did you mean %q?", a.legendFile, tag, name, read[i])
			}
		}
	}
}

// listMaps returns the files that some arguments stand for. An argument that
// stands for none is returned as it is, so that reading it reports the fault.
// Legends and notes that a glob has brought along are passed over.
func (a *app) listMaps(args []string) (files []string, err error) {
	var strays []string
	for _, arg := range args {
		if _, err := os.Stat(arg); err != nil {
			files = append(files, arg)
			continue
		}
		if len(args) > 1 && regularFile(arg) && (a.isLegend(arg) || looksLikeLegend(arg) || isNote(arg)) {
			strays = append(strays, arg)
			continue
		}
		maps, skipped, err := mapfile.List(arg)
		if err != nil {
			return nil, err
		}
		files = append(files, maps...)
		a.mentionSkipped(skipped)
	}
	if a.mentionSkipped(strays); len(files) == 0 {
		return nil, usage("name a map as well", "only legends and notes were given")
	}
	return files, nil
}

func isNote(file string) bool {
	return slices.Contains([]string{"", ".txt", ".md"}, strings.ToLower(filepath.Ext(file))) && text.IsNote(file)
}

func looksLikeLegend(file string) bool {
	if !strings.EqualFold(filepath.Ext(file), ".json") {
		return false
	}
	_, err := mapfile.ReadLegend(file)
	return err == nil
}

func (a *app) isLegend(file string) bool {
	legend, err := os.Stat(a.legendFile)
	info, other := os.Stat(file)
	return err == nil && other == nil && os.SameFile(legend, info)
}

func (a *app) mentionSkipped(files []string) {
	var names []string
	for _, file := range files {
		if a.isLegend(file) || slices.Contains([]string{".png", ".tsx", ".tsj"}, strings.ToLower(filepath.Ext(file))) {
			continue
		}
		if a.legendFile == "" && looksLikeLegend(file) {
			a.say("%s is a legend, and is not used; pass --legend %[1]s to use it", file)
			continue
		}
		names = append(names, filepath.Base(file))
	}
	if len(names) > 0 {
		a.say("%s: skipped what is not a map: %s", filepath.Dir(files[0]), words.Some(names, 5, ", "))
	}
}

// readMaps reads every map that some arguments stand for, and fails on the first bad one.
func (a *app) readMaps(args []string) ([]*tilemap.Map, error) {
	o, err := a.mapOptions()
	if err != nil {
		return nil, err
	}
	files, err := a.listMaps(args)
	if err != nil {
		return nil, err
	}
	maps := make([]*tilemap.Map, len(files))
	for i, file := range files {
		a.remember(file)
		if maps[i], err = o.Read(file); err != nil {
			return nil, err
		}
	}
	return maps, nil
}

// warnOfTiles names the tiles that count as passable only because nothing is
// known of them.
func (a *app) warnOfTiles(file string, m *tilemap.Map) {
	for _, assumed := range m.Origin().Assumed {
		if !a.warned[assumed] {
			a.warned[assumed] = true
			a.say("note: %s: %s", file, assumed)
		}
	}
	if a.legendFile == "" && m.Origin().Format != "txt" {
		return
	}
	var unknown []string
	names, legend := m.Names(), m.Legend()
	for _, name := range slices.Sorted(slices.Values(names)) {
		if _, listed := legend.Tags(name); !listed && name != stack.Empty && !a.warned["tile "+name] {
			unknown = append(unknown, fmt.Sprintf("%q", name))
		}
	}
	guessed := a.legendFile == "" && len(legend.Names()) <= 1
	if guessed && len(unknown) <= 1 && (slices.Contains(names, ".") || slices.ContainsFunc(names, func(name string) bool { return !legend.Open(name) })) {
		return // walls and one kind of floor
	}
	for _, name := range names {
		a.warned["tile "+name] = true
	}
	switch {
	case len(unknown) == 0:
	case guessed:
		a.say("warning: %s: with no --legend only \"#\" is solid, so these tiles are passable: %s", file, words.Some(unknown, 12, " "))
	default:
		a.say("warning: %s: the legend lacks these tiles, so they are passable: %s", file, words.Some(unknown, 12, " "))
	}
}

func regularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
