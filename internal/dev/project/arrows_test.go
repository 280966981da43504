package project

import (
	"go/build"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

const module = "github.com/quarry-maps/quarry/"

// leaves are the packages that any other may import.
const leaves = "tilemap advice detail fixed headroom inventory marks rng selector stack tags textio valid words"

// arrows lists what each part of the tree may import of ours, besides itself and the leaves.
// A name covers the packages below it, and the longest name that fits a package applies.
// Names leave out "internal/", and "*" allows anything.
var arrows = map[string]string{
	"mapfile":  "format",
	"generate": "gen",
	"playable": "rules chase pursuit",
	"chase":    "pursuit format/graph",
	"rulebook": "generate playable chase gen/markov rules/terrain rules/platformer levels",

	"format":  "draw/art",
	"gen":     "study/measure",
	"rules":   "",
	"pursuit": "rules/terrain",
	"petri":   "gen/canvas gen/markov",
	"batch":   "",
	"judge":   "",

	"levels": "generate playable format rules/terrain",

	"rules/chasing": "chase pursuit rules/verdict",

	"draw/art":     "",
	"draw/render":  "draw/art",
	"draw/meaning": "draw/render",
	"draw/scenery": "draw/art format",
	"draw/netplot": "draw/render petri",
	"draw/film":    "draw chase playable rulebook",

	"study/measure":    "rules/terrain",
	"study/experiment": "chase draw/render",
	"study/report":     "study draw/render rulebook",

	"examples": "mapfile generate playable chase rulebook",

	"api": "judge mapfile generate playable chase rulebook examples batch draw format gen/markov petri study",
	"cli": "*",
	"web": "*",
	"dev": "*",

	"web/body":   "rules",
	"bench":      "*",
	"cmd/quarry": "cli",
	"bindings":   "api/protocol",
}

// engines never touch files, flags, the terminal, the clock or global randomness.
var (
	engines         = "generate playable rulebook gen rules pursuit petri"
	barredInEngines = []string{"os", "flag", "time", "log", "math/rand", "math/rand/v2"}
)

func TestImportsFollowTheArrows(t *testing.T) {
	root := testkit.Root()
	err := filepath.WalkDir(root, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		name := entry.Name()
		if dir != root && (name == "node_modules" || name == "testdata" || name[0] == '.') {
			return filepath.SkipDir
		}
		if pkg, err := build.ImportDir(dir, 0); err == nil {
			relative, _ := filepath.Rel(root, dir)
			checkImports(t, shortName(filepath.ToSlash(relative)), pkg.Imports)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func shortName(name string) string {
	return strings.TrimPrefix(strings.TrimPrefix(name, module), "internal/")
}

// covers reports whether a package is one of some parts of the tree, or lies below one.
func covers(parts, name string) bool {
	return slices.ContainsFunc(strings.Fields(parts), func(part string) bool {
		return part == "*" || strings.HasPrefix(name+"/", part+"/")
	})
}

// allowedImports returns the parts of the tree that a package may import.
func allowedImports(name string) (parts string, listed bool) {
	for part := name; part != "."; part = path.Dir(part) {
		if others, found := arrows[part]; found {
			return part + " " + others + " " + leaves, true
		}
	}
	return leaves, covers(leaves, name)
}

func checkImports(t *testing.T, name string, imports []string) {
	allowed, listed := allowedImports(name)
	if !listed {
		t.Errorf("%s has no entry in arrows", name)
	}
	for _, imported := range imports {
		if strings.HasPrefix(imported, module) && !covers(allowed, shortName(imported)) {
			t.Errorf("%s may not import %s", name, imported)
		}
		if covers(engines, name) && slices.Contains(barredInEngines, imported) {
			t.Errorf("%s is an engine, and may not import %s", name, imported)
		}
		if imported == "C" && name != "bindings/c" {
			t.Errorf("%s may not use cgo", name)
		}
	}
}
