package project

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// The bindings take their names and types from the schema, so this holds them too.
func TestTheProtocolIsAsReleased(t *testing.T) {
	var schema struct {
		Types map[string]map[string]any `json:"$defs"`
		Calls map[string]any            `json:"x-calls"`
	}
	if err := json.Unmarshal([]byte(read(t, filepath.Join(testkit.Root(), "bindings", "protocol.schema.json"))), &schema); err != nil {
		t.Fatal(err)
	}
	var promises []string
	promise := func(name string, shape any) {
		promises = append(promises, fmt.Sprintf("%s %s", name, testkit.Must(json.Marshal(withoutWords(shape)))(t)))
	}
	for name, call := range schema.Calls {
		promise("call "+name, call)
	}
	for name, shape := range schema.Types {
		fields, isObject := shape["properties"].(map[string]any)
		if !isObject {
			promise(name, shape)
		}
		for field, shape := range fields {
			promise(name+"."+field, shape)
		}
	}
	testkit.Record(t, "protocol.txt", promises)
}

// withoutWords takes from a schema what later releases may change: its descriptions, and its lists of choices.
func withoutWords(shape any) any {
	switch shape := shape.(type) {
	case map[string]any:
		delete(shape, "description")
		delete(shape, "enum")
		for _, part := range shape {
			withoutWords(part)
		}
	case []any:
		for _, part := range shape {
			withoutWords(part)
		}
	}
	return shape
}
