package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/format/text"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// inputState remembers what has been said about the maps that were read, so that it is said once.
type inputState struct {
	warnings inventory.Log
	notes    []string
}

// mapOptions returns what --legend, --grid and --solid-layer say.
func (a *app) mapOptions() (mapfile.Options, error) {
	o := mapfile.Options{SolidLayers: a.solidLayers, Open: a.openReferred, ListFolder: format.ListFolder}
	var err error
	if a.gridName != "" {
		o.Grid, err = tilemap.ParseGrid(a.gridName)
		if err != nil {
			return o, err
		}
	}
	if a.legendFile != "" {
		a.remember(a.legendFile)
		o.Legend, err = mapfile.ReadLegend(a.legendFile)
		a.sayWarnings(a.warnings.AddLegend(o.Legend))
	}
	return o, err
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
	a.mentionSkipped(strays)
	if len(files) == 0 {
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

// companions are the extensions of files that belong beside maps, and are passed over without a word.
var companions = []string{".png", ".tsx", ".tsj", ".tx", ".tj", ".tiled-project", ".tiled-session", ".world"}

func (a *app) mentionSkipped(files []string) {
	var names []string
	for _, file := range files {
		if a.isLegend(file) || slices.Contains(companions, strings.ToLower(filepath.Ext(file))) {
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
	files, err := a.listMaps(args)
	if err != nil {
		return nil, err
	}
	return a.readFiles(files, false)
}

// readExamples is [app.readMaps] for learning, and prints the maps' warnings. In a folder that has
// other maps, it passes over those that Quarry generated there earlier.
func (a *app) readExamples(args []string) ([]*tilemap.Map, error) {
	files, err := a.listMaps(args)
	if err != nil {
		return nil, err
	}
	examples, notes := api.ChooseExamples(args, files)
	a.sayAll(notes)
	maps, err := a.readFiles(examples, true)
	for _, m := range maps {
		a.sayWarnings(a.warnings.Add(m))
	}
	a.warnOfUnusedKeys()
	return maps, err
}

func (a *app) readFiles(files []string, toLearn bool) ([]*tilemap.Map, error) {
	o, err := a.mapOptions()
	if err != nil {
		return nil, err
	}
	o.CoarseGrid = toLearn
	maps := make([]*tilemap.Map, len(files))
	for i, file := range files {
		a.remember(file)
		maps[i], err = o.ReadContext(a.ctx, file)
		if err != nil {
			return nil, err
		}
	}
	return maps, nil
}

// warnOfTiles prints the notes and warnings of a map that have not been printed for another.
func (a *app) warnOfTiles(file string, m *tilemap.Map) {
	for _, assumed := range m.Origin().Assumed {
		if !slices.Contains(a.notes, assumed) {
			a.notes = append(a.notes, assumed)
			a.say("note: %s: %s", file, assumed)
		}
	}
	a.sayWarnings(a.warnings.Add(m))
}

// warnOfUnusedKeys names the keys of the legend that matched nothing in any map that was warned of.
func (a *app) warnOfUnusedKeys() { a.sayWarnings(a.warnings.UnusedKeys()) }

func (a *app) sayWarnings(warnings []tilemap.Warning) {
	for _, w := range warnings {
		a.say("warning: %v", w)
	}
}

func regularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
