package main

import (
	"encoding/json"
	"reflect"

	"github.com/invopop/jsonschema"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/api/protocol"
	"github.com/quarry-maps/quarry/internal/pursuit/live"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file has all that reflection cannot tell. The shared cases check real answers against the schema.

// renamed has the structs whose names in Go are taken in other languages.
var renamed = map[reflect.Type]string{
	reflect.TypeFor[protocol.Map]():    "TileMap",
	reflect.TypeFor[protocol.Object](): "MapObject",
	reflect.TypeFor[protocol.File]():   "FileData",
	reflect.TypeFor[protocol.Error]():  "Failure",
	reflect.TypeFor[api.WorldResult](): "WorldProof",
	reflect.TypeFor[playable.Event]():  "WalkEvent",
}

// standIns gives, for a struct that reads or writes its own JSON, a plain struct with the same JSON.
var standIns = map[reflect.Type]reflect.Type{
	reflect.TypeFor[chase.Piece]():     reflect.TypeFor[live.Piece](),
	reflect.TypeFor[chase.Edit]():      reflect.TypeFor[live.Edit](),
	reflect.TypeFor[api.SolveResult](): reflect.TypeFor[SolveResult](),
}

// describedBy gives, for a stand-in, the struct that has its comments.
var describedBy = map[reflect.Type]reflect.Type{reflect.TypeFor[live.Piece](): reflect.TypeFor[chase.Piece]()}

// A field is required unless its tag has omitempty. These are the exceptions.
var (
	allOptional        = map[reflect.Type]bool{reflect.TypeFor[live.Piece](): true}
	optionalInRequests = []string{"seed", "to", "edits"}
)

// neverNil lists the fields and embedded structs of results that are pointers only to save a copy.
var neverNil = []string{"CheckResult", "Chunk", "Endless", "Generated", "Grown", "LevelsResult", "Map", "WorldResult"}

// specialNames gives the types that [specialTypes] defines.
var specialNames = map[reflect.Type]string{
	reflect.TypeFor[tilemap.Cell]():    "Cell",
	reflect.TypeFor[api.Range]():       "IntRange",
	reflect.TypeFor[protocol.Handle](): "Handle",
	reflect.TypeFor[[2]any]():          "Input",
	reflect.TypeFor[spot]():            "Spot",
	reflect.TypeFor[json.RawMessage](): rawJSON,
}

// rawJSON marks a field whose type rawFields gives, by the field's name.
const rawJSON = "raw"

var rawFields = map[string]string{"legend": "Legend", "id": "RequestID", "target": "RequestID"}

func specialTypes() jsonschema.Definitions {
	type schemas = []*jsonschema.Schema
	integer := &jsonschema.Schema{Type: "integer"}
	text := &jsonschema.Schema{Type: "string"}
	object := &jsonschema.Schema{Type: "object"}
	null := &jsonschema.Schema{Type: "null"}
	pair := func(description string, first, second *jsonschema.Schema) *jsonschema.Schema {
		two := new(uint64(2))
		items := schemas{first, second}
		return &jsonschema.Schema{Description: description, Type: "array", PrefixItems: items, MinItems: two, MaxItems: two}
	}
	union := func(description string, of ...*jsonschema.Schema) *jsonschema.Schema {
		return &jsonschema.Schema{Description: description, AnyOf: of}
	}
	return jsonschema.Definitions{
		"Cell":      pair("A Cell is [x,y], counted from 0 at the top left. In a request, vertex v of a graph is [v,0].", integer, integer),
		"Input":     pair(`An Input is a number of frames and the buttons that are held in them, such as [12, "RJ"].`, integer, text),
		"IntRange":  union(`An IntRange is "12..14", "12..", "..14" or one number.`, text, integer),
		"Legend":    union("A Legend says what tiles and objects mean. It is a legend's JSON, or its text.", object, text),
		"RequestID": union("A RequestID is chosen by the caller. An answer has null if its request had none.", integer, text, null),
		"Spot":      union(spotComment, ref("Cell"), integer, null),
		"Handle":    {Description: "A Handle stands for a model, a world or a match until it is freed.", Type: "integer", Format: "int64"},
	}
}

type spot struct{}

const spotComment = "A Spot is a cell of a map, a vertex of a graph, or null for a piece that has gone."

// A SolveResult is the exact value of a chase.
type SolveResult struct {
	Name     string `json:"name"`     // of the board
	Cells    int    `json:"cells"`    // how many are open
	Pursuers int    `json:"pursuers"` // as many as were given, or else the fewest that win
	Capture  bool   `json:"capture"`  // the pursuers can force a capture
	Turns    *int   `json:"turns"`    // to the capture with best play, if there is one

	Escape      bool `json:"escape,omitempty"` // the evader can force its way out; only if there are exits
	EscapeTurns *int `json:"escape_turns" schema:"optional"`

	PursuerStarts []spot `json:"pursuer_starts"`
	Loop          []spot `json:"loop,omitempty"` // round which the evader runs for ever

	Nodes  int64 `json:"nodes,omitempty"`  // that a search visited
	Scored int64 `json:"scored,omitempty"` // positions that a search scored

	Worst  *int       `json:"worst" schema:"optional"` // the most turns from any position, if "all" was asked for
	States []Position `json:"states,omitempty"`        // of best play, if "play" was asked for
	Notes  []string   `json:"notes,omitempty"`
}

// A Position is where the pieces are.
type Position struct {
	Pursuers []spot `json:"pursuers"`
	Evaders  []spot `json:"evaders"`
}
