// Package web is the workshop: a page, and the routes by which it calls the library.
//
// The page holds the user's work, and sends what each call needs. The server keeps only
// caches, and the files that the page has opened. A test records the routes.
package web

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"sync"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

//go:generate go run ./build

//go:embed dist
var dist embed.FS

// Options say which of the user's files the workshop opens on.
type Options struct {
	Paths      []string
	LegendFile string // where the legend is read and saved; it need not exist yet
	Read       mapfile.Options
	Jobs       int
}

// The limits of the workshop.
const (
	maxRequest = 32 << 20 // bytes
	maxSide    = 1024     // of a map that it makes
	maxWaiting = 32       // requests
)

// A Server is the workshop.
type Server struct {
	Options
	mux              *http.ServeMux
	working, waiting chan struct{}

	mu       sync.Mutex
	watched  *watch // the user's files
	own      *set   // as they were last read
	ownFault error

	uploads    cache[*set]
	readings   cache[*reading]
	studios    cache[*studio]
	looks      cache[*look]
	models     cache[*generate.Model]
	generators cache[*generate.Generator]
	redrawers  cache[*api.Redrawer]
	tables     cache[*table]
}

// New returns the workshop, or why its files cannot be opened.
func New(o Options) (*Server, error) {
	s := &Server{
		Options: o,
		mux:     http.NewServeMux(),
		working: make(chan struct{}, max(2, o.Jobs)),
		waiting: make(chan struct{}, maxWaiting),
	}
	files, _ := fs.Sub(dist, "dist") // it is embedded
	s.mux.Handle("GET /", http.FileServerFS(files))
	s.mux.HandleFunc("GET /body.wasm", func(w http.ResponseWriter, _ *http.Request) {
		module, _ := fs.ReadFile(files, "body.wasm.gz") // as above
		w.Header().Set("Content-Type", "application/wasm")
		w.Header().Set("Content-Encoding", "gzip")
		_, _ = w.Write(module) // if the client has left, nobody is there to tell
	})
	route(s, "sets", s.listSets)
	route(s, "open", s.open)
	route(s, "upload", s.upload)
	route(s, "carry", s.carry)
	route(s, "art", s.art)
	route(s, "survey", s.survey)
	route(s, "mark", s.mark)
	route(s, "legend", s.saveLegend)
	route(s, "place", s.place)
	route(s, "study", s.study)
	route(s, "generate", s.generate)
	route(s, "judge", s.judge)
	route(s, "export", s.export)
	route(s, "explain", s.explain)
	route(s, "net", s.net)
	s.routeGames()
	if len(o.Paths) == 0 {
		return s, nil
	}
	_, err := s.set(ownID)
	return s, err
}

const contentPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; frame-ancestors 'none'"

// ServeHTTP answers only a page that this server gave out. Another site can make a browser
// send to loopback, but not with our Host and Origin.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	host, _, err := net.SplitHostPort(r.Host)
	local := err == nil && slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, host)
	origin := r.Header.Get("Origin")
	if !local || origin != "" && origin != "http://"+r.Host {
		http.Error(w, "the workshop answers only its own page, on this machine", http.StatusForbidden)
		return
	}
	w.Header().Set("Content-Security-Policy", contentPolicy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-cache")
	s.mux.ServeHTTP(w, r)
}

// A failure is an error as the page shows it.
type failure struct {
	Error string         `json:"error"`
	Cells []tilemap.Cell `json:"cells"`
	Lost  string         `json:"lost"`  // a set whose files the page is to send again
	Limit bool           `json:"limit"` // the work gave up, so another seed may do
}

func failureOf(err error) failure {
	impossible := &tilemap.ImpossibleError{}
	lost := lostError("")
	errors.As(err, &impossible)
	errors.As(err, &lost)
	return failure{plain(err.Error()), impossible.Cells, string(lost), errors.As(err, new(*tilemap.LimitError))}
}

// route serves a function as JSON. It runs when there is room, and its context ends when its client leaves.
func route[In, Out any](s *Server, name string, work func(context.Context, In) (Out, error)) {
	s.mux.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) {
		reply := func(status int, v any) {
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(status)
			_ = json.NewEncoder(w).Encode(v) // as in New
		}
		select {
		case s.waiting <- struct{}{}:
			defer func() { <-s.waiting }()
		default:
			reply(http.StatusServiceUnavailable, failure{Error: "the workshop is busy; try again in a moment"})
			return
		}
		var in In
		if r.Header.Get("Content-Type") != "application/json" {
			reply(http.StatusUnsupportedMediaType, failure{Error: "a request must be JSON"})
			return
		}
		err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequest)).Decode(&in)
		if errors.As(err, new(*http.MaxBytesError)) {
			text := fmt.Sprintf("a request may have up to %d MiB; use the command line for more", maxRequest>>20)
			reply(http.StatusRequestEntityTooLarge, failure{Error: text})
			return
		} else if err != nil {
			reply(http.StatusBadRequest, failure{Error: err.Error()})
			return
		}
		select {
		case s.working <- struct{}{}:
			defer func() { <-s.working }()
		case <-r.Context().Done():
			return
		}
		if out, err := work(r.Context(), in); err != nil {
			reply(http.StatusUnprocessableEntity, failureOf(err))
		} else {
			reply(http.StatusOK, out)
		}
	})
}

func bad(mend, cause string, args ...any) error {
	return &tilemap.InputError{Cause: fmt.Sprintf(cause, args...), Mend: mend}
}
