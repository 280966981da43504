// Package protocol answers requests that are written as JSON. It is what "quarry serve", the C
// library and WebAssembly have in common, and so what every binding speaks.
//
// A request is an object with the name of a call, that call's fields, and an id of the caller's
// choice. Its answer has the same id, and a result or an error. [Calls] lists the calls.
package protocol

import (
	"bytes"
	"context"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// Version is the version of the protocol. Calls and fields may be added without raising it.
const Version = 1

// MaxRequest is the most bytes that a request may have: the largest file, in base64, and a little more.
const MaxRequest = textio.MaxFileSize / 2 * 3

// A Server holds the handles of one caller, and its requests that are under way. The zero
// Server is ready, and goroutines may share it.
type Server struct {
	Release string // Quarry's version, for the call "version"

	handles handles

	mu   sync.Mutex
	jobs map[string][]*job // by the ids of their requests
}

// An Envelope is what every request has.
type Envelope struct {
	ID   json.RawMessage `json:"id,omitempty"` // a number or a string, which the answer repeats
	Call string          `json:"call"`

	// Progress asks for lines that tell how far the work has got, before the answer.
	Progress bool `json:"progress,omitempty"`
}

// An Answer has a result or an error. A line that tells of progress has neither, and is not the last.
type Answer struct {
	ID       json.RawMessage `json:"id"`
	Result   any             `json:"result,omitempty"`
	Error    *Error          `json:"error,omitempty"`
	Progress *Progress       `json:"progress,omitempty"`
}

// An Error says why a request failed.
type Error struct {
	Status  int            `json:"status"` // the status with which the command would exit
	Message string         `json:"message"`
	File    string         `json:"file,omitempty"`
	Line    int            `json:"line,omitempty"`
	Cells   []tilemap.Cell `json:"cells,omitempty"` // those that make a request impossible
}

func errorOf(err error) *Error {
	e := &Error{Status: api.StatusOf(err), Message: advice.Protocol.Say(err.Error())}
	if errors.Is(err, context.Canceled) {
		e.Message = "the request was cancelled"
	}
	if input, ok := errors.AsType[*tilemap.InputError](err); ok {
		e.File = input.File
		e.Line = input.Line
	}
	if impossible, ok := errors.AsType[*tilemap.ImpossibleError](err); ok {
		e.Cells = impossible.Cells
	}
	return e
}

func bad(mend, cause string, args ...any) error {
	return &tilemap.InputError{Cause: fmt.Sprintf(cause, args...), Mend: mend}
}

// Call answers a request with one line of JSON, without a line break. If the request asks for
// progress and tell is not nil, it is given such lines meanwhile. Call never panics.
func (s *Server) Call(ctx context.Context, request []byte, tell func(line []byte)) []byte {
	return s.accept(ctx, request, tell).run()
}

// readEnvelope reads what every request has, and finds its call.
func (j *job) readEnvelope() error {
	if len(j.request) > MaxRequest {
		return errTooLong
	}
	if plain, ok := scanRequest(j.request); ok {
		j.plain = &plain
		j.Envelope = plain.Envelope
	} else if err := json.Unmarshal(j.request, &j.Envelope); err != nil {
		return jsonError(err)
	}
	j.call = callsByName[strings.ToLower(j.Envelope.Call)]
	if j.call != nil {
		return nil
	}
	var names []string
	for _, c := range Calls {
		names = append(names, c.Name)
	}
	return bad(`set "call" to one of `+strings.Join(names, ", "), "there is no call %.40q", j.Envelope.Call)
}

var callsByName = func() map[string]*Call {
	byName := map[string]*Call{}
	for i, c := range Calls {
		byName[c.Name] = &Calls[i]
	}
	return byName
}()

var errTooLong = &tilemap.LimitError{
	Cause: fmt.Sprintf("the request is past the limit of %d MiB", MaxRequest>>20),
	Mend:  "send less at once",
}

// decode reads a request into its call's type, and refuses a field which that lacks.
func decode(request []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(request))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return jsonError(err)
	}
	return nil
}

// jsonError words a fault that encoding/json has found in a request.
func jsonError(err error) error {
	const seeManual = "see the manual's page on the protocol"
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return bad("write one JSON object on each line", "the request is not JSON at byte %d: %v", syntax.Offset, err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return bad(`write it as {"id": 1, "call": "version"}`, "the request is not a JSON object")
		}
		field := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]
		return bad("give "+jsonKind(wrong.Type)+" in its place", "the field %q cannot be this %s", field, wrong.Value)
	}
	if _, ok := errors.AsType[*tilemap.InputError](err); ok {
		return err
	}
	return bad(seeManual, "%s", strings.TrimPrefix(err.Error(), "json: "))
}

// jsonKind says what JSON a type is read from.
func jsonKind(t reflect.Type) string {
	zero := reflect.Zero(t)
	switch {
	case t.Kind() == reflect.Pointer:
		return jsonKind(t.Elem())
	case t.Kind() == reflect.String, reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return "a string"
	case t == reflect.TypeFor[[]byte]():
		return "a string in base64"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		return "a list"
	case zero.CanInt():
		return fmt.Sprintf("a whole number of up to %d bits", t.Bits())
	case zero.CanUint():
		return fmt.Sprintf("a whole number of up to %d bits, from 0", t.Bits())
	case zero.CanFloat():
		return "a number"
	}
	return "an object with named fields"
}

// encode returns an answer as a line, without a line break.
func encode(a Answer) []byte {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(a); err != nil {
		return encode(Answer{ID: a.ID, Error: errorOf(fmt.Errorf("the result cannot be written as JSON: %w", err))})
	}
	return bytes.TrimSuffix(line.Bytes(), []byte("\n"))
}
