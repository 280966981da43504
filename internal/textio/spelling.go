package textio

import "strings"

// Misspelt reports whether word is one slip from right, case aside: a letter
// added, dropped or changed, or two swapped.
func Misspelt(word, right string) bool {
	a, b := []rune(strings.ToLower(word)), []rune(strings.ToLower(right))
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) == 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
