package project

import (
	"go/build"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/quarry-maps/quarry/"

// arrows lists what each package may import of ours, by last name. "*" is anything.
var arrows = map[string]string{
	"tilemap":  "textio stack",
	"mapfile":  "tilemap textio format text movingai tiled ldtk numbers pixels valid",
	"generate": "tilemap markov synth constraint canvas stack detail valid",
	"playable": "tilemap physics terrain chase game retrograde valid",

	"internal/batch": "", "internal/rng": "", "internal/fixed": "", "internal/textio": "", "internal/project": "", "examples": "",

	"internal/stack": "", "internal/detail": "", "internal/headroom": "", "internal/testkit/yardstick": "tilemap measure", "internal/art": "tilemap stack", "internal/scenery": "tilemap art format tiled ldtk detail",
	"internal/format": "tilemap textio stack", "internal/format/pixels": "tilemap format stack", "internal/format/numbers": "tilemap format stack textio",
	"internal/format/tiled": "tilemap format stack textio art detail", "internal/format/ldtk": "tilemap format stack textio art rng detail",

	"internal/format/text": "tilemap format textio",
	"internal/canvas":      "tilemap",
	"internal/markov":      "tilemap canvas fixed rng textio detail",
	"internal/constraint":  "tilemap canvas",
	"internal/synth":       "tilemap canvas constraint fixed markov measure rng",
	"internal/physics":     "tilemap",
	"internal/valid":       "tilemap",
	"internal/terrain":     "tilemap",
	"internal/measure":     "tilemap terrain",
	"internal/render":      "tilemap art",
	"internal/builtin":     "tilemap mapfile examples",

	"internal/format/movingai": "tilemap format textio text",
	"internal/game":            "tilemap terrain",
	"internal/retrograde":      "tilemap game",
	"internal/format/graph":    "tilemap textio",
	"internal/search":          "tilemap game",
	"internal/lg":              "tilemap game search",
	"internal/player":          "tilemap game retrograde search lg rng",
	"internal/film":            "tilemap chase playable render scenery rulebook",
	"internal/rulebook":        "tilemap generate playable",
	"internal/report":          "tilemap measure render rulebook experiment",
	"chase":                    "tilemap game retrograde search lg player graph rng textio valid",
	"internal/experiment":      "tilemap chase rng render",
	"internal/petri":           "tilemap rng textio",
	"internal/mapnet":          "tilemap canvas markov petri textio",
	"internal/netplot":         "mapnet petri render",
	"internal/textbook":        "game",

	"examples/game": "tilemap mapfile generate playable chase", "internal/release": "",

	"internal/web/build": "source", "internal/web/source": "", "internal/web/body": "physics",
	"internal/web": "*", "internal/cli": "*", "internal/testkit": "*", "bench": "*", "cmd/quarry": "cli",
}

// engines never touch files, flags, the terminal, the clock or global randomness.
var engines = []string{"generate", "playable", "markov", "constraint", "synth", "physics", "terrain", "game", "retrograde", "search", "player", "lg", "petri", "mapnet"}

func TestImportsFollowTheArrows(t *testing.T) {
	root := filepath.Join("..", "..")
	err := filepath.WalkDir(root, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if name := entry.Name(); dir != root && (name == "node_modules" || name == "testdata" || name[0] == '.') {
			return filepath.SkipDir
		}
		if pkg, err := build.ImportDir(dir, 0); err == nil {
			name, _ := filepath.Rel(root, dir)
			checkImports(t, filepath.ToSlash(name), pkg.Imports)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func checkImports(t *testing.T, name string, imports []string) {
	allowed, listed := arrows[name]
	if !listed {
		t.Errorf("%s has no entry in arrows", name)
	}
	for _, imported := range imports {
		if strings.HasPrefix(imported, module) && allowed != "*" && !slices.Contains(strings.Fields(allowed), path.Base(imported)) {
			t.Errorf("%s may not import %s", name, imported)
		}
		if slices.Contains(engines, strings.TrimPrefix(name, "internal/")) && slices.Contains([]string{"os", "flag", "time", "log", "math/rand", "math/rand/v2"}, imported) {
			t.Errorf("%s is an engine, and may not import %s", name, imported)
		}
	}
}
