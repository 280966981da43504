package web

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/rulebook"
)

// The files that a command may name, and that the page can export.
const ownModel, paperModel, ownLegend = "workshop.model", "paper.model", "workshop-legend.json"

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

// onDisk reports whether the user's own files say all that the project does.
func (b *bench) onDisk() bool { return b.paths != nil && !b.edited() }

// source returns the words that name the examples, or the model that the page can export,
// and then some files.
func (b *bench) source(files ...string) []string {
	if b.onDisk() {
		return slices.Concat(asArguments(b.paths...), asArguments(files...), b.flags)
	}
	return append([]string{ownModel}, asArguments(files...)...)
}

// fileOf returns the name under which the page exports a map.
func (b *bench) fileOf(name string) string {
	extension := "." + b.spec.Origin.Format
	if stem, isExample := strings.CutSuffix(name, extension); isExample {
		name = stem + "-copy" // so that it does not take the place of the user's file
	}
	return cmp.Or(name, "map") + extension
}

// onMap returns the words that name a map that the page can export, and its legend.
func (b *bench) onMap(name string) []string {
	if b.onDisk() {
		return append(asArguments(b.fileOf(name)), b.flags...)
	}
	return append(asArguments(b.fileOf(name)), "--legend", ownLegend, "--grid", string(b.spec.Grid))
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

// generateCommand returns the command that makes a map, or nothing if its pins cannot be written.
func (b *bench) generateCommand(o order, book *rulebook.Book, index int) string {
	if o.Map != nil && b.keepsEmpty(o) {
		return ""
	}
	words := append([]string{"generate"}, b.source()...)
	words = append(words, "--size", fmt.Sprintf("%dx%d", o.Width, o.Height), "--seed", fmt.Sprint(o.Seed))
	words = append(words, ruleFlags(book)...)
	for _, name := range slices.Sorted(maps.Keys(o.Weights)) {
		words = append(words, "--weight", fmt.Sprint(name, "=", o.Weights[name]))
	}
	if o.Map != nil {
		words = append(words, "--pin", "pins."+b.spec.Origin.Format, "--wildcard", b.wildcard(), "--budget", fmt.Sprint(rerollBudget))
	}
	return command(append(words, "--count", fmt.Sprint(index+1), "--out", "maps")...)
}
