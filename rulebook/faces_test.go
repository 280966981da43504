package rulebook_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/cli"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/web"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// An answer is a generated map as text, and the verdict on it.
type answer struct {
	rows    string
	verdict verdict
}

type verdict struct {
	Playable            bool
	Path, Traps         []tilemap.Cell
	Steps, Jumps, Turns *int
}

// A request names a set of the built-in examples.
type request struct {
	set, rule     string
	width, height int
}

func (r request) folder() string { return filepath.Join(testkit.Root(), "examples", r.set) }
func (r request) legend() string { return filepath.Join(r.folder(), "legend.json") }

func (r request) examples(t *testing.T) []*tilemap.Map {
	return testkit.Maps(t, r.folder(), testkit.Must(mapfile.ReadLegend(r.legend()))(t))
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	return value
}

func byLibrary(t *testing.T, r request) answer {
	book := testkit.Must(rulebook.Named(r.rule))(t)
	model := testkit.Must(generate.Learn(t.Context(), r.examples(t), generate.LearnOptions{}))(t)
	order := book.Order(t.Context(), model, generate.Request{Width: r.width, Height: r.height, Seed: 5}, rulebook.OrderOptions{})
	m := testkit.Must(testkit.Must(model.Generator(t.Context(), order))(t).Map(t.Context(), 0))(t)
	j := testkit.Must(book.Judge(t.Context(), m))(t)

	check := decode[api.CheckRequest](t, fmt.Sprintf(`{"rules": [{"rule": %q}]}`, r.rule))
	check.Map = m
	result := testkit.Must(api.Check(t.Context(), check))(t)
	if !reflect.DeepEqual(result.Judgement.Verdict, j.Verdict) {
		t.Errorf("the api says %+v, and the book %+v", result.Judgement.Verdict, j.Verdict)
	}
	return answer{testkit.Rows(t, m), decode[verdict](t, string(testkit.Must(json.Marshal(result))(t)))}
}

func byCommand(t *testing.T, r request) answer {
	run := func(args ...string) string {
		var out, messages strings.Builder
		if cli.Run(t.Context(), append(args, "--legend", r.legend(), "--rule", r.rule), nil, &out, &messages) != 0 {
			t.Fatal(messages.String())
		}
		return out.String()
	}
	dir := t.TempDir()
	run("generate", r.folder(), "--size", fmt.Sprintf("%dx%d", r.width, r.height), "--seed", "5", "--out", dir)
	file := filepath.Join(dir, "map-0001.txt")
	return answer{string(testkit.Must(os.ReadFile(file))(t)), decode[verdict](t, run("check", file, "--edits", "0", "--json"))}
}

func post(t *testing.T, server http.Handler, route, body string) string {
	r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "http://127.0.0.1:7827/api/"+route, strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	w := httptest.NewRecorder()
	server.ServeHTTP(w, r)
	if w.Code != http.StatusOK {
		t.Fatal(w.Body)
	}
	return w.Body.String()
}

func byWorkshop(t *testing.T, r request) (a answer, defaultRule string) {
	server := testkit.Must(web.New(web.Options{}))(t)
	opened := decode[struct {
		Names []string
		Rule  string
	}](t, post(t, server, "open", fmt.Sprintf(`{"set": %q}`, r.set)))
	body := fmt.Sprintf(`{"project": {"set": %q}, "rule": %q, "width": %d, "height": %d, "seed": 5}`, r.set, r.rule, r.width, r.height)
	made := decode[struct {
		Map     struct{ Tiles []tilemap.Tile }
		Verdict verdict
	}](t, post(t, server, "generate", body))
	m := testkit.Must(tilemap.New(tilemap.Spec{Width: r.width, Height: r.height, Names: opened.Names, Tiles: made.Map.Tiles}))(t)
	return answer{testkit.Rows(t, m), made.Verdict}, opened.Rule
}

func TestTheLibraryTheCommandAndTheWorkshopAgree(t *testing.T) {
	for _, r := range []request{{"dungeon", "walk", 30, 20}, {"meadow", "platformer", 40, 14}, {"arena", "chase", 7, 7}} {
		t.Run(r.rule, func(t *testing.T) {
			want := byLibrary(t, r)
			if !want.verdict.Playable || len(want.verdict.Path) == 0 {
				t.Fatalf("the library's map has the verdict %+v", want.verdict)
			}
			if got := byCommand(t, r); !reflect.DeepEqual(got, want) {
				t.Errorf("the command gives %+v, and the library %+v", got, want)
			}
			got, rule := byWorkshop(t, r)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("the workshop gives %+v, and the library %+v", got, want)
			}
			if book := testkit.Must(rulebook.Default(t.Context(), r.examples(t)...))(t); !book.Has(rule) {
				t.Errorf("the workshop begins with %q, and the library with %v", rule, book.Names())
			}
		})
	}
}
