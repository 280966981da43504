//go:build unix

package bench

import (
	"bytes"
	"encoding/json"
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

// roll makes a map, and asks for its verdict and its art.
func (c pageClient) roll(order map[string]any) pageMap {
	order["newStacks"], order["unjudged"] = true, true
	made := c.call("generate", order)
	c.project["names"] = append(c.project["names"].([]string), made.More.Names...)
	c.call("judge", map[string]any{"map": made.Map, "rule": order["rule"]})
	c.call("art", map[string]any{"map": made.Map, "cell": 32})
	return made.Map
}

// processMilliseconds returns the CPU time that some work takes.
func processMilliseconds(work func()) float64 {
	var before, after syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &before) // it cannot fail for this process
	work()
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &after) // as above
	return float64(after.Utime.Nano()+after.Stime.Nano()-before.Utime.Nano()-before.Stime.Nano()) / 1e6
}

// BenchmarkWorkshopServer gives the CPU time that the server takes for the first map of a layered game, from the page's first
// request, and then for rerolls. Each map is of the first example's size, and comes with its verdict and its art.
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

func (c pageClient) measure() {
	const side = 16
	var opened pageAnswer
	var m pageMap
	order := func(seed, index int) map[string]any {
		first := opened.Examples[0]
		return map[string]any{"width": first.Width, "height": first.Height, "rule": opened.Rule, "seed": seed, "index": index}
	}
	c.ReportMetric(processMilliseconds(func() {
		opened = c.call("open", map[string]any{"set": "files"})
		c.project["names"] = opened.Names
		m = c.roll(order(1, 0))
	}), "ms-first")
	var parts, wholes []float64
	for i := range 20 {
		random := rng.New(uint64(i), "selection", 0)
		left, top := random.Intn(m.Width-side+1), random.Intn(m.Height-side+1)
		var free []int
		for j := range side * side {
			free = append(free, (top+j/side)*m.Width+left+j%side)
		}
		part := order(i, 0)
		part["map"], part["free"] = m, free
		parts = append(parts, processMilliseconds(func() { c.roll(part) }))
	}
	for i := range 5 {
		wholes = append(wholes, processMilliseconds(func() { c.roll(order(1, i+1)) }))
	}
	slices.Sort(parts)
	slices.Sort(wholes)
	c.ReportMetric(parts[len(parts)/2], "ms-16x16-p50")
	c.ReportMetric(parts[len(parts)-1], "ms-16x16-most")
	c.ReportMetric(wholes[len(wholes)/2], "ms-whole-p50")
	c.ReportMetric(0, "ns/op")
}
