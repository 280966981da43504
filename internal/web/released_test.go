package web

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

func TestRoutesAreAsReleased(t *testing.T) {
	s := testkit.Must(New(Options{}))(t)
	var lines []string
	for name, work := range map[string]any{
		"sets": s.listSets, "open": s.open, "upload": s.upload, "legend": s.saveLegend, "generate": s.generate, "judge": s.judge,
		"export": s.export, "level": s.level, "chase": s.chase, "explain": s.explain, "net": s.net,
		"carry": s.carry, "art": s.art, "survey": s.survey, "mark": s.mark, "place": s.place, "study": s.study,
		"course": s.course, "prove": s.prove, "ground": new(games).ground, "stroll": new(games).stroll, "chunk": new(games).chunk,
	} {
		if status := post(context.Background(), s, name, "{}").Code; status != http.StatusOK && status != http.StatusUnprocessableEntity {
			t.Errorf("%s: status %d", name, status)
		}
		lines = fieldsOf(fieldsOf(lines, name+" takes ", reflect.TypeOf(work).In(1)), name+" gives ", reflect.TypeOf(work).Out(0))
	}
	testkit.Record(t, "routes.txt", lines)
}

// fieldsOf appends the path and the kind of each value in a type's JSON. A struct that lies within
// one of its own type is only named.
func fieldsOf(lines []string, path string, of reflect.Type, within ...reflect.Type) []string {
	switch kind := of.Kind(); {
	case kind == reflect.Pointer:
		return fieldsOf(lines, path, of.Elem(), within...)
	case of.Implements(reflect.TypeFor[json.Marshaler]()), slices.Contains(within, of):
		return append(lines, path+" "+of.Name())
	case kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map:
		return fieldsOf(lines, path+"[]", of.Elem(), within...)
	case kind != reflect.Struct:
		return append(lines, path+" "+kind.String())
	}
	for field := range of.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.Anonymous {
			lines = fieldsOf(lines, path, field.Type, append(within, of)...)
		} else if name != "-" {
			lines = fieldsOf(lines, path+"."+cmp.Or(name, strings.ToLower(field.Name)), field.Type, append(within, of)...)
		}
	}
	return lines
}
