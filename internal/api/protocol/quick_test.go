package protocol

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math/rand"
	"reflect"
	"testing"

	"github.com/quarry-maps/quarry/internal/api"
)

// randomize fills every exported field, so a field that is added to a match's state is not overlooked.
func randomize(v reflect.Value, r *rand.Rand) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			randomize(field, r)
		}
	case reflect.Pointer:
		if r.Intn(4) > 0 {
			v.Set(reflect.New(v.Type().Elem()))
			randomize(v.Elem(), r)
		}
	case reflect.Slice:
		if n := r.Intn(4) - 1; n >= 0 {
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
		for i := range v.Len() {
			randomize(v.Index(i), r)
		}
	case reflect.Bool:
		v.SetBool(r.Intn(2) == 0)
	case reflect.String:
		v.SetString([]string{"", "evaders", "cut-off"}[r.Intn(3)])
	default:
		v.SetInt(r.Int63n(2000) - 10)
	}
}

func TestAStateIsWrittenAsPackageJSONWritesIt(t *testing.T) {
	for seed := range int64(200) {
		var state MatchState
		randomize(reflect.ValueOf(&state).Elem(), rand.New(rand.NewSource(seed)))
		if len(state.Notes) > 0 && encodeQuickly(nil, &state) != nil {
			t.Fatalf("seed %d: a state's notes are lost", seed)
		}
		state.Notes = nil
		id := [][]byte{nil, []byte("12")}[seed%2]
		for _, result := range []any{&state, cmp.Or(state.View, new(api.SideView))} {
			got, want := encodeQuickly(id, result), encode(Answer{ID: id, Result: result})
			if !bytes.Equal(got, want) {
				t.Fatalf("seed %d:\n got %s\nwant %s", seed, got, want)
			}
		}
	}
}

func TestAMoveAsTheBindingsWriteItIsPlain(t *testing.T) {
	for _, request := range []string{
		`{"call":"move","match":1}`,
		`{"match": 10, "to": [[0, 12], [3, 4]], "call": "move", "id": 7}` + "\n",
	} {
		if plain, ok := scanRequest([]byte(request)); !ok || !plain.fill(new(MoveRequest)) {
			t.Errorf("%s is left to package json", request)
		}
	}
}

func FuzzAPlainRequestIsReadAsPackageJSONReadsIt(f *testing.F) {
	for _, request := range []string{
		`{"id": 1, "call": "move", "match": 2, "to": [[1,0], [20,3]]}`,
		`{"map": {"text": "\"}\\", "id": [2]}, "call": "check", "id": 30}`,
		`{"id": 01, "call": "move"}`, `{"id": 1.5, "call": "move"}`, `{"ID": 1, "call": "move"}`, `{"call": "mo ve"}`,
		`{"to": [], "match": 1}`, `{"to": [[1,2,3]]}`, `{"to": [[1,-2]]}`, `{"match": 12345678901}`, `{"match": 1, "match": 2}`,
		`{"match": 1, "side": "evaders"}`, `{"match": 1, "microseconds": 50}`, `{"side": "evaders", "to": [[1,2]]}`,
		`{"edits": [{"edit": "close", "cells": [[1,2]]}, {"edit": "add", "as": {"speed": 2}}]}`,
		`{"edits": [{"edit": "turn", "side": "evaders", "piece": 2, "facing": 90}, {"at": [3,4], "side": "pursuers", "edit": "move"}]}`,
		`{"edits": [{"edit": "turn", "facing": -90}, {"edit": "turn", "side": "evaders", "at": [1,1]}]}`,
		`{"edits": [{"edit": "move", "side": "evaders"}]}`,
		`{"edits": [{"a": 1}]}`, `{"edits": [{]}]}`,
		`{"call": "move"} {}`, `{"call": "move",}`, "{\"call\": \"move\"}\x00", `{"a": "\`, `{"`, `{}`, ``,
	} {
		f.Add([]byte(request))
	}
	f.Fuzz(func(t *testing.T, request []byte) {
		plain, ok := scanRequest(request)
		if !ok {
			return
		}
		for _, c := range Calls {
			got, want := reflect.New(c.Request).Interface(), reflect.New(c.Request).Interface()
			if plain.fill(got) && (!json.Valid(request) || decode(request, want) != nil || !reflect.DeepEqual(got, want)) {
				t.Errorf("%q is read as %+v, and by package json as %+v", request, got, want)
			}
		}
		var want Envelope
		if json.Unmarshal(request, &want) == nil && !reflect.DeepEqual(plain.Envelope, want) {
			t.Errorf("%q has the envelope %+v, and for package json %+v", request, plain.Envelope, want)
		}
	})
}
