// Package advice lets one message suit the command, the protocol and the workshop's page.
//
// Errors, warnings and notes are plain text, written for the command. Such a text names a setting by its flag,
// as in "raise --key-budget". Any other advice that not every face can follow is one of this package's constants.
// [Face.Say] then puts the text in another face's own terms, and leaves out what that face cannot do.
package advice

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Face is a way to use Quarry other than the command.
type Face int

// The faces.
const (
	Protocol Face = iota // and so every binding
	Page
)

// lacks is put before advice that a face cannot follow, until that is taken out.
const lacks = "\x00"

var (
	flag = regexp.MustCompile(`^--[a-z]+(-[a-z]+)*$`)

	// terms matches each phrase, each word that may be a flag, and the user's own text in quotes, which is to stay as it is.
	terms = sync.OnceValue(func() *regexp.Regexp {
		var patterns []string
		for _, phrase := range slices.Sorted(maps.Keys(phrases)) {
			patterns = append(patterns, regexp.QuoteMeta(phrase))
		}
		all := regexp.MustCompile(strings.Join(patterns, "|") + `|\B--[\w./\\-]+|"(\\.|[^"\\])*"`)
		all.Longest()
		return all
	})
)

// Say returns a message in a face's own terms. Each line of a message is a cause and then, after semicolons, ways to mend it.
func (f Face) Say(message string) string {
	lines := strings.Split(terms().ReplaceAllStringFunc(message, f.term), "\n")
	for i, line := range lines {
		clauses := strings.Split(line, "; ")
		for j := 1; j < len(clauses); j++ {
			clauses[j] = possible(clauses[j])
		}
		lines[i] = strings.ReplaceAll(strings.Join(clauses, "; "), lacks, "")
	}
	return strings.Join(lines, "\n")
}

// term returns a face's words for a phrase or a flag. Unless they are listed, the protocol has
// a field for a flag, and the page has no control for it.
func (f Face) term(text string) string {
	listed := phrases[text][f]
	name := strings.TrimPrefix(text, "--")
	switch {
	case listed == lacks:
		return lacks + text
	case listed != "" || !flag.MatchString(text):
		return cmp.Or(listed, text)
	case f == Protocol:
		return `"` + strings.ReplaceAll(name, "-", "_") + `"`
	}
	return lacks + strings.ReplaceAll(name, "-", " ")
}

// possible keeps those of a mend's alternatives that can be followed. If there are none, it says where to go.
func possible(mend string) string {
	isLacking := func(text string) bool { return strings.Contains(text, lacks) }
	if !isLacking(mend) {
		return mend
	}
	kept := slices.DeleteFunc(alternatives(mend), isLacking)
	last := len(kept) - 1
	switch last {
	case -1:
		return "only the command line can mend that"
	case 0:
		return kept[0]
	}
	return strings.Join(kept[:last], ", ") + ", or " + kept[last]
}

// alternatives splits "a, b, or c" and "a or b".
func alternatives(mend string) []string {
	if !strings.Contains(mend, ", or ") {
		return strings.Split(mend, " or ")
	}
	return strings.Split(strings.ReplaceAll(mend, ", or ", ", "), ", ")
}
