package judge_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/judge"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// Given the argument "act", the test binary is a judge that behaves as the next argument says.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "act" {
		act(os.Args[2])
		return
	}
	os.Exit(m.Run())
}

func act(how string) {
	if how == "sleep" {
		time.Sleep(time.Minute)
		return
	}
	if role, withChild := strings.CutPrefix(how, "child, "); withChild {
		child := exec.Command(os.Args[0], "act", "sleep")
		child.Stdout = os.Stdout
		child.Stderr = os.Stderr
		if child.Start() == nil {
			fmt.Fprintln(os.Stderr, "pids", os.Getpid(), child.Process.Pid)
		}
		how = role
	}
	in := bufio.NewReader(os.Stdin)
	for {
		line, err := in.ReadString('\n')
		if err != nil {
			return
		}
		switch how {
		case "crash":
			fmt.Fprintln(os.Stderr, "no such tile")
			os.Exit(7)
		case "hang":
			time.Sleep(time.Minute)
		case "echo":
			_ = json.NewEncoder(os.Stdout).Encode(map[string]any{"playable": false, "cause": line, "score": os.Getpid()})
		default:
			fmt.Println(how)
		}
	}
}

func start(t *testing.T, how string, o judge.Options) *judge.Program {
	t.Helper()
	o.Command = []string{testkit.Must(os.Executable())(t), "act", how}
	p := testkit.Must(judge.New(t.Context(), o))(t)
	t.Cleanup(func() { _ = p.Close() })
	return p
}

func room(t *testing.T) *tilemap.Map { return testkit.Text(t, `{"tiles": {"#": ["solid"]}}`, "#. ..") }

