// Package selector matches the keys of a legend with objects and tiles.
//
// A selector is written LAYER/CLASS#NAME[PROPERTY=VALUE], and any part may be left out. Letter case
// does not matter. In each part, * stands for any text, and {word} for any text without a comma,
// which the entry's tags can then quote as {word}.
package selector

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/tags"
)

// A Thing is an object or a tile, as selectors see it.
type Thing struct {
	ID, Layer, Class, Name string
	Properties             []Property
}

// A Property is a named value. The members of a list are named "list[0]", "list[1]" and so on.
type Property struct{ Name, Value, Type string }

// NewThing makes a thing from another package's properties.
func NewThing[P ~struct{ Name, Value, Type string }](id, layer, class, name string, properties []P) Thing {
	t := Thing{ID: id, Layer: layer, Class: class, Name: name, Properties: make([]Property, len(properties))}
	for i, p := range properties {
		t.Properties[i] = Property(p)
	}
	return t
}

// BaseName returns the name of a property, or of the list that it is a member of.
func (p Property) BaseName() string {
	if i := strings.LastIndexByte(p.Name, '['); i > 0 && strings.HasSuffix(p.Name, "]") {
		return p.Name[:i]
	}
	return p.Name
}

// IsSet reports whether a property has a value other than nothing or no.
func (p Property) IsSet() bool {
	return !slices.Contains([]string{"", "false", "0", "no"}, strings.ToLower(strings.TrimSpace(p.Value)))
}

// A Selector is a parsed key. Its nil patterns match anything.
type Selector struct {
	layer, class, name *pattern
	conditions         []condition
}

// A condition is one part in square brackets.
type condition struct {
	property *pattern
	value    *pattern
	hasValue bool // if not, the property only has to be set
	negated  bool
}

// Parse reads a key.
func Parse(key string) (*Selector, error) {
	head, tail, hasConditions := strings.Cut(strings.TrimSpace(key), "[")
	if strings.Contains(head, "]") {
		return nil, errors.New("it has a ] with no [ before it")
	}
	s := &Selector{}
	if layer, rest, found := strings.Cut(head, "/"); found {
		s.layer = optionalPattern(layer)
		head = rest
	}
	class, name, _ := strings.Cut(head, "#")
	s.class = optionalPattern(class)
	s.name = optionalPattern(name)
	if !hasConditions {
		return s, nil
	}
	tail, closed := strings.CutSuffix(tail, "]")
	if !closed {
		return nil, errors.New("it has a [ and does not end in ]")
	}
	for text := range strings.SplitSeq(strings.ReplaceAll(tail, "] [", "]["), "][") {
		c, err := parseCondition(text)
		if err != nil {
			return nil, err
		}
		s.conditions = append(s.conditions, c)
	}
	return s, nil
}

func parseCondition(text string) (condition, error) {
	name, value, hasValue := strings.Cut(text, "=")
	name, notBefore := strings.CutPrefix(strings.TrimSpace(name), "!")
	name, notAfter := strings.CutSuffix(name, "!")
	if strings.TrimSpace(name) == "" {
		return condition{}, fmt.Errorf("[%s] names no property", text)
	}
	return condition{property: newPattern(name), value: newPattern(value), hasValue: hasValue, negated: notBefore || notAfter}, nil
}

// Specificity counts what a selector asks for. A part with a wildcard counts for less than one without.
func (s *Selector) Specificity() int {
	return s.layer.weight() + s.class.weight() + s.name.weight() + exactWeight*len(s.conditions)
}

// Bucket returns the class that a selector asks for, in one letter case, or "" if it allows many.
// It then matches only things of that [Thing.Bucket], so a long list need not be searched.
func (s *Selector) Bucket() string {
	if s.class == nil || s.class.wild != nil {
		return ""
	}
	return fold(s.class.literal)
}

// Bucket returns the class by which selectors know a thing, in one letter case.
func (t Thing) Bucket() string { return fold(clean(cmp.Or(t.Class, t.Name))) }

func fold(text string) string { return strings.ToLower(strings.ToUpper(text)) }

// A Match is a thing that a selector has matched, with the parts of it that the selector named.
type Match struct {
	thing Thing
	parts map[string]string
}

// Match returns nil if the selector does not match a thing. One that has no class goes by its name.
func (s *Selector) Match(t Thing) *Match {
	m := Match{thing: t}
	if !s.class.match(cmp.Or(t.Class, t.Name), &m) || !s.name.match(t.Name, &m) || !s.layer.match(t.Layer, &m) {
		return nil
	}
	for _, c := range s.conditions {
		if c.holds(&m) == c.negated {
			return nil
		}
	}
	return &Match{t, m.parts}
}

// holds reports whether any property meets a condition, leaving its negation aside.
func (c condition) holds(m *Match) bool {
	return slices.ContainsFunc(m.thing.Properties, func(p Property) bool {
		if !c.property.match(p.BaseName(), m) {
			return false
		}
		if c.hasValue {
			return c.value.match(p.Value, m)
		}
		return p.IsSet()
	})
}

// maxTags bounds the tags that one tag becomes when it quotes several lists.
const maxTags = 256

// Expand fills in each {word} of a tag. A list gives one tag for each member, and a property that
// the thing lacks gives none.
func (m *Match) Expand(tag string) []string {
	expanded := []string{""}
	for {
		place := quotation.FindStringIndex(tag)
		if place == nil {
			break
		}
		values := m.values(tag[place[0]+1 : place[1]-1])
		var longer []string
		for _, start := range expanded {
			for _, value := range values[:min(len(values), maxTags-len(longer))] {
				longer = append(longer, start+tag[:place[0]]+value)
			}
		}
		expanded = longer
		tag = tag[place[1]:]
	}
	for i := range expanded {
		expanded[i] += tag
	}
	return expanded
}

// values returns what a word stands for: a matched part, or else a property, or else one of the thing's own fields.
func (m *Match) values(word string) []string {
	word = strings.ToLower(strings.TrimSpace(word))
	if part, found := m.parts[word]; found {
		return []string{part}
	}
	var values []string
	for _, p := range m.thing.Properties {
		if strings.EqualFold(p.BaseName(), word) || strings.EqualFold(p.Name, word) {
			values = append(values, strings.TrimSpace(p.Value))
		}
	}
	if values != nil {
		return values
	}
	own := map[string]string{"id": m.thing.ID, "layer": m.thing.Layer, "class": m.thing.Class, "name": m.thing.Name}
	if own[word] == "" {
		return nil
	}
	return []string{own[word]}
}

// AppendTags expands the tags of a legend's entry, and appends those that the list lacks.
func (m *Match) AppendTags(list, entry []string) []string {
	for _, template := range entry {
		for _, tag := range m.Expand(template) {
			tag = tags.Standard(tag, 2)
			if !slices.Contains(list, tag) {
				list = append(list, tag)
			}
		}
	}
	return list
}
