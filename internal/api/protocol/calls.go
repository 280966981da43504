package protocol

import "reflect"

//go:generate go run ../../dev/schema

// A Call is one thing that can be asked. The schema, and from it the bindings' types, are made from these.
type Call struct {
	Name            string
	Request, Result reflect.Type
	AtOnce          bool // it does not wait for the requests before it

	run func(*job) (any, error)
}

// Calls lists the calls.
var Calls = []Call{
	define("version", (*job).version),
	define("read", (*job).read),
	define("check", (*job).check),
	define("check_world", (*job).checkWorld),
	define("default_rules", (*job).defaultRules),
	define("learn", (*job).learn),
	define("load_model", (*job).loadModel),
	define("save_model", (*job).saveModel),
	define("generate", (*job).generate),
	define("redraw", (*job).redraw),
	define("world", (*job).newWorld),
	define("chunk", (*job).chunk),
	define("cross", (*job).cross),
	define("board", (*job).describeBoard),
	define("levels", (*job).levels),
	define("grow", (*job).grow),
	define("solve", (*job).solve),
	define("match", (*job).newMatch),
	define("load_match", (*job).loadMatch),
	define("save_match", (*job).saveMatch),
	define("move", (*job).move),
	define("think", (*job).think),
	define("edit", (*job).edit),
	define("view", (*job).view),
	define("free", (*job).free),
	atOnce(define("cancel", (*job).cancelTarget)),
	atOnce(define("progress", (*job).progressOf)),
}

func define[Request, Result any](name string, work func(*job, *Request) (*Result, error)) Call {
	return Call{
		Name:    name,
		Request: reflect.TypeFor[Request](),
		Result:  reflect.TypeFor[Result](),
		run: func(j *job) (any, error) {
			var request Request
			if j.plain != nil && j.plain.fill(&request) {
				return work(j, &request)
			}
			request = *new(Request)
			if err := decode(j.request, &request); err != nil {
				return nil, err
			}
			return work(j, &request)
		},
	}
}

func atOnce(c Call) Call {
	c.AtOnce = true
	return c
}

// A VersionRequest asks which Quarry answers.
type VersionRequest struct{ Envelope }

// A VersionResult names the release, and the version of the protocol.
type VersionResult struct {
	Version  string `json:"version"`
	Protocol int    `json:"protocol"`
}

func (j *job) version(*VersionRequest) (*VersionResult, error) {
	return &VersionResult{Version: j.Release, Protocol: Version}, nil
}