func TestAnswers(t *testing.T) {
	for line, want := range map[string]string{
		"yes":                        "true  []",
		"\ufeffTrue\r\n":             "true  []",
		`"no"`:                       "false  []",
		`{"playable":true,"mine":1}`: "true  []",
		`{"id":1,"playable":false,"cause":"stuck","cells":[[1,0]]}`: "false stuck [1,0]",
	} {
		a := testkit.Must(start(t, line, judge.Options{}).Judge(t.Context(), room(t)))(t)
		if got := fmt.Sprint(a.Playable, " ", a.Cause, " ", a.Cells); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestTheQuestionHoldsTheWholeMap(t *testing.T) {
	s := room(t).Spec()
	s.Objects = []tilemap.Object{{
		ID: "7", Class: "chest", At: tilemap.Cell{X: 1}, Cells: []tilemap.Cell{{X: 1}},
		Tags: []string{"collectable"}, Properties: []tilemap.Property{{Name: "gold", Value: "5"}},
	}}
	a := testkit.Must(start(t, "echo", judge.Options{}).Judge(t.Context(), testkit.Must(tilemap.New(s))(t)))(t)
	const want = `{"id":1,"name":"map.txt","width":2,"height":2,"grid":"square4","rows":["#.",".."],` +
		`"names":["#","."],"tags":[["solid"],[]],"tiles":[0,1,1,1],"objects":[{"id":"7","layer":"","class":"chest","name":"",` +
		`"at":[1,0],"cells":[[1,0]],"tags":["collectable"],"properties":{"gold":"5"}}]}` + "\n"
	if a.Cause != want {
		t.Errorf("got  %swant %s", a.Cause, want)
	}
}

func TestOneProcessServesEachJob(t *testing.T) {
	const jobs = 3
	p := start(t, "echo", judge.Options{})
	m := room(t)
	pids := make([]float64, jobs*20)
	var group sync.WaitGroup
	for own := range slices.Chunk(pids, 20) {
		group.Go(func() {
			for i := range own {
				if a, err := p.Judge(t.Context(), m); err == nil {
					own[i] = *a.Score
				}
			}
		})
	}
	group.Wait()
	slices.Sort(pids)
	if used := slices.Compact(pids); used[0] == 0 || len(used) > jobs {
		t.Errorf("%d jobs used the processes %v", jobs, used)
	}
}

func TestABadJudgeGivesAClearError(t *testing.T) {
	for how, want := range map[string]string{
		"crash":                              `ended (exit status 7) without an answer for map.txt, and last said "no such tile"`,
		"hang":                               "gave no answer for map.txt in 300ms",
		"checking...":                        `printed "checking..." for map.txt, which is not yes, no or a JSON object`,
		"[true]":                             "which is not yes, no or a JSON object",
		`{"ok":true}`:                        `which lacks "playable"`,
		`{"playable":"maybe"}`:               `in which "playable" cannot be a string`,
		`{"playable":true,"id":2}`:           "but the map had the id 1",
		`{"error":"no player"}`:              "could not judge the map",
		`{"playable":false,"cells":[3]}`:     "is not a cell",
		`{"playable":false,"cells":[[2,0]]}`: "the cell 2,0, which is off the map",
	} {
		var o judge.Options
		if how == "hang" {
			o.Timeout = 300 * time.Millisecond
		}
		_, err := playable.ByJudge(start(t, how, o))(t.Context(), room(t))
		if !errors.As(err, new(*tilemap.InputError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", how, err, want)
		}
	}
}

func TestAJudgeThatNeverReadsDoesNotBlockALargeMap(t *testing.T) {
	m := testkit.Open(t, tilemap.Square4, 400, 400)
	_, err := start(t, "sleep", judge.Options{Timeout: 200 * time.Millisecond}).Judge(t.Context(), m)
	if err == nil || !strings.Contains(err.Error(), "gave no answer") {
		t.Errorf("got %v", err)
	}
}

func TestTwoAnswersToOneMapAreFoundOut(t *testing.T) {
	p := start(t, "yes\nno", judge.Options{})
	testkit.Must(p.Judge(t.Context(), room(t)))(t)
	if err := p.Close(); err == nil || !strings.Contains(err.Error(), `the extra line "no"`) {
		t.Errorf("got %v", err)
	}
}

func TestMisuse(t *testing.T) {
	for _, o := range []judge.Options{{}, {Command: []string{"./no such program"}}, {Command: []string{os.Args[0]}, Timeout: -1}} {
		if _, err := judge.New(t.Context(), o); !errors.As(err, new(*tilemap.InputError)) {
			t.Errorf("%+v: got %v", o, err)
		}
	}
	closed := start(t, "yes", judge.Options{})
	testkit.Must(0, closed.Close())(t)
	for _, p := range []*judge.Program{nil, {}, closed} {
		if _, err := p.Judge(t.Context(), room(t)); err == nil || p.Close() != nil {
			t.Errorf("%v judged a map", p)
		}
	}
}

// isRunning reports whether a process is there, and is not just waiting to be reaped.
func isRunning(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

func TestNoProcessIsLeftBehind(t *testing.T) {
	if !isRunning(os.Getpid()) {
		t.Skip("this system has no /proc to look for processes in")
	}
	for _, how := range []string{"yes", "crash", "hang", "nonsense"} {
		said, stderr := io.Pipe()
		p := start(t, "child, "+how, judge.Options{Stderr: stderr})
		ctx, cancel := context.WithCancel(t.Context())
		m := room(t)
		var asking sync.WaitGroup
		asking.Go(func() { _, _ = p.Judge(ctx, m) })
		pids := make([]int, 2)
		testkit.Must(fmt.Fscanf(said, "pids %d %d", &pids[0], &pids[1]))(t)
		testkit.Must(0, said.Close())(t)
		if how == "hang" {
			cancel()
		}
		asking.Wait()
		cancel()
		testkit.Must(0, p.Close())(t)
		for tries := 0; slices.ContainsFunc(pids, isRunning); tries++ { // a killed process takes a moment to go
			if tries == 1000 {
				t.Fatalf("%s: one of %v is still running", how, pids)
			}
			time.Sleep(10 * time.Millisecond)
		}
	}
}
