package selector

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A pattern is one part of a selector.
type pattern struct {
	literal string
	wild    *regexp.Regexp // nil if the pattern is just its literal
	words   []string       // the names of the expression's groups
}

var (
	quotation = regexp.MustCompile(`\{[^{}]+\}`)
	wildcard  = regexp.MustCompile(`\*|\{[^{}]+\}`)

	escaper = strings.NewReplacer(
		"%", "%25", "/", "%2F", "#", "%23", "[", "%5B", "]", "%5D", "*", "%2A", "{", "%7B", "=", "%3D", "!", "%21")
	unescaper = strings.NewReplacer(
		"%25", "%", "%2F", "/", "%23", "#", "%5B", "[", "%5D", "]", "%2A", "*", "%7B", "{", "%3D", "=", "%21", "!",
		"%3A", ":", "%2B", "+")
)

// Escape returns a name as a selector must write it.
func Escape(name string) string { return escaper.Replace(name) }

// optionalPattern returns nil for a part that asks for nothing.
func optionalPattern(text string) *pattern {
	text = strings.TrimSpace(text)
	if text == "" || text == "*" {
		return nil
	}
	return newPattern(text)
}

func newPattern(text string) *pattern {
	text = clean(strings.ToValidUTF8(text, "\ufffd"))
	places := wildcard.FindAllStringIndex(text, -1)
	if places == nil {
		return &pattern{literal: unescaper.Replace(text)}
	}
	p := &pattern{}
	var source strings.Builder
	done := 0
	for _, place := range places {
		source.WriteString(regexp.QuoteMeta(unescaper.Replace(text[done:place[0]])))
		if text[place[0]] == '*' {
			source.WriteString(".*?")
		} else {
			source.WriteString("([^,]+)")
			p.words = append(p.words, strings.ToLower(strings.TrimSpace(text[place[0]+1:place[1]-1])))
		}
		done = place[1]
	}
	source.WriteString(regexp.QuoteMeta(unescaper.Replace(text[done:])))
	p.wild, _ = regexp.Compile("(?is)^" + source.String() + "$") // one too large to compile matches only the empty text
	return p
}

func clean(text string) string { return norm.NFC.String(strings.TrimSpace(text)) }

// match reports whether a text fits the pattern, and adds the parts that it names to m.
func (p *pattern) match(text string, m *Match) bool {
	if p == nil {
		return true
	}
	if p.wild == nil {
		return strings.EqualFold(p.literal, clean(text))
	}
	groups := p.wild.FindStringSubmatch(clean(text))
	if groups == nil {
		return false
	}
	for i, word := range p.words {
		if m.parts == nil {
			m.parts = map[string]string{}
		}
		m.parts[word] = strings.TrimSpace(groups[i+1])
	}
	return true
}

const exactWeight = 2

func (p *pattern) weight() int {
	switch {
	case p == nil:
		return 0
	case p.wild != nil:
		return 1
	}
	return exactWeight
}
