package tags

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/quarry-maps/quarry/internal/textio"
)

// ordinaryWords are one letter from a tag that rules read, but are likelier to be meant.
var ordinaryWords = []string{
	"star", "coal", "goat", "rock", "block", "dock", "clock", "sock", "look", "luck", "shade", "share", "edit", "string",
	"warm", "wasp", "harp", "tarp", "center", "leaves", "weave", "sprint", "keg",
	"waiter", "wafer", "rose", "robe", "pope", "grand", "giant",
}

// A Slip is a tag that no rule reads, but which was probably meant for one.
type Slip struct {
	Key, Tag, Advice string

	Others []string // more tags that the same change mends
}

// String says what is wrong, without the advice.
func (s Slip) String() string {
	text := fmt.Sprintf("no rule reads the tag %q of %q", s.Tag, s.Key)
	for _, tag := range s.Others {
		text += fmt.Sprintf(", nor %q", tag)
	}
	return text
}

const adviseVersion2 = `to have it read, write "version": 2`

// Slips returns the first use of each such tag in a legend's entries. The tags that only need a
// later version make one slip.
func Slips(version int, sections ...map[string][]string) []Slip {
	var slips []Slip
	seen := map[string]bool{}
	for _, entries := range sections {
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			for _, tag := range entries[key] {
				if seen[tag] || IsRead(tag, version) {
					continue
				}
				if advice := adviceFor(tag, entries[key], version); advice != "" {
					seen[tag] = true
					slips = addSlip(slips, Slip{Key: key, Tag: tag, Advice: advice})
				}
			}
		}
	}
	return slips
}

func addSlip(slips []Slip, s Slip) []Slip {
	first := slices.IndexFunc(slips, func(other Slip) bool { return other.Advice == adviseVersion2 })
	if s.Advice != adviseVersion2 || first < 0 {
		return append(slips, s)
	}
	slips[first].Others = append(slips[first].Others, s.Tag)
	return slips
}

// adviceFor says how to mend one of the tags in a list, or returns "" if it looks as if it is the user's own.
func adviceFor(tag string, list []string, version int) string {
	if version < 2 && AsksForVersion2(tag) {
		return adviseVersion2
	}
	known := Version1
	if version >= 2 {
		known = slices.Concat(Version1, Version2)
	}
	lacks := func(right string) bool { return !slices.Contains(list, right) }
	name := plain(Name(tag))
	letters := strings.Join(strings.FieldsFunc(name, isNotLetter), "")
	for _, right := range known {
		if lacks(right) && !slices.Contains(ordinaryWords, name) && (letters == right || textio.Misspelt(name, right)) {
			return fmt.Sprintf("did you mean %q?", right)
		}
	}
	words := strings.FieldsFunc(plain(tag), isNotLetter)
	for _, right := range known {
		if lacks(right) && slices.Contains(words, right) && !slices.Contains(descriptive, right) {
			return fmt.Sprintf(`give each tag its own quotes, as in [%q, "other"], and put a colon before a value`, right)
		}
	}
	right := synonym(name)
	if name != plain(tag) && (name == "door" || name == "gate") { // a value names its key
		right = "lock"
	}
	if slices.Contains(known, right) && !slices.ContainsFunc(list, func(other string) bool { return IsRead(other, version) }) {
		return fmt.Sprintf("did you mean %q?", right)
	}
	return ""
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }

// synonym returns the tag for a word that people use for a wall, a hazard or a lock, or "".
func synonym(word string) string {
	switch word {
	case "wall", "walls", "collision", "collides", "collide", "blocked", "blocking", "obstacle", "impassable":
		return "solid"
	case "lethal", "kill", "kills", "death", "hazardous", "damaging", "damage", "hurts", "lava", "acid", "spike", "spikes":
		return "hazard"
	case "locked":
		return "lock"
	}
	return ""
}
