//go:build unix

package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/internal/web"
)

// A pageClient calls a workshop as its page does.
type pageClient struct {
	*testing.B
	server  *web.Server
	project map[string]any
}

type pageMap struct {
	Width, Height  int
	Tiles, Objects json.RawMessage
}

type pageAnswer struct {
	Names    []string
	Rule     string
	Examples []pageMap
	Map      pageMap
	More     struct{ Names []string }
}

func (c pageClient) call(route string, request map[string]any) (answer pageAnswer) {
	request["project"] = c.project
	body := bytes.NewReader(testkit.Must(json.Marshal(request))(c))
	r := httptest.NewRequestWithContext(c.Context(), http.MethodPost, "http://127.0.0.1:7827/api/"+route, body)
	r.Header.Set("Content-Type", "application/json")
	w := httptest.NewRecorder()
	c.server.ServeHTTP(w, r)
	if w.Code != http.StatusOK || json.Unmarshal(w.Body.Bytes(), &answer) != nil {
		c.Fatalf("%s: %.300s", route, w.Body)
	}
	return answer
}

// roll makes a map. It returns the CPU time until the page can show it, and until it has its verdict and its art too.
func (c pageClient) roll(order map[string]any) (m pageMap, shown, finished float64) {
	order["newStacks"] = true
	order["unjudged"] = true
	shown = processMilliseconds(func() {
		made := c.call("generate", order)
		c.project["names"] = append(c.project["names"].([]string), made.More.Names...)
		m = made.Map
	})
	rest := processMilliseconds(func() {
		c.call("judge", map[string]any{"map": m, "rule": order["rule"]})
		c.call("art", map[string]any{"map": m, "cell": 32})
	})
	return m, shown, shown + rest
}

// processMilliseconds returns the CPU time that some work takes.
func processMilliseconds(work func()) float64 {
	var before, after syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &before) // it cannot fail for this process
	work()
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &after) // as above
	return float64(after.Utime.Nano()+after.Stime.Nano()-before.Utime.Nano()-before.Stime.Nano()) / 1e6
}

// BenchmarkWorkshopServer gives the CPU time that the server takes to open a layered game, to study it, for its first map
// with the verdict and the art, and then for rerolls. Each map is of the first example's size.
func BenchmarkWorkshopServer(b *testing.B) {
	legendOf := func(name string) string { return filepath.Join(testkit.Root(), "testdata", "legends", name+".json") }
	village := filepath.Join(testkit.Root(), "examples", "village")
	for _, game := range [][3]string{
		{"village", village, filepath.Join(village, "legend.json")},
		{"town", testkit.Data(b, "games/phaser/post-1/assets/tilemaps/tuxemon-town.json"), legendOf("phaser-town")},
		{"tuxemon", testkit.Data(b, "games/tuxemon/maps"), legendOf("tuxemon")},
		{"manaworld", testkit.Data(b, "games/manaworld/maps"), legendOf("manaworld")},
		{"hawkthorne", testkit.Data(b, "games/hawkthorne/maps"), legendOf("hawkthorne")},
		{"ldtk", testkit.Data(b, "ldtk/Typical_2D_platformer_example.ldtk"), legendOf("ldtk-platformer")},
	} {
		b.Run(game[0], func(b *testing.B) {
			server := testkit.Must(web.New(web.Options{Paths: game[1:2], LegendFile: game[2]}))(b)
			pageClient{b, server, map[string]any{"set": "files"}}.measure()
		})
	}
}

func (c pageClient) report(name string, times []float64, percentiles ...int) {
	slices.Sort(times)
	for _, p := range percentiles {
		c.ReportMetric(times[min(len(times)*p/100, len(times)-1)], fmt.Sprintf("ms-%s-p%d", name, p))
	}
	c.ReportMetric(0, "ns/op")
}

func (c pageClient) open() pageAnswer {
	opened := c.call("open", map[string]any{"set": c.project["set"]})
	c.project["names"] = opened.Names
	return opened
}

func (c pageClient) measure() {
	const side = 16
	var opened pageAnswer
	c.ReportMetric(processMilliseconds(func() { opened = c.open() }), "ms-open")
	c.ReportMetric(processMilliseconds(func() { c.server.Prepare(c.Context()) }), "ms-study")
	order := func(seed, index int) map[string]any {
		first := opened.Examples[0]
		return map[string]any{"width": first.Width, "height": first.Height, "rule": opened.Rule, "seed": seed, "index": index}
	}
	m, _, first := c.roll(order(1, 0))
	c.ReportMetric(first, "ms-first")
	var parts, judgedParts, wholes []float64
	for i := range 20 {
		random := rng.New(uint64(i), "selection", 0)
		left := random.Intn(m.Width - side + 1)
		top := random.Intn(m.Height - side + 1)
		var free []int
		for j := range side * side {
			free = append(free, (top+j/side)*m.Width+left+j%side)
		}
		part := order(i, 0)
		part["map"] = m
		part["free"] = free
		_, shown, finished := c.roll(part)
		parts = append(parts, shown)
		judgedParts = append(judgedParts, finished)
	}
	for i := range 7 {
		_, shown, _ := c.roll(order(1, i+1))
		wholes = append(wholes, shown)
	}
	c.report("16x16", parts, 50, 100)
	c.report("16x16-judged", judgedParts, 50)
	c.report("whole", wholes, 50, 100)
}

// BenchmarkWorkshopBuiltIn gives the CPU time that the server takes for 100 whole rerolls of 64×64, each with its verdict.
func BenchmarkWorkshopBuiltIn(b *testing.B) {
	for _, set := range []string{"dungeon", "island", "village"} {
		b.Run(set, func(b *testing.B) {
			c := pageClient{b, testkit.Must(web.New(web.Options{}))(b), map[string]any{"set": set}}
			rule := c.open().Rule
			var times []float64
			for i := range 100 {
				_, _, finished := c.roll(map[string]any{"width": 64, "height": 64, "rule": rule, "seed": 1 + i/40, "index": i % 40})
				times = append(times, finished)
			}
			c.report("whole", times, 50, 95)
		})
	}
}
