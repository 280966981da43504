package graph

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

func edgeSet(g Graph) (set []string) {
	for _, e := range g.Edges {
		set = append(set, fmt.Sprint(min(e[0], e[1]), max(e[0], e[1])))
	}
	slices.Sort(set)
	return set
}

// nauty writes random graphs in both formats, and lists their edges.
func TestBothFormatsMatchNauty(t *testing.T) {
	for _, n := range []int{1, 2, 3, 4, 5, 8, 9, 16, 17, 62, 63, 64, 200} {
		dense := testkit.Output(t, "", "nauty-genrang", "-q", "-g", "-S1", "-P1/4", fmt.Sprint(n), "40")
		sparse := strings.Fields(testkit.Output(t, dense, "nauty-copyg", "-q", "-s", "-h"))
		lists := strings.Split(testkit.Output(t, dense, "nauty-listg", "-q", "-e", "-l0"), "\n")
		for i, line := range strings.Fields(dense) {
			var want []string
			for pair := range slices.Chunk(strings.Fields(lists[2*i+1]), 2) {
				want = append(want, strings.Join(pair, " "))
			}
			slices.Sort(want)
			for _, line := range []string{line, sparse[i]} {
				if g := testkit.Must(ParseSix(line, nil))(t); g.Vertices != n || !slices.Equal(edgeSet(g), want) {
					t.Fatalf("%s: %d vertices and %v, want %d and %v", line, g.Vertices, edgeSet(g), n, want)
				}
			}
		}
	}
}

func TestBadLinesSayWhy(t *testing.T) {
	for line, want := range map[string]string{
		"D?": "has 2 characters of edges", "D? {": "' '", "&DI?AO?": "digraph6", "~?": "ends before", "?": "no vertices",
		"D?~": "not zero", "~~~~~~~~": "up to", ";Da": "incremental", ":D~~~": "past the graph's 5",
	} {
		if _, err := ParseSix(line, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestListsKeepTheirNumbers(t *testing.T) {
	got := testkit.Must(ParseList("# towns\n7 3 {}\n\n3,100\n5\n"))(t)
	if want := (Graph{4, []int{3, 5, 7, 100}, [][2]int32{{2, 0}, {0, 3}, {1, 1}}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestListsThatWouldBeMisreadAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"0,1\n,2\n": "one end", "0;\n": "one end", "0 1 0.5\n": "no weights", "0.0 1.0\n": "not a vertex",
		"3\n0 1\n1 2\n": "size", "# path\n3 2\n0 1\n1 2\n": "size", "3 2\n1 2\n1 3\n": "size",
		"0 1\n1 2\n3\n": "", "3\n1 2\n2 3\n": "", "0 1\n1 2\n": "", "1 2\n2 3\n3 1\n": "", "\"0\",\"1\"\n,\n": "",
	} {
		if _, err := ParseList(text); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestKindsByContent(t *testing.T) {
	for text, want := range map[string]Kind{
		"0 1\n1 2\n": List, "D?{\nDQc\nbad\n": Six, ">>sparse6<<:Fa@x^": Six, "###\n#.#\n###\n": None, "010\n000\n": None, "XXXX\nXooX\n": None,
		"0 1 0.5\n1 2 0.5\n": List, "0.0e+00 1.0e+00\n": List, "\"0\",\"1\"\n": List, "1. 2.\n.. ..\n": None,
	} {
		if got := ByContent(text); got != want {
			t.Errorf("%q is of kind %d, want %d", text, got, want)
		}
	}
}

func TestChunksAreWholeLinesHoweverTheyArrive(t *testing.T) {
	for _, text := range []string{"ab\ncd\n", "ab\r\ncd\r\n", "ab\rcd\r", "\ufeffab\ncd\n", "\xff\xfea\x00b\x00\r\x00\n\x00c\x00d\x00\n\x00"} {
		var got []string
		for chunk := range Chunks(Decoded(iotest.OneByteReader(strings.NewReader(text)))) {
			got = slices.AppendSeq(got, strings.Lines(chunk))
		}
		if !slices.Equal(got, []string{"ab\n", "cd\n"}) {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"IheA@GUAo", ":Fa@x^", "0 1\n1 2\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		six, _ := ParseSix(text, nil)
		list, _ := ParseList(text)
		for _, g := range []Graph{six, list} {
			if slices.ContainsFunc(g.Edges, func(e [2]int32) bool { return min(e[0], e[1]) < 0 || int(max(e[0], e[1])) >= g.Vertices }) {
				t.Errorf("an edge leaves %v", g)
			}
		}
	})
}
