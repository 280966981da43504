package bench

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// A workload is some requests to time, after others that set them up and warm the code.
type workload struct {
	name           string
	untimed, timed []string
}

// A binding returns the CPU time of a workload's timed requests, in microseconds for each.
type binding func(*testing.B, workload) float64

// driven returns the binding of a program that times itself, as testdata/calls.c does.
func driven(program string, args ...string) binding {
	return func(b *testing.B, w workload) float64 {
		input := strings.Join(slices.Concat(w.untimed, w.timed), "\n")
		printed := testkit.Output(b, input, program, append(args, strconv.Itoa(len(w.untimed)))...)
		return testkit.Must(strconv.ParseFloat(strings.TrimSpace(printed), 64))(b) / float64(len(w.timed))
	}
}

func cLibrary(b *testing.B) binding {
	dir := b.TempDir()
	program := filepath.Join(dir, "calls")
	testkit.Output(b, "", "go", "build", "-buildmode=c-shared", "-o", filepath.Join(dir, "libquarry.so"), "../bindings/c")
	testkit.Output(b, "", "gcc", "-O2", "-I../bindings/c", "testdata/calls.c", "-L"+dir, "-Wl,-rpath,"+dir, "-lquarry", "-o", program)
	return driven(program)
}

// npmPackage also returns the package's module.
func npmPackage(b *testing.B) (binding, []byte) {
	project := testkit.InstallNPM(b)
	if err := os.CopyFS(project, os.DirFS("../bindings/js/test")); err != nil {
		b.Fatal(err)
	}
	module := testkit.Must(os.ReadFile(filepath.Join(project, "node_modules", "quarry-maps", "src", "quarry.wasm")))(b)
	return driven("node", filepath.Join(project, "calls.js")), module
}

