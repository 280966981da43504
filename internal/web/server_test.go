package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/tilemap"
)

const address = "127.0.0.1:7827"

func post(ctx context.Context, s *Server, route, body string, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequestWithContext(ctx, http.MethodPost, "http://"+address+"/api/"+route, strings.NewReader(body))
	w := httptest.NewRecorder()
	r.Header.Set("Content-Type", "application/json")
	for pair := range slices.Chunk(headers, 2) {
		r.Header.Set(pair[0], pair[1])
		if pair[0] == "Host" {
			r.Host = pair[1]
		}
	}
	s.ServeHTTP(w, r)
	return w
}

func TestGuards(t *testing.T) {
	s := testkit.Must(New(Options{}))(t)
	for _, tt := range []struct {
		body    string
		headers []string
		want    int
	}{
		{"{}", nil, http.StatusOK},
		{"{}", []string{"Origin", "http://" + address}, http.StatusOK},
		{"{}", []string{"Host", "localhost:7827"}, http.StatusOK},
		{"{}", []string{"Host", "maps.example:7827"}, http.StatusForbidden},
		{"{}", []string{"Origin", "http://maps.example"}, http.StatusForbidden},
		{"{}", []string{"Origin", "http://127.0.0.1:1"}, http.StatusForbidden},
		{"{}", []string{"Origin", "null"}, http.StatusForbidden},
		{"{}", []string{"Content-Type", "text/plain"}, http.StatusUnsupportedMediaType},
		{"{", nil, http.StatusBadRequest},
		{strings.Repeat(" ", maxRequest) + "{}", nil, http.StatusRequestEntityTooLarge},
	} {
		if got := post(t.Context(), s, "sets", tt.body, tt.headers...).Code; got != tt.want {
			t.Errorf("%.9q with %v: status %d, want %d", tt.body, tt.headers, got, tt.want)
		}
	}
}

func TestWorkIsCappedAndEndsWithItsClient(t *testing.T) {
	s := testkit.Must(New(Options{Jobs: 2}))(t)
	began := make(chan bool, maxWaiting)
	route(s, "wait", func(ctx context.Context, _ struct{}) (bool, error) {
		began <- true
		<-ctx.Done()
		return false, ctx.Err()
	})
	ctx, leave := context.WithCancel(t.Context())
	var clients sync.WaitGroup
	refused := make(chan int, maxWaiting+1)
	for range maxWaiting + 1 {
		clients.Go(func() { refused <- post(ctx, s, "wait", "{}").Code })
	}
	if status := <-refused; status != http.StatusServiceUnavailable || !<-began || !<-began || len(began) > 0 {
		t.Errorf("the request past the limit got status %d, and %d too many were at work", status, len(began))
	}
	leave()
	clients.Wait()
	if w := post(
		ctx,
		s,
		"generate",
		`{"project":{"set":"dungeon"},"width":1024,"height":1024}`,
	); strings.Contains(
		w.Body.String(),
		"tiles",
	) {
		t.Error("a map was made for a client that had left")
	}
	if w := post(t.Context(), s, "sets", "{}"); w.Code != http.StatusOK {
		t.Errorf("after the clients left, the status is %d", w.Code)
	}
}

func TestOpenedFilesCannotReachTheDisk(t *testing.T) {
	tileset := filepath.Join(t.TempDir(), "own.tsx")
	const tiles = `<tileset name="a" tilewidth="8" tileheight="8" tilecount="1" columns="0"><tile id="0"/></tileset>`
	if err := os.WriteFile(tileset, []byte(tiles), 0o666); err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{"a.tmx": fmt.Appendf(nil, `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
		<tileset firstgid="1" source="%s"/><layer name="l" width="1" height="1"><data encoding="csv">1</data></layer></map>`, tileset)}
	s := testkit.Must(New(Options{}))(t)
	if _, err := s.upload(t.Context(), files); err == nil || !strings.Contains(err.Error(), "not opened together") {
		t.Errorf("with a tileset that is only on the disk, the error is %v", err)
	}
	files["own.tsx"] = []byte(tiles)
	testkit.Must(s.upload(t.Context(), files))(t)
}

func TestBadRequestsAreRefused(t *testing.T) {
	s := testkit.Must(New(Options{}))(t)
	for _, project := range []string{
		`{"set":"../examples"}`, `{"set":"files"}`, `{"set":"arena","grid":"round"}`,
		`{"set":"arena","names":[]}`, `{"set":"arena","examples":[]}`, `{"set":"arena"}`,
	} {
		for _, grid := range []string{
			`null`, `{"width":2,"height":2,"tiles":[0]}`, `{"width":1,"height":1,"tiles":[9]}`, `{"width":-1,"height":-1,"tiles":[0]}`,
		} {
			for _, route := range []string{"generate", "judge", "export", "level", "course", "prove", "ground", "chase", "explain"} {
				if w := post(
					t.Context(),
					s,
					route,
					fmt.Sprintf(`{"project":%s,"map":%s,"rule":"walk"}`, project, grid),
				); w.Code != http.StatusUnprocessableEntity {
					t.Errorf("%s of %s in %s: status %d", route, grid, project, w.Code)
				}
			}
		}
		for route, body := range map[string]string{"open": project, "legend": project, "net": `{"project":` + project + "}"} {
			if w := post(t.Context(), s, route, body); !json.Valid(testkit.Must(io.ReadAll(w.Body))(t)) {
				t.Errorf("%s of %s: the answer is not JSON", route, project)
			}
		}
	}
}

func TestFogHidesAnUnseenEvader(t *testing.T) {
	s := testkit.Must(New(Options{}))(t)
	p := project{Set: "arena"}
	board := testkit.Must(s.open(t.Context(), opening{project: p}))(t).Examples[0]
	for seed := range uint64(20) {
		got := testkit.Must(
			s.chase(
				t.Context(),
				turn{
					question: question{Project: p, Map: board},
					Pursuers: 1,
					Evaders:  1,
					Sight:    4,
					Seed:     seed,
					Players:  [2]chase.AI{you, chase.Greedy},
				},
			),
		)(
			t,
		)
		truth := testkit.Must(chase.ParseReplay("", []byte(got.Replay)))(t).State()
		near := tilemap.HexOddR.Distance(truth.Pursuers[0], truth.Evaders[0]) <= 4
		if shown := got.Pieces[1][0] != nil; shown != near || !shown && !slices.Contains(got.Fog, truth.Evaders[0]) {
			t.Errorf("seed %d: in %v the evader is shown: %t", seed, truth, shown)
		}
	}
}

func TestAMapIsExportedAfterItsLayerIsRenamed(t *testing.T) {
	s := testkit.Must(New(Options{}))(t)
	id := testkit.Must(
		s.upload(
			t.Context(),
			map[string][]byte{"a.tmx": []byte(`<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
		<tileset firstgid="1" name="a" tilewidth="8" tileheight="8" tilecount="1" columns="0"><tile id="0"/></tileset>
		<layer name="new" width="1" height="1"><data encoding="csv">1</data></layer></map>`)},
		),
	)(
		t,
	)
	body := fmt.Sprintf(`{"project":{"set":%q,"names":["old/a:0","new/a:0"]},"map":{"width":1,"height":1,"tiles":[1]}}`, id)
	if w := post(t.Context(), s, "export", body); w.Code != http.StatusOK {
		t.Errorf("status %d: %s", w.Code, w.Body)
	}
}
