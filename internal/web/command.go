package web

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// The models that a command may name, and that the page can export.
const ownModel, paperModel = "workshop.model", "paper.model"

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

// source returns the words that name the examples, or the model that the page can export.
func (b *bench) source() []string {
	if b.words == nil || b.edited() {
		return []string{ownModel}
	}
	return b.words
}

// onMap returns the words that name a map that the page can export, and its legend.
func (b *bench) onMap(name string) []string {
	words := []string{cmp.Or(name, "map") + "." + b.spec.Origin.Format}
	if i := slices.IndexFunc(b.words, func(word string) bool { return strings.HasPrefix(word, "--") }); b.words == nil || b.edited() {
		return append(words, "--legend", "legend.json", "--grid", string(b.spec.Grid))
	} else if i >= 0 {
		return append(words, b.words[i:]...)
	}
	return words
}

func (b *bench) generateCommand(o order, index int) string {
	words := slices.Concat([]string{"generate"}, b.source(), []string{"--size", fmt.Sprintf("%dx%d", o.Width, o.Height), "--seed", fmt.Sprint(o.Seed)})
	if o.Rule != "" {
		words = append(words, "--rule", o.Rule)
	}
	for _, name := range slices.Sorted(maps.Keys(o.Weights)) {
		words = append(words, "--weight", fmt.Sprint(name, "=", o.Weights[name]))
	}
	if o.Map != nil {
		words = append(words, "--pin", "pins."+b.spec.Origin.Format, "--wildcard", b.wildcard(), "--budget", fmt.Sprint(rerollBudget))
	}
	return command(append(words, "--count", fmt.Sprint(index+1), "--out", "maps")...)
}
