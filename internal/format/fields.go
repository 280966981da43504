package format

import (
	"regexp"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/tilemap"
)

// Games have no standard for these fields, so they are known by their names and values.
// The names are matched in lower case, with only their letters.
var (
	ownName = regexp.MustCompile(`^(map|level|room|area|display)?(name|title|slug)$|^(map|level|room)id$`)

	mapField = regexp.MustCompile(`^(dest|destination|target|to|next|prev|previous|goto|warp|exit|link|linked|load)?` +
		`(map|level|room|scene|stage)(name|id|file|path)?$|^(dest|destination)[xy]?$|^(to|north|south|east|west)$`)
	mapWord     = regexp.MustCompile(`(map|level|room|scene|stage)(name|id|file|path)?$`)
	scriptField = regexp.MustCompile(`script|cutscene|dialog`)
	fileValue   = regexp.MustCompile(`(?i)\w\.(tmx|tmj|ldtk|ldtkl|world|tscn|json|lua|js|ts|py|gd|cs|rb|ink|yarn)\b`)

	// A command is a word in lower case and then arguments, as in "create_npc guard,22,9" or "open(gate)".
	// It differs from a sentence by an identifier with an underscore, a list without spaces, or the brackets of a call.
	command = regexp.MustCompile(`^[a-z]\w*(_\w+ +\S| (.* )?\w+[_,]\w|(\.\w+)*\(.*\);?$)`)

	notLetters  = regexp.MustCompile(`[^a-z]+`)
	noName      = regexp.MustCompile(`(?i)^(|true|false)$`)
	plainNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)
)

// oftenAmounts are names that hold a monster's strength or a distance as often as a map's number.
var oftenAmounts = []string{"level", "stage", "to"}

func letters(name string) string {
	return notLetters.ReplaceAllString(strings.ToLower(name), "")
}

// IsOwnName reports whether a map's property of some name holds the map's own name, title or slug.
func IsOwnName(property string) bool {
	return ownName.MatchString(letters(property))
}

// NamesMapOrScript reports whether a property seems to name another map or a script.
func NamesMapOrScript(p tilemap.Property) bool {
	name := letters(strings.ReplaceAll(strings.ToLower(p.Name), "description", ""))
	switch {
	case p.Type == ReferenceType || p.Type == LevelType || noName.MatchString(p.Value):
		return false
	case plainNumber.MatchString(p.Value):
		return mapField.MatchString(name) && !slices.Contains(oftenAmounts, name)
	}
	return mapField.MatchString(name) || scriptField.MatchString(name) || fileValue.MatchString(p.Value)
}

// IsCommand reports whether a property seems to hold a line of a script.
func IsCommand(p tilemap.Property) bool { return command.MatchString(p.Value) }

// ListName returns a property's name without the number or index at its end. Properties that share it,
// such as "act1" and "act2", are the items of one list.
func ListName(property string) string {
	name, _, _ := strings.Cut(property, "[")
	return strings.TrimRight(name, "0123456789")
}

// NamesMap reports whether a property seems to hold the name of another map, and nothing else.
func NamesMap(p tilemap.Property) bool {
	isName := NamesMapOrScript(p) && !plainNumber.MatchString(p.Value) && !strings.ContainsAny(p.Value, " ,")
	name := letters(p.Name)
	return isName && mapField.MatchString(name) && (mapWord.MatchString(name) || fileValue.MatchString(p.Value))
}
