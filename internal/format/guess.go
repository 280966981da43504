package format

import (
	"strings"
	"unicode"

	"github.com/quarry-maps/quarry/tilemap"
)

// This file holds the words from which Quarry takes a meaning where no legend gives one. Every
// release must keep them as they are. Package inventory has the words that only raise a warning.

// Passable is the tag of a tile that its file says is not solid.
const Passable = "passable"

var (
	roleWords = byWord(map[string]string{
		tilemap.Start:       "start spawn spawnpoint player playerstart playerspawn startpoint entrance",
		tilemap.Goal:        "goal exit finish end endpoint levelend levelexit",
		tilemap.Pursuer:     "pursuer",
		tilemap.Evader:      "evader",
		tilemap.Collectable: "collectable collectible",
	})
	tagWords = byWord(map[string]string{
		tilemap.Solid:     "solid solids collides collide collision collisions collidable wall walls blocked blocking obstacle",
		tilemap.SolidTop:  "solidtop oneway onewayplatform",
		tilemap.Climbable: "climbable ladder ladders",
		tilemap.Hazard:    "hazard deadly spikes",
		tilemap.Moving:    "moving",
		Passable:          "passable walkable",
	})
)

func byWord(wordsOfTag map[string]string) map[string]string {
	table := map[string]string{}
	for tag, words := range wordsOfTag {
		for word := range strings.FieldsSeq(words) {
			table[word] = tag
		}
	}
	return table
}

// onlyLetters returns the letters of a word, in lower case.
func onlyLetters(word string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, word)
}

// Role returns the first role, such as start, that any of some words names, or "".
func Role(words ...string) string {
	for _, word := range words {
		if role := roleWords[onlyLetters(word)]; role != "" {
			return role
		}
	}
	return ""
}

// Tag returns the tag that a word names, or "".
func Tag(word string) string {
	word = onlyLetters(word)
	return tagWords[word] + roleWords[word] // no word is in both
}

// Stated returns the tags that some properties state with a yes or a no, as in solid=true. A member
// of a class, such as physics.solid, counts too, but gives no role.
func Stated(properties []tilemap.Property) (tags []string) {
	for _, p := range properties {
		var says bool
		switch strings.ToLower(strings.TrimSpace(p.Value)) {
		case "true", "1", "yes":
			says = true
		case "false", "0", "no":
		default:
			continue
		}
		tag := Tag(p.Name)
		if i := strings.LastIndexByte(p.Name, '.'); i >= 0 && tag == "" {
			tag = tagWords[onlyLetters(p.Name[i:])]
		}
		switch {
		case tag == "" || p.Type == "object":
		case says:
			tags = append(tags, tag)
		case tag == tilemap.Solid:
			tags = append(tags, Passable)
		case tag == Passable:
			tags = append(tags, tilemap.Solid)
		}
	}
	return tags
}
