package web

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/rulebook"
)

// The files that a command may name, and that the page can export.
const ownModel, paperModel, ownLegend = "workshop.model", "paper.model", "workshop-legend.json"

// rerolledMap names the map that a reroll began with.
const rerolledMap = "reroll-map"

var plainWord = regexp.MustCompile(`^[\w./,:=+-]+$`)

// command returns words as a shell is to be given them.
func command(words ...string) string {
	quoted := []string{"quarry"}
	for _, word := range words {
		if !plainWord.MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		quoted = append(quoted, word)
	}
	return strings.Join(quoted, " ")
}

// asArguments returns paths as a command must be given them: one that begins with a dash would be read as a flag.
func asArguments(paths ...string) []string {
	arguments := slices.Clone(paths)
	for i, path := range paths {
		if strings.HasPrefix(path, "-") {
			arguments[i] = "./" + path
		}
	}
	return arguments
}

// onDisk reports whether the user's own files hold the examples as the project has them.
func (b *bench) onDisk() bool { return b.paths != nil && b.Examples == nil }

// readingFlags returns the flags with which a command reads maps as the project does.
func (b *bench) readingFlags() (words []string) {
	switch {
	case len(b.Legend) > 0 || b.legend != nil && b.legendFile == "":
		words = append(words, "--legend", ownLegend)
	case b.legendFile != "":
		words = append(words, "--legend", b.legendFile)
	}
	if b.reader.Grid != "" {
		words = append(words, "--grid", string(b.reader.Grid))
	}
	for _, layer := range b.reader.SolidLayers {
		words = append(words, "--solid-layer", layer)
	}
	return words
}

// source returns the words that name the examples, or the model that the page can export, and then some files.
// A folder is named only if all its maps are examples.
func (b *bench) source(files ...string) []string {
	if !b.onDisk() {
		return append([]string{ownModel}, asArguments(files...)...)
	}
	paths := b.paths
	if len(b.chosen) < len(b.files) || slices.ContainsFunc(b.chosen, func(f exampleFile) bool { return f.output }) {
		paths = nil
		for _, f := range b.chosen {
			paths = append(paths, f.path)
		}
	}
	return slices.Concat(asArguments(paths...), asArguments(files...), b.readingFlags())
}

// fileOf returns the name under which the page exports a map. It is never one that an example would have.
func (b *bench) fileOf(name string) string {
	extension := "." + b.spec.Origin.Format
	stem := strings.NewReplacer(extension, "", ".json", "", "#", "-", ", ", "-", " ", "-").Replace(cmp.Or(name, "map"))
	if strings.Contains(name, extension) || strings.Contains(name, ".json") || !looksWritten(stem+extension) {
		stem += "-copy"
	}
	return stem + extension
}

// onMap returns the words that name a map that the page can export, and its legend.
func (b *bench) onMap(name string) []string {
	return append(asArguments(b.fileOf(name)), b.readingFlags()...)
}

// onMapOrFile is like [bench.onMap], but names the user's own file if that holds the map as it is.
func (b *bench) onMapOrFile(g grid) []string {
	if b.paths == nil || !b.isAsInFile(g) {
		return b.onMap(g.Name)
	}
	i := slices.IndexFunc(b.chosen, func(f exampleFile) bool { return f.name == g.Name })
	return append(asArguments(b.chosen[i].path), b.readingFlags()...)
}

func ruleFlags(book *rulebook.Book) (words []string) {
	for _, name := range book.Names() {
		words = append(words, "--rule", name)
	}
	if book.Platformer != nil && book.Platformer.Goal != "" {
		words = append(words, "--goal", string(book.Platformer.Goal))
	}
	return words
}

func weightFlags(weights map[string]float64) (words []string) {
	for _, name := range slices.Sorted(maps.Keys(weights)) {
		words = append(words, "--weight", fmt.Sprint(name, "=", weights[name]))
	}
	return words
}

func requestFlags(r api.GenerateRequest, book *rulebook.Book) []string {
	words := slices.Concat([]string{"--seed", fmt.Sprint(r.Seed)}, ruleFlags(book), weightFlags(r.Weights))
	if r.WholeStacks {
		words = append(words, "--whole-stacks")
	}
	return words
}

// generateCommand returns the command that makes a batch as far as one of its maps.
func (b *bench) generateCommand(r api.GenerateRequest, book *rulebook.Book, o order) string {
	size := []string{"--size", fmt.Sprintf("%dx%d", r.Width, r.Height)}
	output := []string{"--count", fmt.Sprint(o.Index + 1), "--out", "maps"}
	if o.Failed >= 3 {
		output = append(output, "--resume") // without it, the command gives up if its first three maps fail
	}
	return command(slices.Concat([]string{"generate"}, b.source(), size, requestFlags(r, book), output)...)
}

// rerollCommand names the cells by the rectangle round them, and the rectangles in that which are kept.
func (b *bench) rerollCommand(r api.RedrawRequest, book *rulebook.Book) string {
	const free, kept = 0, 1
	text := func(r canvas.Rect) string { return fmt.Sprintf("%d,%d..%d,%d", r.X0, r.Y0, r.X1-1, r.Y1-1) }
	box := canvas.Around(r.Cells...)
	words := slices.Concat([]string{"reroll"}, b.source(), []string{"--map", b.fileOf(rerolledMap), "--cells", text(box)})
	left := canvas.New(r.Map.Width(), r.Map.Height(), free)
	left.Fill(box, kept)
	for _, c := range r.Cells {
		left.Set(c.X, c.Y, free)
	}
	for x, y := range box.Cells() {
		if left.At(x, y) == kept {
			part := anatomy.RectangleAt(left, x, y)
			left.Fill(part, free)
			words = append(words, "--keep", text(part))
		}
	}
	output := []string{"--out", "maps/map-0001." + b.spec.Origin.Format}
	return command(slices.Concat(words, requestFlags(r.GenerateRequest, book), output)...)
}
