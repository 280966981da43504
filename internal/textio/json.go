package textio

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// UnmarshalJSON reads decoded text into v, and words a failure for people.
func UnmarshalJSON(text []byte, v any) *Fault {
	err := json.Unmarshal(text, v)
	var syntax *json.SyntaxError
	var wrong *json.UnmarshalTypeError
	switch {
	case err == nil:
		return nil
	case errors.As(err, &syntax):
		return &Fault{
			LineAt(text, int(syntax.Offset)-1), "the text is not valid JSON: " + syntax.Error(),
			"look there for a missing or extra comma, quote or bracket",
		}
	case errors.As(err, &wrong):
		what := "the file"
		if wrong.Field != "" {
			what = fmt.Sprintf("%q", pathIn(text, wrong.Field))
		}
		return &Fault{
			LineAt(text, int(wrong.Offset)-1), fmt.Sprintf("%s holds a JSON %s that does not belong there", what, wrong.Value),
			"put " + describe(wrong.Type) + " in its place",
		}
	}
	return &Fault{0, err.Error(), "correct that value"}
}

// pathIn returns the path of a field as a text spells it, without the names of Go's embedded structs.
func pathIn(text []byte, field string) string {
	lower := strings.ToLower(string(text))
	isAbsent := func(key string) bool { return !strings.Contains(lower, strconv.Quote(strings.ToLower(key))) }
	return cmp.Or(strings.Join(slices.DeleteFunc(strings.Split(field, "."), isAbsent), "."), field)
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Slice, reflect.Array:
		return "a list in [ ]"
	case reflect.Map, reflect.Struct:
		return "an object in { }"
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	}
	return "a whole number within range"
}

// KeyLine returns the line of the key that a path of keys leads to in valid
// JSON, or 0 if there is none.
func KeyLine(text []byte, path ...string) int {
	line := 0
	eachKey(text, func(at []string, offset int, _ bool) {
		if line == 0 && slices.Equal(at, path) {
			line = LineAt(text, offset)
		}
	})
	return line
}

// RepeatedKey reports the first key that stands twice in one object of valid
// JSON, of which a decoder would silently keep only the last.
func RepeatedKey(text []byte) (fault *Fault) {
	eachKey(text, func(at []string, offset int, again bool) {
		if again && fault == nil {
			fault = &Fault{LineAt(text, offset), fmt.Sprintf("%q is given twice", at[len(at)-1]), "keep one of the two"}
		}
	})
	return fault
}

// eachKey visits the keys of valid JSON in order.
func eachKey(text []byte, visit func(path []string, offset int, again bool)) {
	dec := json.NewDecoder(bytes.NewReader(text))
	dec.UseNumber()
	var walk func(path []string)
	walk = func(path []string) {
		open, _ := dec.Token()
		if _, nested := open.(json.Delim); !nested {
			return
		}
		seen := map[string]bool{}
		for dec.More() {
			inner := path
			if open == json.Delim('{') {
				token, _ := dec.Token()
				key, _ := token.(string)
				inner = append(slices.Clip(path), key)
				visit(inner, int(dec.InputOffset()), seen[key])
				seen[key] = true
			}
			walk(inner)
		}
		_, _ = dec.Token() // the closing bracket
	}
	walk(nil)
}
