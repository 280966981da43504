package inventory

import (
	"regexp"
	"strings"

	"github.com/quarry-maps/quarry/tilemap"
)

// These words never change a verdict. They only raise warnings, and fill a starter legend.

// The one-way tags, which take the sides of a cell as their value.
const enter, leave = "enter", "leave"

// vocabulary lists the words that suggest each tag. If a name has words of several, the first tag counts.
var vocabulary = []struct{ tag, words string }{
	{"", "shadow decor decoration decorative deco background backdrop bg texture sound"},
	{tilemap.Deadly, "hazard hazardous deadly spike lava kill killing killer killzone lethal death " +
		"damage hurt harmful trap acid pit poison"},
	{enter, "enterfrom"},
	{leave, "exitfrom leavefrom"},
	{tilemap.SolidTop, "oneway solidtop jumpthrough semisolid"},
	{tilemap.Lock, "lock locked"},
	{tilemap.Solid, "wall collision collide collider collidable solid block blocked blocker blocking obstacle barrier " +
		"impassable unwalkable fence boulder"},
	{tilemap.Climbable, "ladder climbable climb vine"},
	{tilemap.Exit, "warp teleport teleporter portal exit transition"},
	{tilemap.Key, "key"},
	{tilemap.Collectable, "coin gem pickup collectable collectible treasure"},
	{tilemap.Moving, "enemy monster mob"},
}

var word = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+`)

// suggestedTag returns the tag that a name such as "killing_floor" or "SecretWall" suggests, or "".
func suggestedTag(name string) string {
	best := len(vocabulary)
	previous := ""
	for _, w := range word.FindAllString(name, -1) {
		w = strings.ToLower(w)
		if w == "no" || w == "not" || w == "non" {
			return ""
		}
		for _, form := range []string{w, strings.TrimSuffix(w, "s"), previous + w} {
			if rank, known := ranks[form]; known {
				best = min(best, rank)
			}
		}
		previous = w
	}
	if best == len(vocabulary) {
		return ""
	}
	return vocabulary[best].tag
}

// ranks gives each word's place in the vocabulary.
var ranks = func() map[string]int {
	places := map[string]int{}
	for i, entry := range vocabulary {
		for w := range strings.FieldsSeq(entry.words) {
			places[w] = i
		}
	}
	return places
}()

// obstacles describes the tags that stop or kill a player. To miss one of these is to say yes wrongly.
var obstacles = map[string]string{
	tilemap.Solid:    "a wall",
	tilemap.Deadly:   "a hazard",
	tilemap.Lock:     "a lock",
	tilemap.SolidTop: "a one-way platform",
	enter:            "a wall on some sides",
	leave:            "a wall on some sides",
}
