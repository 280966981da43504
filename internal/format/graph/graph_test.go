package graph

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/tilemap"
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
			checkSmall(t, line)
			for _, line := range []string{line, sparse[i]} {
				g := testkit.Must(ParseSix(line, nil))(t)
				if g.Vertices != n || !slices.Equal(edgeSet(g), want) {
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
		"0 1\n1 2\n": List, "D?{\nDQc\nbad\n": Six, ">>sparse6<<:Fa@x^": Six,
		"###\n#.#\n###\n": None, "010\n000\n": None, "XXXX\nXooX\n": None,
		"0 1 0.5\n1 2 0.5\n": List, "0.0e+00 1.0e+00\n": List, "\"0\",\"1\"\n": List, "1. 2.\n.. ..\n": None,
		"c two\nP EDGE 2 1\ne 1 2\n": List, "c e p\np e e\n": None, ">>GRAPH6<<A_": Six,
	} {
		if got := ByContent(text); got != want {
			t.Errorf("%q is of kind %d, want %d", text, got, want)
		}
	}
}

func TestChunksAreWholeLinesHoweverTheyArrive(t *testing.T) {
	const utf16 = "\xff\xfea\x00b\x00\r\x00\n\x00c\x00d\x00\n\x00"
	for _, text := range []string{"ab\ncd\n", "ab\r\ncd\r\n", "ab\rcd\r", "\ufeffab\ncd\n", utf16} {
		var got []string
		for chunk := range Chunks(iotest.OneByteReader(strings.NewReader(text))) {
			got = slices.AppendSeq(got, strings.Lines(chunk))
		}
		if !slices.Equal(got, []string{"ab\n", "cd\n"}) {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

// checkSmall checks that the fast reader takes just the small graph6 that the plain one does, and reads it alike.
func checkSmall(t *testing.T, line string) {
	t.Helper()
	var got, want [MaxSmall]uint16
	g, err := ParseSix(line, nil)
	if err != nil || g.Vertices > MaxSmall || line[0] != byte(sixBase+g.Vertices) || line != Bare(line) {
		g = Graph{}
	}
	for v := range g.Vertices {
		want[v] = 1 << v
	}
	for _, e := range g.Edges {
		want[e[0]] |= 1 << e[1]
		want[e[1]] |= 1 << e[0]
	}
	if n := ParseSmall(line, &got); n != g.Vertices || got != want {
		t.Fatalf("%q: %d vertices and %x, want %d and %x", line, n, got, g.Vertices, want)
	}
}

func TestDIMACSInItsUsualForms(t *testing.T) {
	want := Graph{4, []int{1, 2, 3, 4}, [][2]int32{{0, 1}, {1, 2}}}
	for _, text := range []string{
		"c a path, and a lone vertex\nc\np edge 4 2\ne 1 2\ne 2 3\n",
		"\ufeffC CAPITALS\r\nP COL 4 2\r\n\r\nE\t1\t2\r\nE 2 3 1",
		"p edge 4 2\nn 1 50\ne 1 2\nc between\ne 2 3\n",
		"p tw 4 2\n1 2\n2 3\n",
	} {
		if got, err := Parse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v and %v", text, got, err)
		}
	}
	for _, count := range []string{"1", "2"} {
		if _, err := Parse("p edge 2 " + count + "\ne 1 2\ne 2 1\n"); err != nil {
			t.Errorf("an edge in both directions, counted as %s: %v", count, err)
		}
	}
}

func TestBadDIMACSNamesItsLine(t *testing.T) {
	for _, tt := range []struct {
		text, want string
		line       int
	}{
		{"c cut short\np edge 3 2\ne 1 2\n", "the file has 1", 2},
		{"p edge 3 1\ne 0 1\n", "from 1 to 3", 2},
		{"p edge 3 1\ne 1 4\n", "no vertex", 2},
		{"p edge 3 1\ne 1 2 7\n", "no weight", 2},
		{"e 1 2\n", "no problem line", 1},
		{"p sp 2 1\na 1 2 5\n", "not a plain undirected graph", 1},
		{"p edge 2 1\na 1 2\n", "one-way", 2},
		{"p edge 2 0\np edge 2 0\n", "second", 2},
		{"p edge 2\n", "needs a kind", 1},
		{"p edge 0 0\n", "no vertices", 1},
		{"p edge 2 1\nq 1 2\n", `begins with "q"`, 2},
	} {
		_, err := Parse(tt.text)
		var bad *tilemap.InputError
		if !errors.As(err, &bad) || bad.Line != tt.line || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%q: got %v, want %q on line %d", tt.text, err, tt.want, tt.line)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"IheA@GUAo", "D?~", "B\x7f", ":Fa@x^", "0 1\n1 2\n", "c x\np edge 3 2\ne 1 2\ne 2 3\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkSmall(t, text)
		ByContent(text)
		g, err := Parse(text)
		leaves := func(e [2]int32) bool { return min(e[0], e[1]) < 0 || int(max(e[0], e[1])) >= g.Vertices }
		if err == nil && (g.Vertices < 1 || slices.ContainsFunc(g.Edges, leaves)) {
			t.Errorf("%q gives the unsound graph %v", text, g)
		}
	})
}
