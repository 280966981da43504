// Package tags lists the tags that rules read, and spells them in the standard way.
//
// A tag may carry a value after a colon, as in "key:red". What comes before the colon is its name.
package tags

import (
	"slices"
	"strings"
)

// Version1 lists the tags that rules read in any legend.
var Version1 = []string{
	"solid", "solidtop", "climbable", "hazard", "moving", "start", "goal", "collectable", "pursuer", "evader",
}

// Version2 lists the names of the tags that rules read only in a legend of version 2. In an older
// legend these words are the user's own.
var Version2 = []string{
	"exit", "deadly", "key", "lock",
	"enter", "leave", "oneway", "teleport", "arrival",
	"shape", "slope", "spring", "water", "nodrop", "grant", "diggable", "rope",
}

// descriptive lists the words of Version2 that older legends commonly use just to describe a tile.
var descriptive = []string{"water", "diggable", "rope", "spring", "slope"}

// AsksForVersion2 reports whether a tag was most likely written for a legend of version 2.
func AsksForVersion2(tag string) bool { return IsNew(tag) && !slices.Contains(descriptive, plain(tag)) }

// Name returns a tag without its value.
func Name(tag string) string {
	name, _, _ := strings.Cut(tag, ":")
	return name
}

// IsNew reports whether a tag, in any spelling, is one that needs a legend of version 2.
func IsNew(tag string) bool { return slices.Contains(Version2, plain(Name(tag))) }

// IsRead reports whether rules read a tag, which is in its standard spelling, in a legend of some version.
func IsRead(tag string, version int) bool {
	return slices.Contains(Version1, tag) || version >= 2 && slices.Contains(Version2, Name(tag))
}

func plain(word string) string {
	return strings.Replace(strings.ToLower(strings.TrimSpace(word)), "collectible", "collectable", 1)
}

// Standard respells a tag that rules read in a legend of some version, and leaves any other alone.
func Standard(tag string, version int) string {
	if slices.Contains(Version1, plain(tag)) {
		return plain(tag)
	}
	if version < 2 || !IsNew(tag) {
		return tag
	}
	name, value, hasValue := strings.Cut(tag, ":")
	name = plain(name)
	if !hasValue {
		return name
	}
	if name == "key" || name == "lock" {
		value = strings.ToLower(value)
	}
	return name + ":" + strings.TrimSpace(value)
}
