package protocol_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/quarry-maps/quarry/internal/api/protocol"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

const learnRoom = `{"call": "learn", "examples": [{"text": "######\n#....#\n#.##.#\n#....#\n######"}]}`

func TestAQueueInSlicesAnswersAsServeDoes(t *testing.T) {
	requests := []string{
		learnRoom,
		`{"call": "generate", "model": 1, "width": 40, "height": 30, ` + walk + `}`,
		`{"call": "solve", ` + ring + `}`,
	}
	var answers []string
	queue := new(protocol.Server).NewQueue(func(line []byte) { answers = append(answers, string(line)) })
	for _, request := range requests {
		queue.Add([]byte(request))
	}
	pauses := 0
	for queue.Work(0) {
		pauses++
	}
	if want := serve(t, requests...); pauses == 0 || !slices.Equal(answers, want) {
		t.Errorf("after %d pauses the answers are %.300q, want %.300q", pauses, answers, want)
	}
}

func TestGeneratingTellsItsProgressAndIsCancelledBetweenSlices(t *testing.T) {
	var lines []string
	queue := new(protocol.Server).NewQueue(func(line []byte) { lines = append(lines, string(line)) })
	queue.Add([]byte(learnRoom))
	queue.Add([]byte(`{"id": 1, "call": "generate", "progress": true, "model": 1, "width": 1500, "height": 1500, ` + walk + `}`))
	queue.Add([]byte(`{"id": 2, "call": "version"}`))
	for queue.Work(time.Millisecond) && len(lines) < 2 {
		continue
	}
	queue.Add([]byte(`{"id": 3, "call": "cancel", "target": 2}`))
	queue.Add([]byte(`{"id": 4, "call": "cancel", "target": 1}`))
	for queue.Work(time.Millisecond) {
		continue
	}
	rest := strings.Join(lines, "\n")
	const cancelled = `"error":{"status":130`
	for _, want := range []string{`{"id":1,"progress":{"done":`, `{"id":2,` + cancelled, `{"id":4,`, `{"id":1,` + cancelled} {
		_, after, found := strings.Cut(rest, want)
		if !found {
			t.Fatalf("%s is not in its place among %.300q", want, lines)
		}
		rest = after
	}
}

// The pipes hold nothing, so this hangs unless the server reads on while nobody takes its answers.
func TestACallerMayWriteManyRequestsBeforeItReads(t *testing.T) {
	requests, in := io.Pipe()
	out, answers := io.Pipe()
	go func() { _ = answers.CloseWithError(new(protocol.Server).Serve(t.Context(), requests, answers)) }()
	var text, want strings.Builder
	for id := range 900 {
		fmt.Fprintf(&text, `{"id": %d, "call": "version"}`+"\n", id)
		fmt.Fprintf(&want, `{"id":%d,"result":{"version":"","protocol":1}}`+"\n", id)
	}
	testkit.Must(io.WriteString(in, text.String()))(t)
	_ = in.Close() // it cannot fail
	if got := string(testkit.Must(io.ReadAll(out))(t)); got != want.String() {
		t.Errorf("the answers are %.300s", got)
	}
}