// converse sends each request to quarry serve once the last is answered. It returns the server's
// CPU time in microseconds, with its system calls, and the size of its last answer.
func converse(b *testing.B, quarry string, requests []string) (microseconds float64, size int) {
	cmd := exec.CommandContext(b.Context(), quarry, "serve")
	in := testkit.Must(cmd.StdinPipe())(b)
	out := bufio.NewReader(testkit.Must(cmd.StdoutPipe())(b))
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	for _, request := range requests {
		testkit.Must(io.WriteString(in, request+"\n"))(b)
		answer := testkit.Must(out.ReadString('\n'))(b)
		if !strings.HasPrefix(answer, `{"id":null,"result"`) {
			b.Fatal(answer)
		}
		size = len(answer)
	}
	if err := errors.Join(in.Close(), cmd.Wait()); err != nil {
		b.Fatal(err)
	}
	return float64((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Microseconds()), size
}

// openMatch returns the request for a match of two pursuers against one evader on an open square.
func openMatch(side int, more string) string {
	rows := strings.Repeat(strings.Repeat(".", side)+`\n`, side)
	const pieces = `"pursuer":[{"start":[0,0]},{"start":[1,0]}],"evader":[{"start":[9,9]}]`
	return fmt.Sprintf(`{"call":"match","map":{"text":"%s"},%s,%s}`, rows, pieces, more)
}

// BenchmarkCall times calls that have next to no work, so that nearly all their time is the binding's.
func BenchmarkCall(b *testing.B) {
	quarry := testkit.Build(b, "cmd/quarry")
	c := cLibrary(b)
	js, _ := npmPackage(b)
	repeated := func(name string, side int, requests ...string) workload {
		many := slices.Repeat(requests, 30_000/len(requests))
		return workload{name, slices.Concat([]string{openMatch(side, `"no_history":true`)}, many, many), many}
	}
	moves := []string{`{"call":"move","match":1,"to":[[0,0],[1,0]]}`, `{"call":"move","match":1,"to":[[9,9]]}`}
	for _, w := range []workload{
		repeated("version", 18, `{"call":"version"}`),
		repeated("move", 18, moves...),
		repeated("move-on-256", 256, moves...),
		repeated("view", 18, `{"call":"view","match":1}`),
		repeated("edit", 18, `{"call":"edit","match":1,"edits":[{"edit":"turn","side":"pursuers","facing":90}]}`),
	} {
		b.Run(w.name, func(b *testing.B) {
			before, _ := converse(b, quarry, w.untimed[:1])
			after, size := converse(b, quarry, w.untimed)
			b.ReportMetric((after-before)/float64(len(w.untimed)-1), "µs-serve")
			b.ReportMetric(c(b, w), "µs-C")
			b.ReportMetric(js(b, w), "µs-JS")
			b.ReportMetric(float64(size), "answer-bytes")
		})
	}
}

// learning returns the request that learns some of the examples.
func learning(b *testing.B, maps, legend string) string {
	files := func(pattern string) (list []map[string]string) {
		for _, path := range testkit.Must(filepath.Glob(filepath.Join("../examples", pattern)))(b) {
			list = append(list, map[string]string{"name": filepath.Base(path), "text": string(testkit.Must(os.ReadFile(path))(b))})
		}
		return list
	}
	request := map[string]any{"call": "learn", "examples": files(maps), "legend": files(legend)[0]["text"]}
	request["files"] = files(filepath.Dir(maps) + "/*.tsx")
	return string(testkit.Must(json.Marshal(request))(b))
}

// BenchmarkWebAssembly gives the same work to the npm package and to the native library.
func BenchmarkWebAssembly(b *testing.B) {
	c := cLibrary(b)
	js, module := npmPackage(b)
	generating := func(name, learn string, before, count int, settings string) workload {
		requests := []string{learn}
		for i := range before + count {
			requests = append(requests, fmt.Sprintf(`{"call":"generate","model":1,"seed":1,"index":%d,%s}`, i, settings))
		}
		return workload{name, requests[:1+before], requests[1+before:]}
	}
	moving := func(name string, count int, ai string) workload {
		var requests []string
		for match := 1; match <= 2*count; match++ {
			requests = append(requests, openMatch(18+match%4, fmt.Sprintf(`%s,"seed":%d,"jobs":1`, ai, match)))
			requests = append(requests, slices.Repeat([]string{fmt.Sprintf(`{"call":"move","match":%d}`, match)}, 16)...)
			requests = append(requests, fmt.Sprintf(`{"call":"free","handle":%d}`, match))
		}
		return workload{name, requests[:len(requests)/2], requests[len(requests)/2:]}
	}
	const walk, platformer = `"rules":[{"rule":"walk"}]`, `"rules":[{"rule":"platformer"}]`
	meadow := learning(b, "meadow/*.txt", "legends/meadow-movement.json")
	for _, w := range []workload{
		generating("dungeon", learning(b, "dungeon/*.txt", "dungeon/legend.json"), 20, 20, `"width":64,"height":48,`+walk),
		generating("village", learning(b, "village/*.tmx", "village/legend.json"), 10, 10, walk),
		generating("meadow", meadow, 30, 30, platformer),
		moving("lg", 3, `"pursuer_ai":"lg","evader_ai":"trailmax"`),
		moving("fog", 200, `"pursuer_ai":"lg","evader_ai":"trailmax","sight":4`),
		moving("auto", 12, `"pursuer_ai":"auto","evader_ai":"auto"`),
	} {
		b.Run(w.name, func(b *testing.B) {
			native := c(b, w)
			b.ReportMetric(native/1000, "ms-native")
			b.ReportMetric(js(b, w)/native, "times-native")
		})
	}
	b.Run("first-map", func(b *testing.B) {
		w := workload{timed: generating("", meadow, 1, 0, platformer).untimed}
		native := c(b, w)
		b.ReportMetric(native*float64(len(w.timed))/1000, "ms-native")
		b.ReportMetric(js(b, w)/native, "times-native")
	})
	b.Run("size", func(b *testing.B) {
		var packed bytes.Buffer
		w := testkit.Must(gzip.NewWriterLevel(&packed, gzip.BestCompression))(b)
		_, err := w.Write(module)
		if err := errors.Join(err, w.Close()); err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(len(module))/1e6, "MB")
		b.ReportMetric(float64(packed.Len())/1e6, "MB-gzipped")
	})
}
