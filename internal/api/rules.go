package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Rule names a rule and gives its settings, as in {"rule": "walk", "length": "40..50"}. The
// settings have the names of the command's flags.
type Rule struct {
	Rule string `json:"rule"`
	WalkSettings
	PlatformerSettings
	ChaseSettings

	// Judge is the game's own judge, for the rule "judge". JSON cannot name one, so no request that
	// comes as text can start a program.
	Judge tilemap.Judge `json:"-"`
}

// Rules are the rules of a request.
type Rules []Rule

// A Purpose is what rules are wanted for.
type Purpose int

// The purposes. They differ in one setting: 12 turns means at most 12 in checking a map, and
// exactly 12 in generating one.
const (
	Checking Purpose = iota
	Generating
)

// Book checks the rules, and returns them as a book.
func (rules Rules) Book(purpose Purpose) (*rulebook.Book, error) {
	book := new(rulebook.Book)
	for _, rule := range rules {
		if book.Has(rule.Rule) {
			return nil, &tilemap.InputError{
				Cause: fmt.Sprintf("the rule %s is given twice", rule.Rule),
				Mend:  "give it once, with all its settings",
			}
		}
		if err := rule.addTo(book, purpose); err != nil {
			return nil, err
		}
	}
	return book, nil
}

func (r Rule) addTo(book *rulebook.Book, purpose Purpose) (err error) {
	others := r // what is left after the rule has taken its own settings
	others.Rule = ""
	switch strings.ToLower(r.Rule) {
	case "walk":
		book.Walk = r.WalkSettings.options()
		others.WalkSettings = WalkSettings{}
	case "platformer":
		book.Platformer, err = r.PlatformerSettings.options()
		others.PlatformerSettings = PlatformerSettings{}
	case "chase":
		book.Chase, err = r.ChaseSettings.options(purpose)
		others.ChaseSettings = ChaseSettings{}
	case "judge":
		book.Own = r.Judge
		others.Judge = nil
		if r.Judge == nil {
			_, err = rulebook.Named(r.Rule)
		}
	default:
		_, err = rulebook.Named(r.Rule)
	}
	if err != nil || reflect.ValueOf(others).IsZero() {
		return err
	}
	return &tilemap.InputError{
		Cause: fmt.Sprintf("the rule %s is given a setting of another rule", r.Rule),
		Mend:  "give each setting with its own rule",
	}
}

// A Range is some whole numbers. It is written as 12..14, 12.., ..14 or 12. In JSON it is such a
// string, or a number.
type Range struct {
	playable.Range
	Single bool // it was written as one number
}

// ParseRange reads a range.
func ParseRange(text string) (*Range, error) {
	low, high, both := strings.Cut(text, "..")
	if !both {
		high = low
	}
	least, errLow := parseBound(low, 0)
	most, errHigh := parseBound(high, math.MaxInt32)
	if errLow != nil || errHigh != nil || least > most || low+high == "" {
		return nil, errors.New("write it as 12..14, 12.., ..14 or 12, the least first")
	}
	return &Range{Range: playable.Range{Min: least, Max: most}, Single: !both}, nil
}

func parseBound(text string, ifEmpty int) (int, error) {
	if text == "" {
		return ifEmpty, nil
	}
	n, err := strconv.ParseUint(text, 10, 31)
	return int(n), err
}

// MarshalJSON writes the range as a string.
func (r Range) MarshalJSON() ([]byte, error) {
	if r.Single {
		return json.Marshal(strconv.Itoa(r.Min))
	}
	return json.Marshal(fmt.Sprintf("%d..%d", r.Min, r.Max))
}

// UnmarshalJSON reads a range from a string or a number.
func (r *Range) UnmarshalJSON(data []byte) error {
	parsed, err := ParseRange(strings.Trim(string(data), `"`))
	if err != nil {
		return fmt.Errorf("%.40s is not a range; %w", data, err)
	}
	*r = *parsed
	return nil
}

// option returns the range as a rule takes it. A nil range gives nil.
func (r *Range) option() *playable.Range {
	if r == nil {
		return nil
	}
	return &r.Range
}
