// Package words puts counts and lists into messages.
package words

import (
	"fmt"
	"strings"
)

// Count returns a number with its noun, as in "1 cell" and "3 cells".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Some joins the first few items, and says how many more there are.
func Some[T any](items []T, most int, separator string) string {
	var texts []string
	for _, item := range items[:min(len(items), most)] {
		texts = append(texts, fmt.Sprint(item))
	}
	joined := strings.Join(texts, separator)
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", joined, len(items)-most)
	}
	return joined
}
