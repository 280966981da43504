// Package cases is the one set of cases that tests every binding.
//
// A case is a request of the protocol, and what its answer must have. That comes from running the
// command with the same inputs and seed, so nothing is stored. A binding is tested through a driver:
// a small program that reads requests, one a line, and prints an answer to each as "quarry serve" does.
package cases

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// Check runs a driver once, on all the cases. Handles must count from 1, as they do in a new process.
// Each request and each answer must also fit the schema.
func Check(t *testing.T, driver string, args ...string) {
	t.Helper()
	newSuite(t).checkDriver(driver, args...)
}

// CheckTyped is [Check] for a binding whose results are classes, which cannot tell an absent field from an empty one.
// So a field that is absent, null, false or [] counts as any other of those, and the schema is not applied to the answers.
func CheckTyped(t *testing.T, driver string, args ...string) {
	t.Helper()
	s := newSuite(t)
	s.typed = true
	s.checkDriver(driver, args...)
}

func (s *suite) checkDriver(driver string, args ...string) {
	t := s.t
	t.Helper()
	s.addAll()
	var input strings.Builder
	for _, c := range s.cases {
		fmt.Fprintf(&input, "%s\n", testkit.Must(json.Marshal(c.request))(t))
	}
	answers := strings.Split(strings.TrimSpace(testkit.Output(t, input.String(), driver, args...)), "\n")
	if len(answers) != len(s.cases) {
		t.Fatalf("%d requests got %d answers, of which the last is %.500s", len(s.cases), len(answers), answers[len(answers)-1])
	}
	schema := readSchema(t)
	for i, c := range s.cases {
		answer := parse(t, answers[i])
		want := reparse(t, c.want)
		if s.typed {
			blankEmptyFields(answer)
			blankEmptyFields(want)
		}
		if fault := difference(answer, want, "answer"); fault != "" {
			t.Errorf("%s, request %d (%s): %s\nthe answer is %.600s", c.topic, i+1, c.request["call"], fault, answers[i])
		}
		if s.typed {
			continue
		}
		call := fmt.Sprint("/x-calls/", c.request["call"])
		schema.check(t, call+"/request", reparse(t, c.request))
		schema.check(t, "/$defs/Answer", answer)
		if result, found := answer["result"]; found {
			schema.check(t, call+"/result", result)
		}
	}
}

// An object is JSON's.
type object = map[string]any

// parse reads a JSON object, and keeps all the digits of its numbers.
func parse(t *testing.T, text string) object {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	parsed, ok := value.(object)
	if !ok {
		t.Fatalf("%.500q is not a JSON object: %v", text, err)
	}
	return parsed
}

func reparse(t *testing.T, o object) object {
	return parse(t, string(testkit.Must(json.Marshal(o))(t)))
}

// blankEmptyFields sets to null each field, at any depth, that is false or [].
func blankEmptyFields(value any) {
	switch value := value.(type) {
	case object:
		for name, field := range value {
			if list, isList := field.([]any); field == false || isList && len(list) == 0 {
				value[name] = nil
			}
			blankEmptyFields(field)
		}
	case []any:
		for _, item := range value {
			blankEmptyFields(item)
		}
	}
}

// difference says where a value first differs from the one that is wanted. An object may have more fields than are wanted.
func difference(got, want any, path string) string {
	switch want := want.(type) {
	case object:
		fields, isObject := got.(object)
		if !isObject {
			break
		}
		for name, value := range want {
			if fault := difference(fields[name], value, path+"."+name); fault != "" {
				return fault
			}
		}
		return ""
	case []any:
		items, isList := got.([]any)
		if !isList || len(items) != len(want) {
			break
		}
		for i := range want {
			if fault := difference(items[i], want[i], fmt.Sprintf("%s[%d]", path, i)); fault != "" {
				return fault
			}
		}
		return ""
	case json.Number: // some languages write 8.0 for 8
		if number, ok := got.(json.Number); ok && strings.TrimSuffix(string(number), ".0") == string(want) {
			return ""
		}
	default:
		if name, isText := got.(string); isText && strings.HasSuffix(path, ".file") {
			got = strings.ReplaceAll(name, `\`, "/") // the driver may be Windows's, and the command not
		}
		if got == want {
			return ""
		}
	}
	return fmt.Sprintf("%s is %.400s, and the command gives %.400s", path, fmt.Sprint(got), fmt.Sprint(want))
}

type schema struct{ compiler *jsonschema.Compiler }

const schemaName = "urn:quarry:protocol"

func readSchema(t *testing.T) schema {
	text := testkit.Must(os.ReadFile(filepath.Join(testkit.Root(), "bindings", "protocol.schema.json")))(t)
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(schemaName, parse(t, string(text))); err != nil {
		t.Fatal(err)
	}
	return schema{compiler}
}

func (s schema) check(t *testing.T, pointer string, value any) {
	t.Helper()
	if err := testkit.Must(s.compiler.Compile(schemaName + "#" + pointer))(t).Validate(value); err != nil {
		t.Errorf("%s does not fit the schema: %.600v", pointer, err.Error())
	}
}
